#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/types/type.h"
#include "interpreter/pipeline/draw_state.h"

namespace fragstep {

// Feeds a run of slots in the vertex program's input table. The words already have the input's scalar type.
struct Attribute {
  std::uint32_t firstSlot = 0;  // bytecode::Input::firstSlot, or a later slot for a column of a matrix.
  std::uint32_t slots = 0;

  std::shared_ptr<const std::vector<ir::Word>> words;  // Null for a constant attribute.
  std::uint32_t components = 0;                        // The words of one element.
  std::uint32_t stride = 0;                            // In words; 0 stands for `components`.
  std::uint32_t offset = 0;                            // In words.
  std::uint32_t divisor = 0;  // 0 for an element for each vertex, else one for every so many instances.

  // Fills the slots for which `words` has nothing: all of a constant, those past `components`, and those of an element
  // past the end. Slots after the fourth get zeros. For an integer input, make the last word 1.
  std::array<ir::Word, 4> constant{0, 0, 0, std::bit_cast<ir::Word>(1.0F)};
};

struct Geometry {
  Topology topology = Topology::Triangles;
  std::vector<Attribute> attributes;  // A slot that none feeds is zero.
  std::shared_ptr<const std::vector<std::uint32_t>> indices;
  std::optional<std::uint32_t> restartIndex;  // Begins a new strip, loop or fan.
  // The part of `indices` that is drawn, or without indices the range of vertices.
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint32_t instances = 1;
  bool firstProvokes = false;  // Flat values come from a primitive's first vertex, as in Direct3D, and not its last.
};

}  // namespace fragstep
