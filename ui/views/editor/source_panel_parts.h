#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/debugger/debugger.h"
#include "ui/documents/workspace.h"
#include "ui/toolkit/dialogs/file_dialog.h"
#include "ui/views/editor/assist/place_list.h"
#include "ui/views/editor/assist/typing_aid.h"
#include "ui/views/editor/breakpoint_dialog.h"
#include "ui/views/editor/document_notices.h"
#include "ui/views/editor/find_bar.h"
#include "ui/views/editor/source_panel.h"
#include "ui/views/editor/string_picker.h"
#include "ui/views/editor/text_view.h"

namespace fragstep {

class SourcePanel::Parts {
 public:
  Parts(Workspace& workspace, Debugger& debugger) : workspace_(workspace), debugger_(debugger) {}

  std::optional<SourceRequest> draw();

 private:
  friend class SourcePanel;

  enum class Focus : std::uint8_t { Elsewhere, Text, Bar, List };
  struct Page {
    TextView view;
    DebugLooks looks;
    Folding folding;
    bool wasIndexed = false;
  };
  // The step that was last scrolled to.
  struct Followed {
    std::weak_ptr<const Trace> trace;
    std::weak_ptr<const bytecode::Program> program;
    std::string pass;
    std::optional<Invocation> invocation;  // Without primitive and instance, which change as the camera moves.
    std::uint64_t revision = 0;
    CodePlace place;
    std::weak_ptr<const CompiledScene> compiled;
  };

  Document* current();  // Null while there is none.
  Page& pageOf(Document& document);
  const Vocabulary& vocabularyFor(const Document& document) const;
  void followStep();
  void showStep();
  void reveal(const SourceLine& place, int column);
  void takeKeys();
  void openBar(FindBar::Mode mode);
  const Pass& capturedDraw() const;
  std::vector<std::size_t> documentsWithTabs();
  void goToNextTab(bool back);
  void drawTabs();
  bool folds() const { return folds_.value_or(debugger_.scene().capture != nullptr); }
  void followIndex(Document& document);
  void drawBar(Document& document);
  void takeEditingKeys(Document& document);
  void drawBody(Document& document);
  void drawStatus(Document& document);
  void drawDialogs();
  void say(std::string message) { request_ = {SourceRequest::Kind::Message, std::move(message)}; }

  void openMenu(Document& document, TextPosition position);
  void drawMenu(Document& document);
  void drawBreakpointItems(Document& document);
  Breakpoint breakpointAt(const SourceLine& place);
  void setBreakpoint(const Breakpoint& breakpoint);
  void toggleBreakpoint(const SourceLine& place);
  void runTo(Document& document, int line);
  void save();
  void saveAs();
  void saveTo(const std::string& path);  // Throws InputError.

  TextSpot caretSpot();
  void show(const KeptSpot& place);
  void takeKeyboard(Focus focus);
  bool refusesUnindexed(const ProgramIndex& index);
  void askAboutCaret(std::function<void(const ProgramIndex&, const TextSpot&, const FoundSymbol&)> act);
  void goToDefinition();
  void findUses();
  void openOutline();
  void searchAllTabs();
  void retrace(bool backwards);
  void drawPlaces(ImVec2 size);
  std::string describeNameAt(const Document& document, TextPosition position) const;

  Workspace& workspace_;
  Debugger& debugger_;
  bool showsValues_ = true;
  std::optional<bool> folds_;  // As the user chose for this shader.
  std::uint64_t openings_ = 0;
  std::string current_;  // A document's name.
  std::map<std::string, Page> pages_;
  std::map<std::string, Annotations> layers_;
  Followed followed_;
  Focus focus_ = Focus::Elsewhere;
  std::optional<SourceRequest> request_;

  CodeNavigator navigator_{workspace_, debugger_, wakeWindow};
  PlaceList places_{workspace_, navigator_};
  std::optional<TextSpot> listOrigin_;  // Where the caret was before the list moved it.
  float listHeight_ = 0;
  TypingAid aid_;
  FindBar bar_;
  StringPicker picker_;
  DocumentNotices notices_;
  BreakpointDialog breakpointDialog_;
  FileDialog saveDialog_;
  std::optional<ImVec2> menuCorner_;  // Set where a key has opened the menu.
  int menuLine_ = 0;
  std::string menuExpression_;
  std::string menuVariable_;
};

}  // namespace fragstep
