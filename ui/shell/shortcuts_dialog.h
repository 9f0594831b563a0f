#pragma once

#include <string>
#include <vector>

#include "ui/shell/commands/keymap.h"
#include "ui/toolkit/dialogs/line_field.h"

namespace fragstep {

// Lists every command with its key, which a click or Enter changes. Typing narrows the list.
class ShortcutsDialog {
 public:
  void open() { open_ = true; }
  void draw(ChosenKeys& keys);  // Call once a frame.

 private:
  void listen(ChosenKeys& keys);
  bool drawFilter();
  std::vector<const UiCommand*> matchesIn(const CommandMenu& menu) const;
  void drawMenu(const CommandMenu& menu, const ChosenKeys& keys);
  void drawColumns(const ChosenKeys& keys);

  bool open_ = false;
  const UiCommand* listening_ = nullptr;
  const UiCommand* highlighted_ = nullptr;
  bool scrollToHighlight_ = false;
  LineField filter_;
  std::string note_;
};

}  // namespace fragstep
