#include "ui/model/cached.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"

namespace fragstep {
namespace {

class CallStackPanel : public Panel {
 public:
  CallStackPanel() : Panel("Call stack", Topic::Place) {}

  void draw(Workbench& bench) override {
    const DebugSession* session = sessionOrHint(bench, "see its calls");
    if (session == nullptr) return;
    const std::vector<StackFrame>& frames =
        frames_.get(bench.debugger.revision(), [&] { return session->inspector().stack(); });
    forVisibleRows(frames.size(), [&](std::size_t row) {
      const int frame = static_cast<int>(row);
      const float iconRoom = scaled(18);
      const ImVec2 icon = ImGui::GetCursorScreenPos() + ImVec2(scaled(6), ImGui::GetTextLineHeight() / 2);
      if (listRow(frame == session->cursor().frame()))
        bench.move([frame](DebugSession& moved) { moved.cursor().selectFrame(frame); });
      tooltip(frames[row].declaration);
      if (frame == 0 || frame == session->cursor().frame()) {
        drawIcon(ImGui::GetWindowDrawList(), Icon::Arrow, icon, scaled(13),
                 frame == 0 ? palette().step : palette().success);
      }
      ImGui::SetCursorPosX(ImGui::GetCursorPosX() + iconRoom);
      label(fitText(frames[row].name, ImGui::GetContentRegionAvail().x * 0.65F), palette().syntax.function);
      labelAtRight(placeText(session->trace(), frames[row].location), palette().dimText);
    });
    if (!bench.debugger.writers().canLeave()) return;
    if (listRow(false)) bench.later([&bench] { bench.debugger.writers().leave(); });
    iconLabel(Icon::Left, "Back to the pixel that read this", palette().accent);
  }

 private:
  Cached<std::uint64_t, std::vector<StackFrame>> frames_;
};

}  // namespace

std::unique_ptr<Panel> makeCallStackPanel() { return std::make_unique<CallStackPanel>(); }

}  // namespace fragstep
