#include "ui/views/values/value_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/values/colour_guess.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

ImU32 inkOf(const NamedValue& value, bool dimmed) {
  if (dimmed || value.optimisedAway || value.allUnset()) return palette().faintText;
  if (value.hasNan()) return palette().nan;
  return value.anyChanged() ? palette().changed : palette().text;
}

const char* parameterMark(const NamedValue& value) {
  constexpr std::array kDirections{"in", "out", "inout"};
  return value.parameter && value.atEntry ? kDirections[static_cast<std::size_t>(*value.parameter)] : nullptr;
}

float nameIndent(const ValueRow& row) { return scaled(14) + scaled(12) * static_cast<float>(row.depth); }

// Wide enough for most names, so that values line up, but never more than a part of the pane.
float nameColumnWidth(std::span<const ValueRow> rows, float paneWidth) {
  const UseFace code(Face::Code);
  float width = scaled(56);
  for (const ValueRow& row : rows.first(std::min<std::size_t>(rows.size(), 200))) {
    if (row.kind == ValueRow::Kind::Heading || row.kind == ValueRow::Kind::MatrixRow) continue;
    const char* mark = parameterMark(row.value);
    const float needed = nameIndent(row) + textSize(row.value.name).x + scaled(10) +
                         (mark != nullptr ? textSize(mark).x + scaled(14) : 0);
    if (needed < paneWidth * 0.34F) width = std::max(width, needed);
  }
  return std::round(width);
}

void drawMatrixRow(const ValueRow& row, Radix radix, float left) {
  const float cell =
      std::min((ImGui::GetWindowWidth() - left - scaled(14)) / static_cast<float>(row.value.words.size()),
               scaled(radix == Radix::Bits ? 280 : 110));
  for (std::size_t column = 0; column < row.value.words.size(); ++column) {
    const NamedValue element = row.value.child(column);
    ImGui::SameLine(left + std::floor(cell * static_cast<float>(column)));
    const float room = cell - scaled(4);
    label(fitText(fitValue(element, radix, charactersIn(room)), room), inkOf(element, false));
  }
}

void drawRowContent(const ValueRow& row, Radix radix, float left, float nameWidth) {
  const UseFace code(Face::Code);
  const float nameLeft = left + nameIndent(row);
  if (row.kind == ValueRow::Kind::MatrixRow) return drawMatrixRow(row, radix, nameLeft);
  ImGui::SetCursorPosX(nameLeft);
  if (row.kind == ValueRow::Kind::Heading) return boldLabel(row.value.name, palette().dimText);
  label(fitText(row.value.name, ImGui::GetContentRegionAvail().x * 0.55F),
        row.value.parameter ? palette().accent : palette().syntax.type);
  if (const char* mark = parameterMark(row.value)) {
    ImGui::SameLine(0, scaled(4));
    badge(mark, palette().accent);
  }
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + nameWidth));
  if (row.kind == ValueRow::Kind::Problem) {
    label(fitText(row.note, ImGui::GetContentRegionAvail().x), palette().faintText);
  } else if (row.open && !row.value.type.isVector()) {
    label(fitText(row.value.type.name(), ImGui::GetContentRegionAvail().x), palette().faintText);
  } else {
    drawValue(row.value, radix);
  }
}

bool isFollowed(const Workbench& bench, const NamedValue& value) {
  const DebugSession* session = bench.debugger.session();
  return value.part && bench.view.followed && session != nullptr && bench.view.followed->path() == value.path &&
         bench.view.followed->partIn(session->trace()) == value.part;
}

void drawValueRow(Workbench& bench, ValueTree& tree, const ValueRow& row, float nameWidth, const ValueRowHooks& hooks) {
  const float left = ImGui::GetCursorPosX();
  const ImVec2 arrow =
      ImGui::GetCursorScreenPos() + ImVec2(nameIndent(row) - scaled(9), ImGui::GetTextLineHeight() / 2);
  const bool isValue = row.kind == ValueRow::Kind::Value;
  if (listRow(isValue && isFollowed(bench, row.value))) {
    const bool onArrow = ImGui::GetMousePos().x < arrow.x + scaled(9);
    if ((onArrow || !isValue || !follow(bench, row.value)) && row.openable) {
      bench.later([&tree, key = row.key] { tree.toggle(key); });
    }
  }
  if (ImGui::IsItemHovered() && row.kind != ValueRow::Kind::Heading) {
    showTooltip(row.kind == ValueRow::Kind::Problem ? row.value.name + "\n" + row.note
                                                    : describeValue(row.value, bench.view.radix));
    if (ImGui::IsMouseDoubleClicked(0) && ImGui::GetMousePos().x >= arrow.x + scaled(9)) {
      if (hooks.doubleClick && row.owner >= 0) {
        hooks.doubleClick(row);
      } else if (follow(bench, row.value)) {
        bench.requests.showPanel.post("History");
      }
    }
  }
  if ((isValue || row.kind == ValueRow::Kind::Problem) && beginItemMenu("menu")) {
    if (hooks.menu && row.owner >= 0) hooks.menu(row);
    if (isValue) drawValueMenu(bench, row.value);
    ImGui::EndPopup();
  }
  if (row.openable) {
    drawIcon(ImGui::GetWindowDrawList(), row.open ? Icon::Expanded : Icon::Collapsed, arrow, scaled(12),
             palette().faintText);
  }
  drawRowContent(row, bench.view.radix, left, nameWidth);
}

}  // namespace

