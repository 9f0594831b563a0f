#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ui/shell/commands/commands.h"
#include "ui/toolkit/dialogs/line_field.h"

namespace fragstep {

// Finds any command, panel, sample or recent file by its name.
class CommandPalette {
 public:
  void open(CommandTarget& target);
  const UiCommand* draw(CommandTarget& target);  // Call once a frame. Gives the command chosen, or null.

 private:
  struct Entry {
    std::string name;
    std::string category;
    std::string key{};
    const UiCommand* command = nullptr;
    std::function<void()> action{};  // If there is no command.
  };

  void search();
  bool takeKeys();
  bool drawMatches(const Workbench& bench);

  bool open_ = false;
  std::vector<Entry> entries_;
  std::vector<std::string> used_;  // Names, the latest last.
  std::vector<const Entry*> matches_;
  LineField query_;
  int highlighted_ = 0;
  bool scrollToHighlight_ = false;
};

}  // namespace fragstep
