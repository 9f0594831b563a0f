#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ui/toolkit/dialogs/file_browser.h"
#include "ui/toolkit/dialogs/line_field.h"
#include "ui/toolkit/platform/gui.h"

namespace fragstep {

// A modal dialog that asks for a file to open or a name to save under.
class FileDialog {
 public:
  enum class Mode : std::uint8_t { Open, Save };
  struct Request {
    Mode mode = Mode::Open;
    std::string title;
    std::string suggestion;             // A folder, or a file whose name is offered; empty for the working folder.
    std::vector<std::string> warnings;  // Lines to read before choosing.
    std::string hint;                   // A line about what may be chosen.
    // Draws a file's picture into a box, and gives a line about it. If set, each row has such a picture.
    std::function<std::string(const std::string& path, ImRect box)> preview;
  };

  void open(Request request);
  bool isOpen() const { return open_; }

  // Call once a frame. Gives the absolute path when the user has chosen, and closes.
  std::optional<std::string> draw();

  // If the dialog is asking what to open, chooses a lone file, or else shows the files' folder.
  bool takeDrop(const std::vector<std::string>& paths);

  // Reopens the dialog as it was, to show why the path chosen could not be used.
  void fail(std::string message);

 private:
  bool drawEntries();
  void drawEntryText(const FileBrowser::Entry& entry, ImRect row) const;
  void drawNameField();
  void highlight(int entry);
  std::optional<std::string> drawQuestion();
  std::optional<std::string> submit();

  Request request_;
  bool open_ = false;
  FileBrowser browser_;
  LineField name_;
  std::string offered_;  // Put back in the field after entering a folder.
  int highlighted_ = -1;
  bool scrollToHighlight_ = false;
  std::string error_;
  std::optional<std::string> dropped_;
  std::optional<std::string> replacing_;  // An existing file that the user is being asked about.
};

}  // namespace fragstep
