#include "ui/toolkit/dialogs/choice_prompt.h"

#include <algorithm>
#include <utility>

#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/platform/navigation.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {

bool takeEnter() {
  const bool pressesControl = navigating() && ImGui::GetFocusID() != 0 && !frameInput().pressEditsWidget;
  return !pressesControl && takePress({GLFW_KEY_ENTER});
}

bool beginDialog(const char* id, std::string_view title, float width) {
  if (!ImGui::IsPopupOpen(id)) {
    ImGui::OpenPopup(id);
    setNavigating(false);
    redrawWithin(0);
  }
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 8}, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSize({std::min(width, screen.x - scaled(16)), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(scaled(16), scaled(14)));
  const bool open = ImGui::BeginPopupModal(id, nullptr,
                                           ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                               ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings);
  ImGui::PopStyleVar();
  if (!open) return false;
  if (!title.empty()) {
    boldLabel(title, palette().text);
    ImGui::Spacing();
  }
  return true;
}

void ChoicePrompt::open(std::string question, std::vector<const char*> choices) {
  question_ = std::move(question);
  choices_ = std::move(choices);
  open_ = true;
}

std::optional<int> ChoicePrompt::draw() {
  std::optional<int> chosen;
  if (!open_ || !beginDialog("choice", "", scaled(500))) return chosen;
  wrappedLabel(question_, palette().text);
  ImGui::Dummy({0, scaled(6)});
  for (int index = 0; index < std::ssize(choices_); ++index) {
    if (index > 0) ImGui::SameLine();
    if (index == 0 ? primaryButton(choices_[index]) : button(choices_[index])) chosen = index;
  }
  if (takeEnter()) chosen = 0;
  if (takePress({GLFW_KEY_ESCAPE})) chosen = static_cast<int>(choices_.size()) - 1;
  if (chosen) {
    open_ = false;
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
  return chosen;
}

std::optional<int> drawNotice(const char* id, std::string_view text, ImU32 colour,
                              std::span<const char* const> choices) {
  const ImGuiStyle& style = ImGui::GetStyle();
  const ImVec2 padding(scaled(10), scaled(5));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const float inner = width - 2 * padding.x;
  float buttons = 0;
  for (const char* choice : choices) buttons += buttonWidth(choice) + style.ItemSpacing.x;
  const bool beside = inner - buttons >= std::min(textSize(text).x, scaled(260));
  const float wrap = std::max(scaled(40), beside ? inner - buttons : inner);
  const float textHeight =
      ImGui::CalcTextSize(text.data(), text.data() + text.size(), false, wrap).y + 2 * style.FramePadding.y;
  const float height = textHeight + (beside ? 0 : ImGui::GetFrameHeight()) + 2 * padding.y;

  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(corner, corner + ImVec2(width, height), faded(colour, 0.14F));
  list->AddRectFilled(corner, corner + ImVec2(scaled(3), height), colour);
  list->AddText(nullptr, 0, corner + padding + ImVec2(0, style.FramePadding.y), palette().text, text.data(),
                text.data() + text.size(), wrap);

  std::optional<int> chosen;
  ImGui::PushID(id);
  ImGui::PushStyleColor(ImGuiCol_Button, faded(colour, 0.22F));
  ImGui::SetCursorScreenPos(corner + padding +
                            (beside ? ImVec2(wrap + style.ItemSpacing.x, 0) : ImVec2(0, textHeight)));
  for (int index = 0; index < std::ssize(choices); ++index) {
    if (index > 0) ImGui::SameLine();
    if (button(choices[index])) chosen = index;
  }
  ImGui::PopStyleColor();
  ImGui::PopID();
  ImGui::SetCursorScreenPos(corner);
  ImGui::Dummy({width, height - style.ItemSpacing.y});
  return chosen;
}

}  // namespace fragstep
