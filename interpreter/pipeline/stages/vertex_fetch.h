#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "interpreter/engine/machine/lane_machine.h"
#include "interpreter/pipeline/geometry.h"
#include "interpreter/pipeline/tile.h"

namespace fragstep::raster {

// Fills slots of a vertex program's input table from a geometry's attributes.
class VertexFetch {
 public:
  // Each of `inputs` starts as zeros, and has room for the lanes of any later call.
  VertexFetch(const bytecode::Program& program, const Geometry& geometry, std::span<const InputSlot> inputs);

  void fetch(std::span<const VertexId> vertices) const;  // One for each lane, and at most kLanes.

 private:
  struct Component {
    std::uint32_t index = 0;
    ir::Word* words = nullptr;
  };
  struct Stream {
    const Attribute* attribute = nullptr;
    std::vector<Component> components;
  };

  std::vector<Stream> streams_;
  ir::Word* vertexIndices_ = nullptr;
  ir::Word* instanceIndices_ = nullptr;
};

// An input table for a few lanes, outside any machine.
template <std::size_t kCount>
std::vector<InputSlot> slotsOf(std::vector<std::array<ir::Word, kCount>>& table) {
  std::vector<InputSlot> slots;
  for (std::uint32_t slot = 0; slot < table.size(); ++slot) slots.push_back({slot, table[slot].data()});
  return slots;
}

// Where a slot of the input that has the role lies among `inputs`, or null.
ir::Word* wordsOfInput(const bytecode::Program& program, std::span<const InputSlot> inputs, ir::Input::Role role,
                       std::uint32_t slot = 0);

}  // namespace fragstep::raster
