#include <array>
#include <cstddef>

#include "ui/model/draw_actions.h"
#include "ui/shell/commands/commands.h"

namespace fragstep {
namespace {

// From the variable that was clicked last, if that is a varying.
void goToFeedingVertex(CommandTarget& target) {
  Workbench& bench = target.bench;
  std::optional<VariablePart> part;
  if (bench.view.followed) part = bench.view.followed->partIn(bench.debugger.session()->trace());
  stepCorner(bench, std::nullopt, part && bench.debugger.writers().isVarying(*part) ? part : std::nullopt);
}

template <std::size_t Corner>
void goToCorner(CommandTarget& target) {
  stepCorner(target.bench, Corner);
}

void changeCamera(Workbench& bench, Camera (*change)(Camera)) {
  if (showsMesh(bench))
    bench.changeScene([change](Scene& scene) { scene.inputs.camera = change(scene.inputs.camera); });
}

template <int Yaw, int Pitch>
void orbitCamera(CommandTarget& target) {
  changeCamera(target.bench, [](Camera camera) { return orbited(camera, Yaw, Pitch); });
}

template <int Percent>
void moveCamera(CommandTarget& target) {
  changeCamera(target.bench, [](Camera camera) { return zoomed(camera, Percent / 100.0); });
}

template <std::size_t Count>
constexpr std::array<UiCommand, Count> inSubmenu(const char* title, std::array<UiCommand, Count> commands) {
  for (UiCommand& command : commands) command.submenu = title;
  return commands;
}

}  // namespace

std::span<const UiCommand> meshCommands() {
  using Target = CommandTarget&;
  static constexpr std::array kCommands = inSubmenu(
      "Mesh",
      std::array{
          UiCommand{"choose-mesh", "Choose a mesh file…", "", Needs::LiveShader,
                    [](Target target) { askForMesh(target.bench); }, nullptr, true},
          UiCommand{"choose-vertex-shader", "Choose a vertex shader…", "", Needs::LiveShader,
                    [](Target target) { askForVertexShader(target.bench); }},
          UiCommand{"use-mesh", "Put the shader on a mesh", "", Needs::LiveShader,
                    [](Target target) { changeDraw(target.bench, [](DrawInputs&) {}); }},
          UiCommand{"stand-ins", "Stand-ins for unset inputs", "", Needs::LiveShader,
                    [](Target target) {
                      target.bench.changeScene([](Scene& scene) { scene.inputs.standIns = !scene.inputs.standIns; });
                    },
                    [](const CommandTarget& target) { return target.bench.debugger.scene().inputs.standIns; }},
          UiCommand{"wireframe", "Wireframe", "Alt+L", Needs::Shader,
                    [](Target target) { target.bench.view.wireframe = !target.bench.view.wireframe; },
                    [](const CommandTarget& target) { return target.bench.view.wireframe; }},
      });
  return kCommands;
}

std::span<const UiCommand> cameraCommands() {
  static constexpr std::array kCommands = inSubmenu(
      "Camera",
      std::array{
          UiCommand{"orbit-left", "Orbit left", "A", Needs::LiveShader, orbitCamera<-15, 0>},
          UiCommand{"orbit-right", "Orbit right", "D", Needs::LiveShader, orbitCamera<15, 0>},
          UiCommand{"orbit-up", "Orbit up", "W", Needs::LiveShader, orbitCamera<0, 15>},
          UiCommand{"orbit-down", "Orbit down", "S", Needs::LiveShader, orbitCamera<0, -15>},
          UiCommand{"camera-closer", "Camera closer", "E", Needs::LiveShader, moveCamera<80>},
          UiCommand{"camera-farther", "Camera farther", "Q", Needs::LiveShader, moveCamera<125>},
          UiCommand{"camera-reset", "Reset the camera", "R", Needs::LiveShader,
                    [](CommandTarget& target) { changeCamera(target.bench, [](Camera) { return Camera(); }); }},
      });
  return kCommands;
}

std::span<const UiCommand> vertexCommands() {
  static constexpr std::array kCommands{
      UiCommand{"enter-vertex", "Vertex that feeds the variable", "Alt+V", Needs::Session, goToFeedingVertex, nullptr,
                true},
      UiCommand{"enter-corner-0", "First corner", "Alt+1", Needs::Session, goToCorner<0>},
      UiCommand{"enter-corner-1", "Second corner", "Alt+2", Needs::Session, goToCorner<1>},
      UiCommand{"enter-corner-2", "Third corner", "Alt+3", Needs::Session, goToCorner<2>},
      UiCommand{"leave-vertex", "Back to the fragment", "Alt+B", Needs::Source,
                [](CommandTarget& target) { stepBackToFragment(target.bench); }},
  };
  return kCommands;
}

std::span<const UiCommand> drawAnalysisCommands() {
  using Target = CommandTarget&;
  static constexpr std::array kCommands{
      UiCommand{"pixel-history", "Every fragment of this pixel", "Alt+I", Needs::Shader,
                [](Target target) { target.bench.requests.focusPanel("Pixel history"); }, nullptr, true},
      UiCommand{"triangle", "This pixel's triangle", "Alt+T", Needs::Shader,
                [](Target target) { target.bench.requests.focusPanel("Triangle"); }},
      UiCommand{"vertices", "Table of vertices", "Alt+X", Needs::Shader,
                [](Target target) { target.bench.requests.focusPanel("Vertices"); }},
  };
  return kCommands;
}

}  // namespace fragstep
