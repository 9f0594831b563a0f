#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/debugger/debugger.h"
#include "ui/model/followed_variable.h"
#include "ui/model/playback.h"
#include "ui/model/settings.h"
#include "ui/toolkit/dialogs/file_dialog.h"

namespace fragstep {

struct SourcePlace {
  std::string file;  // A SourceFile's name.
  int line = 0;
  int column = 1;
};

// For the Why and Probe tabs.
struct ValueQuestion {
  std::string expression;  // Empty for the pixel's colour.
  SourcePlace place;       // Of a probe.
  bool followsNan = false;
};

struct Notice {
  Severity severity = Severity::Note;
  std::string text;
};

struct FileQuestion {
  FileDialog::Request request;
  std::function<void(const std::string&)> answer;  // An InputError from it is shown in the dialog.
};

// What panels and commands share. A panel reads it while drawing and asks for changes, which happen once the frame is
// drawn, so that nothing it is looking at moves under it.
class Workbench {
 public:
  Workbench(Debugger& sharedDebugger, Settings& sharedSettings)
      : debugger(sharedDebugger), settings(sharedSettings), playback(sharedDebugger) {}

  Debugger& debugger;
  Settings& settings;
  Playback playback;
  Radix radix = Radix::Decimal;
  std::optional<FollowedVariable> followed;  // Whose history is shown.
  std::optional<Notice> notice;              // In the status bar, until the next action.

  // Each is taken by the part of the window that serves it.
  std::optional<std::string> panelToShow;
  std::optional<std::string> panelToFocus;
  std::optional<SourcePlace> placeToReveal;
  std::optional<SourcePlace> breakpointToEdit;
  std::optional<FileQuestion> fileQuestion;
  std::optional<ValueQuestion> valueToExplain;
  std::optional<ValueQuestion> valueToProbe;
  bool pictureCovered = false;  // In this frame, by an analysis's own picture.

  // An InputError from the action becomes a notice.
  void later(std::function<void()> action) { actions_.push_back(std::move(action)); }
  void move(std::function<void(DebugSession&)> action);
  void changeScene(std::function<void(Scene&)> change);
  void selectPixel(Pixel pixel);
  void runActions();

  void notify(std::string text, Severity severity = Severity::Note) { notice = Notice{severity, std::move(text)}; }
  void copy(const std::string& text);
  void focusPanel(const std::string& name) { panelToShow = panelToFocus = name; }
  void explain(ValueQuestion question) {
    valueToExplain = std::move(question);
    panelToShow = "Why";
  }
  bool takeFocus(std::string_view panel);

  Size pictureSize() const;  // Zero if it is not known.
  ir::Origin origin() const;

 private:
  std::vector<std::function<void()>> actions_;
};

}  // namespace fragstep
