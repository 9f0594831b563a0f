#include "ui/views/panels/panel_parts.h"

#include <fmt/format.h>

#include <algorithm>

#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {

DebugSession* sessionOrHint(Workbench& bench, std::string_view purpose) {
  if (!bench.view.valuesWithheld.empty()) {
    emptyState(bench.view.valuesWithheld);
    return nullptr;
  }
  if (DebugSession* session = bench.debugger.session()) return session;
  if (bench.debugger.busy() && bench.debugger.pixel()) {
    emptyState("Tracing…");
  } else if (bench.debugger.program().compiled() && !bench.debugger.program().player()) {
    emptyState("Mend the shader's errors first.");
  } else {
    emptyState(fmt::format("Click a pixel to {}.", purpose));
  }
  return nullptr;
}

std::string shortFileName(const std::string& name) { return name.substr(name.find_last_of('/') + 1); }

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

bool beginListTable(const char* id, int columns, ImVec2 size) {
  constexpr ImGuiTableFlags kFlags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                                     ImGuiTableFlags_SizingStretchSame | ImGuiTableFlags_NoSavedSettings |
                                     ImGuiTableFlags_PadOuterX;
  // A table keeps its columns' widths under its ID.
  if (!ImGui::BeginTable(fmt::format("{}{}", id, columns).c_str(), columns, kFlags, size)) return false;
  ImGui::TableSetupScrollFreeze(0, 1);
  return true;
}

void headerCell(std::string_view text) {
  ImGui::TableNextColumn();
  fittedLabel(text, palette().dimText);
}

float tableRowHeight() { return ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y; }

}  // namespace fragstep
