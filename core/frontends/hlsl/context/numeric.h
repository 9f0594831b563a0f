#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/types/type.h"

namespace fragstep::hlsl {

using Width = ir::Spelling::Width;

// A scalar, vector or matrix type in HLSL's terms: a vector is one row, and `float1` is not `float`.
struct Numeric {
  enum class Form : std::uint8_t { Single, Vector, Matrix };

  ir::Scalar scalar = ir::Scalar::Float;
  Width width = Width::Plain;
  Form form = Form::Single;
  int rows = 1;
  int columns = 1;

  static Numeric of(const ir::Type& type);
  ir::Type type() const;

  int count() const { return rows * columns; }
  bool isMatrix() const { return form == Form::Matrix; }
  bool isLine() const { return rows == 1 || columns == 1; }
  bool isInteger() const { return scalar == ir::Scalar::Int || scalar == ir::Scalar::Uint; }

  Numeric holding(ir::Scalar other) const {
    return {other, other == scalar ? width : Width::Plain, form, rows, columns};
  }
  Numeric shapedLike(const Numeric& other) const { return {scalar, width, other.form, other.rows, other.columns}; }
  Numeric single() const { return {scalar, width}; }
  Numeric vector(int size) const { return {scalar, width, Form::Vector, 1, size}; }
  Numeric singleOrVector(int size) const { return size == 1 ? single() : vector(size); }
  Numeric matrix(int rowCount, int columnCount) const { return {scalar, width, Form::Matrix, rowCount, columnCount}; }

  bool operator==(const Numeric&) const = default;
};

// Such as `float` or `uint3`.
inline ir::Type numbers(ir::Scalar scalar, int count = 1) { return Numeric{scalar}.singleOrVector(count).type(); }

int bitsOf(Width width);
// `half` and the minimum precisions, which a GPU may give fewer than 32 bits.
bool isRelaxed(const ir::Type& type);
// As `==`, but `half` differs from `float`, and `float1x3` from `float3`.
bool identical(const ir::Type& one, const ir::Type& other);

inline std::string nameOf(const ir::Type& type) { return type.name(ir::Notation::Hlsl); }
std::string typedName(const ir::Type& type, std::string_view name);  // "float weights[3]"

}  // namespace fragstep::hlsl
