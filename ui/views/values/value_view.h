#pragma once

#include <functional>
#include <span>

#include "ui/model/workbench.h"
#include "ui/views/values/value_rows.h"

namespace fragstep {

// A value in the rest of the line or cell: with a swatch if it may be a colour, marked if it changed, is NaN or is
// unset, and rounded if it would not fit.
void drawValue(const NamedValue& value, NumberStyle style, bool dimmed = false);
void drawValueWithTip(const NamedValue& value, NumberStyle style, bool dimmed = false);

// The value's type and exact digits, for a tooltip.
std::string describeValue(const NamedValue& value, Radix radix);

// The items of a value's context menu.
void drawValueMenu(Workbench& bench, const NamedValue& value);

struct ValueRowHooks {
  std::function<void(const ValueRow&)> menu;         // Adds to a row's context menu.
  std::function<void(const ValueRow&)> doubleClick;  // Replaces the default, which shows the history.
  std::function<void(const ValueRow&)> remove;       // For the Delete key.
};

// The widths, in characters, of the names and types around the values. They only grow, so that values stay put.
struct ValueColumns {
  std::size_t name = 7;
  std::size_t type = 5;

  void widenFor(std::span<const ValueRow> rows);
};

// Rows of values lie closer together than other items, while this lives.
class ValueRowSpacing {
 public:
  ValueRowSpacing();
  ~ValueRowSpacing();
  ValueRowSpacing(const ValueRowSpacing&) = delete;
  ValueRowSpacing& operator=(const ValueRowSpacing&) = delete;
};
float valueRowHeight();

void drawValueHeader(Workbench& bench, const ValueColumns& columns);  // With the choice of digits.
void drawValueRows(Workbench& bench, ValueTree& tree, std::span<const ValueRow> rows, const ValueColumns& columns,
                   const ValueRowHooks& hooks = {});

// Shows the history of `value`'s variable; false for a computed value, which has none.
bool follow(Workbench& bench, const NamedValue& value);
void seekFollowedChange(Workbench& bench, Heading heading);

}  // namespace fragstep
