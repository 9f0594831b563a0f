#include "ui/views/panels/loop_pickers.h"

#include <fmt/format.h>

#include <algorithm>

#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/panels/panel_parts.h"

namespace fragstep {
namespace {

void drawLoopPicker(Workbench& bench, const Trace& trace, const LoopPlace& loop, std::size_t index) {
  const int count = static_cast<int>(loop.iterations);
  const int current = static_cast<int>(loop.iteration) + 1;
  int chosen = current;
  ImGui::AlignTextToFramePadding();
  label(fitText("Loop at " + placeText(trace, loop.location), scaled(150)), palette().dimText);
  tooltip(lineText(trace, loop.location));
  ImGui::SameLine(0, scaled(2));
  if (iconButton("previous", Icon::Previous, "Previous iteration")) --chosen;
  ImGui::SameLine(0, 0);
  ImGui::SetNextItemWidth(scaled(104));
  const float speed = std::max(static_cast<float>(count) / scaled(300), 0.05F);
  ImGui::DragInt("##iteration", &chosen, speed, 1, count, fmt::format("%d of {}", count).c_str());
  if (!ImGui::IsItemActive()) tooltip("Drag to an iteration, or click to type it");
  ImGui::SameLine(0, 0);
  if (iconButton("next", Icon::Next, "Next iteration")) ++chosen;
  chosen = std::max(std::min(chosen, count), 1);
  if (chosen != current) bench.travel([=](DebugSession& session) { session.loops().seekIteration(index, chosen - 1); });
}

}  // namespace

void drawLoopPickers(Workbench& bench, const Trace& trace, std::span<const LoopPlace> loops) {
  const auto fitting = static_cast<std::size_t>(std::max(ImGui::GetContentRegionAvail().x / scaled(285), 1.0F));
  for (std::size_t index = loops.size() - std::min(loops.size(), fitting); index < loops.size(); ++index) {
    ImGui::PushID(static_cast<int>(index));
    drawLoopPicker(bench, trace, loops[index], index);
    ImGui::PopID();
    if (index + 1 < loops.size()) ImGui::SameLine(0, scaled(12));
  }
}

}  // namespace fragstep
