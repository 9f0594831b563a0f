#pragma once

#include <array>
#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "interpreter/engine/machine/executable.h"
#include "interpreter/engine/machine/observer.h"
#include "interpreter/engine/pixels/frame.h"
#include "interpreter/engine/texture/texture.h"

namespace fragstep {

struct Bindings {
  std::vector<ir::Word> uniforms;        // Laid out by Program::uniformOffsets; missing words are zero.
  std::vector<TextureBinding> textures;  // By handle; one past these is unbound.
};

struct RunOptions {
  int threads = 0;  // 0 for all cores.
  // Slot operations that one tile may spend in loops and calls.
  std::uint64_t maxSteps = limits::kDefaultSteps;
  std::stop_token stop;
};

// A run used up its steps; `span` is the loop that had gone round most, or else a call.
class OutOfSteps : public InputError {
 public:
  OutOfSteps(const SourceSet& sources, Span span, std::uint64_t budget);
  Span span() const { return span_; }

 private:
  Span span_;
};

struct QuadResult {
  std::array<Colour, kQuadLanes> colours{};
  std::array<bool, kQuadLanes> discarded{};
};

inline int laneOf(Pixel pixel) { return (pixel.x & 1) + 2 * (pixel.y & 1); }

// Runs the quad that holds `pixel` as lanes 0 to 3, through the kernels that render the frame.
QuadResult runQuad(const Executable& executable, const Bindings& bindings, const RunOptions& options, Size size,
                   Pixel pixel, Observer* observer = nullptr);

}  // namespace fragstep
