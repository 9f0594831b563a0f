#include "interpreter/scene/play/pass_inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <span>
#include <string_view>

#include "interpreter/scene/capture/capture_scene.h"
#include "interpreter/scene/capture/recorded_inputs.h"
#include "interpreter/scene/hosts/wrapping.h"
#include "interpreter/scene/messages.h"
#include "interpreter/scene/play/draw_geometry.h"
#include "interpreter/scene/play/sampler_binder.h"
#include "interpreter/scene/play/unset_notes.h"
#include "interpreter/scene/systems/system_plan.h"

namespace fragstep {
namespace {

// A suggestion costs a pass over all known names, so a scene with thousands of unknown names gets only a few.
constexpr std::size_t kMostSuggestions = 20;

void warnOfUnknown(std::string_view what, const std::vector<std::string>& names,
                   std::span<const std::string_view> known, Diagnostics& notes) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    notes.add({}, unknownNameWarning(what, names[index], known.first(index < kMostSuggestions ? known.size() : 0)));
  }
}

void setUniforms(const UniformValues& uniforms, const std::set<std::string>& rgbUniforms,
                 std::span<PassInputs> passes) {
  std::vector<std::string> unknown;
  for (const auto& [name, values] : uniforms) {
    bool found = false;
    const bool rgb = rgbUniforms.contains(name);
    for (PassInputs& pass : passes) {
      for (StageInputs& stage : pass.stages) {
        found |= rgb ? stage.uniforms.setRgb(name, values, stage.notes) : stage.uniforms.set(name, values, stage.notes);
      }
    }
    if (!found) unknown.push_back(name);
  }
  if (unknown.empty()) return;
  std::vector<std::string_view> known;
  for (const PassInputs& pass : passes) {
    for (const StageInputs& stage : pass.stages) std::ranges::copy(stage.uniforms.names(), std::back_inserter(known));
  }
  warnOfUnknown("uniform", unknown, known, passes.back().of(ir::Stage::Fragment).notes);
}

void makeUniformTables(const CompiledPass& pass, bool withCamera, const PassSystem* system, PassInputs& inputs) {
  if (!pass.ok()) return;
  for (const ir::Stage stage : pass.stages())
    inputs.of(stage).uniforms = UniformTable(pass.stage(stage), withCamera, {system, pass.name});
  if (!pass.vertex) return;
  inputs.stages[0].uniforms.shareInitialisers(inputs.stages[1].uniforms);
  inputs.stages[1].uniforms.shareInitialisers(inputs.stages[0].uniforms);
}

void bindRecorded(const RecordedDraw& recorded, const CompiledPass& pass, PassInputs& inputs) {
  if (!pass.ok() || !pass.vertex) return;
  for (const ir::Stage stage : pass.stages())
    setRecordedUniforms(recorded, *pass.stage(stage).program, inputs.of(stage));
  inputs.geometry = recordedGeometry(recorded, *pass.vertex->program);
}

// Shadertoy's JSON binds channels that a pass with its own `main` need not declare.
bool isSpareChannel(const std::string& name, const TextureInput& input, const CompiledPass& pass) {
  for (int channel = 0; channel < kChannels; ++channel) {
    if (name == channelName(channel)) return pass.host->hasChannels && input.kind != TextureInput::Kind::File;
  }
  return false;
}

bool isCompiledIn(const TextureInput& input, const CompiledPass& pass) {
  const SourceSet& sources = pass.module->sources;
  for (FileId file = 0; file < sources.size(); ++file) {
    if (input.paths.size() == 1 && sources.file(file).path == input.paths.front()) return true;
  }
  return false;
}

void warnOfUnknownTextures(const Scene& scene, const CompiledScene& compiled, std::vector<PassInputs>& passes) {
  const auto check = [&](const TextureInputs& inputs, std::size_t first, std::size_t last) {
    std::vector<std::string_view> known;
    for (std::size_t index = first; index <= last; ++index) {
      for (const SamplerInfo& sampler : passes[index].samplers) known.emplace_back(sampler.name);
    }
    if (scene.system) {
      for (const auto& [name, picture] : scene.system->pictures)
        known.insert(known.end(), picture.aliases.begin(), picture.aliases.end());
    }
    const std::set<std::string_view> samplers(known.begin(), known.end());
    const CompiledPass& pass = compiled.passes[last];
    std::vector<std::string> unknown;
    for (const auto& [name, input] : inputs) {
      if (samplers.contains(name) || isCompiledIn(input, pass) || isSpareChannel(name, input, pass)) continue;
      unknown.push_back(name);
    }
    warnOfUnknown("sampler", unknown, known, passes[last].of(ir::Stage::Fragment).notes);
  };
  check(scene.textures, 0, passes.size() - 1);
  for (std::size_t index = 0; index < passes.size(); ++index) check(scene.code.passes[index].textures, index, index);
}

