#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "core/support/error.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/hosts/isf_header.h"
#include "interpreter/scene/systems/host_readers.h"
#include "interpreter/scene/systems/player_steps.h"

namespace fragstep {
namespace {

std::optional<SceneSource> isfFileBeside(const SceneSource& source, std::initializer_list<const char*> extensions) {
  if (source.path.empty()) return std::nullopt;
  for (const char* extension : extensions) {
    const auto renamed = [&](const std::string& path) { return withoutExtension(path) + extension; };
    if (renamed(source.path) != source.path && isRegularFile(renamed(source.path)))
      return SceneSource{.name = renamed(source.name), .path = renamed(source.path)};
  }
  return std::nullopt;
}

TextureInput importedPicture(const IsfInput& input, const std::string& folder) {
  TextureInput picture;
  for (const std::string& path : input.paths) {
    if (!isRegularFile(picture.paths.emplace_back(joinPath(folder, path))))
      return {.kind = TextureInput::Kind::Missing, .name = path};
  }
  return picture;
}

// Each pass has a target of its own, even where two name the same one, since their sizes and formats may differ.
void addIsfPass(const IsfPass& given, Pass pass, bool isLast, Scene& scene) {
  const std::size_t index = scene.code.passes.size();
  const bool onScreen = isLast && given.target.empty();
  const std::string unnamed = isLast ? "Image" : fmt::format("Pass {}", index);
  pass.name = freePassName(scene, given.target.empty() ? unnamed : given.target);
  pass.kind = isLast ? PassKind::Image : PassKind::Buffer;
  DrawInputs inputs = pass.vertex ? DrawInputs{.mesh = "quad", .state = {}, .depthTarget = ""} : DrawInputs{};
  SystemDraw& draw = scene.system->draws[pass.name];
  draw.supplies.uniforms["PASSINDEX"] = std::to_string(index);
  if (!onScreen) {
    inputs.colourTargets = std::vector{pass.name};
    scene.inputs.targets[pass.name].colour = {given.holdsFloats ? Encoding::Float32 : Encoding::Unorm8};
  }
  if (!given.target.empty()) draw.size = fmt::format("floor({}), floor({})", given.width, given.height);
  if (inputs != DrawInputs{}) scene.inputs.draws[pass.name] = std::move(inputs);
  scene.code.passes.push_back(std::move(pass));
}

// Until a pass of this frame has drawn on it, a persistent target holds the last frame's picture, and another is blank.
void supplyIsfTargets(const std::vector<IsfPass>& passes, Scene& scene) {
  std::map<std::string, std::string> writers;
  std::set<std::string> readable;
  for (std::size_t index = 0; index < passes.size(); ++index) {
    if (passes[index].target.empty()) continue;
    writers[passes[index].target] = scene.code.passes[index].name;
    if (passes[index].persistent) readable.insert(passes[index].target);
  }
  for (std::size_t index = 0; index < passes.size(); ++index) {
    const std::string& name = scene.code.passes[index].name;
    Supplies& supplies = scene.system->draws[name].supplies;
    for (const auto& [target, writer] : writers) {
      supplies.uniforms[fmt::format("_{}_imgSize", target)] = sizeFormulaOf(writer);
      if (readable.contains(target)) supplies.textures[target] = inputNamed(writer, {});
    }
    if (passes[index].target.empty()) continue;
    writers[passes[index].target] = name;
    readable.insert(passes[index].target);
  }
}

// The last pass's target is the picture, and is stretched if it has a size of its own.
void stretchLastIsfTarget(const IsfPass& given, Scene& scene) {
  if (given.target.empty() || (given.width == IsfPass().width && given.height == IsfPass().height)) return;
  const std::string last = scene.code.passes.back().name;
  const std::string name = addPlayerStep(scene, "Screen", "scale", inputNamed(last, {}), "");
  scene.code.passes.back().kind = PassKind::Image;
  scene.code.passes.back().topLeftOrigin = false;
  scene.system->draws[name].when = fmt::format("width('{0}') != $WIDTH || height('{0}') != $HEIGHT", last);
  scene.system->draws[name].otherwise = last;
}

}  // namespace

std::optional<Scene> readIsf(const ReaderInput& input) {
  std::optional<SceneSource> fragment = input.source;
  std::optional<SceneSource> vertex;
  std::string text(input.text);
  if (startsWithIsfHeader(text)) {
    vertex = isfFileBeside(input.source, {".vs", ".vert"});
  } else {
    if (text.find("_vertShaderInit") == std::string::npos) return std::nullopt;
    vertex = input.source;
    fragment = isfFileBeside(input.source, {".fs", ".frag"});
    if (!fragment) return std::nullopt;
    text = input.files.read(*fragment).text;
  }
  Pass pass{.source = *fragment};
  if (vertex) pass.vertex = VertexCode{vertex};
  Scene scene;
  scene.code.options.host = "isf";
  PassSystem& system = scene.system.emplace();
  IsfHeader header;
  try {
    header = readIsfHeader(text, fragment->name);
  } catch (const InputError& error) {
    system.failure = error.problem();  // The file still opens, so that it can be mended.
  }
  for (const IsfInput& one : header.inputs) {
    if (!one.paths.empty())
      system.supplies.textures[one.parameter.name] = importedPicture(one, folderOf(fragment->path));
    if (!one.type.starts_with("sampler")) system.parameters.push_back(one.parameter);
  }
  if (header.passes.empty()) header.passes.emplace_back();
  const bool isOneDraw = header.passes.size() == 1 && header.passes.front().target.empty();
  if (isOneDraw && !vertex && system.supplies.textures.empty() && !system.failure) return std::nullopt;

  system.supplies.attributes["fragstep_position"] = "position";
  for (const IsfPass& given : header.passes) addIsfPass(given, pass, &given == &header.passes.back(), scene);
  supplyIsfTargets(header.passes, scene);
  stretchLastIsfTarget(header.passes.back(), scene);
  return scene;
}

}  // namespace fragstep
