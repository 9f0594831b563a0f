#include "core/system/conventions.h"

#include "core/system/environment.h"
#include "core/system/folders.h"
#include "core/system/paths.h"

namespace fragstep {
namespace {

std::string folderBelow(const char* variable, const char* below) {
  const std::string base = environmentVariable(variable);
  return isAbsolutePath(base) ? appendPath(base, below) : "";
}

}  // namespace

std::string homeFolder() { return normalPath(environmentVariable("USERPROFILE")); }
std::string settingsFolder() { return folderBelow("APPDATA", "fragstep"); }
std::string stateFolder() { return folderBelow("LOCALAPPDATA", "fragstep"); }

std::vector<std::string> fontFolders() {
  return {folderBelow("WINDIR", "Fonts"), folderBelow("LOCALAPPDATA", "Microsoft/Windows/Fonts")};
}

std::vector<std::string> usualProgramFolders() {
  std::vector<std::string> folders;
  for (const char* browser : {"Chromium/Application", "Google/Chrome/Application", "Microsoft/Edge/Application"}) {
    for (const char* variable : {"LOCALAPPDATA", "ProgramFiles", "ProgramFiles(x86)"})
      folders.push_back(folderBelow(variable, browser));
  }
  return folders;
}

}  // namespace fragstep
