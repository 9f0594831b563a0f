#include "ui/documents/scene_document.h"

#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "core/source/encoding.h"
#include "core/support/limits.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "core/system/write_file.h"
#include "interpreter/scene/formats/scene_json.h"
#include "interpreter/scene/load.h"

namespace fragstep {
namespace {

// The keys of a scene file that must be written anew for `before` to become `after`.
std::set<std::string> changedSceneKeys(const Json& before, const Json& after) {
  std::set<std::string> keys;
  for (const Json* scene : {&before, &after}) {
    for (const auto& member : scene->items()) {
      if (before.value(member.key(), Json()) != after.value(member.key(), Json())) keys.insert(member.key());
    }
  }
  // "shader" may name a Shadertoy file, which also brings the common code and the other passes.
  if (keys.contains("shader") || keys.contains("passes")) keys.insert({"shader", "common", "passes"});
  return keys;
}

}  // namespace

SceneDocument::SceneDocument(Scene file, SceneSettings options)
    : file_(std::move(file)), fileSettings_(settingsOf(file_)), options_(std::move(options)) {}

void SceneDocument::follow(const Scene& current) {
  // A plain shader has no other place for what the command line sets, so that is remembered too.
  remembered_ = changesBetween(isSceneFile() ? baseline() : fileSettings_, settingsOf(current));
  edits_.clear();
  if (!isSceneFile()) return;
  for (const auto& [name, value] : remembered_) {
    if (isEdit(name)) edits_[name] = value;
    overridden_.erase(name);
  }
  std::erase_if(remembered_, [](const auto& setting) { return isEdit(setting.first); });
  edits_ = overlaid(overridden_, std::move(edits_));
}

SceneSettings SceneDocument::restore(const SceneSettings& changes, Scene& scene) {
  SceneSettings applied;
  for (const auto& [name, value] : changes) {
    // A texture that the command line gives to all passes also hides those of single passes.
    if (!options_.contains(name) && !options_.contains({name.kind, name.name})) {
      applied[name] = value;
    } else if (isSceneFile() && isEdit(name)) {
      overridden_[name] = value;
    }
  }
  applySettings(applied, scene);
  return applied;
}

void SceneDocument::revert(const SceneSettings& changes, Scene& scene) {
  SceneSettings usual = baseline();
  SceneSettings reverted;
  for (const auto& [name, value] : changes) {
    reverted[name] = usual[name];
    overridden_.erase(name);
  }
  applySettings(reverted, scene);
}

Scene SceneDocument::reloaded(Scene fresh, const Scene& current) {
  SceneSettings freshSettings = settingsOf(fresh);
  SceneSettings wanted = settingsOf(current);
  for (const auto& [name, value] : changesBetween(fileSettings_, freshSettings)) {
    options_.erase(name);
    if (!edits_.contains(name)) wanted[name] = value;
  }
  Scene scene = fresh;
  if (fresh.code.options == file_.code.options) scene.code.options = current.code.options;
  if (fresh.inputs.keys == file_.inputs.keys) scene.inputs.keys = current.inputs.keys;
  if (fresh.inputs.cubeSide == file_.inputs.cubeSide) scene.inputs.cubeSide = current.inputs.cubeSide;
  applySettings(changesBetween(settingsOf(scene), wanted), scene);
  file_ = std::move(fresh);
  fileSettings_ = std::move(freshSettings);
  return scene;
}

bool SceneDocument::save(const DebuggerState& state) {
  const std::string& path = file_.path;
  // Read afresh, so that nothing is lost that another program, or the saving of a text, has written since.
  const bool exists = isRegularFile(path);
  const Scene before = exists ? loadScene(path) : file_;
  Scene after = before;
  applySettings(edits_, after);
  // The pixel and the moment go along with a real change, but are no reason to rewrite a file.
  if (exists && edits_.empty() && state.breakpoints == before.debugger.breakpoints &&
      state.watches == before.debugger.watches) {
    return false;
  }
  applySettings(remembered_, after);
  after.debugger = state;

  const auto jsonOf = [&](const Scene& scene) { return parseJson(writeSceneJson(scene, folderOf(path)), path); };
  const Json written = jsonOf(after);
  Json root = written;
  if (exists) {
    root = parseJson(decodeText(readFile(path, limits::kSceneBytes, "a scene")).text, path);
    for (const std::string& key : changedSceneKeys(jsonOf(before), written)) {
      if (written.contains(key)) {
        root[key] = written[key];
      } else {
        root.erase(key);
      }
    }
  }
  writeFile(path, prettyJson(root));
  overridden_.clear();
  for (const auto& [name, value] : std::exchange(edits_, {})) options_.erase(name);
  return true;
}

}  // namespace fragstep
