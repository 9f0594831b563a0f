#include "interpreter/scene/play/bound_scene.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>
#include <tuple>
#include <utility>

#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/play/host_values.h"
#include "interpreter/scene/systems/system_plan.h"

namespace fragstep {
namespace {

bool sameSources(const CompiledStage& first, const CompiledStage& second) {
  const SourceSet& firsts = first.module->sources;
  const SourceSet& seconds = second.module->sources;
  if (first.module == second.module) return true;
  if (firsts.size() != seconds.size() || first.request.files.empty()) return false;
  for (FileId file = 0; file < firsts.size(); ++file) {
    if (firsts.file(file).text != seconds.file(file).text || firsts.file(file).code() != seconds.file(file).code())
      return false;
  }
  return true;
}

bool sameHandle(const HandleSource& first, const HandleSource& second) {
  const auto parts = [](const HandleSource& source) {
    const TextureBinding& binding = source.binding;
    return std::tie(binding.texture, binding.filter, binding.wrap, binding.comparison, binding.rules, source.target,
                    source.lastFrame, source.assembled);
  };
  return parts(first) == parts(second);
}

bool sameCode(const Pass& first, const Pass& second) {
  return std::tie(first.kind, first.vertex, first.entry, first.defines, first.topLeftOrigin) ==
         std::tie(second.kind, second.vertex, second.entry, second.defines, second.topLeftOrigin);
}

bool sameTarget(const TargetInfo& first, const TargetInfo& second) {
  return std::tie(first.size, first.faces, first.samples, first.colour, first.depth, first.stencil) ==
         std::tie(second.size, second.faces, second.samples, second.colour, second.depth, second.stencil);
}

// Whether the draw itself is the same, whatever the draws that it reads have become.
bool sameDraw(const BoundScene& now, const BoundScene& then, std::size_t pass) {
  const PassInputs& inputs = now.inputs[pass];
  const PassInputs& earlier = then.inputs[pass];
  if (now.graph.draws[pass] != then.graph.draws[pass] ||
      now.plan.attachmentsOf(pass) != then.plan.attachmentsOf(pass) ||
      !sameCode(now.scene.code.passes[pass], then.scene.code.passes[pass]) ||
      drawInputsOf(now.scene, pass) != drawInputsOf(then.scene, pass) || inputs.mesh != earlier.mesh ||
      !std::ranges::equal(inputs.handles, earlier.handles, sameHandle) || !now.compiled->passes[pass].ok()) {
    return false;
  }
  // Formulas that differ may agree in the first frame alone.
  const auto formulasOf = [&](const Scene& scene) {
    return scene.system ? scene.system->drawOf(scene.code.passes[pass].name).supplies : Supplies();
  };
  if (formulasOf(now.scene) != formulasOf(then.scene)) return false;
  const auto isSameTarget = [&](std::size_t target) { return sameTarget(now.plan[target], then.plan[target]); };
  const auto readsSameTarget = [&](const HandleSource& source) {
    return !source.target || isSameTarget(*source.target);
  };
  const auto isSameStage = [&](ir::Stage stage) {
    return sameSources(now.compiled->passes[pass].stage(stage), then.compiled->passes[pass].stage(stage)) &&
           inputs.of(stage).uniforms.loadedWords(now.hostState({pass})) ==
               earlier.of(stage).uniforms.loadedWords(then.hostState({pass}));
  };
  return std::ranges::all_of(now.plan.attachmentsOf(pass).all(), isSameTarget) &&
         std::ranges::all_of(inputs.handles, readsSameTarget) &&
         std::ranges::all_of(now.compiled->passes[pass].stages(), isSameStage) &&
         // A value that is the host's in one and typed in the other may agree in the first frame alone.
         inputs.of(ir::Stage::Fragment).uniforms.hasSameSources(earlier.of(ir::Stage::Fragment).uniforms) &&
         inputs.of(ir::Stage::Vertex).uniforms.hasSameSources(earlier.of(ir::Stage::Vertex).uniforms);
}

}  // namespace

BoundScene::BoundScene(Scene ownScene, std::shared_ptr<const CompiledScene> ownCompiled, const BoundScene* previous)
    : scene(std::move(ownScene)),
      compiled(std::move(ownCompiled)),
      textures(previous != nullptr ? &previous->textures : nullptr),
      meshes(previous != nullptr ? &previous->meshes : nullptr) {
  if (scene.code.passes.empty() || scene.code.passes.size() != compiled->passes.size()) {
    throw std::logic_error("a player needs the compiled form of its own scene");
  }
  checkPictureSize(scene.inputs.size, "");
  plan = TargetPlan(scene, *compiled);
  inputs = bindInputs(scene, *compiled, plan, textures, meshes);
  textures.forgetPrevious();
  meshes.forgetPrevious();
  graph = FrameGraph(scene, *compiled, plan, inputs);
}

bool BoundScene::hasHistory() const {
  if (scene.system && scene.system->countsFrames) return true;
  return !graph.carried.empty() || (scene.code.passes.size() > 1 && !hasVertexStage(scene.code) && !scene.system);
}

double BoundScene::timeAt(int frame) const { return scene.inputs.time + (hasHistory() ? frame / kFramesPerSecond : 0); }

HostState BoundScene::hostState(PassRun run) const {
  const PassInputs& own = inputs.at(run.pass);
  const auto sizeOfSampler = [&own](std::string_view name) -> std::array<int, 3> {
    const auto found = own.handleByName.find(name);
    if (found == own.handleByName.end()) return {};
    const Size size = own.samplers[found->second].size;
    return {size.width, size.height, own.handles[found->second].depth};
  };
  const auto evaluate = [this, run](std::string_view formula) {
    return plan.system()->evaluate(formula, run.pass, run.frame, timeAt(run.frame));
  };
  return {.size = plan.sizeOf(run.pass),
          .time = timeAt(run.frame),
          .frame = run.frame,
          .face = run.face,
          .mouse = scene.inputs.mouse,
          .sizeOfSampler = sizeOfSampler,
          .date = scene.inputs.date,
          .camera = own.camera,
          .inClipSpace = own.mesh && own.mesh->inClipSpace,
          .evaluate = evaluate};
}

const CompiledPass& BoundScene::runnable(std::size_t pass) const {
  const CompiledPass& found = compiled->passes.at(pass);
  const Pass& code = scene.code.passes[pass];
  if (!found.ok()) throw InputError(code.source.name, "the shader has errors");
  if (found.module->entry == ir::kNone) {
    throw InputError(code.source.name,
                     "there is nothing to run: the shader has no entry point such as 'main' or 'mainImage'");
  }
  if (found.vertex && found.vertex->module->entry == ir::kNone) {
    throw InputError(code.vertex->source.value_or(code.source).name,
                     "there is nothing to run: the vertex shader has no entry point such as 'main'");
  }
  return found;
}

std::vector<bool> BoundScene::unchangedSince(const BoundScene& other) const {
  std::vector<bool> same(inputs.size());
  const bool sameClock = hasHistory() == other.hasHistory() && (!hasHistory() || timeAt(0) == other.timeAt(0));
  if (!sameClock || scene.capture != other.scene.capture || scene.code.options != other.scene.code.options) return same;
  // The last draw of a frame is cached only if the next frame reads it.
  const std::size_t compared = std::min(inputs.size() - (graph.carried.empty() ? 1 : 0), other.inputs.size());
  for (std::size_t pass = 0; pass < compared; ++pass) same[pass] = sameDraw(*this, other, pass);
  graph.spreadChanges(same);
  return same;
}

}  // namespace fragstep
