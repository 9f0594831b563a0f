#include "interpreter/scene/play/draw_geometry.h"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <string>

#include "interpreter/engine/machine/lane_machine.h"
#include "interpreter/scene/meshes/space.h"

namespace fragstep {
namespace {

// A shader that makes its vertices from their numbers alone most often makes one triangle that covers the target.
constexpr std::uint32_t kVerticesWithoutAMesh = 3;

std::string defaultMesh(const bytecode::Program& vertex, const UniformTable& uniforms) {
  if (bytecode::findInput(vertex, ir::Input::Role::Attribute) == ir::kNone) return {};
  return uniforms.readsProjection() ? "sphere" : "quad";
}

// p5.js and others draw a rectangle from 0 to 1, which their shaders stretch over the picture. Such a shader takes a
// vertex of zeros to a corner of the picture.
bool expectsUnitSquare(const CompiledStage& vertex) try {
  const BoundProgram program(vertex.executable());
  const Bindings zeros;
  const RunOptions options{.maxSteps = 10'000};
  LaneMachine machine(program, zeros, options, nullptr);
  machine.run(LaneMask::below(kQuadLanes), {});
  const std::uint32_t position = bytecode::findOutput(*vertex.program, ir::Output::Role::Position);
  const auto coordinate = [&](std::uint32_t axis) { return std::bit_cast<float>(machine.output(position, axis)[0]); };
  return coordinate(0) == -1 && (coordinate(1) == -1 || coordinate(1) == 1);
} catch (const InputError&) {
  return false;  // The draw itself reports an endless loop.
}

// The quad's texture coordinates run from 0 to 1.
void feedUnitSquare(std::vector<AttributeMatch>& attributes) {
  for (AttributeMatch& attribute : attributes) {
    if (attribute.reason != AttributeMatch::Reason::Given && attribute.feed.source == AttributeFeed::Source::Positions)
      attribute.feed.source = AttributeFeed::Source::Uvs;
  }
}

AttributeFeeds feedsOf(const Scene& scene, std::size_t pass, const bytecode::Program& vertex) {
  AttributeFeeds feeds;
  if (scene.system) {
    std::map<std::string, std::string> supplied =
        scene.system->drawOf(scene.code.passes[pass].name).supplies.attributes;
    supplied.insert(scene.system->supplies.attributes.begin(), scene.system->supplies.attributes.end());
    for (const bytecode::Input& input : vertex.inputs) {
      auto found = supplied.find(input.name);
      if (found == supplied.end()) found = supplied.find(std::to_string(input.location));
      if (found != supplied.end() && input.role == ir::Input::Role::Attribute)
        feeds[input.name] = parseAttributeFeed(found->second);
    }
  }
  for (const auto& [name, text] : drawInputsOf(scene, pass).attributes) feeds[name] = parseAttributeFeed(text);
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

void bindGeometry(const Scene& scene, std::size_t pass, const CompiledStage& vertex, MeshStore& meshes,
                  PassInputs& inputs) {
  const DrawInputs& draw = drawInputsOf(scene, pass);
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
      inputs.attributes =
          matchAttributes(*vertex.program, *inputs.mesh, feedsOf(scene, pass, *vertex.program), stage.notes);
      if (draw.mesh.empty() && inputs.mesh->inClipSpace && expectsUnitSquare(vertex)) feedUnitSquare(inputs.attributes);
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
