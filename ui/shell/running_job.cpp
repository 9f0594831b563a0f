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
namespace {

void cancelJobs(CommandTarget& target) {
  target.bench.later([&target] {
    target.workspace.cancelOpening();
    target.bench.debugger.sessionTasks().cancelTravel();
    target.bench.status.notify("Cancelled");
  });
}

}  // namespace

void RunningJob::update(CommandTarget& target) {
  Workspace& workspace = target.workspace;
  if (workspace.hasReadTrace()) target.bench.later([&workspace] { workspace.finishOpening(); });
  if (!workspace.opening() && !target.bench.debugger.sessionTasks().travelling()) return since_.reset();
  since_ = since_.value_or(ImGui::GetTime());
  redrawWithin(0.1);
  if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) && takePress({GLFW_KEY_ESCAPE})) cancelJobs(target);
}

bool RunningJob::draw(CommandTarget& target, ImRect rect) const {
  // A shorter job would only flicker.
  constexpr double kUnnoticedSeconds = 0.15;
  if (!since_ || ImGui::GetTime() - *since_ < kUnnoticedSeconds) return false;
  const std::optional<std::string>& opening = target.workspace.opening();
  const float progress = opening ? 0 : target.bench.debugger.sessionTasks().progress();
  ImGui::SetCursorScreenPos({rect.Min.x + scaled(12), std::floor(rect.GetCenter().y - ImGui::GetFrameHeight() / 2)});
  if (button("Cancel", Icon::Close, "Esc")) cancelJobs(target);
  ImGui::SameLine();
  if (progress > 0) {
    ImGui::ProgressBar(progress, {scaled(160), 0});
    ImGui::SameLine();
  }
  ImGui::AlignTextToFramePadding();
  fittedLabel(opening ? fmt::format("Opening {}…", fileNameOf(*opening)) : "Searching the run…", palette().text);
  return true;
}

}  // namespace fragstep
