#include "ui/shell/arrivals.h"

#include <algorithm>

#include "core/system/read_file.h"
#include "interpreter/scene/load.h"
#include "ui/documents/dropped_files.h"
#include "ui/documents/link.h"
#include "ui/documents/workspace.h"
#include "ui/model/draw_actions.h"
#include "ui/model/workbench.h"
#include "ui/toolkit/platform/browser.h"

namespace fragstep {

void Arrivals::takeDrop(const std::vector<std::string>& paths) {
  target_.bench.later([this, paths] {
    const DropPlan plan = planDrop(paths);
    waiting_.assign(plan.files.begin(), plan.files.end());
    if (!waiting_.empty()) takeNext();
    if (!plan.folderToChooseIn.empty()) askWhatToOpenIn(plan.folderToChooseIn, target_);
  });
}

void Arrivals::reopenAfterReload() {
  target_.bench.later([&workspace = target_.workspace, location = openedInTab()] {
    const auto& leftovers = workspace.leftovers();
    const auto own = std::ranges::find(leftovers, location, [](const auto& one) { return one.work.opened.location; });
    if (own != leftovers.end()) return workspace.reopenLeftover(own - leftovers.begin());
    if (location.starts_with(kSamplePrefix) || isRegularFile(location)) workspace.open({location});
  });
}

void Arrivals::update() {
  if (const std::optional<std::string> link = takeFollowedLink()) {
    target_.bench.later([this, text = *link] {
      followLink(unpackLink(text), defaultLinkFolder(), target_.workspace, target_.bench.debugger);
    });
  }
  if (!waiting_.empty() && !target_.bench.debugger.busy()) takeNext();
}

void Arrivals::takeNext() {
  target_.bench.later([this, path = waiting_.front()] {
    if (!target_.bench.takePicture(path) && !takeDrawFile(target_.bench, path)) target_.workspace.open({path});
  });
  waiting_.pop_front();
}

}  // namespace fragstep
