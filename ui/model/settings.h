#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace fragstep {

// What the window remembers from one run to the next.
struct Settings {
  static constexpr int kVersion = 2;
  static constexpr float kSmallestZoom = 0.5F;
  static constexpr float kLargestZoom = 4.0F;
  static constexpr std::size_t kRecentFiles = 12;

  bool lightTheme = false;
  float textZoom = 1;
  int windowWidth = 0;  // 0 until the window has been sized.
  int windowHeight = 0;
  bool maximised = false;
  std::map<std::string, float> panes;       // A splitter's name, and its size or share.
  std::map<std::string, std::string> tabs;  // An area's name, and the tab chosen in it.
  std::map<std::string, std::string> keys;  // An action's name and its key, such as "Shift+F10", if not the usual.
  std::vector<std::string> recentFiles;     // Absolute paths, the latest first.
  std::set<std::string> mutedFindings;
  std::map<std::string, std::vector<std::string>> areas;  // The tabs, in order, of each area that one was moved to.
  std::set<std::string> openedTabs;                       // These show even with nothing to say.
  std::set<std::string> closedTabs;

  void noteRecentFile(const std::string& path);
  bool operator==(const Settings&) const = default;
};

// fragstep/settings.json in the user's configuration folder; empty if the user has none.
std::string defaultSettingsPath();

// Never fails: what is missing or unusable takes its default, and `problem` then says what was wrong.
Settings loadSettings(const std::string& path, std::string* problem = nullptr);

// Keeps keys that it does not know, and moves a damaged file aside. Throws InputError if the file cannot be
// written or is of a newer version. An empty path saves nothing.
void saveSettings(const std::string& path, const Settings& settings);

}  // namespace fragstep
