#include "ui/views/editor/assist/completion_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "interpreter/debugger/assist/matching.h"
#include "ui/toolkit/dialogs/choice_prompt.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/text_grid.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/editor/assist/symbol_looks.h"

namespace fragstep {
namespace {

constexpr int kCompletionRows = 8;
constexpr std::size_t kShownOverloads = 4;

float completionRowHeight() { return ImGui::GetFontSize() + scaled(4); }

float helpHeight(const std::string& help, float width) {
  return help.empty() ? 0 : ImGui::CalcTextSize(help.data(), help.data() + help.size(), false, width).y + scaled(4);
}

void drawHelp(ImVec2 pen, const std::string& help, float width) {
  ImGui::GetForegroundDrawList()->AddText(nullptr, 0, pen + ImVec2(0, scaled(2)), palette().dimText, help.data(),
                                          help.data() + help.size(), width);
}

// On the side of `beside` that is asked for, if the screen has room there.
ImRect drawFloatingBox(ImVec2 size, ImRect beside, bool below) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float gap = scaled(2);
  below = below ? beside.Max.y + gap + size.y <= screen.y : beside.Min.y - gap - size.y < 0;
  const ImVec2 low = ImFloor(ImVec2(std::max(0.0F, std::min(beside.Min.x, screen.x - size.x - gap)),
                                    below ? beside.Max.y + gap : beside.Min.y - gap - size.y));
  ImDrawList* list = ImGui::GetForegroundDrawList();
  list->AddRectFilled(low, low + size, palette().raised, scaled(4));
  list->AddRect(low, low + size, palette().outline, scaled(4));
  return {low, low + size};
}

void drawSignature(const OpenCall& call, ImRect beside) {
  std::vector<std::string> overloads = fittingOverloads(call);
  const std::size_t more = overloads.size() - std::min(overloads.size(), kShownOverloads);
  overloads.resize(overloads.size() - more);
  std::string help = call.callee.help;
  if (more > 0) help += fmt::format("{}({} more overload{}.)", help.empty() ? "" : " ", more, more > 1 ? "s" : "");
  const ImVec2 padding(scaled(8), scaled(4));
  float width = std::min(textSize(help).x + 1, scaled(420));
  for (std::string& overload : overloads) {
    const UseFace code(Face::Code);
    overload = fitText(overload, ImGui::GetIO().DisplaySize.x - 4 * padding.x);
    width = std::max(width, textSize(overload).x);
  }
  const float row = ImGui::GetFontSize() + scaled(2);
  const ImVec2 size(width, row * static_cast<float>(overloads.size()) + helpHeight(help, width));
  ImVec2 pen = drawFloatingBox(size + padding * 2, beside, false).Min + padding;
  ImDrawList* list = ImGui::GetForegroundDrawList();
  for (const std::string_view overload : overloads) {
    const UseFace code(Face::Code);
    const auto [begin, end] =
        findParameter(overload, call.argument).value_or(std::pair(overload.size(), overload.size()));
    const float from = pen.x + textSize(overload.substr(0, begin)).x;
    const float to = pen.x + textSize(overload.substr(0, end)).x;
    list->AddRectFilled({from, pen.y + row - scaled(2)}, {to, pen.y + row - scaled(1)}, palette().accent);
    drawText(list, pen, palette().text, overload.substr(0, begin));
    drawText(list, {from, pen.y}, palette().accent, overload.substr(begin, end - begin));
    drawText(list, {to, pen.y}, palette().text, overload.substr(end));
    pen.y += row;
  }
  drawHelp(pen, help, width);
}

}  // namespace

bool CompletionView::takeClick(Completion& completion) const {
  if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left) || !isPointedAt()) return false;
  const auto row = static_cast<std::size_t>((ImGui::GetMousePos().y - rows_.Min.y) / completionRowHeight());
  completion.choose(std::min(firstRow_ + row, completion.list().size() - 1));
  return true;
}

