#include "ui/model/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <type_traits>

#include "core/source/encoding.h"
#include "core/source/json.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "core/system/write_file.h"

namespace fragstep {
namespace {

constexpr double kLargestLength = 32'768;

Json readSettingsJson(const std::string& path) {
  if (!isRegularFile(path)) return Json::object();
  Json root = parseJson(decodeText(readFile(path, limits::kMebibyte, "a settings file")).text, path);
  if (!root.is_object()) throw InputError(path, "settings must be a JSON object");
  return root;
}

void refuseNewer(const Json& root, const std::string& path) {
  const Json version = root.value("version", Json());
  if (!version.is_number() || version.get<double>() <= Settings::kVersion) return;
  throw InputError(path, fmt::format("these settings are version {}, but this fragstep reads up to version {}; they "
                                     "are neither used nor changed",
                                     version.dump(), Settings::kVersion));
}

// Takes the values that can be used, and lists the keys of those that cannot.
class SettingsReader {
 public:
  template <class Value>
  void read(const Json& object, const char* key, Value& value) {
    if (object.contains(key) && !take(object.at(key), value)) unusable_ += fmt::format(" '{}'", key);
  }
  const std::string& unusable() const { return unusable_; }

 private:
  static bool take(const Json& json, bool& value) {
    if (json.is_boolean()) value = json.get<bool>();
    return json.is_boolean();
  }
  static bool take(const Json& json, std::string& value) {
    if (json.is_string()) value = json.get<std::string>();
    return json.is_string();
  }
  template <class Number>
    requires std::is_arithmetic_v<Number>
  static bool take(const Json& json, Number& value) {
    if (!json.is_number() || json.get<double>() < 0 || json.get<double>() > kLargestLength) return false;
    value = json.get<Number>();
    return true;
  }
  static bool take(const Json& json, std::vector<std::string>& list) {
    if (!json.is_array()) return false;
    for (const Json& item : json) {
      if (item.is_string()) list.push_back(item.get<std::string>());
    }
    return list.size() == json.size();
  }
  static bool take(const Json& json, std::set<std::string>& set) {
    std::vector<std::string> list;
    const bool whole = take(json, list);
    set = {list.begin(), list.end()};
    return whole;
  }
  template <class Value>
  static bool take(const Json& json, std::map<std::string, Value>& map) {
    if (!json.is_object()) return false;
    for (const auto& member : json.items()) {
      if (Value value{}; take(member.value(), value)) map[member.key()] = value;
    }
    return map.size() == json.size();
  }

  std::string unusable_;
};

Settings settingsFrom(const Json& root, SettingsReader& reader) {
  Settings settings;
  std::string theme;
  reader.read(root, "theme", theme);
  reader.read(root, "text_zoom", settings.textZoom);
  reader.read(root, "window_width", settings.windowWidth);
  reader.read(root, "window_height", settings.windowHeight);
  reader.read(root, "maximised", settings.maximised);
  reader.read(root, "panes", settings.panes);
  reader.read(root, "tabs", settings.tabs);
  reader.read(root, "keys", settings.keys);
  reader.read(root, "recent_files", settings.recentFiles);
  reader.read(root, "muted_findings", settings.mutedFindings);
  reader.read(root, "areas", settings.areas);
  reader.read(root, "opened_tabs", settings.openedTabs);
  reader.read(root, "closed_tabs", settings.closedTabs);
  // In version 1 a tab needed no opening, so whichever was on top must stay. Messages came to the top by itself.
  if (!root.contains("opened_tabs")) {
    for (const auto& [area, tab] : settings.tabs) {
      if (tab != "Messages") settings.openedTabs.insert(tab);
    }
  }
  settings.lightTheme = theme == "light";
  settings.textZoom = std::clamp(settings.textZoom, Settings::kSmallestZoom, Settings::kLargestZoom);
  settings.recentFiles.resize(std::min(settings.recentFiles.size(), Settings::kRecentFiles));
  return settings;
}

}  // namespace

void Settings::noteRecentFile(const std::string& path) {
  const std::string whole = normalPath(absolutePath(path));
  std::erase(recentFiles, whole);
  recentFiles.insert(recentFiles.begin(), whole);
  recentFiles.resize(std::min(recentFiles.size(), kRecentFiles));
}

std::string defaultSettingsPath() {
  const std::string folder = settingsFolder();
  return folder.empty() ? folder : appendPath(folder, "settings.json");
}

Settings loadSettings(const std::string& path, std::string* problem) {
  Settings settings;
  try {
    const Json root = readSettingsJson(path);
    refuseNewer(root, path);
    SettingsReader reader;
    settings = settingsFrom(root, reader);
    if (!reader.unusable().empty()) throw InputError(path, "ignored unusable values in" + reader.unusable());
  } catch (const InputError& error) {
    if (problem != nullptr) *problem = placedMessage(error.problem(), noRemedy);
  }
  return settings;
}

void saveSettings(const std::string& path, const Settings& settings) {
  if (path.empty()) return;
  Json root = Json::object();
  try {
    root = readSettingsJson(path);
  } catch (const InputError&) {
    tryToRename(path, path + ".damaged");
  }
  refuseNewer(root, path);
  root["version"] = Settings::kVersion;
  root["theme"] = settings.lightTheme ? "light" : "dark";
  root["text_zoom"] = floatToJson(settings.textZoom);
  root["window_width"] = settings.windowWidth;
  root["window_height"] = settings.windowHeight;
  root["maximised"] = settings.maximised;
  root["panes"] = Json::object();
  for (const auto& [name, size] : settings.panes) root["panes"][name] = floatToJson(size);
  root["tabs"] = settings.tabs;
  root["keys"] = settings.keys;
  root["recent_files"] = settings.recentFiles;
  root["muted_findings"] = settings.mutedFindings;
  root["areas"] = settings.areas;
  root["opened_tabs"] = settings.openedTabs;
  root["closed_tabs"] = settings.closedTabs;
  makeFolders(folderOf(path));
  writeFile(path, prettyJson(root));
}

}  // namespace fragstep
