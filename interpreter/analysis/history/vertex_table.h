#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "interpreter/engine/pixels/invocation.h"
#include "interpreter/scene/player.h"
#include "interpreter/trace/replay/named_value.h"

namespace fragstep {

// Some rows of the table of a draw's vertices, which has a row for each vertex in each instance.
struct VertexPage {
  struct Column {
    std::string name;
    ir::Type type;
    bool isOutput = false;
    std::uint32_t firstWord = 0;  // In a row's words.
  };
  struct Row {
    Invocation vertex;
    std::vector<ir::Word> words;
  };

  std::vector<Column> columns;  // The attributes, then the outputs.
  std::uint64_t total = 0;      // The rows of the whole table.
  std::uint64_t first = 0;      // The number of the first of `rows`.
  std::vector<Row> rows;

  NamedValue cell(const Row& row, std::size_t column) const;
};

// Runs only the vertices of those rows. The run's pass must have a vertex stage.
VertexPage pageOfVertices(const Player& player, PassRun run, std::uint64_t first, std::size_t count,
                          const PlayOptions& options);

}  // namespace fragstep
