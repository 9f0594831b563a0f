#include "ui/views/panels/panel_parts.h"

#include <fmt/format.h>

#include <algorithm>

#include "ui/model/draw_actions.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/values/value_format.h"

namespace fragstep {

DebugSession* sessionOrHint(Workbench& bench, std::string_view purpose) {
  if (!bench.view.valuesWithheld.empty()) {
    emptyState(bench.view.valuesWithheld);
    return nullptr;
  }
  if (DebugSession* session = bench.debugger.session()) return session;
  if (bench.debugger.busy() && bench.debugger.pixel()) {
    emptyState("Tracing…");
  } else if (const std::string reason = emptyPixelText(bench); !reason.empty()) {
    emptyState(reason);
  } else if (bench.debugger.program().compiled() && !bench.debugger.program().player()) {
    emptyState("Mend the shader's errors first.");
  } else {
    emptyState(fmt::format("Click a pixel to {}.", purpose));
  }
  return nullptr;
}

bool hasInvocation(const Workbench& bench) { return bench.debugger.session() != nullptr || bench.debugger.pixel(); }

std::string laneName(const Trace& trace, int lane) {
  const Invocation invocation = trace.invocation.inLane(lane);
  return invocation.isVertex() ? invocation.text() : fmt::format("{},{}", invocation.pixel.x, invocation.pixel.y);
}

// A trace may come from Windows.
std::string shortFileName(const std::string& name) { return name.substr(name.find_last_of("/\\") + 1); }

std::string placeText(const Trace& trace, Location location) {
  if (location.file >= trace.sources.size()) return "";
  for (FileId file = 0; file < trace.sources.size(); ++file) {
    if (file != location.file && !trace.sources.file(file).hidden) {
      return fmt::format("{}:{}", shortFileName(trace.sources.file(location.file).name), location.line);
    }
  }
  return fmt::format("line {}", location.line);
}

std::string_view lineText(const Trace& trace, Location location) {
  if (location.file >= trace.sources.size()) return {};
  const Span span = trace.sources.lineSpan(location.file, location.line);
  const std::string_view text = span.valid() ? trace.sources.text(span) : std::string_view();
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

void labelAtRight(std::string_view text, ImU32 colour) {
  ImGui::SameLine();
  const float room = ImGui::GetContentRegionAvail().x;
  const std::string shown = fitText(text, room);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room - textSize(shown).x);
  label(shown, colour);
}

void numberLabel(std::string_view text, ImU32 colour) {
  const UseFace code(Face::Code);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - textSize(text).x, 0.0F));
  fittedLabel(text, colour);
}

float countColumnWidth(std::size_t greatest) {
  const UseFace code(Face::Code);
  return std::max(textSize(grouped(greatest)).x, scaled(34));
}

void iconLabel(Icon icon, std::string_view text, ImU32 colour) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  drawIcon(ImGui::GetWindowDrawList(), icon, corner + ImVec2(scaled(8), ImGui::GetTextLineHeight() / 2), scaled(12),
           colour);
  ImGui::SetCursorScreenPos(corner + ImVec2(scaled(20), 0));
  fittedLabel(text, colour);
}

void continueToolbar(float width) {
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  if (ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + width <= right) ImGui::SameLine();
}

bool beginDropDown(const char* id, std::string_view shown, std::string_view tip) {
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float arrow = scaled(14);
  const std::string text =
      fitText(shown, std::min(ImGui::GetContentRegionAvail().x - arrow - 2 * padding.x, scaled(300)));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImRect box(corner, corner + ImVec2(textSize(text).x + arrow + 2 * padding.x, ImGui::GetFrameHeight()));
  ImDrawList* list = ImGui::GetWindowDrawList();
  ImGui::SetNextItemWidth(box.GetWidth());
  // ImGui would cut a preview short at a "##", so the text is drawn here.
  const bool open = ImGui::BeginCombo(fmt::format("##{}", id).c_str(), nullptr,
                                      ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
  drawText(list, corner + padding, palette().text, text);
  drawIcon(list, Icon::Expanded, {box.Max.x - padding.x - scaled(4), box.GetCenter().y}, scaled(12), palette().dimText);
  if (!open) tooltip(tip);
  return open;
}

bool dropDownItem(std::string_view text, bool chosen) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::PushID(text.data(), text.data() + text.size());
  const bool clicked = ImGui::Selectable("##item", chosen, ImGuiSelectableFlags_SpanAvailWidth, {textSize(text).x, 0});
  ImGui::PopID();
  if (chosen) ImGui::SetItemDefaultFocus();
  drawText(ImGui::GetWindowDrawList(), corner, palette().text, text);
  return clicked;
}

bool segmentedChoice(const char* id, std::span<const std::string_view> names, int& chosen, std::string_view tip) {
  const int before = chosen;
  ImGui::PushID(id);
  for (int index = 0; index < std::ssize(names); ++index) {
    if (index > 0) ImGui::SameLine(0, scaled(1));
    ImGui::PushID(index);
    if (toggleButton("choice", names[index], index == before, tip)) chosen = index;
    ImGui::PopID();
  }
  ImGui::PopID();
  return chosen != before;
}

bool isStandIn(const SamplerInfo& sampler) {
  return sampler.standIn || (sampler.input && sampler.input->kind == TextureInput::Kind::Missing);
}

void drawStandInBadge(std::string_view tip) {
  badge("stand-in", palette().warning);
  tooltip(tip);
}

bool beginListTable(const char* id, int columns, ImVec2 size) {
  constexpr ImGuiTableFlags kFlags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                                     ImGuiTableFlags_SizingStretchSame | ImGuiTableFlags_NoSavedSettings |
                                     ImGuiTableFlags_PadOuterX;
  // A table keeps its columns' widths under its ID.
  if (!ImGui::BeginTable(fmt::format("{}{}", id, columns).c_str(), columns, kFlags, size)) return false;
  joinParentsNavigation();
  ImGui::TableSetupScrollFreeze(0, 1);
  return true;
}

void headerCell(std::string_view text) {
  const UseFace face(Face::Text);
  ImGui::TableNextColumn();
  ImGui::TableSetBgColor(ImGuiTableBgTarget_CellBg, palette().raised);
  fittedLabel(text, palette().dimText);
}

float tableRowHeight() { return ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y; }

}  // namespace fragstep
