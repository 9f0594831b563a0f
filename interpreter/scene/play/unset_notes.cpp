#include "interpreter/scene/play/unset_notes.h"
#include "interpreter/scene/hosts/host.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/scene/compile/vertex_beside.h"
#include "interpreter/scene/play/dependence_graph.h"
#include "interpreter/scene/play/sampler_binder.h"
#include "interpreter/scene/play/stand_ins.h"

namespace fragstep {
namespace {

constexpr std::size_t kMostUnsetNotes = 10;

// `noted` has the names that another stage has reported.
void noteUnsetUniforms(const CompiledStage& stage, StageInputs& inputs, std::set<std::string>& noted) {
  if (!inputs.uniforms.readsUnset()) return;
  std::vector<UnsetUniform> unset = inputs.uniforms.unsetAmong(DependenceGraph(stage).uniformsBehindPicture());
  std::erase_if(unset, [&](const UnsetUniform& uniform) { return !noted.insert(uniform.name).second; });
  for (const UnsetUniform& uniform : std::span(unset).first(std::min(unset.size(), kMostUnsetNotes))) {
    inputs.unsetNotes.add(
        shownSpanOf(*stage.program, uniform.variable),
        {.severity = Severity::Note,
         .kind = ProblemKind::UnsetUniform,
         .message = fmt::format("the picture depends on the uniform '{}', which is unset and so zero", uniform.name),
         .parts = {uniform.name}});
  }
  if (unset.size() <= kMostUnsetNotes) return;
  inputs.unsetNotes.note({}, fmt::format("the picture depends on {} unset uniforms in all", unset.size()));
}

bool wouldGetStandIns(const CompiledPass& pass, const PassInputs& inputs) {
  const auto wouldFill = [&](const StageInputs& stage) {
    if (stage.unsetNotes.all().empty()) return false;
    UniformTable filled = stage.uniforms;
    filled.fillWithStandIns(inputs.camera.bounds);
    return !filled.namesOfStandIns().empty();
  };
  const auto wouldBind = [&](const SamplerInfo& sampler) {
    return sampler.used && !sampler.input && lacksPicture(pass, sampler) &&
           standInPicture(sampler.name, sampler.type.opaque());
  };
  return std::ranges::any_of(inputs.samplers, wouldBind) || std::ranges::any_of(inputs.stages, wouldFill);
}

void noteStandIns(const PassInputs& inputs, Diagnostics& notes) {
  std::vector<std::string> names;
  for (const StageInputs& stage : inputs.stages) {
    for (std::string& name : stage.uniforms.namesOfStandIns()) {
      if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
    }
  }
  for (const SamplerInfo& sampler : inputs.samplers) {
    if (sampler.standIn && sampler.used) names.push_back(sampler.name);
  }
  if (names.empty()) return;
  const std::size_t named = std::min(names.size(), kMostUnsetNotes);
  notes.note({}, fmt::format("the picture shows stand-ins for {}{}", fmt::join(std::span(names).first(named), ", "),
                             named < names.size() ? fmt::format(" and {} more", names.size() - named) : ""));
}

void noteMeshVaryings(const Scene& scene, const CompiledPass& pass, Diagnostics& notes) {
  // A host with a vertex entry of its own declares these varyings for a flat picture.
  if (std::ranges::count(pass.host->entries, ir::Stage::Vertex, &HostEntry::stage) > 0) return;
  if (!scene.code.options.varyings.empty() || !wantsMesh(*pass.module)) return;
  notes.add({}, {.severity = Severity::Note,
                 .kind = ProblemKind::WantsMesh,
                 .message = "the shader's inputs look like the varyings of a mesh, but it is drawn without one",
                 .parts = {vertexShaderBeside(scene.code.passes.front().source.path).value_or("")}});
}

}  // namespace

void noteWhatIsUnset(const Scene& scene, std::size_t index, const CompiledPass& pass, PassInputs& inputs) {
  std::set<std::string> noted;
  for (const ir::Stage stage : pass.stages()) noteUnsetUniforms(pass.stage(stage), inputs.of(stage), noted);
  Diagnostics& last = inputs.of(ir::Stage::Fragment).unsetNotes;
  if (scene.inputs.standIns) noteStandIns(inputs, last);
  if (!pass.vertex) {
    if (scene.code.passes.size() == 1) noteMeshVaryings(scene, pass, last);
  } else if (!scene.inputs.standIns && !scene.system && index + 1 == scene.code.passes.size() &&
             wouldGetStandIns(pass, inputs)) {
    last.add({}, {.severity = Severity::Note,
                  .kind = ProblemKind::WantsStandIns,
                  .message = "stand-ins can fill the lights, colours and textures that are unset"});
  }
}

}  // namespace fragstep
