#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "core/ir/module.h"
#include "interpreter/engine/pixels/frame.h"

namespace fragstep {

// Names one run of a shader in a frame: a vertex, or the fragment that one primitive gave to one pixel. The members of
// the other stage are zero.
struct Invocation {
  std::uint32_t draw = 0;  // An index into the frame's draws.
  ir::Stage stage = ir::Stage::Fragment;
  Pixel pixel;
  std::uint32_t primitive = 0;  // Counted from 0 in each instance. A draw that covers its target has only primitive 0.
  std::uint32_t vertex = 0;     // As gl_VertexID counts: the index into the attributes.
  std::uint32_t instance = 0;

  static Invocation ofFragment(std::size_t draw, Pixel pixel, std::uint32_t primitive = 0, std::uint32_t instance = 0) {
    return {.draw = static_cast<std::uint32_t>(draw), .pixel = pixel, .primitive = primitive, .instance = instance};
  }
  static Invocation ofVertex(std::size_t draw, std::uint32_t vertex, std::uint32_t instance = 0) {
    return {
        .draw = static_cast<std::uint32_t>(draw), .stage = ir::Stage::Vertex, .vertex = vertex, .instance = instance};
  }

  bool isVertex() const { return stage == ir::Stage::Vertex; }

  // An invocation is stepped in a quad: a fragment with its 2x2 pixels, and a vertex with vertices 4n to 4n+3.
  int lane() const { return isVertex() ? static_cast<int>(vertex % 4) : laneOf(pixel); }
  Invocation inLane(int quadLane) const;

  // "vertex 7", "vertex 7 of instance 2" or "pixel 3,4". With `ofMesh`, a pixel gains ", primitive 5".
  std::string text(bool ofMesh = false) const;

  bool operator==(const Invocation&) const = default;
  // The order in which analyses pick a first invocation: by draw, vertices before fragments, then pixels by rows.
  friend bool comesBefore(const Invocation& first, const Invocation& second);
};

}  // namespace fragstep
