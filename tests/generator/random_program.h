#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace fragstep::testing {

enum class Semantics : std::uint8_t {
  // Nothing is undefined and every float is a whole number, so that any correct implementation gives the same colours.
  Exact,
  // Adds rounding, NaNs, unset variables, stray indices, divergent derivatives and side effects in any operand.
  Wild,
};

// A GLSL 4.50 fragment shader that soon ends, whose colour is a checksum of what it did. Its uniforms have
// initialisers. A seed gives the same text on every platform.
std::string randomProgram(std::uint32_t seed, Semantics semantics);

// Deletes statements from a random program for as long as it `stillFails`. An Exact program stays exact.
std::string shrinkProgram(const std::string& program, const std::function<bool(const std::string&)>& stillFails);

}  // namespace fragstep::testing
