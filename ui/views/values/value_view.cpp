#include "ui/views/values/value_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/model/draw_actions.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/panels/panel_parts.h"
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
  if (!value.parameter || !value.atEntry) return nullptr;
  // WGSL has no directions, and a pointer is shown as what it points to.
  if (value.type.notation() == ir::Notation::Wgsl) return *value.parameter == ir::Direction::In ? nullptr : "ptr";
  return kDirections[static_cast<std::size_t>(*value.parameter)];
}

float nameIndent(const ValueRow& row) { return scaled(14) + scaled(12) * static_cast<float>(row.depth); }

// In window coordinates. No column takes more than a part of the pane.
struct ColumnEdges {
  float left = 0;
  float value = 0;
  float type = 0;

  explicit ColumnEdges(const ValueColumns& columns) : left(ImGui::GetCursorPosX()) {
    const UseFace code(Face::Code);
    // With room for a scroll bar, whether or not there is one.
    const float width = ImGui::GetWindowWidth() - 2 * left - ImGui::GetStyle().ScrollbarSize;
    const float cell = textSize("0").x;
    value = left + std::round(std::min(scaled(22) + cell * static_cast<float>(columns.name), width * 0.3F));
    type = left + width - std::round(std::min(cell * 0.9F * static_cast<float>(columns.type), width * 0.2F));
  }
};

void drawValueWithin(const NamedValue& value, NumberStyle style, bool dimmed, float width) {
  const UseFace code(Face::Code);
  const float right = ImGui::GetCursorPosX() + width;
  if (looksLikeColour(value)) {
    swatch(colourOf(value));
    ImGui::SameLine(0, scaled(3));
  }
  const float room = right - ImGui::GetCursorPosX();
  const bool unset = !value.optimisedAway && value.allUnset();
  const int digits = style.radix == Radix::Decimal ? style.digits : 0;
  label(fitText(unset ? "unset" : fitValue(withDigits(value, digits), style.radix, charactersIn(room)), room),
        inkOf(value, dimmed));
}

void drawMatrixRow(const ValueRow& row, NumberStyle style, float left) {
  const float cell =
      std::min((ImGui::GetWindowWidth() - left - scaled(14)) / static_cast<float>(row.value.words.size()),
               scaled(style.radix == Radix::Bits ? 280 : 110));
  for (std::size_t column = 0; column < row.value.words.size(); ++column) {
    const NamedValue element = row.value.child(column);
    ImGui::SameLine(left + std::floor(cell * static_cast<float>(column)));
    drawValueWithin(element, style, false, cell - scaled(4));
  }
}

void drawRowContent(const ValueRow& row, NumberStyle style, const ColumnEdges& edges) {
  const float nameLeft = edges.left + nameIndent(row);
  if (row.kind == ValueRow::Kind::MatrixRow) return drawMatrixRow(row, style, nameLeft);
  ImGui::SetCursorPosX(nameLeft);
  if (row.kind == ValueRow::Kind::Heading) return boldLabel(row.value.name, palette().dimText);
  {
    const UseFace code(Face::Code);
    label(fitText(row.value.name, ImGui::GetContentRegionAvail().x * 0.5F),
          row.value.parameter ? palette().accent : palette().syntax.type);
  }
  if (const char* mark = parameterMark(row.value)) {
    ImGui::SameLine(0, scaled(4));
    badge(mark, palette().accent);
  } else if (row.isStandIn) {
    ImGui::SameLine(0, scaled(4));
    badge("stand-in", palette().warning);
  }
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), edges.value));
  if (row.kind == ValueRow::Kind::Problem)
    return label(fitText(row.note, ImGui::GetContentRegionAvail().x), palette().dimText);
  if (!row.open || row.value.type.isVector()) {
    drawValueWithin(row.value, style, false, edges.type - ImGui::GetCursorPosX() - scaled(4));
    ImGui::SameLine();
  }
  ImGui::SetCursorPosX(edges.type);
  label(fitText(row.value.type.name(), ImGui::GetContentRegionAvail().x), palette().dimText);
}

