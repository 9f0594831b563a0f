#include "ui/shell/layout/panel_menu.h"

#include <string_view>

#include "ui/toolkit/theme/theme.h"

namespace fragstep {

Panel* drawPanelMenu(const Arrangement& arrangement) {
  Panel* chosen = nullptr;
  if (!ImGui::BeginTable("panels", 3, ImGuiTableFlags_SizingFixedSame | ImGuiTableFlags_BordersInnerV)) return chosen;
  std::string_view question;
  for (const std::unique_ptr<Panel>& panel : arrangement.panels()) {
    const Topic topic = panel->topic();
    if (question != questionOf(topic)) {
      question = questionOf(topic);
      if (topic == Topic::Picture || topic == Topic::Place || topic == Topic::Cause) {
        ImGui::TableNextColumn();
      } else {
        ImGui::Dummy({0, scaled(2)});
      }
      boldLabel(question, palette().dimText);
    }
    const ImVec2 pen = ImGui::GetCursorScreenPos();
    ImGui::PushID(panel.get());
    if (ImGui::Selectable("##panel", false, 0, {scaled(130), 0})) chosen = panel.get();
    ImGui::PopID();
    ImDrawList* list = ImGui::GetWindowDrawList();
    if (arrangement.hasTab(*panel))
      drawIcon(list, Icon::Check, pen + ImVec2(scaled(6), ImGui::GetFontSize() / 2), scaled(12), palette().accent);
    drawText(list, pen + ImVec2(scaled(18), 0), palette().text, panel->name());
  }
  ImGui::EndTable();
  return chosen;
}

}  // namespace fragstep
