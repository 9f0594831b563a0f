#include "interpreter/scene/play/draw_geometry.h"

#include <algorithm>
#include <optional>
#include <string>

#include "interpreter/scene/meshes/space.h"

namespace fragstep {
namespace {

// A shader that makes its vertices from their numbers alone most often makes one triangle that covers the target.
constexpr std::uint32_t kVerticesWithoutAMesh = 3;

std::string defaultMesh(const bytecode::Program& vertex, const UniformTable& uniforms) {
  if (bytecode::findInput(vertex, ir::Input::Role::Attribute) == ir::kNone) return {};
  return uniforms.readsProjection() ? "sphere" : "quad";
}

AttributeFeeds feedsOf(const DrawInputs& draw) {
  AttributeFeeds feeds;
  for (const auto& [name, text] : draw.attributes) feeds[name] = parseAttributeFeed(text);
  return feeds;
}

MeshBounds boundsAround(const MeshBounds& first, const MeshBounds& second) {
  const space::Vector from = space::vectorOf(first.centre);
  const space::Vector apart = space::vectorOf(second.centre) - from;
  const double distance = length(apart);
  if (distance + second.radius <= first.radius) return first;
  if (distance + first.radius <= second.radius) return second;
  const double radius = (first.radius + distance + second.radius) / 2;
  const space::Vector centre = from + apart * ((radius - first.radius) / distance);
  return {{centre.x, centre.y, centre.z}, radius};
}

}  // namespace

void bindGeometry(const DrawInputs& draw, const CompiledStage& vertex, MeshStore& meshes, PassInputs& inputs) {
  StageInputs& stage = inputs.of(ir::Stage::Vertex);
  inputs.meshName = draw.mesh.empty() ? defaultMesh(*vertex.program, stage.uniforms) : draw.mesh;
  Geometry& geometry = inputs.geometry;
  try {
    if (inputs.meshName.empty()) {
      geometry.topology = draw.topology.value_or(Topology::Triangles);
      geometry.count = draw.vertices.value_or(kVerticesWithoutAMesh);
    } else {
      inputs.mesh = meshes.load(inputs.meshName);
      for (const Problem& note : inputs.mesh->notes) stage.notes.add({}, note);
      inputs.attributes = matchAttributes(*vertex.program, *inputs.mesh, feedsOf(draw), stage.notes);
      geometry = meshes.geometry(inputs.mesh, vertex.program, inputs.attributes, draw.topology);
      geometry.count = std::min(geometry.count, draw.vertices.value_or(geometry.count));
    }
  } catch (const InputError& error) {
    stage.notes.add({}, error.problem());
  }
  geometry.instances = draw.instances;
}

void aimCamera(const Scene& scene, const CompiledScene& compiled, const TargetPlan& plan,
               std::vector<PassInputs>& passes) {
  std::optional<MeshBounds> bounds;
  ir::ClipSpace clipSpace = ir::ClipSpace::OpenGl;
  for (const PassInputs& pass : passes) {
    if (!pass.mesh || pass.mesh->inClipSpace) continue;
    bounds = bounds ? boundsAround(*bounds, pass.mesh->bounds) : pass.mesh->bounds;
  }
  // Vertices that a shader makes by itself are seen through the camera too.
  const bool onlyQuads =
      !bounds && std::ranges::any_of(passes, [](const PassInputs& pass) { return pass.mesh != nullptr; });
  for (std::size_t index = 0; index < passes.size(); ++index) {
    if (compiled.passes[index].vertex) clipSpace = compiled.passes[index].vertex->module->clipSpace;
    CameraView& view = passes[index].camera;
    view = {scene.inputs.camera, bounds.value_or(MeshBounds{}), plan.sizeOf(index), onlyQuads, clipSpace};
    for (const StageInputs& stage : passes[index].stages) stage.uniforms.addGivenMatrices(view);
  }
}

}  // namespace fragstep