// A probe looks after its statement, so a statement that is about to change the value gives way to the one before.
std::optional<SourcePlace> placeToProbe(const DebugSession& session, const NamedValue& value) {
  const TraceCursor& cursor = session.cursor();
  const CallState* call = cursor.call(cursor.frame());
  if (call == nullptr || call->line == nullptr || session.run() == nullptr || value.path.empty()) return std::nullopt;
  const auto isThatVariable = [&](const NamedValue& written) {
    return !written.part || !value.part || written.part->variable == value.part->variable;
  };
  const bool isAboutToChange =
      cursor.position() == call->lineReached && call->lineBefore != 0 &&
      std::ranges::any_of(valuesWritten(session.trace(), cursor.index(), {&call->lineReached, 1}, ir::kNone),
                          isThatVariable);
  const Location location =
      (isAboutToChange ? session.trace().events.before(call->lineBefore).site : call->line)->location;
  return SourcePlace{session.trace().sources.file(location.file).name, location.line};
}

struct NamedStyle {
  const char* name;
  NumberStyle style;
};
constexpr std::array<NamedStyle, 7> kNumberStyles{{{"Exact", {Radix::Decimal}},
                                                   {"2 digits", {Radix::Decimal, 2}},
                                                   {"3 digits", {Radix::Decimal, 3}},
                                                   {"4 digits", {Radix::Decimal, 4}},
                                                   {"6 digits", {Radix::Decimal, 6}},
                                                   {"Hexadecimal", {Radix::Hex}},
                                                   {"Bits", {Radix::Bits}}}};

bool isChosenStyle(const Workbench& bench, NumberStyle style) {
  return bench.view.radix == style.radix && bench.view.digits == style.digits;
}

void drawNumberStyles(Workbench& bench) {
  for (const auto& [name, style] : kNumberStyles) {
    if (!ImGui::MenuItem(name, nullptr, isChosenStyle(bench, style))) continue;
    bench.view.radix = style.radix;
    bench.view.digits = style.digits;
  }
}

bool isFollowed(const Workbench& bench, const NamedValue& value) {
  const DebugSession* session = bench.debugger.session();
  return value.part && bench.view.followed && session != nullptr && bench.view.followed->path() == value.path &&
         bench.view.followed->partIn(session->trace()) == value.part;
}

void drawValueRow(Workbench& bench, ValueTree& tree, const ValueRow& row, const ColumnEdges& edges,
                  const ValueRowHooks& hooks) {
  const ImVec2 arrow =
      ImGui::GetCursorScreenPos() + ImVec2(nameIndent(row) - scaled(9), ImGui::GetTextLineHeight() / 2);
  const bool isValue = row.kind == ValueRow::Kind::Value;
  bool toggles = false;
  if (listRow(isValue && isFollowed(bench, row.value))) {
    const bool onArrow = row.openable && !itemHasKeyboard() && ImGui::GetMousePos().x < arrow.x + scaled(9);
    toggles = onArrow || !isValue || !follow(bench, row.value);
  }
  if (itemHasKeyboard()) {
    toggles = toggles || (row.openable && takePress({row.open ? GLFW_KEY_LEFT : GLFW_KEY_RIGHT}));
    if (hooks.remove && row.owner >= 0 && takePress({GLFW_KEY_DELETE})) hooks.remove(row);
  }
  if (toggles && row.openable) bench.later([&tree, key = row.key] { tree.toggle(key); });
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
  drawRowContent(row, bench.view.numbers(), edges);
}

}  // namespace

void drawValue(const NamedValue& value, NumberStyle style, bool dimmed) {
  drawValueWithin(value, style, dimmed, ImGui::GetContentRegionAvail().x);
}

