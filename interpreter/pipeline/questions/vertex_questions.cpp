#include <algorithm>
#include <span>

#include "interpreter/pipeline/draw_questions.h"
#include "interpreter/pipeline/stages/vertex_stage.h"

namespace fragstep {
namespace {

bool namesVertex(const Geometry& geometry, std::uint32_t vertex) {
  if (!geometry.indices) return vertex - geometry.first < geometry.count;
  const std::span<const std::uint32_t> all(*geometry.indices);
  const auto rest = all.subspan(std::min<std::size_t>(geometry.first, all.size()));
  const auto drawn = rest.first(std::min<std::size_t>(geometry.count, rest.size()));
  return vertex != geometry.restartIndex && std::ranges::find(drawn, vertex) != drawn.end();
}

}  // namespace

QuadInputs inputsOfVertex(const Draw& draw, VertexId vertex) {
  const bytecode::Program& program = draw.vertex.executable.program();
  QuadInputs inputs;
  inputs.slots.resize(program.inputSlots);
  std::array<VertexId, kQuadLanes> quad;
  for (std::uint32_t lane = 0; lane < kQuadLanes; ++lane) {
    const VertexId own{vertex.vertex / kQuadLanes * kQuadLanes + lane, vertex.instance};
    inputs.helpers[lane] = own != vertex && !namesVertex(draw.geometry, own.vertex);
    quad[lane] = inputs.helpers[lane] ? vertex : own;
  }
  raster::VertexFetch(program, draw.geometry, raster::slotsOf(inputs.slots)).fetch(quad);
  return inputs;
}

std::vector<VertexValues> valuesOfVertices(const Draw& draw, std::span<const VertexId> vertices,
                                           const RunOptions& options) {
  const bytecode::Program& program = draw.vertex.executable.program();
  const raster::DrawPlan plan(draw, raster::Varyings::None);
  raster::VertexShader shader(plan, options, nullptr);
  // The machine holds only the inputs that the program reads.
  std::vector<std::array<ir::Word, kLanes>> table(program.inputSlots);
  const raster::VertexFetch fetch(program, draw.geometry, raster::slotsOf(table));

  std::vector<VertexValues> all;
  while (all.size() < vertices.size()) {
    const auto batch = vertices.subspan(all.size(), std::min<std::size_t>(kLanes, vertices.size() - all.size()));
    fetch.fetch(batch);
    shader.run(batch);
    for (int lane = 0; lane < std::ssize(batch); ++lane) {
      VertexValues& values = all.emplace_back(VertexValues{.id = batch[lane]});
      for (const std::array<ir::Word, kLanes>& slot : table) values.inputs.push_back(slot[lane]);
      for (std::uint32_t output = 0; output < program.outputs.size(); ++output) {
        std::vector<ir::Word>& words = values.outputs.emplace_back();
        if (!shader.machine().hasOutput(output)) continue;
        for (std::uint32_t slot = 0; slot < program.outputs[output].type.slots(); ++slot) {
          words.push_back(shader.machine().output(output, slot)[lane]);
        }
      }
    }
  }
  return all;
}

}  // namespace fragstep
