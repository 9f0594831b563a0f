#include "ui/views/values/value_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/types/matrix_layout.h"

namespace fragstep {
namespace {

NamedValue matrixRow(const NamedValue& matrix, std::size_t row) {
  NamedValue value;
  value.name = fmt::format("row {}", row);
  const ir::MatrixLayout layout(matrix.type);
  value.type = matrix.type.resized(1, static_cast<int>(layout.columns));
  for (std::uint32_t column = 0; column < layout.columns; ++column) {
    const std::uint32_t slot = layout.slotAt(static_cast<std::uint32_t>(row), column);
    value.words.push_back(matrix.words[slot]);
    if (!matrix.changed.empty()) value.changed.push_back(matrix.changed[slot]);
  }
  return value;
}

}  // namespace

bool ValueTree::addHeading(std::vector<ValueRow>& rows, std::string title, bool usuallyOpen) const {
  ValueRow row{.kind = ValueRow::Kind::Heading, .key = title, .openable = true};
  row.open = usuallyOpen != toggled_.contains(title);
  row.value.name = std::move(title);
  rows.push_back(std::move(row));
  return rows.back().open;
}

void ValueTree::addValue(std::vector<ValueRow>& rows, const std::string& key, const NamedValue& value, int depth,
                         int owner) const {
  const bool openable = !value.optimisedAway && value.childCount() > 0;
  // A matrix or a small struct is unreadable on one line, and so starts expanded, except as one of many elements.
  const bool smallStruct = value.type.isStruct() && value.childCount() <= 4 && depth == 0;
  const bool usuallyOpen = (value.type.isMatrix() || smallStruct) && !value.name.starts_with('[');
  const bool open = openable && usuallyOpen != toggled_.contains(key);
  rows.push_back({ValueRow::Kind::Value, key, depth, openable, open, value, {}, owner});
  if (!open) return;
  if (value.type.isMatrix()) {
    for (std::size_t row = 0; row < ir::MatrixLayout(value.type).rows; ++row) {
      rows.push_back({.kind = ValueRow::Kind::MatrixRow, .depth = depth + 1, .value = matrixRow(value, row)});
    }
    return;
  }
  // A long array opens in pieces, since each row is made again after every step.
  constexpr std::size_t kPiece = 256;
  const std::size_t count = value.childCount();
  for (std::size_t first = 0; first < count; first += kPiece) {
    const std::size_t end = std::min(first + kPiece, count);
    if (count > kPiece) {
      const std::string piece = fmt::format("{}/from {}", key, first);
      rows.push_back({ValueRow::Kind::Heading,
                      piece,
                      depth + 1,
                      true,
                      toggled_.contains(piece),
                      {.name = fmt::format("{} to {}", first, end - 1)}});
      if (!rows.back().open) continue;
    }
    for (std::size_t index = first; index < end; ++index)
      addValue(rows, fmt::format("{}/{}", key, index), value.child(index), depth + (count > kPiece ? 2 : 1));
  }
}

void ValueTree::toggle(const std::string& key) {
  if (toggled_.erase(key) == 0) toggled_.insert(key);
  ++revision_;
}

}  // namespace fragstep
