#include "core/system/conventions.h"

#include "core/system/environment.h"
#include "core/system/folders.h"
#include "core/system/paths.h"

namespace fragstep {
namespace {

// As the XDG Base Directory Specification says.
std::string userFolder(const char* variable, const char* belowHome) {
  const std::string base = environmentVariable(variable);
  if (isAbsolutePath(base)) return appendPath(base, "fragstep");
  return homeFolder().empty() ? "" : appendPath(appendPath(homeFolder(), belowHome), "fragstep");
}

}  // namespace

std::string homeFolder() { return environmentVariable("HOME"); }
std::string settingsFolder() { return userFolder("XDG_CONFIG_HOME", ".config"); }
std::string stateFolder() { return userFolder("XDG_STATE_HOME", ".local/state"); }

std::vector<std::string> fontFolders() {
  return {"/usr/share/fonts", "/usr/local/share/fonts", homeFolder() + "/.local/share/fonts", homeFolder() + "/.fonts",
          environmentVariable("CONDA_PREFIX") + "/fonts"};
}

std::vector<std::string> usualProgramFolders() { return {}; }

}  // namespace fragstep
