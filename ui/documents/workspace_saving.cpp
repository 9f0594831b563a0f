#include <algorithm>
#include <utility>

#include "core/frontends/front_ends.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "interpreter/debugger/debugger.h"
#include "interpreter/scene/load.h"
#include "ui/documents/document_sources.h"
#include "ui/documents/workspace.h"

namespace fragstep {
namespace {

bool fitsInOneShaderFile(const Scene& scene) {
  if (scene.code.passes.size() != 1 || scene.code.common) return false;
  const Pass& pass = scene.code.passes.front();
  const bool holdsVertexText = pass.vertex && pass.vertex->source && pass.vertex->source->text;
  return pass.source.pointer.empty() && !holdsVertexText;
}

void writeCopy(const std::string& path, const Document& document) {
  try {
    writeStoredText({path}, document.text(), document.format());
  } catch (const UnencodableText&) {
    writeStoredText({path}, document.text(), {.lineEnd = document.format().lineEnd});
  }
}

void moveSource(Scene& scene, const std::string& path) {
  SceneSource& source = scene.code.passes.front().source;
  for (SavedBreakpoint& breakpoint : scene.debugger.breakpoints) {
    if (breakpoint.file == source.name) breakpoint.file = path;
  }
  // Its includes stay where they were.
  const std::string oldHome = homeOf(source).path;
  if (!oldHome.empty()) scene.code.options.includeFolders.push_back(folderOf(oldHome));
  source = {path, path};
  scene.title = fileNameOf(path);
}

}  // namespace

bool Workspace::hasUnsavedText() const {
  return shader_.text || std::ranges::any_of(tabs_, [](const auto& tab) { return tab->document.modified(); });
}

bool Workspace::needsPath() const {
  return std::ranges::any_of(
      tabs_, [](const auto& tab) { return tab->document.home().path.empty() && !tab->document.editor().readOnly(); });
}

std::optional<std::string> Workspace::newFilePath() const {
  const bool isNew = shader_.text && isAbsolutePath(shader_.location) && !pathExists(shader_.location);
  return isNew ? std::optional(shader_.location) : std::nullopt;
}

bool Workspace::saveAll() {
  bool saved = true;
  for (const auto& tab : tabs_) {
    Document& edited = tab->document;
    if (edited.modified() || !edited.diskProblem().empty()) saved = edited.save() && saved;
  }
  flush();
  return saved;
}

bool Workspace::saveSceneFile() {
  flush();
  if (!scene_.isSceneFile() || !scene_.save(debugger_.stateToSave())) return false;
  restored_.clear();
  reloadStructure();
  flush();
  return true;
}

Scene Workspace::sceneWithEdits() const {
  Scene scene = debugger_.sceneToSave();
  for (SceneSource* source : sourcesIn(scene)) {
    const std::optional<std::size_t> index = find(source->name);
    if (index && source->text) source->text = tabs_[*index]->document.text();
  }
  return scene;
}

std::string Workspace::suggestedPath() const {
  if (!debugger_.hasScene()) return "";
  const bool onDisk = !shader_.text && !shader_.location.starts_with(kSamplePrefix);
  const std::string path = onDisk ? shader_.location : shader_.location.substr(shader_.location.find(':') + 1);
  if (!fitsInOneShaderFile(debugger_.scene())) return withoutExtension(withoutExtension(path)) + ".scene.json";
  const SceneSource& source = debugger_.scene().code.passes.front().source;
  if (const TextHome home = homeOf(source); !home.path.empty()) return home.path;
  const Language language = compiled_ ? compiled_->passes.front().language : kDefaultLanguage;
  const std::string extension = source.name.substr(withoutExtension(source.name).size());
  return withoutExtension(path) + (!extension.empty() ? extension : std::string(traitsOf(language).extensions.front()));
}

void Workspace::saveAs(const std::string& path) {
  flush();
  Scene scene = debugger_.hasScene() ? sceneWithEdits() : Scene{};
  const auto main = scene.code.passes.empty() ? std::nullopt : find(scene.code.passes.back().source.name);
  if (!main || document(*main).editor().readOnly()) throw InputError("", "there is no source text to save");

  std::vector<Document*> copied;
  for (const SceneSource* source : sourcesIn(scene)) {
    const std::optional<std::size_t> index = find(source->name);
    if (index && (source->text || (fitsInOneShaderFile(scene) && index == main))) copied.push_back(&document(*index));
  }
  for (const auto& tab : tabs_) {
    Document& other = tab->document;
    if (std::ranges::find(copied, &other) != copied.end() || !other.modified() || other.save()) continue;
    throw InputError(other.name(), "this could not be saved first; its tab says why");
  }
  if (fitsInOneShaderFile(scene)) {
    writeCopy(path, document(*main));
    moveSource(scene, path);
  } else {
    saveScene(scene, path);
    scene = loadScene(path);
  }
  for (Document* saved : copied) saved->markSaved();
  shader_.text.reset();
  // A plain shader holds no inputs, so they count as given, and are remembered for the new file.
  scene.path = fitsInOneShaderFile(scene) && scene.path != path ? "" : scene.path;
  const Scene file = scene.path.empty() ? loadScene(path) : scene;
  const bool hasPixel = scene.debugger.pixel.has_value();
  // The copy holds the edits, and the old scene file stays as it was.
  scene_ = SceneDocument();
  std::unique_ptr<Tab> carried;
  if (fitsInOneShaderFile(scene) && scene.path.empty()) {
    carried = std::move(tabs_[*main]);
    tabs_.erase(tabs_.begin() + static_cast<std::ptrdiff_t>(*main));
  }
  debugger_.open(std::move(scene));
  opened({path}, {.file = &file, .pixel = hasPixel, .afresh = true});
  // The text keeps its caret and its undo history.
  if (!carried || !tabs_.empty()) return;
  carried->document.relocate(path, {lastingPath(path)});
  tabs_.push_back(std::move(carried));
}

}  // namespace fragstep
