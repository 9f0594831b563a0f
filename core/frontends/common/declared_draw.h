#pragma once

#include <cstdint>

namespace fragstep {

// How a shader's own text asks to be drawn, in a language whose file holds both stages. The defaults ask for nothing.
struct DeclaredDraw {
  enum class Culled : std::uint8_t { None, Back, Front };

  bool onMesh = false;  // Its vertex stage must run.
  Culled culled = Culled::None;
  bool testsDepth = true;
  bool writesDepth = true;
  bool wireframe = false;

  bool operator==(const DeclaredDraw&) const = default;
};

}  // namespace fragstep
