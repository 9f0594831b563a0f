#include "ui/shell/commands/commands.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <utility>

#include "core/frontends/front_ends.h"
#include "ui/model/workbench.h"
#include "ui/toolkit/platform/browser.h"

namespace fragstep {

namespace {

// By a command's id. A browser keeps F5, F11, F12, Ctrl+W, Ctrl+N, Ctrl+F4 and Ctrl+Shift+P for itself.
constexpr std::pair<std::string_view, const char*> kBrowserKeys[] = {
    {"run", "F4"},         {"run-back", "Shift+F4"},        {"restart", "Alt+R"},
    {"step-into", "F2"},   {"step-out", "Shift+F2"},        {"step-back-into", "Ctrl+Shift+F2"},
    {"step-op", "Alt+O"},  {"step-back-op", "Alt+Shift+O"}, {"add-watch", "Alt+A"},
    {"new", "Ctrl+Alt+N"}, {"close-tab", "Alt+Q"},          {"palette", "Alt+K"}};

CommandMenu menuOf(const char* title, std::initializer_list<std::span<const UiCommand>> lists) {
  CommandMenu menu{title};
  for (const std::span<const UiCommand> list : lists)
    menu.commands.insert(menu.commands.end(), list.begin(), list.end());
  for (const auto& [id, key] : kBrowserKeys) {
    const auto command = std::ranges::find(menu.commands, id, &UiCommand::id);
    if (kInBrowser && command != menu.commands.end()) command->key = key;
  }
  return menu;
}

}  // namespace

std::span<const CommandMenu> commandMenus() {
  static const std::array kMenus{
      menuOf("File", {fileCommands()}),
      menuOf("Edit", {editCommands()}),
      menuOf("Code", {codeCommands()}),
      menuOf("View", {viewCommands(), meshCommands(), cameraCommands()}),
      menuOf("Debug", {debugCommands()}),
      menuOf("Go", {goCommands(), vertexCommands()}),
      menuOf("Analyse", {analysisCommands(), drawAnalysisCommands()}),
      menuOf("Window", {windowCommands()}),
  };
  return kMenus;
}

const UiCommand& commandCalled(std::string_view id) {
  for (const CommandMenu& menu : commandMenus()) {
    for (const UiCommand& command : menu.commands) {
      if (command.id == id) return command;
    }
  }
  throw std::logic_error("there is no command called " + std::string(id));
}

bool available(const UiCommand& command, const Workbench& bench) {
  const Debugger& debugger = bench.debugger;
  switch (command.needs) {
    case Needs::Nothing:
    case Needs::Source: return true;
    case Needs::Shader: return debugger.hasScene();
    case Needs::LiveShader: return debugger.hasScene() && !debugger.scene().capture;
    case Needs::Hlsl:
      return debugger.program().compiled() &&
             std::ranges::any_of(debugger.program().compiled()->passes, [](const CompiledPass& pass) {
               return traitsOf(pass.language).notation == ir::Notation::Hlsl;
             });
    case Needs::Session: return debugger.session() != nullptr;
    case Needs::Step: return debugger.session() != nullptr || debugger.program().player();
  }
  return false;
}

void perform(const UiCommand& command, CommandTarget& target) {
  Workbench& bench = target.bench;
  if (!available(command, bench)) {
    const char* reason = command.needs == Needs::Shader || command.needs == Needs::LiveShader
                             ? "needs the shader, which a trace does not hold"
                             : "needs a traced pixel";
    std::string name = command.label;
    if (bench.debugger.program().compiled() && !bench.debugger.program().player())
      reason = "needs a shader without errors";
    if (command.needs == Needs::LiveShader && bench.debugger.scene().capture) reason = "is not for a captured frame";
    if (command.needs == Needs::Hlsl) reason = "are for a shader in HLSL";
    bench.status.notify(name.substr(0, name.find("…")) + " " + reason, Severity::Warning);
  } else if (command.needs == Needs::Step && bench.debugger.session() == nullptr) {
    const Size size = bench.pictureSize();
    const bool toBreakpoint = &command == &commandCalled("run") && !bench.debugger.breakpoints().all().empty();
    bench.debugger.selectPixel({size.width / 2, size.height / 2}, [&bench, toBreakpoint](DebugSession&) {
      if (toBreakpoint) bench.debugger.resume();
    });
  } else {
    command.run(target);
  }
}

}  // namespace fragstep
