#pragma once

#include <optional>
#include <string_view>

#include "core/support/text.h"
#include "core/types/type.h"

namespace fragstep::check {

// For reading names that are built from parts, such as `usampler2DArray` or `textureProjLod`.
inline std::optional<ir::Dimension> dropDimension(std::string_view& text) {
  if (dropPrefix(text, "1D")) return ir::Dimension::One;
  if (dropPrefix(text, "2D")) return ir::Dimension::Two;
  if (dropPrefix(text, "3D")) return ir::Dimension::Three;
  if (dropPrefix(text, "Cube")) return ir::Dimension::Cube;
  return std::nullopt;
}

}  // namespace fragstep::check
