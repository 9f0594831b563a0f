#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>

#include "core/system/paths.h"
#include "core/system/process.h"
#include "core/system/write_file.h"
#include "interpreter/scene/load.h"
#include "tests/fuzz/targets/targets.h"
#include "ui/documents/recovery.h"
#include "ui/documents/remembered_session.h"

namespace fragstep::fuzz {
namespace {

// `read` takes a file's path, and gives the settings that the file holds.
template <class Read>
Reach restoreFrom(std::string_view bytes, Read read) {
  const TemporaryFolder folder;
  const std::string path = appendPath(folder.path(), "stored.json");
  writeFile(path, bytes);
  SceneSettings settings;
  try {
    settings = read(path);
  } catch (const InputError&) {
    return Reach::Refused;
  }
  Scene scene = sceneFromText("void main() {}", "fuzzed.frag");
  applySettings(settings, scene);
  describe(settings);
  try {
    settingsFromJson(JsonNode::parse(compactJson(settingsToJson(settings)), "saved.json"));
  } catch (const InputError& error) {
    throw std::logic_error("settings that were saved do not open: " + error.describe());
  }
  return Reach::Ran;
}

}  // namespace

Reach session(std::string_view bytes) {
  return restoreFrom(bytes, [](const std::string& path) { return readRememberedSession(path).settings; });
}

Reach recovery(std::string_view bytes) {
  return restoreFrom(bytes, [](const std::string& path) { return readUnsavedWork(path).settings; });
}

}  // namespace fragstep::fuzz
