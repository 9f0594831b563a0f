#pragma once

#include <array>
#include <cmath>
#include <cstddef>

// The little linear algebra that meshes and the camera need, in doubles.
namespace fragstep::space {

struct Vector {
  double x = 0;
  double y = 0;
  double z = 0;

  Vector operator+(Vector other) const { return {x + other.x, y + other.y, z + other.z}; }
  Vector operator-(Vector other) const { return {x - other.x, y - other.y, z - other.z}; }
  Vector operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  Vector& operator+=(Vector other) { return *this = *this + other; }
  std::array<float, 3> floats() const { return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}; }
};

template <class Number, std::size_t kCount>
Vector vectorOf(const std::array<Number, kCount>& numbers) {
  return {numbers[0], numbers[1], numbers[2]};
}

inline double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vector cross(Vector a, Vector b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vector vector) { return std::sqrt(dot(vector, vector)); }

// Gives `fallback` for a vector that has no direction.
inline Vector unit(Vector vector, Vector fallback = {}) {
  const double size = length(vector);
  return size > 0 && std::isfinite(size) ? Vector{vector.x / size, vector.y / size, vector.z / size} : fallback;
}

using Matrix = std::array<double, 16>;  // By column.
inline constexpr Matrix kIdentity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

inline Vector column(const Matrix& matrix, std::size_t index) {
  return {matrix[4 * index], matrix[4 * index + 1], matrix[4 * index + 2]};
}

inline Matrix product(const Matrix& left, const Matrix& right) {
  Matrix result{};
  for (std::size_t at = 0; at < result.size(); ++at) {
    for (std::size_t term = 0; term < 4; ++term) result[at] += left[4 * term + at % 4] * right[at / 4 * 4 + term];
  }
  return result;
}

struct Turn {
  double sine = 0;
  double cosine = 1;
};

// Exact at right angles, and the same on every platform, which the C library's sine is not.
inline Turn turnOf(double degrees) {
  if (!std::isfinite(degrees)) return {};
  const double turned = std::fmod(degrees, 360);
  const double quarters = std::round(turned / 90);
  const double rest = (turned - 90 * quarters) * 0.017453292519943295;
  Turn turn{1, 1};
  for (int power = 18; power > 0; power -= 2) {  // Taylor series, by Horner's rule.
    turn.sine = 1 - turn.sine * rest * rest / (power * (power + 1));
    turn.cosine = 1 - turn.cosine * rest * rest / (power * (power - 1));
  }
  turn.sine *= rest;
  for (int quarter = (static_cast<int>(quarters) + 4) % 4; quarter > 0; --quarter) turn = {turn.cosine, 0 - turn.sine};
  return turn;
}

}  // namespace fragstep::space
