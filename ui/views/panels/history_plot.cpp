#include "ui/views/panels/history_plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "ui/toolkit/theme/theme.h"

namespace fragstep {
namespace {

struct PlotAxes {
  ImRect area;
  std::size_t count;
  double least, greatest;

  float x(std::size_t write) const {
    return area.Min.x +
           area.GetWidth() * (count > 1 ? static_cast<float>(write) / static_cast<float>(count - 1) : 0.5F);
  }
  float y(double value) const {
    return area.Max.y -
           area.GetHeight() * static_cast<float>(greatest > least ? (value - least) / (greatest - least) : 0.5);
  }
};

// Writes that share a column of the screen become one upright stroke, so that no spike is lost.
void drawSeries(ImDrawList* list, const PlotAxes& axes, const std::vector<HistoryBucket>& buckets,
                std::size_t writesInBucket, ImU32 colour) {
  const bool dots = axes.area.GetWidth() > static_cast<float>(axes.count) * scaled(7);
  std::optional<ImVec2> previous;
  for (std::size_t index = 0; index < buckets.size();) {
    const float x = std::floor(axes.x(index * writesInBucket));
    HistoryBucket column;
    while (index < buckets.size() && std::floor(axes.x(index * writesInBucket)) == x) column.add(buckets[index++]);
    if (column.hasNan || column.hasInfinity) {
      list->AddRectFilled({x - 1, axes.area.Min.y}, {x + 1, axes.area.Max.y},
                          faded(column.hasNan ? palette().nan : palette().infinite, 0.6F));
    }
    if (!column.hasFinite()) {
      previous.reset();
      continue;
    }
    if (previous) list->AddLine(*previous, {x, axes.y(column.first)}, colour, scaled(1));
    list->AddRectFilled({x, axes.y(column.greatest)}, {x + 1, axes.y(column.least) + 1}, colour);
    previous = {x, axes.y(column.last)};
    if (dots) list->AddCircleFilled(*previous + ImVec2(0.5F, 0.5F), scaled(2), colour, 8);
  }
}

HistoryBucket rangeOfHistory(const VariableHistory& history) {
  HistoryBucket all;
  for (const std::vector<HistoryBucket>& buckets : history.components) {
    for (const HistoryBucket& bucket : buckets) all.add(bucket);
  }
  if (!all.hasFinite()) all.add(0.0);
  return all;
}

}  // namespace

PlotPointer drawHistoryPlot(const VariableHistory& history, std::optional<std::size_t> current) {
  if (history.positions.empty()) return {};
  const HistoryBucket range = rangeOfHistory(history);
  ImGui::InvisibleButton("plot", ImMax(ImGui::GetContentRegionAvail(), ImVec2(scaled(120), scaled(36))));
  const ImRect frame(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const std::string top = fmt::format("{:.4g}", range.greatest);
  const std::string bottom = fmt::format("{:.4g}", range.least);
  const float gutter = std::max(textSize(top).x, textSize(bottom).x) + scaled(14);
  const PlotAxes axes{{frame.Min + ImVec2(gutter, scaled(9)), frame.Max - ImVec2(scaled(10), scaled(9))},
                      history.positions.size(),
                      range.least,
                      range.greatest};
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(frame.Min, frame.Max, palette().source, scaled(4));
  const auto rule = [&](double value, const std::string& text) {
    const float y = std::round(axes.y(value));
    list->AddRectFilled({axes.area.Min.x, y}, {axes.area.Max.x, y + 1}, palette().border);
    drawText(list, {axes.area.Min.x - textSize(text).x - scaled(8), y - ImGui::GetTextLineHeight() / 2},
             palette().dimText, text);
  };
  rule(range.greatest, top);
  if (range.least < range.greatest) rule(range.least, bottom);
  if (axes.y(0) > axes.area.Min.y + scaled(14) && axes.y(0) < axes.area.Max.y - scaled(14) &&
      range.least < range.greatest)
    rule(0, "0");

  PlotPointer pointer;
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    const float share = std::clamp((ImGui::GetMousePos().x - axes.area.Min.x) / axes.area.GetWidth(), 0.0F, 1.0F);
    pointer.write =
        std::min(static_cast<std::size_t>(std::lround(share * static_cast<float>(axes.count - 1))), axes.count - 1);
    pointer.chosen = ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0);
  }
  for (const auto& [write, colour] : {std::pair{pointer.write, palette().faintText}, {current, palette().step}}) {
    if (write)
      list->AddRectFilled({std::floor(axes.x(*write)), frame.Min.y}, {std::floor(axes.x(*write)) + 1, frame.Max.y},
                          colour);
  }
  for (std::size_t slot = 0; slot < history.components.size(); ++slot) {
    drawSeries(list, axes, history.components[slot], history.writesInBucket,
               history.components.size() == 1 ? palette().accent : palette().components[slot]);
  }
  return pointer;
}

}  // namespace fragstep
