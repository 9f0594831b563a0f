#pragma once

#include <cstdint>
#include <vector>

#include "core/ir/module.h"
#include "core/source/json_node.h"

namespace fragstep {

struct SkiaSlots {
  struct Place {
    ir::VariableId variable = 0;
    std::uint32_t offset = 0;
  };

  std::vector<ir::Variable> variables;  // Function results, and locals that have no function yet.
  std::vector<Place> places;            // By Skia's slot number.
};

// Puts Skia's flattened scalars back together as vectors, matrices, arrays and structs.
SkiaSlots readSkiaSlots(const JsonNode& list);

}  // namespace fragstep
