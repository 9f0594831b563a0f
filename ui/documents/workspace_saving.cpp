#include <algorithm>
#include <utility>

#include "core/frontends/front_ends.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "interpreter/debugger/debugger.h"
#include "interpreter/scene/formats/captured_sources.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/systems/readers.h"
#include "ui/documents/document_sources.h"
#include "ui/documents/workspace.h"

namespace fragstep {
namespace {

void writeCopy(const std::string& path, const Document& document) {
  try {
    writeStoredText({path}, document.text(), document.format());
  } catch (const UnencodableText&) {
    writeStoredText({path}, document.text(), {.lineEnd = document.format().lineEnd});
  }
}

void moveSource(Scene& scene, SceneSource& source, const std::string& path) {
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

bool Workspace::opensVertexShader() const {
  const std::vector<Pass>& passes = debugger_.scene().code.passes;
  if (debugger_.scene().system || passes.size() != 1 || !passes.front().vertex || !passes.front().vertex->source)
    return false;
  const SceneSource& source = *passes.front().vertex->source;
  return source.path.empty() ? source.name == shader_.location : lastingPath(source.path) == shader_.location;
}

const SceneSource& Workspace::ownSource() const {
  if (const std::optional<PassSystem>& system = debugger_.scene().system) return system->source;
  const Pass& pass = debugger_.scene().code.passes.back();
  return opensVertexShader() ? *pass.vertex->source : pass.source;
}

bool Workspace::fitsInOneShaderFile() const {
  const SceneCode& code = debugger_.scene().code;
  if (debugger_.scene().system) {
    const auto isOwn = [&](const Pass& pass) {
      if (pass.vertex && pass.vertex->source && pass.vertex->source->name != ownSource().name) return false;
      return pass.source.name == ownSource().name || isSupplied(pass.source);
    };
    return ownSource().pointer.empty() && std::ranges::all_of(code.passes, isOwn);
  }
  if (code.passes.size() != 1 || code.common || !ownSource().pointer.empty()) return false;
  const Pass& pass = code.passes.front();
  if (!opensVertexShader()) return !(pass.vertex && pass.vertex->source && pass.vertex->source->text);
  // The fragment shader that stands in beside a lone vertex shader matters only once it is edited.
  const std::optional<std::size_t> fragment = find(pass.source.name);
  return !pass.source.text || !fragment || !tabs_[*fragment]->document.modified();
}

bool Workspace::hasUnsavedText() const {
  return shader_.text || std::ranges::any_of(tabs_, [](const auto& tab) { return tab->document.modified(); });
}

bool Workspace::needsPath() const {
  if (debugger_.scene().capture) return !scene_.isSceneFile();
  if (opensVertexShader() && fitsInOneShaderFile()) return ownSource().path.empty();
  return std::ranges::any_of(
      tabs_, [](const auto& tab) { return tab->document.home().path.empty() && !tab->document.editor().readOnly(); });
}

std::optional<std::string> Workspace::knownSavePath() const {
  if (debugger_.scene().capture && scene_.isSceneFile()) {
    const bool hasNewEdit = std::ranges::any_of(
        tabs_, [](const auto& tab) { return tab->document.modified() && tab->document.home().path.empty(); });
    return hasNewEdit ? std::optional(shader_.location) : std::nullopt;
  }
  const bool isNew =
      shader_.text && isAbsolutePath(shader_.location) && !pathExists(shader_.location) && fitsInOneShaderFile();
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
  if (scene.capture) {
    for (const auto& tab : tabs_) {
      const Document& edited = tab->document;
      if (edited.modified() || !edited.home().path.empty())
        replaceCapturedSource(scene.code, edited.name(), edited.text(), "");
    }
    return scene;
  }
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
  if (!fitsInOneShaderFile()) return withoutExtension(withoutExtension(path)) + ".scene.json";
  const SceneSource& source = ownSource();
  if (const TextHome home = homeOf(source); !home.path.empty()) return home.path;
  const Language language = compiled_ ? compiled_->passes.front().language : kDefaultLanguage;
  const std::string extension = source.name.substr(withoutExtension(source.name).size());
  return withoutExtension(path) + (!extension.empty() ? extension : std::string(traitsOf(language).extensions.front()));
}

void Workspace::saveAs(const std::string& path) {
  flush();
  Scene scene = debugger_.hasScene() ? sceneWithEdits() : Scene{};
  const auto main = scene.code.passes.empty() ? std::nullopt : find(ownSource().name);
  if (!scene.capture && (!main || document(*main).editor().readOnly()))
    throw InputError("", "there is no source text to save");

  const bool inOneFile = fitsInOneShaderFile();
  std::vector<Document*> copied;
  for (const SceneSource* source : sourcesIn(scene)) {
    const std::optional<std::size_t> index = find(source->name);
    if (index && (source->text || (inOneFile && index == main))) copied.push_back(&document(*index));
  }
  for (const auto& tab : tabs_) {
    Document& other = tab->document;
    if (std::ranges::find(copied, &other) != copied.end() || !other.modified() || other.save()) continue;
    throw InputError(other.name(), "this could not be saved first; its tab says why");
  }
  if (inOneFile) {
    writeCopy(path, document(*main));
    Pass& pass = scene.code.passes.front();
    moveSource(scene, scene.system ? scene.system->source : (opensVertexShader() ? *pass.vertex->source : pass.source),
               path);
    if (scene.system) scene = withFreshPasses(std::move(scene), {});
  } else {
    saveScene(scene, path);
    scene = loadScene(path);
  }
  for (Document* saved : copied) saved->markSaved();
  shader_.text.reset();
  // A plain shader holds no inputs, so they count as given, and are remembered for the new file.
  scene.path = inOneFile && scene.path != path ? "" : scene.path;
  const Scene file = scene.path.empty() ? loadScene(path) : scene;
  const bool hasPixel = scene.debugger.pixel.has_value();
  // The copy holds the edits, and the old scene file stays as it was.
  scene_ = SceneDocument();
  std::unique_ptr<Tab> carried;
  if (inOneFile && scene.path.empty()) {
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
