#pragma once

#include <functional>
#include <span>

#include "ui/model/workbench.h"
#include "ui/views/values/value_rows.h"

namespace fragstep {

// A value in the rest of the line or cell: with a swatch if it may be a colour, marked if it changed, is NaN or is
// unset, and rounded if it would not fit.
void drawValue(const NamedValue& value, Radix radix, bool dimmed = false);

// The value's type and exact digits, for a tooltip.
std::string describeValue(const NamedValue& value, Radix radix);

// The items of a value's context menu.
void drawValueMenu(Workbench& bench, const NamedValue& value);

struct ValueRowHooks {
  std::function<void(const ValueRow&)> menu;         // Adds to a row's context menu.
  std::function<void(const ValueRow&)> doubleClick;  // Replaces the default, which shows the history.
};

void drawValueRows(Workbench& bench, ValueTree& tree, std::span<const ValueRow> rows, const ValueRowHooks& hooks = {});

// Shows the history of `value`'s variable; false for a computed value, which has none.
bool follow(Workbench& bench, const NamedValue& value);
void seekFollowedChange(Workbench& bench, Heading heading);

}  // namespace fragstep
