#pragma once

#include <optional>
#include <string>

// What only the window in a browser has. On a desktop, these functions do nothing and give nothing.
namespace fragstep {

#ifdef __EMSCRIPTEN__
inline constexpr bool kInBrowser = true;
#else
inline constexpr bool kInBrowser = false;
#endif

std::string pageAddress();                      // Without a fragment.
std::optional<std::string> takeFollowedLink();  // The fragment that the page was loaded with, or has since been given.

// Shows the browser's own dialog. The files arrive as if they were dropped.
void pickFilesOfComputer(bool wholeFolder);

// What this tab has open, to be opened again after a reload.
void rememberOpenedInTab(const std::string& location);
std::string openedInTab();

}  // namespace fragstep
