#include "interpreter/analysis/history/vertex_table.h"

#include <algorithm>

#include "interpreter/pipeline/draw_questions.h"
#include "interpreter/trace/recorder.h"

namespace fragstep {

NamedValue VertexPage::cell(const Row& row, std::size_t column) const {
  const Column& shown = columns.at(column);
  const auto begin = row.words.begin() + shown.firstWord;
  return {.name = shown.name, .path = shown.name, .type = shown.type, .words = {begin, begin + shown.type.slots()}};
}

VertexPage pageOfVertices(const Player& player, PassRun run, std::uint64_t first, std::size_t count,
                          const PlayOptions& options) {
  const Draw draw = player.draw(run, options);
  const bytecode::Program& program = draw.vertex.executable.program();
  const std::vector<std::uint32_t> vertices = verticesOf(draw.geometry);
  VertexPage page{.total = std::uint64_t{vertices.size()} * draw.geometry.instances};
  page.first = std::min(first, page.total);
  for (const bytecode::Input& input : program.inputs) {
    if (input.role == ir::Input::Role::Attribute)
      page.columns.push_back({input.name, input.type, false, input.firstSlot});
  }
  const std::vector<TraceOutput> outputs = outputsOf(program);
  for (const TraceOutput& output : outputs) {
    page.columns.push_back({output.name, output.type, true, program.inputSlots + output.firstSlot});
  }

  std::vector<VertexId> ids;
  for (std::uint64_t row = page.first; row < page.total && ids.size() < count; ++row) {
    ids.push_back({vertices[row % vertices.size()], static_cast<std::uint32_t>(row / vertices.size())});
  }
  for (VertexValues& values : valuesOfVertices(draw, ids, options.run)) {
    std::vector<ir::Word>& words =
        page.rows
            .emplace_back(VertexPage::Row{Invocation::ofVertex(run.pass, values.id.vertex, values.id.instance),
                                          std::move(values.inputs)})
            .words;
    for (const std::vector<ir::Word>& output : values.outputs) words.insert(words.end(), output.begin(), output.end());
  }
  return page;
}

}  // namespace fragstep
