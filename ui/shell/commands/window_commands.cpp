#include <array>

#include "ui/shell/commands/commands.h"
#include "ui/shell/layout/dock.h"

namespace fragstep {
namespace {

template <Area Chosen>
constexpr UiCommand goToAreaCommand(const char* id, const char* label, const char* key) {
  return {.id = id,
          .label = label,
          .key = key,
          .needs = Needs::Nothing,
          .run = [](CommandTarget& target) { target.dock.goTo(Chosen); },
          .submenu = "Go to an area"};
}

template <Area Chosen>
constexpr UiCommand moveTabCommand(const char* id, const char* label, const char* key) {
  return {.id = id,
          .label = label,
          .key = key,
          .needs = Needs::Nothing,
          .run = [](CommandTarget& target) { target.dock.moveCurrentTab(Chosen); },
          .submenu = "Move the tab"};
}

}  // namespace

std::span<const UiCommand> windowCommands() {
  using Target = CommandTarget&;
  static constexpr std::array kCommands{
      UiCommand{"palette", "Find a command or panel…", "Ctrl+Shift+P", Needs::Nothing,
                [](Target target) { target.showPalette = true; }},
      UiCommand{"menus", "Open the menus", "Alt+F", Needs::Nothing, [](Target target) { target.showMenus = true; }},
      UiCommand{"maximise", "Maximise the panel", "Ctrl+M", Needs::Nothing,
                [](Target target) { target.dock.toggleMaximised(); },
                [](const CommandTarget& target) { return target.dock.maximised(); }, true},
      UiCommand{"next-tab", "Next tab", "Ctrl+.", Needs::Nothing, [](Target target) { target.dock.goToNextTab(1); }},
      UiCommand{"previous-tab", "Previous tab", "Ctrl+,", Needs::Nothing,
                [](Target target) { target.dock.goToNextTab(-1); }},
      UiCommand{"close-tab", "Close the tab", "Ctrl+F4", Needs::Nothing,
                [](Target target) { target.dock.closeCurrentTab(); }},
      moveTabCommand<Area::Picture>("move-to-picture", "Move to the top left", "Ctrl+Shift+1"),
      moveTabCommand<Area::Source>("move-to-source", "Move to the middle", "Ctrl+Shift+2"),
      moveTabCommand<Area::Variables>("move-to-variables", "Move to the top right", "Ctrl+Shift+3"),
      moveTabCommand<Area::Watches>("move-to-watches", "Move to the middle right", "Ctrl+Shift+4"),
      moveTabCommand<Area::Stack>("move-to-stack", "Move to the bottom right", "Ctrl+Shift+5"),
      moveTabCommand<Area::Bottom>("move-to-bottom", "Move to the bottom", "Ctrl+Shift+6"),
      moveTabCommand<Area::Inputs>("move-to-inputs", "Move to the middle left", "Ctrl+Shift+7"),
      UiCommand{"next-area", "Next area", "Ctrl+`", Needs::Nothing, [](Target target) { target.dock.goToNextArea(1); },
                nullptr, true},
      UiCommand{"previous-area", "Previous area", "Ctrl+Shift+`", Needs::Nothing,
                [](Target target) { target.dock.goToNextArea(-1); }},
      goToAreaCommand<Area::Picture>("area-picture", "Top left (picture)", "Ctrl+1"),
      goToAreaCommand<Area::Source>("area-source", "Middle (source)", "Ctrl+2"),
      goToAreaCommand<Area::Variables>("area-variables", "Top right (variables)", "Ctrl+3"),
      goToAreaCommand<Area::Watches>("area-watches", "Middle right (watches)", "Ctrl+4"),
      goToAreaCommand<Area::Stack>("area-stack", "Bottom right (call stack)", "Ctrl+5"),
      goToAreaCommand<Area::Bottom>("area-bottom", "Bottom (timeline)", "Ctrl+6"),
      goToAreaCommand<Area::Inputs>("area-inputs", "Middle left (uniforms)", "Ctrl+7"),
      UiCommand{"reset-layout", "Reset the layout", "", Needs::Nothing, [](Target target) { target.dock.reset(); },
                nullptr, true},
  };
  return kCommands;
}

}  // namespace fragstep
