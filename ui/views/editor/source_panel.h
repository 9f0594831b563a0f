#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "ui/views/editor/annotations.h"

namespace fragstep {

class Debugger;
class Workspace;

struct SourceLine {
  std::string file;  // A SourceFile's name.
  int line = 0;      // From 1.
};

// A request that the source panel cannot serve itself and hands to the window.
struct SourceRequest {
  enum class Kind : std::uint8_t {
    WatchAdded,   // `text` is now a watch: show that panel.
    ShowHistory,  // Of the variable `text`.
    Explain,      // Ask why the variable `text` has its value.
    Probe,        // The expression `text` at `line`.
    Opened,       // Unsaved work on another shader was opened; see Workspace::shader.
    Message,      // `text`, for the status bar.
  };

  Kind kind = Kind::Message;
  std::string text;
  SourceLine line{};
};

// The tabs, the editor and its bars. A click on the text gives the editor the keyboard, until Escape or a click
// outside.
class SourcePanel {
 public:
  SourcePanel(Workspace& workspace, Debugger& debugger);
  ~SourcePanel();

  std::optional<SourceRequest> draw();  // Fills the rest of the current window.

  // Commands that work wherever the focus is. The caret follows the current statement until the user places it.
  std::optional<SourceLine> caret() const;
  void toggleBreakpointAtCaret();
  void runToCaret();
  void editBreakpoint(const SourceLine& place);
  void reveal(const SourceLine& place, int column = 1);
  void openFind(bool replace = false);
  void openGoToLine();
  // These act on the name at the caret, as soon as the text has been indexed.
  void goToDefinition();
  void findUses();
  void openOutline();
  void searchAllTabs();
  void retraceJump(bool backwards);
  void complete();
  // Inactive `#if` branches and unused functions. At first, only a capture's shaders are folded.
  bool folds() const;
  void toggleFolding();
  void waitForAnswers();  // Blocks until the background work behind those commands is done.
  void undo();
  void redo();
  // Saves every edited document; a failure shows in its tab. Text with no file yet asks for a name.
  void save();
  void saveAs();

  void showValues(bool show);  // At the ends of lines and on hover.
  bool hasFocus() const;
  void focus();  // Gives the text the keyboard.
  void blur();
  // Replaces what the analysis called `layer` shows.
  void annotate(const std::string& layer, Annotations annotations);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fragstep
