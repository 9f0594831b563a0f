#include "ui/views/start/new_shader_dialog.h"

#include <algorithm>
#include <string>

#include "core/support/typed_text.h"
#include "ui/toolkit/dialogs/choice_prompt.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {

void NewShaderDialog::open() {
  templates_ = shaderTemplates();
  std::ranges::sort(templates_.begin() + 1, templates_.end(), {},
                    [](const ShaderTemplate& one) { return lowerCase(one.title); });
  chosen_ = 0;
}

void NewShaderDialog::takeKeys() {
  const std::size_t count = templates_.size();
  if (takePress({GLFW_KEY_DOWN})) chosen_ = (chosen_ + 1) % count;
  if (takePress({GLFW_KEY_UP})) chosen_ = (chosen_ + count - 1) % count;
  // A letter goes to the next host that starts with it.
  for (const ImWchar typed : ImGui::GetIO().InputQueueCharacters) {
    for (std::size_t step = 1; step <= count && typed < 0x80; ++step) {
      if (!sameIgnoringCase(templates_[(chosen_ + step) % count].title.substr(0, 1),
                            std::string(1, static_cast<char>(typed))))
        continue;
      chosen_ = (chosen_ + step) % count;
      break;
    }
  }
}

std::optional<ShaderTemplate> NewShaderDialog::draw() {
  if (templates_.empty() || !beginDialog("new shader", "New shader", scaled(860))) return std::nullopt;
  takeKeys();
  bool accepted = takeEnter();
  const float row = ImGui::GetFrameHeight();
  const float height = row * static_cast<float>(templates_.size());
  const ImVec2 top = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const float listWidth = std::min(scaled(190), width / 2);
  ImDrawList* list = ImGui::GetWindowDrawList();
  ImGui::Dummy({width, height});
  for (std::size_t index = 0; index < templates_.size(); ++index) {
    const ImVec2 low = top + ImVec2(0, row * static_cast<float>(index));
    const ImVec2 high = low + ImVec2(listWidth, row);
    const bool pointed = ImGui::IsItemHovered() && ImGui::IsMouseHoveringRect(low, high);
    if (pointed && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) chosen_ = index;
    accepted = accepted || (pointed && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left));
    if (pointed || index == chosen_)
      list->AddRectFilled(low, high, index == chosen_ ? palette().selection : palette().hovered, scaled(4));
    drawText(list, low + ImGui::GetStyle().FramePadding, palette().text, templates_[index].title);
  }
  const ImRect code(top + ImVec2(listWidth + scaled(10), 0), top + ImVec2(width, height));
  list->AddRectFilled(code.Min, code.Max, palette().source, scaled(4));
  list->PushClipRect(code.Min, code.Max, true);
  const std::string_view text = templates_[chosen_].text;
  list->AddText(fontOf(Face::Code), ImGui::GetFontSize(), code.Min + ImVec2(scaled(8), scaled(6)),
                palette().syntax.plain, text.data(), text.data() + text.size(), code.GetWidth() - scaled(16));
  list->PopClipRect();

  accepted = primaryButton("Create") || accepted;
  ImGui::SameLine();
  const bool cancelled = button("Cancel") || takePress({GLFW_KEY_ESCAPE});
  ImGui::SameLine();
  label("Nothing is written until you save.", palette().dimText);
  const std::optional<ShaderTemplate> chosen = accepted ? std::optional(templates_[chosen_]) : std::nullopt;
  if (accepted || cancelled) {
    templates_.clear();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
  return chosen;
}

}  // namespace fragstep