void drawValueWithTip(const NamedValue& value, NumberStyle style, bool dimmed) {
  drawValue(value, style, dimmed);
  if (ImGui::IsItemHovered()) showTooltip(describeValue(value, style.radix));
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
      return;
    }
    bench.travel([part, heading](DebugSession& copy) { seekChange(copy.cursor(), *part, heading); },
                 fmt::format("{} does not change {} this", bench.view.followed->path(),
                             heading == Heading::Forwards ? "after" : "before"));
  });
}

void drawValueMenu(Workbench& bench, const NamedValue& value) {
  const bool stored = value.part.has_value();
  if (ImGui::MenuItem("Why this value?", nullptr, false, !value.path.empty() && bench.debugger.hasScene())) {
    bench.requests.explain({value.path});
  }
  if (stored && bench.debugger.writers().isVarying(*value.part) && ImGui::MenuItem("Step the vertex that feeds this")) {
    stepCorner(bench, std::nullopt, value.part);
  }
  const DebugSession* session = bench.debugger.session();
  if (session != nullptr && session->cursor().invocation().isVertex() && bench.debugger.pixel() &&
      ImGui::MenuItem("Back to the fragment")) {
    stepBackToFragment(bench);
  }
  const std::optional<SourcePlace> place = session != nullptr ? placeToProbe(*session, value) : std::nullopt;
  if (ImGui::MenuItem("Probe in every pixel", nullptr, false, place.has_value()))
    bench.requests.probeValue.post({value.path, *place});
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
  if (ImGui::MenuItem("Copy as a literal", nullptr, false, !value.optimisedAway)) bench.copy(value.literal());
  ImGui::Separator();
  if (ImGui::BeginMenu("Digits")) {
    drawNumberStyles(bench);
    ImGui::EndMenu();
  }
}

void ValueColumns::widenFor(std::span<const ValueRow> rows) {
  constexpr std::size_t kLongestName = 14;  // A longer name pushes only its own value aside.
  for (const ValueRow& row : rows.first(std::min<std::size_t>(rows.size(), 200))) {
    if (row.kind == ValueRow::Kind::Heading || row.kind == ValueRow::Kind::MatrixRow) continue;
    if (row.value.name.size() <= kLongestName) name = std::max(name, row.value.name.size());
    if (row.kind == ValueRow::Kind::Value && row.value.type.isNumeric())
      type = std::max(type, row.value.type.name().size());
  }
}

ValueRowSpacing::ValueRowSpacing() {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(ImGui::GetStyle().ItemSpacing.x, scaled(3)));
}

ValueRowSpacing::~ValueRowSpacing() { ImGui::PopStyleVar(); }

float valueRowHeight() { return ImGui::GetTextLineHeight() + scaled(3); }

void drawValueHeader(Workbench& bench, const ValueColumns& columns) {
  const ColumnEdges edges(columns);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(scaled(5), scaled(1)));
  ImGui::SetCursorPosX(edges.left + nameIndent({}));
  ImGui::AlignTextToFramePadding();
  label(fitText("Name", edges.value - ImGui::GetCursorPosX() - scaled(4)), palette().dimText);
  ImGui::SameLine(edges.value);
  label("Value", palette().dimText);
  ImGui::SameLine();
  const auto chosen =
      std::ranges::find_if(kNumberStyles, [&](const NamedStyle& one) { return isChosenStyle(bench, one.style); });
  if (beginDropDown("digits", chosen->name, "How many digits numbers show")) {
    drawNumberStyles(bench);
    ImGui::EndCombo();
  }
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), edges.type));
  label(fitText("Type", ImGui::GetContentRegionAvail().x), palette().dimText);
  ImGui::PopStyleVar();
}

void drawValueRows(Workbench& bench, ValueTree& tree, std::span<const ValueRow> rows, const ValueColumns& columns,
                   const ValueRowHooks& hooks) {
  const ColumnEdges edges(columns);
  const ValueRowSpacing spacing;
  forVisibleRows(rows.size(), [&](std::size_t index) { drawValueRow(bench, tree, rows[index], edges, hooks); });
}

}  // namespace fragstep
