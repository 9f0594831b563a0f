// The built-ins of whole vectors and matrices. A matrix is a run of columns.

#include "core/intrinsics/families.h"

namespace fragstep::expansion {
namespace {

Term lengthOf(const Terms& vector) {
  return vector.size() == 1 ? absolute(vector[0]) : squareRoot(dot(vector, vector));
}

Terms cross(const Terms& a, const Terms& b) {
  return {a.at(1) * b.at(2) - b[1] * a.at(2), a[2] * b[0] - b[2] * a[0], a[0] * b[1] - b[0] * a[1]};
}

Terms normalize(const Operation& operation) {
  const Term length = lengthOf(operation.operand(0));
  if (operation.operand(0).size() == 1) return {operation.operand(0)[0] / length};
  const Term scale = 1 / length;
  return operation.each<1>([&](Term x) { return x * scale; });
}

Terms faceForward(const Operation& operation) {
  const Term faces = dot(operation.operand(2), operation.operand(1)) < 0;
  return operation.each<1>([&](Term normal) { return select(faces, normal, -normal); });
}

Terms reflect(const Operation& operation) {
  const Term along = dot(operation.operand(1), operation.operand(0));
  const Term twice = along + along;
  return operation.each<2>([&](Term incident, Term normal) { return incident - twice * normal; });
}

Terms refract(const Operation& operation) {
  const Term eta = operation.operand(2).at(0);
  const Term along = dot(operation.operand(1), operation.operand(0));
  const Term k = 1 - eta * (eta * (1 - along * along));
  const Term reflects = k < 0;
  const Term bend = eta * along + squareRoot(k);
  return operation.each<2>(
      [&](Term incident, Term normal) { return select(reflects, eta.real(0), eta * incident - bend * normal); });
}

Terms columnOf(const Terms& matrix, std::size_t rows, std::size_t column) {
  const auto first = matrix.begin() + static_cast<std::ptrdiff_t>(column * rows);
  return {first, first + static_cast<std::ptrdiff_t>(rows)};
}

Terms multiplyMatrices(const Operation& operation) {
  const Terms& left = operation.operand(0);
  const Terms& right = operation.operand(1);
  const std::size_t inner = operation.type(1).shape().rows;
  const std::size_t rows = left.size() / inner;
  Terms product;
  for (std::size_t column = 0; column < right.size() / inner; ++column) {
    const Terms weights = columnOf(right, inner, column);
    if (rows == 1) {
      product.push_back(dot(left, weights));
      continue;
    }
    for (std::size_t row = 0; row < rows; ++row) {
      Term sum = left[row] * weights[0];
      for (std::size_t k = 1; k < inner; ++k) sum = sum + left[k * rows + row] * weights[k];
      product.push_back(sum);
    }
  }
  return product;
}

Terms outerProduct(const Terms& column, const Terms& row) {
  Terms product;
  for (const Term weight : row) {
    for (const Term component : column) product.push_back(component * weight);
  }
  return product;
}

Terms transpose(const Terms& matrix, ir::Shape shape) {
  Terms result;
  for (std::size_t row = 0; row < shape.rows; ++row) {
    for (std::size_t column = 0; column < shape.columns; ++column) result.push_back(matrix[column * shape.rows + row]);
  }
  return result;
}

Term minorOf(const Terms& matrix, std::size_t size, std::size_t column, std::size_t row) {
  Terms rest;
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    if (i / size != column && i % size != row) rest.push_back(matrix[i]);
  }
  return determinant(rest, size - 1);
}

Terms inverse(const Terms& matrix, std::size_t size) {
  const Term divisor = determinant(matrix, size);
  const Term negatedDivisor = -divisor;
  Terms result;
  for (std::size_t column = 0; column < size; ++column) {
    for (std::size_t row = 0; row < size; ++row) {
      result.push_back(minorOf(matrix, size, row, column) / ((row + column) % 2 == 0 ? divisor : negatedDivisor));
    }
  }
  return result;
}

}  // namespace

// Sums from the last component, as Mesa and Skia do: hash functions magnify the rounding of a dot product.
Term dot(const Terms& a, const Terms& b) {
  Term sum = a.back() * b.back();
  for (std::size_t i = a.size() - 1; i-- > 0;) sum = sum + a[i] * b.at(i);
  return sum;
}

Term determinant(const Terms& matrix, std::size_t size) {
  if (size == 1) return matrix[0];
  Term sum = matrix[0] * minorOf(matrix, size, 0, 0);
  for (std::size_t row = 1; row < size; ++row) {
    const Term part = matrix[row] * minorOf(matrix, size, 0, row);
    sum = row % 2 == 0 ? sum + part : sum - part;
  }
  return sum;
}

std::optional<Terms> expandGeometry(const Operation& operation) {
  const Terms& first = operation.operand(0);
  switch (operation.intrinsic()) {
    case Intrinsic::Length: return Terms{lengthOf(first)};
    case Intrinsic::Distance: return Terms{lengthOf(operation.each(Primitive::Subtract))};
    case Intrinsic::Dot:
      if (operation.scalar() == ir::Scalar::Float) return Terms{dot(first, operation.operand(1))};
      return Terms{reduce(Primitive::AddInt, operation.each(Primitive::MultiplyInt))};
    case Intrinsic::Cross: return cross(first, operation.operand(1));
    case Intrinsic::Normalize: return normalize(operation);
    case Intrinsic::FaceForward: return faceForward(operation);
    case Intrinsic::Reflect: return reflect(operation);
    case Intrinsic::Refract: return refract(operation);
    case Intrinsic::MatrixMultiply: return multiplyMatrices(operation);
    case Intrinsic::OuterProduct: return outerProduct(first, operation.operand(1));
    case Intrinsic::Transpose: return transpose(first, operation.type(0).shape());
    case Intrinsic::Determinant: return Terms{determinant(first, operation.type(0).shape().rows)};
    case Intrinsic::Inverse: return inverse(first, operation.type(0).shape().rows);
    default: return std::nullopt;
  }
}

}  // namespace fragstep::expansion
