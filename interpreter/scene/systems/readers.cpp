#include "interpreter/scene/systems/readers.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/frontends/front_ends.h"
#include "core/support/error.h"
#include "core/system/read_file.h"
#include "interpreter/scene/systems/host_readers.h"
#include "interpreter/scene/systems/mpv/mpv.h"
#include "interpreter/scene/systems/player_steps.h"
#include "interpreter/scene/systems/retroarch/retroarch.h"

namespace fragstep {
namespace {

// Gives nothing for a text that is not its own, and is quick to say so. May throw InputError.
using SystemReader = std::optional<Scene> (*)(const ReaderInput& input);

constexpr auto kSystemReaders = std::to_array<SystemReader>({
    readMpvHooks,
    readRetroArch,
    readIsf,
    readViewerBuffers,
    readTwiglFeedback,
    readLoveStages,
});

bool isLoneShaderText(const Scene& scene) {
  if (!scene.path.empty() || scene.code.common || scene.code.passes.size() != 1) return false;
  const Pass& pass = scene.code.passes.front();
  const SceneSource& source = pass.source;
  if (pass.vertex || !source.container.empty() || !source.part.empty()) return false;
  if (source.text) return !languageOfSignature(*source.text);
  return isRegularFile(source.path) && !languageOfSignature(readFileStart(source.path, kSignatureBytes));
}

// Gives the passes of `fresh` what the user has set on the passes of the same names.
void keepUsersChoices(const Scene& old, Scene& fresh) {
  for (std::size_t index = 0; index < old.code.passes.size(); ++index) {
    const Pass& before = old.code.passes[index];
    const auto pass = std::ranges::find(fresh.code.passes, before.name, &Pass::name);
    if (pass == fresh.code.passes.end()) continue;
    pass->textures = before.textures;
    const DrawInputs& inputs = drawInputsOf(old, index);
    const bool hadOwnVertex = old.system && old.system->drawOf(before.name).hasVertexStage;
    if (before.vertex && !hadOwnVertex && !pass->vertex) {
      pass->vertex = before.vertex;
      fresh.inputs.draws[before.name] = inputs;
    } else if (!inputs.uniforms.empty()) {
      fresh.inputs.draws[before.name].uniforms = inputs.uniforms;
      fresh.inputs.draws[before.name].rgbUniforms = inputs.rgbUniforms;
    }
  }
}

Scene withOrigin(Scene scene, const ReaderInput& input) {
  PassSystem& system = scene.system ? *scene.system : scene.system.emplace();
  system.source = input.source;
  system.text = input.text;
  system.files.assign(input.files.paths().begin(), input.files.paths().end());
  system.host = scene.code.options.host;
  for (const Pass& pass : scene.code.passes) system.draws[pass.name].hasVertexStage = pass.vertex.has_value();
  return scene;
}

std::optional<Scene> askEachReader(const ReaderInput& input) {
  for (const SystemReader read : kSystemReaders) {
    if (std::optional<Scene> scene = read(input)) return withOrigin(std::move(*scene), input);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Scene> readPassSystem(const SceneSource& source, const Overlay& overlay) {
  SourceReader files(overlay, {});
  const SourceFile file = files.read(source);
  return askEachReader({source, file.text, files});
}

std::optional<Scene> openPassSystem(const SceneSource& source) {
  SourceReader files({}, {});
  const SourceFile file = files.read(source);
  const ReaderInput input{source, file.text, files};
  try {
    return askEachReader(input);
  } catch (const InputError& error) {
    if (error.problem().kind == ProblemKind::NotRunHere) throw;
    Scene scene;
    scene.system.emplace().failure = error.problem();
    scene.system->pictures.try_emplace(std::string(kInputPicture));
    addPlayerStep(scene, "Unfiltered", "scale", inputNamed(kInputPicture, {}), "");
    return withOrigin(std::move(scene), input);
  }
}

Scene withFreshPasses(Scene scene, const Overlay& overlay) {
  std::optional<Scene> fresh;
  try {
    if (!scene.system && !isLoneShaderText(scene)) return scene;
    fresh = readPassSystem(scene.system ? scene.system->source : scene.code.passes.front().source, overlay);
  } catch (const InputError& error) {
    if (scene.system) scene.system->failure = error.problem();
    return scene;
  }
  if (fresh ? fresh->system->failure.has_value() : !scene.system) return scene;  // The compile reports a failure.
  if (!fresh) fresh = Scene{.code = {.passes = {Pass{.source = scene.system->source}}}};
  keepUsersChoices(scene, *fresh);
  std::string& host = scene.code.options.host;
  if (host == (scene.system ? scene.system->host : "")) host = fresh->code.options.host;
  scene.code.passes = std::move(fresh->code.passes);
  scene.inputs.draws = std::move(fresh->inputs.draws);
  scene.inputs.targets = std::move(fresh->inputs.targets);
  scene.system = std::move(fresh->system);
  scene.notes = std::move(fresh->notes);
  if (!findPass(scene.code, scene.view.pass)) scene.view.pass.clear();
  return scene;
}

}  // namespace fragstep
