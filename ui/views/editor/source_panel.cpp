#include "ui/views/editor/source_panel.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/frontends/front_ends.h"
#include "core/source/characters.h"
#include "interpreter/scene/hosts/templates.h"
#include "ui/model/remedies.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/editing_keys.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/editor/source_panel_parts.h"

namespace fragstep {
namespace {

bool anotherWidgetHasKeyboard() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
}

bool anyPopupIsOpen() { return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

}  // namespace

Document* SourcePanel::Parts::current() {
  if (std::exchange(openings_, workspace_.openings()) != workspace_.openings()) {
    pages_.clear();
    current_.clear();
    followed_ = {};
    folds_.reset();
    bar_.close();
    places_.close();
    aid_.close();
    picker_.forget();
    const std::optional<std::string>& text = workspace_.shader().text;
    focus_ = text && isTemplateText(*text) ? Focus::Text : Focus::Elsewhere;
  }
  if (workspace_.size() == 0) return nullptr;
  std::optional<std::size_t> index = workspace_.find(current_);
  if (!index && workspace_.opensVertexShader()) index = workspace_.find(workspace_.ownSource().name);
  if (!index && debugger_.scene().capture) index = workspace_.find(capturedDraw().source.name);
  if (!index && debugger_.hasScene()) {
    const Scene& scene = debugger_.scene();
    index = workspace_.find(scene.code.passes[findPass(scene.code, scene.view.pass).value_or(0)].source.name);
  }
  Document& document = workspace_.document(index.value_or(0));
  current_ = document.name();
  return &document;
}

SourcePanel::Parts::Page& SourcePanel::Parts::pageOf(Document& document) {
  Page& page = pages_[document.name()];
  page.looks.update(debugger_, document, workspace_.debuggersText(*workspace_.find(document.name())), layers_);
  page.looks.showValues(showsValues_);
  return page;
}

const Vocabulary& SourcePanel::Parts::vocabularyFor(const Document& document) const {
  Language language = debugger_.session() != nullptr ? debugger_.session()->trace().language : kDefaultLanguage;
  if (const auto& compiled = debugger_.program().compiled(); compiled && compiled->ok() && !compiled->passes.empty()) {
    language = compiled->passes.back().language;
  }
  if (debugger_.scene().system) return *traitsOf(language).vocabulary;  // RetroArch's .slang is GLSL.
  return vocabularyOf(document.name(), debugger_.scene().code.options.language.value_or(language));
}

void SourcePanel::Parts::showStep() {
  const DebugSession& session = *debugger_.session();
  const std::vector<StackFrame> stack = session.inspector().stack();
  if (session.cursor().frame() >= std::ssize(stack) || stack[session.cursor().frame()].location.file == kNoFile) return;
  const Location place = stack[session.cursor().frame()].location;
  const std::optional<std::size_t> index = workspace_.find(session.trace().sources.file(place.file).name);
  if (!index) return;
  Document& document = workspace_.document(*index);
  if (const std::optional<int> line = pageOf(document).looks.currentLine()) {
    reveal({document.name(), *line + 1}, place.column);
  }
}

void SourcePanel::Parts::followStep() {
  const DebugSession* session = debugger_.session();
  if (session == nullptr) {
    // With no step to show, the tab follows the pass.
    const std::string& pass = debugger_.scene().capture ? capturedDraw().name : debugger_.scene().view.pass;
    const bool isTyping = focus_ == Focus::Text && debugger_.scene().capture;
    if (followed_.pass != pass && !isTyping) current_.clear();
    followed_ = {.pass = pass};
    return;
  }
  const std::shared_ptr<const Trace>& trace = session->cursor().replay().sharedTrace();
  const bool retraced = followed_.trace.lock() != trace;
  if (!retraced && followed_.revision == session->cursor().revision()) return;
  const auto program = session->run() != nullptr ? session->run()->program : nullptr;
  Invocation invocation = session->cursor().invocation();
  invocation.primitive = invocation.instance = 0;
  const Followed now{trace,
                     program,
                     debugger_.scene().view.pass,
                     invocation,
                     session->cursor().revision(),
                     codePlaceOf(session->cursor()),
                     retraced ? debugger_.program().compiled() : followed_.compiled};
  // A trace of edited text, or of new uniforms, must not pull the view away from where the user is working.
  const bool samePlace = followed_.place.file == now.place.file && followed_.place.line == now.place.line;
  const bool stays = retraced && followed_.invocation == now.invocation && followed_.pass == now.pass &&
                     (followed_.program.lock() != program || samePlace || focus_ != Focus::Elsewhere);
  // An edit may uncover another draw at the pixel, and the next keys must not go into that draw's shader.
  const bool followsTyping = focus_ == Focus::Text && debugger_.scene().capture && followed_.invocation &&
                             followed_.invocation->pixel == invocation.pixel &&
                             followed_.compiled.lock() != now.compiled.lock();
  followed_ = now;
  if (!stays && !followsTyping) showStep();
}

void SourcePanel::Parts::reveal(const SourceLine& place, int column) {
  const std::optional<std::size_t> index = workspace_.find(place.file);
  if (current() == nullptr || !index) return;
  Document& document = workspace_.document(*index);
  current_ = place.file;
  TextPosition position = document.buffer().clamp({place.line - 1, 0});
  for (; column > 1; --column) position.column = nextCharacter(document.buffer().line(position.line), position.column);
  document.editor().placeCaret(position);
  pages_[current_].view.centreCaret();
  redrawWithin(0);
}

void SourcePanel::Parts::openBar(FindBar::Mode mode) {
  const Document* document = current();
  if (document == nullptr) return;
  ImGui::ClearActiveID();
  bar_.open(mode, document->editor());
  focus_ = Focus::Bar;
}

// The shortcuts that work wherever the focus is.
void SourcePanel::Parts::takeKeys() {
  if (takePress({GLFW_KEY_F, true})) openBar(FindBar::Mode::Find);
  if (takePress({GLFW_KEY_H, true})) openBar(FindBar::Mode::Replace);
  if (takePress({GLFW_KEY_G, true})) openBar(FindBar::Mode::GoToLine);
  for (const bool back : {false, true}) {
    if (takePress({GLFW_KEY_F3, false, back}) && bar_.findAgain(current()->editor(), back)) {
      pages_[current_].view.centreCaret();
    }
    if (takePress({GLFW_KEY_TAB, true, back}) || takePress({back ? GLFW_KEY_PAGE_UP : GLFW_KEY_PAGE_DOWN, true})) {
      goToNextTab(back);
    }
  }
}

void SourcePanel::Parts::drawBar(Document& document) {
  const FindBar::Events events = bar_.draw(document.editor(), focus_ == Focus::Bar && !anyPopupIsOpen());
  if (events.moved) pages_[current_].view.centreCaret();
  if (events.clicked) focus_ = Focus::Bar;
  if (events.closed) focus_ = Focus::Text;
}

void SourcePanel::Parts::takeEditingKeys(Document& document) {
  TextEditor& editor = document.editor();
  TextView& view = pages_[current_].view;
  if (takePress({GLFW_KEY_UP, true})) view.scrollByLines(-1);
  if (takePress({GLFW_KEY_DOWN, true})) view.scrollByLines(1);
  if (editor.readOnly() && !ImGui::GetIO().InputQueueCharacters.empty()) say("This text is read-only.");
  try {
    if (aid_.takeInput(editor)) view.showCaret();
    if (const auto& press = frameInput().press; press && !press->ctrl) {
      if (press->key == GLFW_KEY_PAGE_UP) view.scrollByLines(-view.linesInPage());
      if (press->key == GLFW_KEY_PAGE_DOWN) view.scrollByLines(view.linesInPage());
    }
    if (takeTextKeys(editor, view.linesInPage())) view.showCaret();
  } catch (const InputError& error) {
    say(error.describe());
  }
  aid_.follow(editor, [&](std::string before) {
    return [program = navigator_.program(), name = document.name(), before = std::move(before)] {
      return program.suggest(name, before);
    };
  });
  if (takePress({GLFW_KEY_ESCAPE})) {
    if (!bar_.isOpen() && !places_.isOpen()) focus_ = Focus::Elsewhere;
    bar_.close();
    places_.close();
  }
}

void SourcePanel::Parts::followIndex(Document& document) {
  Page& page = pages_[current_];
  const ProgramIndex* index = navigator_.latest();
  const std::shared_ptr<const UnusedCode> unused = index != nullptr ? index->unusedCodeOf(current_) : nullptr;
  // An engine puts hundreds of lines of its own before the user's.
  if (unused && !std::exchange(page.wasIndexed, true) && debugger_.scene().capture &&
      document.editor().caret() == TextPosition()) {
    for (const FoundSymbol& symbol : index->outline(current_)) {
      if (symbol.info.name == "main" && symbol.definition) reveal({current_, symbol.definition->line}, 1);
    }
  }
  page.folding.update(folds() ? unused : nullptr, document);
}

void SourcePanel::Parts::drawBody(Document& document) {
  TextEditor& editor = document.editor();
  // The dialog's popup opens only once it is drawn, which is after the text.
  const bool typing = focus_ == Focus::Text && !anyPopupIsOpen() && !saveDialog_.isOpen();
  typing ? takeEditingKeys(document) : aid_.close();
  followIndex(document);
  const ImVec2 room = ImGui::GetContentRegionAvail() - ImVec2(0, ImGui::GetFrameHeight());
  const float listHeight = places_.height(room.y);
  if (std::exchange(listHeight_, listHeight) < listHeight) pages_[current_].view.showCaret();
  const auto isInactive = [&](int line) {
    return navigator_.latest() != nullptr && navigator_.latest()->isInactive(document.name(), line + 1);
  };
  const TextViewEvents events = pages_[current_].view.draw(
      {editor, pageOf(document).looks, pages_[current_].folding, vocabularyFor(document), bar_.matches(editor),
       focus_ == Focus::Text, isInactive, [&](TextPosition position) { return describeNameAt(document, position); }},
      ImMax(room - ImVec2(0, listHeight), ImVec2(1, 1)));
  if (typing && events.caretCell) aid_.draw(*events.caretCell);
  if (events.clicked) focus_ = Focus::Text;
  if (events.clicked && ImGui::GetIO().KeyCtrl) goToDefinition();
  if (events.gutterClicked) toggleBreakpoint({document.name(), *events.gutterClicked + 1});
  if (typing && events.caretCell && takePress({GLFW_KEY_MENU})) {
    openMenu(document, editor.caret());
    menuCorner_ = events.caretCell->GetBL();
  }
  if (events.menuAt) openMenu(document, *events.menuAt);
  if (events.action) events.action();
  if (listHeight <= 0) return;
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
  drawPlaces({room.x, listHeight});
}

void SourcePanel::Parts::drawStatus(Document& document) {
  const TextEditor& editor = document.editor();
  const bool isAsCaptured = debugger_.scene().capture && !document.modified();
  const std::string format = editor.readOnly()              ? "read-only"
                             : document.home().path.empty() ? (isAsCaptured ? "as captured" : "not saved to a file")
                                                            : describe(document.format());
  const int column = cellOfColumn(document.buffer().line(editor.caret().line), editor.caret().column) + 1;
  const std::string place = fmt::format("{}:{}", editor.caret().line + 1, column);
  const auto error = std::ranges::find(debugger_.program().problems(), Severity::Error, &Problem::severity);
  const bool failed = error != debugger_.program().problems().end();
  const std::string right = failed ? place : fmt::format("{}   {}", place, format);

  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
  const float width = std::max(1.0F, ImGui::GetContentRegionAvail().x);
  const ImVec2 pen = ImGui::GetCursorScreenPos() + ImVec2(scaled(8), ImGui::GetStyle().FramePadding.y);
  const float room = width - textSize(right).x - scaled(16);
  const bool clicked = ImGui::InvisibleButton("status", {width, ImGui::GetFrameHeight()});
  ImDrawList* list = ImGui::GetWindowDrawList();
  drawText(list, pen + ImVec2(room, 0), palette().faintText, right);
  if (!failed) {
    const bool typing = focus_ == Focus::Text && !editor.readOnly();
    drawText(list, pen, palette().faintText, fitText(typing ? "Editing; Escape to leave" : "", room - scaled(8)));
    return;
  }
  std::string message = wordedMessage(*error, windowRemedy);
  if (error->place.isEditable()) message = fmt::format("{}: {}", error->place.line, message);
  drawText(list, pen, palette().error, fitText(message, room - scaled(8)));
  tooltip(message);
  if (const auto index = workspace_.find(error->place.file); clicked && index) {
    const std::optional<int> line = pageOf(workspace_.document(*index)).looks.lineOf(*error);
    reveal({error->place.file, line ? *line + 1 : error->place.line}, error->place.column);
    focus_ = Focus::Text;
  }
}

void SourcePanel::Parts::drawDialogs() {
  if (const std::optional<Breakpoint> breakpoint = breakpointDialog_.draw()) setBreakpoint(*breakpoint);
  if (const std::optional<std::string> path = saveDialog_.draw()) {
    try {
      saveTo(*path);
    } catch (const InputError& error) {
      saveDialog_.fail(error.describe());
    }
  }
  if (std::optional<SourceRequest> request = notices_.finish(workspace_)) request_ = std::move(request);
}

std::optional<SourceRequest> SourcePanel::Parts::draw() {
  ImGui::PushID("source");
  if (current() == nullptr) {
    emptyState(debugger_.busy() ? "Opening…" : "There is no source to show. Open a shader from the File menu.");
  } else {
    const bool clickedOutside = ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !anyPopupIsOpen() &&
                                !aid_.isPointedAt() &&
                                !ImGui::GetCurrentWindow()->Rect().Contains(ImGui::GetMousePos());
    if (clickedOutside || anotherWidgetHasKeyboard()) focus_ = Focus::Elsewhere;
    followStep();
    navigator_.update();
    current();
    if (!anyPopupIsOpen()) takeKeys();
    drawTabs();
    if (const std::optional<SourceLine> shader = picker_.draw(debugger_)) reveal(*shader, 1);
    Document& document = *current();
    debugger_.expectEditOf(document.name());
    const std::uint64_t revision = document.buffer().revision();
    notices_.draw(workspace_, document);
    drawBar(document);
    drawBody(document);
    drawStatus(document);
    drawMenu(document);
    if (focus_ != Focus::Elsewhere) wantKeyboard();
    // The workspace notices the edit in the next frame.
    if (document.buffer().revision() != revision) redrawWithin(0);
  }
  drawDialogs();
  ImGui::PopID();
  return std::exchange(request_, std::nullopt);
}

SourcePanel::SourcePanel(Workspace& workspace, Debugger& debugger)
    : parts_(std::make_unique<Parts>(workspace, debugger)) {}

SourcePanel::~SourcePanel() = default;

std::optional<SourceRequest> SourcePanel::draw() { return parts_->draw(); }

std::optional<SourceLine> SourcePanel::caret() const {
  if (parts_->current() == nullptr) return std::nullopt;
  parts_->followStep();
  const Document& document = *parts_->current();
  return SourceLine{document.name(), document.editor().caret().line + 1};
}

void SourcePanel::reveal(const SourceLine& place, int column) {
  if (parts_->current() != nullptr) parts_->followStep();
  parts_->reveal(place, column);
}

void SourcePanel::openFind(bool replace) { parts_->openBar(replace ? FindBar::Mode::Replace : FindBar::Mode::Find); }

void SourcePanel::openGoToLine() { parts_->openBar(FindBar::Mode::GoToLine); }

void SourcePanel::showValues(bool show) { parts_->showsValues_ = show; }

bool SourcePanel::folds() const { return parts_->folds(); }

void SourcePanel::toggleFolding() { parts_->folds_ = !folds(); }

bool SourcePanel::hasFocus() const { return parts_->focus_ != Parts::Focus::Elsewhere; }

void SourcePanel::focus() {
  if (parts_->current() != nullptr) parts_->takeKeyboard(Parts::Focus::Text);
}

void SourcePanel::blur() { parts_->focus_ = Parts::Focus::Elsewhere; }

void SourcePanel::annotate(const std::string& layer, Annotations annotations) {
  parts_->layers_[layer] = std::move(annotations);
}

}  // namespace fragstep
