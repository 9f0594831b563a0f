#include "ui/documents/recovery.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>
#include <random>
#include <system_error>
#include <utility>

#include "core/source/json_node.h"
#include "core/support/limits.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "core/system/write_file.h"
#include "interpreter/scene/hosts/templates.h"
#include "ui/documents/stored_path.h"

namespace fragstep {
namespace {

constexpr std::string_view kRecoveryFormat = "fragstep-recovery";
constexpr std::size_t kRecoveryBytes = 16 * limits::kSourceBytes;

std::string lockFileOf(const std::string& path) { return withoutExtension(path) + ".lock"; }

std::string readPointer(const JsonNode& node) {
  try {
    return Json::json_pointer(node.string()).to_string();
  } catch (const Json::exception&) {
    node.failToBe("a JSON pointer");
  }
}

}  // namespace

UnsavedWork readUnsavedWork(const std::string& path) {
  const JsonNode root = JsonNode::parse(readFile(path, kRecoveryBytes, "a recovery file"), path);
  if (root.at("format").string() != kRecoveryFormat) root.at("format").failToBe(kRecoveryFormat);
  if (root.at("version").integer(1, std::numeric_limits<int>::max()) > UnsavedWork::kVersion) {
    root.at("version").fail("a newer version of fragstep wrote this recovery file");
  }
  UnsavedWork work{{unescapePath(root.at("opened").string())}};
  if (const auto pasted = root.find("pasted")) work.opened.text = pasted->string();
  for (const JsonNode& item : root.at("texts").items()) {
    work.texts.push_back({unescapePath(item.at("name").string()),
                          {unescapePath(item.at("path").string()), readPointer(item.at("pointer"))},
                          item.at("base").string(),
                          item.at("text").string()});
  }
  if (const auto settings = root.find("settings")) work.settings = settingsFromJson(*settings);
  return work;
}

std::string titleOf(const UnsavedWork& work) {
  return work.opened.text && !isTemplateText(*work.opened.text) ? "a pasted shader" : fileNameOf(work.opened.location);
}

std::string defaultRecoveryFolder() {
  const std::string state = stateFolder();
  return state.empty() ? state : appendPath(state, "recovery");
}

std::vector<RecoveryFile::Leftover> RecoveryFile::leftoversIn(const std::string& folder) {
  std::vector<std::pair<std::int64_t, std::string>> files;
  std::error_code ignored;
  for (const std::string& name : listFolder(folder, ignored)) {
    const std::string path = appendPath(folder, name);
    if (name.ends_with(".json") && isRegularFile(path)) files.emplace_back(fileStampOf(path).modified, path);
  }
  std::sort(files.rbegin(), files.rend());
  std::vector<Leftover> leftovers;
  for (const auto& [time, path] : files) {
    try {
      if (RecoveryFile(folder).adopt(path)) leftovers.push_back({path, readUnsavedWork(path)});
    } catch (const InputError&) {
      continue;
    }
  }
  return leftovers;
}

bool RecoveryFile::adopt(const std::string& path) {
  release();
  if (!lock_.tryToTake(lockFileOf(path))) return false;
  path_ = path;
  return true;
}

void RecoveryFile::write(const UnsavedWork& work) {
  if (folder_.empty()) throw InputError("", "there is no home folder to keep them in");
  makePrivateFolder(folder_);
  if (path_.empty()) {
    std::random_device random;
    if (!adopt(appendPath(folder_, fmt::format("{:08x}{:08x}.json", random(), random())))) {
      throw InputError(folder_, fmt::format("cannot write in {}", folder_));
    }
  }
  Json root{{"format", kRecoveryFormat}, {"version", UnsavedWork::kVersion}};
  root["opened"] = escapePath(work.opened.location);
  if (work.opened.text) root["pasted"] = *work.opened.text;
  root["texts"] = Json::array();
  for (const UnsavedText& text : work.texts) {
    root["texts"].push_back({{"name", escapePath(text.name)},
                             {"path", escapePath(text.home.path)},
                             {"pointer", text.home.pointer},
                             {"base", text.base},
                             {"text", text.text}});
  }
  root["settings"] = settingsToJson(work.settings);
  writeFile(path_, compactJson(root));
}

void RecoveryFile::remove() {
  if (path_.empty()) return;
  tryToRemove(path_);
  tryToRemove(lockFileOf(path_));
  release();
}

void RecoveryFile::release() {
  lock_.release();
  path_.clear();
}

}  // namespace fragstep
