#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "ui/model/workbench.h"
#include "ui/shell/commands/commands.h"
#include "ui/views/editor/source_panel.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

constexpr Heading kAhead = Heading::Forwards;
constexpr Heading kBack = Heading::Backwards;

template <void (Stepper::*Move)(Heading), Heading Way>
void stepSession(CommandTarget& target) {
  target.bench.travel([](DebugSession& session) { (session.stepper().*Move)(Way); });
}

template <Heading Way>
void runOn(CommandTarget& target) {
  target.bench.later([&debugger = target.bench.debugger] { debugger.resume(Way); });
}

template <Heading Way>
void stepOneOp(CommandTarget& target) {
  target.bench.requests.showPanel.post("Bytecode");
  target.bench.travel([](DebugSession& session) { session.ops().step(Way); });
}

std::string noneFound(const char* what, Heading heading) {
  return fmt::format("This pixel has no {} {} here", what, heading == kAhead ? "after" : "before");
}

template <Heading Way>
void goToNan(CommandTarget& target) {
  target.bench.travel([](DebugSession& session) { seekNan(session.cursor(), Way); }, noneFound("NaN", Way));
}

template <Heading Way>
void goToSample(CommandTarget& target) {
  target.bench.travel([](DebugSession& session) { seekSample(session.cursor(), Way); }, noneFound("texture read", Way));
}

void goToWriter(CommandTarget& target) {
  Debugger& debugger = target.bench.debugger;
  for (const TextureSample& sample : debugger.session()->inspector().samples()) {
    if (debugger.writers().enter(sample)) return;
  }
  target.bench.status.notify("This statement reads no texel that a pass wrote");
}

void goToReader(CommandTarget& target) {
  if (!target.bench.debugger.writers().canLeave())
    return target.bench.status.notify("You have not stepped into a texel's writer");
  target.bench.debugger.writers().leave();
}

// `Up` is on the screen, whichever way the shader's y runs.
template <int Right, int Up>
void nudgePixel(CommandTarget& target) {
  Workbench& bench = target.bench;
  const Size size = bench.pictureSize();
  Pixel pixel = bench.debugger.pixel().value_or(Pixel{size.width / 2, size.height / 2});
  pixel.x += Right;
  pixel.y += bench.origin() == ir::Origin::BottomLeft ? Up : -Up;
  if (size.pixels() == 0) return;
  pixel = {std::clamp(pixel.x, 0, size.width - 1), std::clamp(pixel.y, 0, size.height - 1)};
  if (pixel != bench.debugger.pixel()) bench.selectPixel(pixel);
}

template <int Right, int Up>
constexpr UiCommand nudgeCommand(const char* id, const char* label, const char* key) {
  return {.id = id,
          .label = label,
          .key = key,
          .needs = Needs::Shader,
          .run = nudgePixel<Right, Up>,
          .submenu = "Another pixel"};
}

void editBreakpointAtCaret(CommandTarget& target) {
  if (const std::optional<SourceLine> caret = target.source.caret()) target.source.editBreakpoint(*caret);
}

void togglePlayback(CommandTarget& target) {
  Playback& playback = target.bench.playback;
  playback.playing() ? playback.pause() : playback.play();
}

}  // namespace

