#include "ui/shell/running_job.h"

#include <fmt/format.h>

#include <cmath>
#include <string>

#include "core/system/paths.h"
#include "ui/documents/workspace.h"
#include "ui/model/workbench.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {

bool drawRunningJob(CommandTarget& target, ImRect rect) {
  Workspace& workspace = target.workspace;
  SessionTasks& moves = target.bench.debugger.sessionTasks();
  if (workspace.hasReadTrace()) target.bench.later([&workspace] { workspace.finishOpening(); });
  if (!moves.travelling() && !workspace.opening()) return false;

  ImGui::SetCursorScreenPos({rect.Min.x + scaled(12), std::floor(rect.GetCenter().y - ImGui::GetFrameHeight() / 2)});
  const bool cancels = button("Cancel", Icon::Close, "Esc") || takePress({GLFW_KEY_ESCAPE});
  ImGui::SameLine();
  if (!workspace.opening() && moves.progress() > 0) {
    ImGui::ProgressBar(moves.progress(), {scaled(160), 0});
    ImGui::SameLine();
  }
  ImGui::AlignTextToFramePadding();
  fittedLabel(workspace.opening() ? fmt::format("Opening {}…", fileNameOf(*workspace.opening())) : "Searching the run…",
              palette().text);
  if (cancels) {
    target.bench.later([&target] {
      target.workspace.cancelOpening();
      target.bench.debugger.sessionTasks().cancelTravel();
      target.bench.status.notify("Cancelled");
    });
  }
  redrawWithin(0.1);
  return true;
}

}  // namespace fragstep
