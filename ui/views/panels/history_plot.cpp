#include "ui/views/panels/history_plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "ui/toolkit/theme/theme.h"
#include "ui/views/values/value_format.h"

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
void drawSeries(ImDrawList* list, const PlotAxes& axes, const std::vector<double>& values, ImU32 colour) {
  const bool dots = axes.area.GetWidth() > static_cast<float>(values.size()) * scaled(7);
  std::optional<ImVec2> previous;
  for (std::size_t write = 0; write < values.size();) {
    const float x = std::floor(axes.x(write));
    float first = 0, last = 0, top = FLT_MAX, bottom = -FLT_MAX;
    ImU32 fault = 0;
    for (; write < values.size() && std::floor(axes.x(write)) == x; ++write) {
      if (!std::isfinite(values[write])) {
        fault = std::isnan(values[write]) ? palette().nan : palette().infinite;
        continue;
      }
      last = axes.y(values[write]);
      if (top > bottom) first = last;
      top = std::min(top, last);
      bottom = std::max(bottom, last);
    }
    if (fault != 0) list->AddRectFilled({x - 1, axes.area.Min.y}, {x + 1, axes.area.Max.y}, faded(fault, 0.6F));
    if (top > bottom) {
      previous.reset();
      continue;
    }
    if (previous) list->AddLine(*previous, {x, first}, colour, scaled(1));
    list->AddRectFilled({x, top}, {x + 1, bottom + 1}, colour);
    if (dots) list->AddCircleFilled({x + 0.5F, last + 0.5F}, scaled(2), colour, 8);
    previous = {x, last};
  }
}

}  // namespace

HistorySeries seriesOf(const VariableHistory& history, const ir::Type& type) {
  const std::vector<ir::Scalar> scalars = ir::scalarsOf(type);
  HistorySeries series{std::vector<std::vector<double>>(std::min<std::size_t>(scalars.size(), 4)),
                       std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
  for (const HistoryEntry& entry : history.entries) {
    for (std::size_t slot = 0; slot < series.components.size(); ++slot) {
      const double value = numberOf(scalars[slot], entry.words[slot]);
      series.components[slot].push_back(value);
      if (!std::isfinite(value)) continue;
      series.least = std::min(series.least, value);
      series.greatest = std::max(series.greatest, value);
    }
  }
  if (series.least > series.greatest) series.least = series.greatest = 0;
  return series;
}

PlotPointer drawHistoryPlot(const HistorySeries& series, std::optional<std::size_t> current) {
  if (series.components.empty() || series.components.front().empty()) return {};
  ImGui::InvisibleButton("plot", ImMax(ImGui::GetContentRegionAvail(), ImVec2(scaled(120), scaled(36))));
  const ImRect frame(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const std::string top = fmt::format("{:.4g}", series.greatest);
  const std::string bottom = fmt::format("{:.4g}", series.least);
  const float gutter = std::max(textSize(top).x, textSize(bottom).x) + scaled(14);
  const PlotAxes axes{{frame.Min + ImVec2(gutter, scaled(9)), frame.Max - ImVec2(scaled(10), scaled(9))},
                      series.components.front().size(),
                      series.least,
                      series.greatest};
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(frame.Min, frame.Max, palette().source, scaled(4));
  const auto rule = [&](double value, const std::string& text) {
    const float y = std::round(axes.y(value));
    list->AddRectFilled({axes.area.Min.x, y}, {axes.area.Max.x, y + 1}, palette().border);
    drawText(list, {axes.area.Min.x - textSize(text).x - scaled(8), y - ImGui::GetTextLineHeight() / 2},
             palette().dimText, text);
  };
  rule(series.greatest, top);
  if (series.least < series.greatest) rule(series.least, bottom);
  if (axes.y(0) > axes.area.Min.y + scaled(14) && axes.y(0) < axes.area.Max.y - scaled(14) &&
      series.least < series.greatest)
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
  for (std::size_t slot = 0; slot < series.components.size(); ++slot) {
    drawSeries(list, axes, series.components[slot],
               series.components.size() == 1 ? palette().accent : palette().components[slot]);
  }
  return pointer;
}

}  // namespace fragstep