void noteStateOfSystem(const Scene& scene, const TargetPlan& plan, std::vector<PassInputs>& passes) {
  const std::size_t shown = plan.passShownBy(scene);
  Diagnostics& notes = passes[shown].of(ir::Stage::Fragment).notes;
  if (scene.system->failure) notes.add({}, *scene.system->failure);
  bool hasSkipped = false;
  bool hasRun = false;
  for (std::size_t pass = 0; pass < passes.size(); ++pass) {
    if (!isSupplied(scene.code.passes[pass].source)) (plan.skips(pass) ? hasSkipped : hasRun) = true;
  }
  if (hasSkipped && !hasRun) {
    notes.warning({}, fmt::format("every pass is skipped, so the input is not filtered; an upscaler may need a picture "
                                  "that is larger than its input, and this one is {}x{}",
                                  scene.inputs.size.width, scene.inputs.size.height));
  } else if (plan.skips(shown)) {
    notes.add(
        {}, {.severity = Severity::Note,
             .message = fmt::format("'{}' is skipped with these sizes and values, so no other pass reads what it draws",
                                    scene.code.passes[shown].name)});
  }
  for (const auto& [name, picture] : scene.system->pictures) {
    const TextureInput input = withBoundPicture(scene, {.kind = TextureInput::Kind::Picture, .name = name});
    if (picture.texels || picture.aliases.empty() || input.kind != TextureInput::Kind::Picture) continue;
    const Size size = plan.system()->standInSize(picture);
    notes.add({}, {.severity = Severity::Note,
                   .kind = ProblemKind::MissingPicture,
                   .message = fmt::format("'{}' shows a stand-in of {}x{}, since no picture was given",
                                          picture.aliases.front(), size.width, size.height),
                   .parts = {picture.aliases.front()}});
  }
}

}  // namespace

std::vector<PassInputs> bindInputs(const Scene& scene, const CompiledScene& compiled, const TargetPlan& plan,
                                   TextureStore& textures, MeshStore& meshes) {
  std::vector<PassInputs> passes(compiled.passes.size());
  const bool withCamera = hasVertexStage(scene.code) && !scene.capture;
  for (std::size_t index = 0; index < passes.size(); ++index) {
    makeUniformTables(compiled.passes[index], withCamera, scene.system ? &*scene.system : nullptr, passes[index]);
    if (const RecordedDraw* recorded = recordedDrawOf(scene, index))
      bindRecorded(*recorded, compiled.passes[index], passes[index]);
    if (plan.mistakeOf(index).empty()) continue;
    passes[index]
        .of(ir::Stage::Fragment)
        .notes.error({}, fmt::format("'{}' cannot be drawn: {}", scene.code.passes[index].name, plan.mistakeOf(index)));
  }
  if (scene.system) noteStateOfSystem(scene, plan, passes);
  bindSamplers({scene, compiled, plan, textures}, passes);
  setUniforms(scene.inputs.uniforms, scene.inputs.rgbUniforms, passes);
  for (std::size_t index = 0; index < passes.size(); ++index) {
    if (!compiled.passes[index].ok()) continue;
    const DrawInputs& draw = drawInputsOf(scene, index);
    setUniforms(draw.uniforms, draw.rgbUniforms, std::span(passes).subspan(index, 1));
    if (compiled.passes[index].vertex && recordedDrawOf(scene, index) == nullptr)
      bindGeometry(scene, index, *compiled.passes[index].vertex, meshes, passes[index]);
  }
  aimCamera(scene, compiled, plan, passes);
  if (compiled.ok()) warnOfUnknownTextures(scene, compiled, passes);
  for (std::size_t index = 0; index < passes.size(); ++index) {
    if (!compiled.passes[index].ok()) continue;
    for (StageInputs& stage : passes[index].stages) {
      if (scene.inputs.standIns) stage.uniforms.fillWithStandIns(passes[index].camera.bounds);
    }
    // Sound programs leave uniforms unset, so in a capture only a scan can tell which of them matter.
    if (!scene.capture) noteWhatIsUnset(scene, index, compiled.passes[index], passes[index]);
  }
  return passes;
}

}  // namespace fragstep
