#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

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

struct FileQuestion {
  FileDialog::Request request;
  std::function<void(const std::string&)> answer;  // An InputError that this throws is shown in the dialog.
};

// Holds a request until the responsible part of the window takes it. A newer request replaces the older.
template <class Subject>
class Mailbox {
 public:
  void post(Subject subject) { waiting_ = std::move(subject); }
  std::optional<Subject> take() { return std::exchange(waiting_, std::nullopt); }
  const std::optional<Subject>& waiting() const { return waiting_; }

 private:
  std::optional<Subject> waiting_;
};

// What one part of the window asks of another. Panels are known by their names.
struct PanelRequests {
  Mailbox<std::string> showPanel;
  Mailbox<std::string> focus;  // The panel or field that should take the keyboard.
  Mailbox<float> zoomPicture;  // A factor, or 0 to fit.
  Mailbox<SourcePlace> revealPlace;
  Mailbox<SourcePlace> editBreakpoint;
  Mailbox<FileQuestion> askForFile;
  Mailbox<ValueQuestion> explainValue;
  Mailbox<ValueQuestion> probeValue;
  Mailbox<std::size_t> viewTexture;  // A sampler's handle.

  void focusPanel(const std::string& name) {
    showPanel.post(name);
    focus.post(name);
  }
  bool takeFocus(std::string_view name) { return focus.waiting() == name && focus.take(); }
  void explain(ValueQuestion question) {
    explainValue.post(std::move(question));
    showPanel.post("Why");
  }
};

}  // namespace fragstep
