#pragma once

#include <optional>
#include <span>
#include <string>

#include "ui/shell/commands/commands.h"

namespace fragstep {

// The menus, the stepping buttons, the pixel and a slider over its steps, in the current window's menu bar.
class TopBar {
 public:
  static float height();

  // Gives the command that was clicked, or null.
  const UiCommand* draw(CommandTarget& target);

 private:
  void drawMenus(CommandTarget& target);
  void drawCommands(std::span<const UiCommand> commands, CommandTarget& target, bool inSubmenu);
  void drawPaletteButton(const Workbench& bench);
  void drawButtons(const Workbench& bench);
  void drawPixelField(Workbench& bench);

  const UiCommand* clicked_ = nullptr;
  std::optional<std::size_t> menuToOpen_;  // Asked for by a key.
  std::string typedPixel_;
  bool typingPixel_ = false;
};

}  // namespace fragstep
