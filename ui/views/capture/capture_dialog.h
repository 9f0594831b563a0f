#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>

#include "ui/documents/workspace.h"
#include "ui/model/workbench.h"
#include "ui/toolkit/dialogs/line_field.h"

namespace fragstep {

// Asks for a page or a program, runs it until the user has chosen a frame there, and opens that frame.
class CaptureDialog {
 public:
  CaptureDialog(Workbench& bench, Workspace& workspace) : bench_(bench), workspace_(workspace) {}

  void open();
  void draw();  // Call in every frame.

 private:
  enum Subject : std::uint8_t { Page, Program };
  // The recorder's latest words, from its thread.
  struct News {
    std::mutex mutex;
    std::string text;
  };

  void drawQuestion();
  void drawProgress();
  void start();   // Throws InputError.
  void finish();  // Throws what the recorder threw, or InputError.

  Workbench& bench_;
  Workspace& workspace_;
  bool open_ = false;
  int subject_ = Page;
  std::array<LineField, 2> fields_;  // By subject.
  std::string failure_;
  std::shared_ptr<News> news_;
  Task<std::string> recording_;  // Gives the path of the capture.
};

}  // namespace fragstep
