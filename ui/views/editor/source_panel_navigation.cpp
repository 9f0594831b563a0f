#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/frontends/front_ends.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/views/editor/assist/symbol_looks.h"
#include "ui/views/editor/source_panel_parts.h"

namespace fragstep {

TextSpot SourcePanel::Parts::caretSpot() {
  const Document& document = *current();
  const TextPosition start = document.editor().selection().range().begin;
  return spotOf(document, {start, start});
}

void SourcePanel::Parts::show(const KeptSpot& place) {
  const std::optional<TextPiece> range = navigator_.rangeNow(place);
  if (!range) return say("That file is no longer open.");
  current_ = place.spot.file;
  current()->editor().select(range->end, range->begin);
  pages_[current_].view.centreCaret();
  redrawWithin(0);
}

void SourcePanel::Parts::takeKeyboard(Focus focus) {
  ImGui::ClearActiveID();
  focus_ = focus;
  redrawWithin(0);
}

bool SourcePanel::Parts::refusesUnindexed(const ProgramIndex& index) {
  if (!index.empty()) return false;
  const auto& compiled = debugger_.program().compiled();
  say(compiled && !compiled->passes.empty()
          ? fmt::format("Names in {} are not indexed; Code > Search all tabs finds their text.",
                        traitsOf(compiled->passes.back().language).title)
          : "A trace does not hold the program; Code > Search all tabs finds a name's text.");
  return true;
}

void SourcePanel::Parts::askAboutCaret(
    std::function<void(const ProgramIndex&, const TextSpot&, const FoundSymbol&)> act) {
  if (current() == nullptr) return;
  navigator_.ask([this, caret = caretSpot(), act = std::move(act)](const ProgramIndex& index) {
    if (refusesUnindexed(index)) return;
    if (const std::optional<FoundSymbol> symbol = index.symbolAt(caret)) return act(index, caret, *symbol);
    say(index.isInactive(caret.file, caret.line)
            ? "This line is in an inactive #if branch, so its names mean nothing yet."
            : "There is no declared name at the caret.");
  });
}

void SourcePanel::Parts::goToDefinition() {
  askAboutCaret([this](const ProgramIndex& /*index*/, const TextSpot& caret, const FoundSymbol& symbol) {
    const SymbolInfo& info = symbol.info;
    if (!symbol.definition) {
      return say(fmt::format("{} comes with the {}. {}", info.name,
                             info.help.empty() || (info.kind == SymbolKind::Uniform && !info.name.starts_with("gl_"))
                                 ? "host or its options"
                                 : "language",
                             info.help.empty() ? summaryOf(info) : info.help));
    }
    navigator_.noteJump(caret);
    show(navigator_.keep(*symbol.definition));
    takeKeyboard(Focus::Text);
  });
}

void SourcePanel::Parts::findUses() {
  askAboutCaret([this](const ProgramIndex& index, const TextSpot& caret, const FoundSymbol& symbol) {
    places_.openUses(symbol.info.name, index.usesAt(caret), caret);
    listOrigin_ = caret;
    takeKeyboard(Focus::List);
  });
}

void SourcePanel::Parts::openOutline() {
  if (current() == nullptr) return;
  places_.openOutline();
  listOrigin_ = caretSpot();
  takeKeyboard(Focus::List);
  navigator_.ask([this, caret = caretSpot()](const ProgramIndex& index) {
    if (!refusesUnindexed(index)) return places_.setOutline(index.outline(caret.file), caret.line);
    places_.close();
    focus_ = Focus::Text;
  });
}

void SourcePanel::Parts::searchAllTabs() {
  if (current() == nullptr) return;
  const TextEditor& editor = current()->editor();
  places_.openSearch(editor.selection().anchor.line == editor.caret().line ? editor.selectedText() : "");
  listOrigin_ = caretSpot();
  takeKeyboard(Focus::List);
}

void SourcePanel::Parts::retrace(bool backwards) {
  if (current() == nullptr) return;
  const std::optional<KeptSpot> place = navigator_.retrace(caretSpot(), backwards);
  if (!place) return say(backwards ? "There is no jump to go back from." : "There is no jump to make again.");
  show(*place);
}

void SourcePanel::Parts::drawPlaces(ImVec2 size) {
  const PlaceList::Events events =
      places_.draw(size, focus_ == Focus::List && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup));
  if (events.clicked) focus_ = Focus::List;
  if (events.shown) {
    if (listOrigin_) navigator_.noteJump(*std::exchange(listOrigin_, std::nullopt));
    show(*events.shown);
  }
  if (events.closed || (events.accepted && places_.closesOnAccept())) places_.close();
  if (events.closed || events.accepted) takeKeyboard(Focus::Text);
}

std::string SourcePanel::Parts::describeNameAt(const Document& document, TextPosition position) const {
  const ProgramIndex* index = navigator_.current();
  const TextPiece word = wordAt(document.buffer(), position);
  if (index == nullptr || word.empty() || position == word.end) return "";
  const std::optional<FoundSymbol> symbol = index->symbolAt(spotOf(document, word));
  if (!symbol) return "";
  return summaryOf(symbol->info) + (symbol->info.help.empty() ? "" : "\n" + symbol->info.help);
}

void SourcePanel::goToDefinition() { parts_->goToDefinition(); }

void SourcePanel::findUses() { parts_->findUses(); }

void SourcePanel::openOutline() { parts_->openOutline(); }

void SourcePanel::searchAllTabs() { parts_->searchAllTabs(); }

void SourcePanel::retraceJump(bool backwards) { parts_->retrace(backwards); }

void SourcePanel::complete() {
  focus();
  parts_->aid_.ask();
}

void SourcePanel::waitForAnswers() {
  parts_->navigator_.wait();
  parts_->aid_.wait();
}

}  // namespace fragstep
