#include "interpreter/scene/declared_draws.h"

#include <array>
#include <cstddef>
#include <utility>

#include "core/frontends/front_ends.h"
#include "core/support/error.h"
#include "core/system/read_file.h"
#include "interpreter/scene/compile/source_reader.h"

namespace fragstep {
namespace {

void changeDeclaredDraw(Scene& scene, const DeclaredDraw& before, const DeclaredDraw& now) {
  constexpr std::array kCulls{Cull::None, Cull::Back, Cull::Front};
  Pass& pass = scene.code.passes.front();
  DrawInputs inputs = drawInputsOf(scene, 0);
  if (now.culled != before.culled) inputs.state.cull = kCulls[static_cast<std::size_t>(now.culled)];
  if (now.testsDepth != before.testsDepth) inputs.state.depth.test = now.testsDepth;
  if (now.writesDepth != before.writesDepth) inputs.state.depth.write = now.writesDepth;
  if (now.wireframe != before.wireframe)
    inputs.topology = now.wireframe ? std::optional(Topology::Lines) : std::nullopt;
  if (now.onMesh && !before.onMesh && !pass.vertex) pass.vertex = VertexCode{};
  if (!now.onMesh && before.onMesh && inputs.mesh.empty()) pass.vertex.reset();
  if (inputs != drawInputsOf(scene, 0)) editDrawInputs(scene, 0) = std::move(inputs);
}

bool mayDeclareDraw(const SceneCode& code) try {
  const SceneSource& source = code.passes.front().source;
  if (code.options.language) return traitsOf(*code.options.language).declaresDraw;
  if (!source.text && !isRegularFile(source.path)) return false;
  return traitsOf(detectLanguage(SourceReader({}, code.options).read(source), {})).declaresDraw;
} catch (const InputError&) {
  return false;  // The compile reports it.
}

}  // namespace

void adoptDeclaredDraw(Scene& scene) {
  if (scene.code.passes.size() != 1 || !mayDeclareDraw(scene.code)) return;
  const std::optional<DeclaredDraw> declared = compileScene(scene)->passes.front().declaredDraw;
  if (!declared) return;
  scene.code.passes.front().vertex.reset();
  scene.inputs.draws.clear();
  changeDeclaredDraw(scene, {}, *declared);
}

bool DeclaredDrawFollower::follow(const CompiledScene& compiled, Scene& scene) {
  // Text with errors may be half typed.
  if (compiled.passes.size() != 1 || scene.code.passes.size() != 1 || (known_ && !compiled.ok())) return false;
  const DeclaredDraw now = compiled.passes.front().declaredDraw.value_or(DeclaredDraw{});
  const DeclaredDraw before = std::exchange(known_, now).value_or(now);
  changeDeclaredDraw(scene, before, now);
  return before != now;
}

}  // namespace fragstep