bool CompletionView::takeInput(Completion& completion) {
  if (completion.isShown() && takePress({GLFW_KEY_ESCAPE})) completion.dismiss();
  if (completion.list().empty()) return false;
  if (takePress({GLFW_KEY_UP})) completion.moveChoice(-1);
  if (takePress({GLFW_KEY_DOWN})) completion.moveChoice(1);
  if (takePress({GLFW_KEY_PAGE_UP})) completion.moveChoice(-kCompletionRows);
  if (takePress({GLFW_KEY_PAGE_DOWN})) completion.moveChoice(kCompletionRows);
  if (takeClick(completion)) {
    // Keeps the click from whatever lies under the list.
    ImGui::SetActiveID(ImGui::GetID("completions"), ImGui::GetCurrentWindow());
    return true;
  }
  return takePress({GLFW_KEY_TAB}) || (completion.takesEnter() && takeEnter());
}

ImRect CompletionView::drawList(const Completion& completion, ImRect word) {
  const std::span<const SymbolInfo* const> names = completion.list();
  const std::size_t shown = std::min<std::size_t>(names.size(), kCompletionRows);
  const std::size_t chosen = completion.chosen();
  firstRow_ = std::clamp(std::min(firstRow_, names.size() - shown), chosen + 1 - std::min(shown, chosen + 1), chosen);
  const float row = completionRowHeight();
  const float padding = scaled(4);
  const float indent = scaled(26);
  const std::string& help = names[chosen]->help;
  float width = scaled(help.empty() ? 200 : 360);
  for (const SymbolInfo* info : names.first(std::min<std::size_t>(names.size(), kCompletionRows * 4))) {
    const auto cells = static_cast<float>(info->name.size() + summaryOf(*info).size() + 4);
    width = std::max(width, indent + 3 * padding + cellWidth() * cells);
  }
  width = std::min({width, scaled(520), ImGui::GetIO().DisplaySize.x});
  const float rowsHeight = row * static_cast<float>(shown);
  word.TranslateX(-indent);
  const ImRect box =
      drawFloatingBox({width, rowsHeight + helpHeight(help, width - 4 * padding) + 2 * padding}, word, true);
  rows_ = {box.Min + ImVec2(0, padding), {box.Max.x, box.Min.y + padding + rowsHeight}};

  ImDrawList* list = ImGui::GetForegroundDrawList();
  for (std::size_t index = firstRow_; index < firstRow_ + shown; ++index) {
    const SymbolInfo& info = *names[index];
    const ImVec2 low = rows_.Min + ImVec2(0, row * static_cast<float>(index - firstRow_));
    if (index == chosen) list->AddRectFilled(low + ImVec2(1, 0), low + ImVec2(width - 1, row), palette().selection);
    drawIcon(list, iconOf(info.kind), low + ImVec2(indent / 2, row / 2), scaled(16), colourOf(info.kind));
    const UseFace code(Face::Code);
    const float room = width - indent - 3 * padding;
    const std::string name = fitText(info.name, room);
    const std::string summary = fitText(summaryOf(info), room - textSize(name).x - scaled(16));
    drawText(list, low + ImVec2(indent, scaled(2)), palette().text, name);
    drawText(list, low + ImVec2(indent + room - textSize(summary).x, scaled(2)), palette().dimText, summary);
  }
  if (shown < names.size()) {
    const float share = rowsHeight / static_cast<float>(names.size());
    const ImVec2 top(box.Max.x - padding - 1, rows_.Min.y + share * static_cast<float>(firstRow_));
    list->AddRectFilled(top, top + ImVec2(scaled(3), std::max(padding, share * static_cast<float>(shown))),
                        palette().outline);
  }
  if (!help.empty()) list->AddLine(rows_.GetBL(), rows_.Max, palette().border);
  drawHelp(rows_.GetBL() + ImVec2(2 * padding, 0), help, width - 4 * padding);
  return box;
}

void CompletionView::draw(const Completion& completion, ImRect word) {
  rows_ = {};
  if (!completion.list().empty()) {
    const ImRect box = drawList(completion, word);
    // The signature goes above both, or below both.
    word.Min.y = std::min(word.Min.y, box.Min.y);
    word.Max.y = std::max(word.Max.y, box.Max.y);
  }
  word.TranslateX(-scaled(120));
  if (completion.call() != nullptr) drawSignature(*completion.call(), word);
}

}  // namespace fragstep
