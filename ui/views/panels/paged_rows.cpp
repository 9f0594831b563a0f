#include "ui/views/panels/paged_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/values/value_format.h"

namespace fragstep {

void RowRange::follow(std::size_t total, std::optional<std::size_t> current) {
  const bool isNew = std::exchange(total_, total) != total;
  if (std::exchange(current_, current) == current && !isNew) return;
  if (current || isNew) first_ = current.value_or(0) / kMostRows * kMostRows;
  scrolls_ = current.has_value();
}

std::size_t RowRange::count() const { return std::min(total_ - first_, kMostRows); }

void RowRange::scrollToCurrent() {
  if (std::exchange(scrolls_, false)) scrollToRow(*current_ - first_ + 1, tableRowHeight());
}

void RowRange::drawPicker() {
  if (total_ <= kMostRows) return;
  const auto textOf = [&](std::size_t first) {
    return fmt::format("{} to {}", grouped(first + 1), grouped(std::min(first + kMostRows, total_)));
  };
  if (beginDropDown("rows", textOf(first_), "The rows in the list")) {
    for (std::size_t first = 0; first < total_; first += kMostRows) {
      if (!dropDownItem(textOf(first), first == first_)) continue;
      first_ = first;
      scrolls_ = false;
    }
    ImGui::EndCombo();
  }
  ImGui::SameLine();
}

}  // namespace fragstep
