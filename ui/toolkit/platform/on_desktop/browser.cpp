#include "ui/toolkit/platform/browser.h"

namespace fragstep {

std::string pageAddress() { return ""; }
std::optional<std::string> takeFollowedLink() { return std::nullopt; }
void pickFilesOfComputer(bool /*wholeFolder*/) {}
void rememberOpenedInTab(const std::string& /*location*/) {}
std::string openedInTab() { return ""; }

}  // namespace fragstep
