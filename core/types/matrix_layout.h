#pragma once

#include <cstdint>

#include "core/types/type.h"

namespace fragstep::ir {

// The rows and columns of a numeric type as its language counts them, for showing it as a grid. A vector is one row.
struct MatrixLayout {
  explicit MatrixLayout(const Type& type)
      : byRow(type.notation() == Notation::Hlsl || !type.isMatrix()),
        rows(byRow ? type.shape().columns : type.shape().rows),
        columns(byRow ? type.shape().rows : type.shape().columns) {}

  std::uint32_t slotAt(std::uint32_t row, std::uint32_t column) const {
    return byRow ? row * columns + column : column * rows + row;
  }

  bool byRow;
  std::uint32_t rows;
  std::uint32_t columns;
};

}  // namespace fragstep::ir
