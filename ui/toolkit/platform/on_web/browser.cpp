#include "ui/toolkit/platform/browser.h"

#include "core/system/on_web/page.h"

namespace fragstep {

std::string pageAddress() { return page().call<std::string>("address"); }

std::optional<std::string> takeFollowedLink() {
  auto fragment = page().call<std::string>("takeFragment");
  return fragment.empty() ? std::nullopt : std::optional(std::move(fragment));
}

void pickFilesOfComputer(bool wholeFolder) { page().call<void>("pickFiles", wholeFolder); }
void rememberOpenedInTab(const std::string& location) { page().call<void>("rememberOpened", location); }
std::string openedInTab() { return page().call<std::string>("opened"); }

}  // namespace fragstep
