#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ui/shell/commands/background_writes.h"

namespace fragstep {

class Dock;
class SourcePanel;
class StartPage;
class Workbench;
class Workspace;

// What commands act on.
struct CommandTarget {
  Workbench& bench;
  Workspace& workspace;
  SourcePanel& source;
  Dock& dock;
  StartPage* startPage = nullptr;
  bool showPalette = false;
  bool showMenus = false;
  bool showShortcuts = false;
  bool quit = false;
  BackgroundWrites exports{};
};

enum class Needs : std::uint8_t {
  Nothing,
  Shader,      // Not just a trace.
  LiveShader,  // Nor a captured frame, whose time, camera and meshes are fixed.
  Hlsl,        // A shader in that language.
  Source,      // The command waits for the newest compile and trace.
  Session,     // As Source, and needs a traced pixel.
  Step,        // As Session, but with no pixel yet the command selects the middle pixel.
};

// Something that a menu, a button or a key does.
struct UiCommand {
  const char* id;  // Stored in the user's settings, so never rename it.
  const char* label;
  const char* key;  // Unless the user chose another; may be empty.
  Needs needs;
  void (*run)(CommandTarget&);
  bool (*checked)(const CommandTarget&) = nullptr;
  bool startsGroup = false;
  const char* submenu = nullptr;  // Neighbours with the same title are folded into one submenu.
};

struct CommandMenu {
  const char* title;
  std::vector<UiCommand> commands{};
};

// Every command. The menus, the palette and the list of shortcuts all come from here.
std::span<const CommandMenu> commandMenus();
const UiCommand& commandCalled(std::string_view id);  // The command must exist.

bool available(const UiCommand& command, const Workbench& bench);
void perform(const UiCommand& command, CommandTarget& target);

void askWhatToOpenIn(const std::string& folder, CommandTarget& target);

std::span<const UiCommand> fileCommands();
std::span<const UiCommand> editCommands();
std::span<const UiCommand> codeCommands();
std::span<const UiCommand> viewCommands();
std::span<const UiCommand> debugCommands();
std::span<const UiCommand> goCommands();
std::span<const UiCommand> meshCommands();
std::span<const UiCommand> cameraCommands();
std::span<const UiCommand> vertexCommands();
std::span<const UiCommand> drawAnalysisCommands();
std::span<const UiCommand> analysisCommands();
std::span<const UiCommand> windowCommands();

}  // namespace fragstep