std::span<const UiCommand> debugCommands() {
  using Target = CommandTarget&;
  static constexpr std::array kCommands{
      UiCommand{"run", "Run", "F5", Needs::Step, runOn<kAhead>},
      UiCommand{"step-over", "Step over", "F10", Needs::Step, stepSession<&Stepper::stepOver, kAhead>},
      UiCommand{"step-into", "Step into", "F11", Needs::Step, stepSession<&Stepper::stepInto, kAhead>},
      UiCommand{"step-out", "Step out", "Shift+F11", Needs::Step, stepSession<&Stepper::stepOut, kAhead>},
      UiCommand{"run-to-cursor", "Run to cursor", "Ctrl+F10", Needs::Session,
                [](Target target) { target.source.runToCaret(); }},
      UiCommand{"step-op", "Step one op", "F12", Needs::Step, stepOneOp<kAhead>},
      UiCommand{"run-back", "Run backwards", "Shift+F5", Needs::Step, runOn<kBack>, nullptr, true},
      UiCommand{"step-back-over", "Step back over", "Shift+F10", Needs::Step, stepSession<&Stepper::stepOver, kBack>},
      UiCommand{"step-back-into", "Step back into", "Ctrl+Shift+F11", Needs::Step,
                stepSession<&Stepper::stepInto, kBack>},
      UiCommand{"step-back-out", "Step back out", "", Needs::Step, stepSession<&Stepper::stepOut, kBack>},
      UiCommand{"step-back-op", "Step back one op", "Shift+F12", Needs::Step, stepOneOp<kBack>},
      UiCommand{"restart", "Restart", "Ctrl+Shift+F5", Needs::Step,
                [](Target target) { target.bench.debugger.session()->cursor().restart(); }},
      UiCommand{"toggle-breakpoint", "Toggle breakpoint", "F9", Needs::Source,
                [](Target target) { target.source.toggleBreakpointAtCaret(); }, nullptr, true},
      UiCommand{"edit-breakpoint", "Condition or logpoint…", "Shift+F9", Needs::Source, editBreakpointAtCaret},
      UiCommand{"clear-breakpoints", "Remove all breakpoints", "Ctrl+Shift+F9", Needs::Nothing,
                [](Target target) { target.bench.debugger.breakpoints().replace({}); }},
      UiCommand{"add-watch", "Add a watch…", "Ctrl+W", Needs::Nothing,
                [](Target target) { target.bench.requests.focusPanel("Watches"); }},
      UiCommand{"console", "Evaluate…", "Ctrl+K", Needs::Session,
                [](Target target) { target.bench.requests.focusPanel("Console"); }},
      UiCommand{"play", "Play or pause time", "Space", Needs::LiveShader, togglePlayback, nullptr, true},
      UiCommand{"mediump16", "Phone precision (16-bit mediump)", "", Needs::Shader,
                [](Target target) {
                  target.bench.changeScene(
                      [](Scene& scene) { scene.code.options.mediump16 = !scene.code.options.mediump16; });
                },
                [](const CommandTarget& target) { return target.bench.debugger.scene().code.options.mediump16; }},
      UiCommand{"hlsl-2021", "HLSL 2021 rules", "", Needs::Hlsl,
                [](Target target) {
                  target.bench.changeScene(
                      [](Scene& scene) { scene.code.options.hlsl2021 = !scene.code.options.hlsl2021; });
                },
                [](const CommandTarget& target) { return target.bench.debugger.scene().code.options.hlsl2021; }},
      UiCommand{"stop", "Stop debugging this pixel", "", Needs::Shader,
                [](Target target) { target.bench.debugger.stop(); }},
  };
  return kCommands;
}

std::span<const UiCommand> goCommands() {
  using Target = CommandTarget&;
  static constexpr std::array kCommands{
      UiCommand{"next-change", "Next change of the variable", "F7", Needs::Session,
                [](Target target) { seekFollowedChange(target.bench, kAhead); }},
      UiCommand{"previous-change", "Previous change", "Shift+F7", Needs::Session,
                [](Target target) { seekFollowedChange(target.bench, kBack); }},
      UiCommand{"next-nan", "Next NaN", "F8", Needs::Session, goToNan<kAhead>},
      UiCommand{"previous-nan", "Previous NaN", "Shift+F8", Needs::Session, goToNan<kBack>},
      UiCommand{"next-sample", "Next texture read", "F6", Needs::Session, goToSample<kAhead>},
      UiCommand{"previous-sample", "Previous texture read", "Shift+F6", Needs::Session, goToSample<kBack>},
      UiCommand{"enter-writer", "Pixel that wrote this texel", "Ctrl+F6", Needs::Session, goToWriter, nullptr, true},
      UiCommand{"leave-writer", "Back to its reader", "Ctrl+Shift+F6", Needs::Source, goToReader},
      UiCommand{"go-to-pixel", "Pixel by its coordinates…", "Ctrl+P", Needs::Shader,
                [](Target target) { target.bench.requests.focus.post("Pixel"); }, nullptr, true},
      nudgeCommand<-1, 0>("pixel-left", "Pixel to the left", "Left"),
      nudgeCommand<1, 0>("pixel-right", "Pixel to the right", "Right"),
      nudgeCommand<0, 1>("pixel-up", "Pixel above", "Up"),
      nudgeCommand<0, -1>("pixel-down", "Pixel below", "Down"),
      nudgeCommand<-16, 0>("pixel-far-left", "16 pixels to the left", "Shift+Left"),
      nudgeCommand<16, 0>("pixel-far-right", "16 pixels to the right", "Shift+Right"),
      nudgeCommand<0, 16>("pixel-far-up", "16 pixels above", "Shift+Up"),
      nudgeCommand<0, -16>("pixel-far-down", "16 pixels below", "Shift+Down"),
  };
  return kCommands;
}

}  // namespace fragstep