void drawValue(const NamedValue& value, Radix radix, bool dimmed) {
  const UseFace code(Face::Code);
  if (looksLikeColour(value)) {
    swatch(colourOf(value));
    ImGui::SameLine(0, scaled(3));
  }
  const float room = ImGui::GetContentRegionAvail().x;
  const bool unset = !value.optimisedAway && value.allUnset();
  label(fitText(unset ? "unset" : fitValue(value, radix, charactersIn(room)), room), inkOf(value, dimmed));
}

std::string describeValue(const NamedValue& value, Radix radix) {
  std::string text =
      fmt::format("{} {}\n{}", value.type.name(), value.path.empty() ? value.name : value.path, value.text(radix, 600));
  if (value.anyUnset())
    text += value.allUnset() ? "\nNever written: it reads as zero." : "\nParts were never written and read as zero.";
  return text;
}

bool follow(Workbench& bench, const NamedValue& value) {
  const DebugSession* session = bench.debugger.session();
  if (!value.part || session == nullptr) return false;
  bench.view.followed.emplace(session->trace(), *value.part, value.path);
  return true;
}

void seekFollowedChange(Workbench& bench, Heading heading) {
  bench.move([&bench, heading](DebugSession& session) {
    const std::optional<VariablePart> part =
        bench.view.followed ? bench.view.followed->partIn(session.trace()) : std::nullopt;
    if (!part) {
      bench.status.notify("Click a variable first");
    } else if (!seekChange(session.cursor(), *part, heading)) {
      bench.status.notify(fmt::format("{} does not change {} this", bench.view.followed->path(),
                                      heading == Heading::Forwards ? "after" : "before"));
    }
  });
}

void drawValueMenu(Workbench& bench, const NamedValue& value) {
  const bool stored = value.part.has_value();
  if (ImGui::MenuItem("Why this value?", nullptr, false, !value.path.empty() && bench.debugger.hasScene())) {
    bench.requests.explain({value.path});
  }
  if (ImGui::MenuItem("Show history", nullptr, false, stored) && follow(bench, value))
    bench.requests.showPanel.post("History");
  if (ImGui::MenuItem("Go to previous change", nullptr, false, stored) && follow(bench, value)) {
    seekFollowedChange(bench, Heading::Backwards);
  }
  if (ImGui::MenuItem("Go to next change", nullptr, false, stored) && follow(bench, value)) {
    seekFollowedChange(bench, Heading::Forwards);
  }
  if (ImGui::MenuItem("Add to watches", nullptr, false, !value.path.empty())) {
    bench.later([&bench, path = value.path] { bench.debugger.watches().add(path); });
  }
  ImGui::Separator();
  if (ImGui::MenuItem("Copy value")) bench.copy(value.text(bench.view.radix, std::string::npos));
  if (ImGui::MenuItem("Copy as a GLSL literal", nullptr, false, !value.optimisedAway)) bench.copy(value.literal());
  ImGui::Separator();
  for (const auto& [name, radix] :
       {std::pair{"Decimal", Radix::Decimal}, {"Hexadecimal", Radix::Hex}, {"Bits", Radix::Bits}}) {
    if (ImGui::MenuItem(name, nullptr, bench.view.radix == radix)) bench.view.radix = radix;
  }
}

void drawValueRows(Workbench& bench, ValueTree& tree, std::span<const ValueRow> rows, const ValueRowHooks& hooks) {
  const float nameWidth = nameColumnWidth(rows, ImGui::GetContentRegionAvail().x);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(ImGui::GetStyle().ItemSpacing.x, scaled(3)));
  forVisibleRows(rows.size(), [&](std::size_t index) { drawValueRow(bench, tree, rows[index], nameWidth, hooks); });
  ImGui::PopStyleVar();
}

}  // namespace fragstep
