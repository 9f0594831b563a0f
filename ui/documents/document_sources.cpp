#include "ui/documents/document_sources.h"

#include <algorithm>

#include "core/frontends/front_ends.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/debugger/debugger.h"
#include "interpreter/scene/load.h"

namespace fragstep {
namespace {

TextHome fileHome(const std::string& path) { return isRegularFile(path) ? TextHome{lastingPath(path)} : TextHome{}; }

// What such a module shows is a listing or a copy of its source, and editing that would change nothing.
bool isBinaryModule(const Scene& scene) {
  const SceneSource& source = scene.code.passes.back().source;
  const std::optional<Language> chosen = scene.code.options.language;
  if (chosen && traitsOf(*chosen).isBinary()) return true;
  try {
    return isRegularFile(source.path) && kindOfFile(source.path) == FileKind::Spirv;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::string_view accountShaderOf(std::string_view pointer) {
  return pointer.starts_with("/shaders/") ? pointer.substr(0, pointer.find('/', 9)) : "";
}

std::vector<SceneSource*> sourcesIn(Scene& scene) {
  std::vector<SceneSource*> sources = sourcesOf(scene.code);
  if (scene.code.common) std::rotate(sources.begin(), sources.end() - 1, sources.end());
  std::erase_if(sources, [](const SceneSource* source) { return isSupplied(*source); });
  if (scene.system) sources.insert(sources.begin(), &scene.system->source);
  return sources;
}

TextHome homeOf(const SceneSource& source) {
  if (!source.pointer.empty()) {
    return isRegularFile(source.container) ? TextHome{lastingPath(source.container), source.pointer} : TextHome{};
  }
  return fileHome(source.path);
}

std::string steppedCodeOfPlayer(const Debugger& debugger) {
  const std::vector<Pass>& passes = debugger.scene().code.passes;
  const std::size_t pass = debugger.invocation() ? debugger.steppedRun().pass : passes.size();
  if (!debugger.scene().system || pass >= passes.size() || !isSupplied(passes[pass].source)) return "";
  const std::string& name = passes[pass].source.name;
  return std::ranges::count(debugger.program().files(), name, &SourceFile::name) > 0 ? name : "";
}

std::vector<DocumentSource> documentSourcesOf(const Debugger& debugger) {
  std::vector<DocumentSource> documents;
  const std::vector<SourceFile>& files = debugger.program().files();
  const bool editable = debugger.hasScene() && !isBinaryModule(debugger.scene());
  Scene scene = editable ? debugger.scene() : Scene{};
  const auto isNew = [&](const std::string& name) {
    return std::ranges::find(documents, name, &DocumentSource::name) == documents.end();
  };
  const auto isPlayers = [&](const std::string& name) {
    return scene.system && std::ranges::any_of(scene.code.passes, [&](const Pass& pass) {
             return pass.source.name == name && isSupplied(pass.source);
           });
  };
  // A preset is no part of any compile.
  if (scene.system && std::ranges::count(files, scene.system->source.name, &SourceFile::name) == 0) {
    documents.push_back({scene.system->source.name, homeOf(scene.system->source), scene.system->text});
  }
  for (const SceneSource* source : sourcesIn(scene)) {
    const auto file = std::ranges::find(files, source->name, &SourceFile::name);
    if (file != files.end() && isNew(file->name)) documents.push_back({file->name, homeOf(*source), file->text});
  }
  for (const SourceFile& file : files) {
    if (!isNew(file.name) || (isPlayers(file.name) && file.name != steppedCodeOfPlayer(debugger))) continue;
    const TextHome home = editable ? fileHome(file.path) : TextHome{};
    // A file that two passes reach by different paths has one document.
    if (!home.path.empty() && std::ranges::find(documents, home, &DocumentSource::home) != documents.end()) continue;
    documents.push_back({file.name, home, file.text, home.path.empty()});
  }
  return documents;
}

}  // namespace fragstep
