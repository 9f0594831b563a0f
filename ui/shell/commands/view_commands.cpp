#include <algorithm>
#include <array>
#include <cmath>

#include "ui/model/workbench.h"
#include "ui/shell/commands/commands.h"
#include "ui/shell/commands/session_text.h"
#include "ui/toolkit/platform/native_window.h"
#include "ui/views/editor/source_panel.h"

namespace fragstep {
namespace {

template <int Steps>
void zoomText(CommandTarget& target) {
  float& zoom = target.bench.settings.textZoom;
  zoom = std::clamp((std::round(zoom * 8) + Steps) / 8, Settings::kSmallestZoom, Settings::kLargestZoom);
}

template <Radix Chosen>
constexpr UiCommand radixCommand(const char* id, const char* label) {
  return {id,
          label,
          "",
          Needs::Nothing,
          [](CommandTarget& target) { target.bench.view.radix = Chosen; },
          [](const CommandTarget& target) { return target.bench.view.radix == Chosen; },
          Chosen == Radix::Decimal};
}

template <int Quarters>
void zoomPicture(CommandTarget& target) {
  target.bench.requests.zoomPicture.post(Quarters / 4.0F);
}

}  // namespace

std::span<const UiCommand> editCommands() {
  using Target = CommandTarget&;
  static constexpr std::array kCommands{
      UiCommand{"undo", "Undo", "Ctrl+Z", Needs::Shader, [](Target target) { target.source.undo(); }},
      UiCommand{"redo", "Redo", "Ctrl+Y", Needs::Shader, [](Target target) { target.source.redo(); }},
      UiCommand{"find", "Find…", "Ctrl+F", Needs::Nothing, [](Target target) { target.source.openFind(); }, nullptr,
                true},
      UiCommand{"replace", "Replace…", "Ctrl+H", Needs::Shader, [](Target target) { target.source.openFind(true); }},
      UiCommand{"go-to-line", "Go to line…", "Ctrl+G", Needs::Nothing,
                [](Target target) { target.source.openGoToLine(); }},
      UiCommand{"copy-state", "Copy the stack and values", "Ctrl+Shift+C", Needs::Session,
                [](Target target) { target.bench.copy(sessionReport(target.bench.debugger, target.bench.view.radix)); },
                nullptr, true},
  };
  return kCommands;
}

std::span<const UiCommand> viewCommands() {
  using Target = CommandTarget&;
  static constexpr std::array kCommands{
      UiCommand{"light-theme", "Light theme", "Ctrl+Shift+L", Needs::Nothing,
                [](Target target) { target.bench.settings.lightTheme = !target.bench.settings.lightTheme; },
                [](const CommandTarget& target) { return target.bench.settings.lightTheme; }},
      UiCommand{"larger-text", "Larger text", "Ctrl+=", Needs::Nothing, zoomText<1>},
      UiCommand{"smaller-text", "Smaller text", "Ctrl+-", Needs::Nothing, zoomText<-1>},
      UiCommand{"usual-text", "Usual text size", "Ctrl+0", Needs::Nothing,
                [](Target target) { target.bench.settings.textZoom = NativeWindow::usualZoom(); }},
      UiCommand{"zoom-in", "Zoom in on the pixel", "=", Needs::Nothing, zoomPicture<8>, nullptr, true},
      UiCommand{"zoom-out", "Zoom out", "-", Needs::Nothing, zoomPicture<2>},
      UiCommand{"zoom-to-fit", "Fit the picture", "0", Needs::Nothing, zoomPicture<0>},
      radixCommand<Radix::Decimal>("decimal", "Decimal values"),
      radixCommand<Radix::Hex>("hexadecimal", "Hexadecimal values"),
      radixCommand<Radix::Bits>("bits", "Values as bits"),
      UiCommand{"shortcuts", "Keyboard shortcuts…", "F1", Needs::Nothing,
                [](Target target) { target.showShortcuts = true; }, nullptr, true},
      UiCommand{"usual-keys", "Restore the usual keys", "", Needs::Nothing,
                [](Target target) { target.bench.settings.keys.clear(); }},
  };
  return kCommands;
}

}  // namespace fragstep
