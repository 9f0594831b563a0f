#pragma once

#include <string>

#include "ui/shell/commands/keymap.h"

namespace fragstep {

// Lists every command with its key, which a click changes.
class ShortcutsDialog {
 public:
  void open() { open_ = true; }
  void draw(ChosenKeys& keys);  // Call once a frame.

 private:
  void listen(ChosenKeys& keys);
  void drawMenu(const CommandMenu& menu, const ChosenKeys& keys);

  bool open_ = false;
  const UiCommand* listening_ = nullptr;
  std::string note_;
};

}  // namespace fragstep
