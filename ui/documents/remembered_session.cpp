#include "ui/documents/remembered_session.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <system_error>
#include <utility>
#include <vector>

#include "core/support/limits.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "core/system/write_file.h"
#include "ui/documents/stored_path.h"

namespace fragstep {
namespace {

constexpr std::string_view kSessionFormat = "fragstep-session";

void removeOldestSessions(const std::string& folder) {
  std::vector<std::pair<std::int64_t, std::string>> files;
  std::error_code ignored;
  for (const std::string& name : listFolder(folder, ignored)) {
    const std::string path = appendPath(folder, name);
    if (name.ends_with(".json")) files.emplace_back(fileStampOf(path).modified, path);
  }
  std::sort(files.rbegin(), files.rend());
  for (std::size_t index = limits::kRememberedSessions; index < files.size(); ++index) tryToRemove(files[index].second);
}

DebuggerState storedStateAt(const JsonNode& node) {
  const auto intAt = [](const JsonNode& number, int least, int most) {
    return static_cast<int>(number.integer(least, most));
  };
  DebuggerState state;
  if (const auto pixel = node.find("pixel")) {
    state.pixel = Pixel{intAt(pixel->at("x"), 0, limits::kPictureSide), intAt(pixel->at("y"), 0, limits::kPictureSide)};
  }
  for (const JsonNode& item : node.at("breakpoints").items()) {
    state.breakpoints.push_back({unescapePath(item.at("file").string()),
                                 intAt(item.at("line"), 1, std::numeric_limits<int>::max()),
                                 item.at("condition").string(), item.at("hit_count").string(), item.at("log").string(),
                                 item.at("enabled").boolean()});
  }
  for (const JsonNode& watch : node.at("watches").items()) state.watches.push_back(watch.string());
  return state;
}

}  // namespace

Json debuggerStateToJson(const DebuggerState& state) {
  Json json = Json::object();
  if (state.pixel) json["pixel"] = {{"x", state.pixel->x}, {"y", state.pixel->y}};
  json["breakpoints"] = Json::array();
  for (const SavedBreakpoint& breakpoint : state.breakpoints) {
    json["breakpoints"].push_back({{"file", escapePath(breakpoint.file)},
                                   {"line", breakpoint.line},
                                   {"condition", breakpoint.condition},
                                   {"hit_count", breakpoint.hitCount},
                                   {"log", breakpoint.logMessage},
                                   {"enabled", breakpoint.enabled}});
  }
  json["watches"] = state.watches;
  return json;
}

RememberedSession readRememberedSession(const std::string& path) {
  const JsonNode root = JsonNode::parse(readFile(path, limits::kSessionBytes, "a remembered session"), path);
  if (root.at("format").string() != kSessionFormat) root.at("format").failToBe(kSessionFormat);
  if (root.at("version").integer(1, std::numeric_limits<int>::max()) > RememberedSession::kVersion) {
    throw NewerSession(path, "a newer version of fragstep wrote this file");
  }
  RememberedSession session{.opened = unescapePath(root.at("opened").string()),
                            .settings = settingsFromJson(root.at("settings"))};
  session.sceneStamp = root.at("scene_stamp").string();
  session.debugger = storedStateAt(root.at("debugger"));
  for (const JsonNode& text : root.at("texts").members()) session.texts[unescapePath(text.key())] = text.string();
  return session;
}

void writeRememberedSession(const std::string& path, const RememberedSession& session) {
  Json root{{"format", kSessionFormat}, {"version", RememberedSession::kVersion}};
  root["opened"] = escapePath(session.opened);
  root["scene_stamp"] = session.sceneStamp;
  root["debugger"] = debuggerStateToJson(session.debugger);
  root["settings"] = settingsToJson(session.settings);
  root["texts"] = Json::object();
  for (const auto& [file, text] : session.texts) root["texts"][escapePath(file)] = text;
  const bool isNew = !pathExists(path);
  makePrivateFolder(folderOf(path));
  writeFile(path, compactJson(root));
  if (isNew) removeOldestSessions(folderOf(path));
}

std::string stableHashOf(std::string_view text) {
  // FNV-1a, since std::hash may differ from one build to the next.
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001B3;
  return fmt::format("{:016x}", hash);
}

std::string defaultSessionFolder() {
  const std::string state = stateFolder();
  return state.empty() ? state : appendPath(state, "sessions");
}

}  // namespace fragstep
