#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "ui/model/remedies.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/editing_keys.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/editor/source_panel_parts.h"

namespace fragstep {
namespace {

// The user's text may not be an ImGui label.
bool menuItemAbout(const char* verb, const std::string& subject, bool enabled) {
  if (subject.empty()) return false;
  const std::string text = fmt::format("{} {}", verb, fitText(subject, scaled(200)));
  const ImVec2 pen = ImGui::GetCursorScreenPos();
  ImGui::PushID(verb);
  const bool chosen = ImGui::Selectable(
      "##item", false, ImGuiSelectableFlags_SpanAvailWidth | (enabled ? 0 : ImGuiSelectableFlags_Disabled),
      {textSize(text).x, 0});
  ImGui::PopID();
  drawText(ImGui::GetWindowDrawList(), pen, enabled ? palette().text : palette().faintText, text);
  return chosen;
}

}  // namespace

Breakpoint SourcePanel::Parts::breakpointAt(const SourceLine& place) {
  workspace_.flush();
  for (const Breakpoint& breakpoint : debugger_.breakpoints().all()) {
    if (breakpoint.file == place.file && breakpoint.line == place.line) return breakpoint;
  }
  return {place.file, place.line};
}

void SourcePanel::Parts::setBreakpoint(const Breakpoint& breakpoint) {
  std::vector<Breakpoint> all = debugger_.breakpoints().all();
  const auto known = std::ranges::find(all, breakpoint.id, &Breakpoint::id);
  if (known == all.end()) {
    all.push_back(breakpoint);
  } else {
    *known = breakpoint;
  }
  debugger_.breakpoints().replace(std::move(all));
}

void SourcePanel::Parts::toggleBreakpoint(const SourceLine& place) {
  workspace_.flush();
  debugger_.breakpoints().toggle(place.file, place.line);
}

void SourcePanel::Parts::runTo(Document& document, int line) {
  if (debugger_.session() == nullptr) {
    say("Click a pixel first.");
  } else if (!pageOf(document).looks.runTo(line)) {
    say(fmt::format("Line {} never runs for this pixel.", line + 1));
  }
}

void SourcePanel::Parts::openMenu(Document& document, TextPosition position) {
  TextEditor& editor = document.editor();
  const TextPiece selected = editor.selection().range();
  if (position < selected.begin || selected.end < position) editor.placeCaret(position);
  menuLine_ = position.line;
  menuVariable_ = document.buffer().text(wordAt(document.buffer(), position));
  menuExpression_ = menuVariable_;
  if (const auto& value = pageOf(document).looks.valueAt(position)) menuExpression_ = value->expression;
  if (!editor.selection().empty()) menuExpression_ = menuVariable_ = editor.selectedText();
  std::ranges::replace(menuExpression_, '\n', ' ');
  ImGui::OpenPopup("menu");
}

void SourcePanel::Parts::drawBreakpointItems(Document& document) {
  const SourceLine place{document.name(), menuLine_ + 1};
  const std::optional<Breakpoint> set = pageOf(document).looks.look(menuLine_).breakpoint;
  if (ImGui::MenuItem(set ? "Remove breakpoint" : "Add breakpoint")) toggleBreakpoint(place);
  if (set && ImGui::MenuItem(set->enabled ? "Disable breakpoint" : "Enable breakpoint")) {
    Breakpoint changed = breakpointAt(place);
    changed.enabled = !changed.enabled;
    setBreakpoint(changed);
  }
  if (ImGui::MenuItem("Condition…"))
    breakpointDialog_.open(debugger_, breakpointAt(place), BreakpointDialog::Condition);
  if (ImGui::MenuItem("Hit count…")) breakpointDialog_.open(debugger_, breakpointAt(place), BreakpointDialog::HitCount);
  if (ImGui::MenuItem("Log message…")) breakpointDialog_.open(debugger_, breakpointAt(place), BreakpointDialog::Log);
}

void SourcePanel::Parts::drawMenu(Document& document) {
  if (menuCorner_) ImGui::SetNextWindowPos(*std::exchange(menuCorner_, std::nullopt));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(scaled(10), scaled(8)));
  const bool open = ImGui::BeginPopup("menu");
  ImGui::PopStyleVar();
  if (!open) return;
  wantKeyboard();
  TextEditor& editor = document.editor();
  menuLine_ = std::min(menuLine_, document.buffer().lineCount() - 1);
  const bool debugging = debugger_.session() != nullptr;
  if (ImGui::MenuItem("Go to definition", nullptr, false, !menuVariable_.empty())) goToDefinition();
  if (ImGui::MenuItem("Find uses", nullptr, false, !menuVariable_.empty())) findUses();
  ImGui::Separator();
  if (ImGui::MenuItem("Run to cursor", nullptr, false, debugging)) runTo(document, menuLine_);
  if (menuItemAbout("Watch", menuExpression_, true)) {
    debugger_.watches().add(menuExpression_);
    request_ = {SourceRequest::Kind::WatchAdded, menuExpression_};
  }
  if (menuItemAbout("History of", menuVariable_, debugging)) {
    request_ = {SourceRequest::Kind::ShowHistory, menuVariable_};
  }
  if (menuItemAbout("Why is", menuVariable_, debugging && debugger_.hasScene())) {
    request_ = {SourceRequest::Kind::Explain, menuVariable_};
  }
  if (menuItemAbout("Probe", menuExpression_, debugger_.hasScene())) {
    request_ = {SourceRequest::Kind::Probe, menuExpression_, {document.name(), menuLine_ + 1}};
  }
  ImGui::Separator();
  drawBreakpointItems(document);
  ImGui::Separator();
  if (ImGui::MenuItem("Cut", "Ctrl+X", false, !editor.readOnly())) cutToClipboard(editor);
  if (ImGui::MenuItem("Copy", "Ctrl+C")) copyToClipboard(editor);
  try {
    if (ImGui::MenuItem("Paste", "Ctrl+V", false, !editor.readOnly())) pasteFromClipboard(editor);
  } catch (const InputError& error) {
    say(error.describe());
  }
  if (takePress({GLFW_KEY_ESCAPE})) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void SourcePanel::Parts::saveAs() {
  if (debugger_.scene().capture) {
    return saveDialog_.open({.mode = FileDialog::Mode::Save,
                             .title = "Save your edits as a scene",
                             .suggestion = workspace_.suggestedPath(),
                             .hint = "The capture stays as it is. The scene names it, and holds what you changed."});
  }
  if (current() == nullptr || (current()->editor().readOnly() && !workspace_.hasUnsavedText())) {
    say("This text is read-only.");
    return;
  }
  saveDialog_.open({FileDialog::Mode::Save, "Save shader as", workspace_.suggestedPath()});
}

void SourcePanel::Parts::saveTo(const std::string& path) {
  const Focus focus = focus_;
  workspace_.saveAs(path);
  if (current() != nullptr) pages_[current_].view.centreCaret();
  if (focus == Focus::Text) focus_ = focus;
  say("Saved " + path);
}

void SourcePanel::Parts::save() {
  if (const std::optional<std::string> path = workspace_.knownSavePath()) {
    try {
      saveTo(*path);
    } catch (const InputError& error) {
      saveAs();
      saveDialog_.fail(error.describe());
    }
    return;
  }
  if (workspace_.needsPath()) {
    saveAs();
    return;
  }
  const bool edited = workspace_.hasUnsavedText();
  if (workspace_.saveAll()) {
    try {
      if (workspace_.saveSceneFile() || edited) return say("Saved.");
      const bool hasInputs = !workspace_.scene().isSceneFile() && !workspace_.scene().remembered().empty();
      say(hasInputs ? "The text has no edits. Its inputs are remembered; File > Save scene writes them to a file."
                    : "There are no edits to save.");
    } catch (const InputError& error) {
      say("The scene was not saved. " + error.describe(windowRemedy));
    }
    return;
  }
  say("Not saved: see the notice above the text.");
  for (std::size_t index = 0; index < workspace_.size() && !hasNotice(*current()); ++index) {
    if (hasNotice(workspace_.document(index))) current_ = workspace_.document(index).name();
  }
}

void SourcePanel::toggleBreakpointAtCaret() {
  if (const std::optional<SourceLine> place = caret()) parts_->toggleBreakpoint(*place);
}

void SourcePanel::runToCaret() {
  if (const std::optional<SourceLine> place = caret()) parts_->runTo(*parts_->current(), place->line - 1);
}

void SourcePanel::editBreakpoint(const SourceLine& place) {
  parts_->breakpointDialog_.open(parts_->debugger_, parts_->breakpointAt(place), BreakpointDialog::Condition);
}

void SourcePanel::undo() {
  if (parts_->current() == nullptr) return;
  parts_->current()->editor().undo();
  parts_->pages_[parts_->current_].view.showCaret();
}

void SourcePanel::redo() {
  if (parts_->current() == nullptr) return;
  parts_->current()->editor().redo();
  parts_->pages_[parts_->current_].view.showCaret();
}

void SourcePanel::save() { parts_->save(); }

void SourcePanel::saveAs() { parts_->saveAs(); }

}  // namespace fragstep
