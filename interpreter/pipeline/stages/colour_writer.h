#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "interpreter/engine/machine/lane_machine.h"
#include "interpreter/pipeline/draw.h"
#include "interpreter/pipeline/stages/formats.h"

namespace fragstep::raster {

using LanePixels = std::array<std::uint32_t, kLanes>;  // By lane, the index of its pixel in a target.
using LaneSamples = std::array<SampleMask, kLanes>;

// Blends one of a fragment program's outputs into its target. Threads may share it while they keep to different tiles.
class ColourWriter {
 public:
  // One for each target that an output of the draw reaches.
  static std::vector<ColourWriter> allOf(const Draw& draw, const Targets& targets);

  bool blends() const { return state_.enabled; }

  // Asks for a quad's pixels ahead of `write`, so that they reach the cache while the shader runs.
  void prefetch(Pixel corner) const {
    const Frame& frame = target_->frame;
    __builtin_prefetch(&frame.at(corner), 1);
    if (corner.y + 1 < frame.size.height) __builtin_prefetch(&frame.at({corner.x, corner.y + 1}), 1);
  }

  // Takes the lanes of the machine's last run in order.
  void write(const LaneMachine& machine, LaneMask lanes, const LanePixels& pixels) const;
  void writeSamples(const LaneMachine& machine, LaneMask lanes, const LanePixels& pixels,
                    const LaneSamples& samples) const;

 private:
  ColourWriter(const Draw& draw, ColourTarget& target, std::size_t location, std::uint32_t output);

  void writeIntegers(const LaneMachine& machine, LaneMask lanes, const LanePixels& pixels) const;
  Four written(Four source, Four second, Four stored) const;

  ColourTarget* target_;
  ColourRounding rounding_;
  BlendState state_;
  Four constant_;
  std::uint32_t output_;
  std::uint32_t secondOutput_;  // Each of these two may be ir::kNone.
  std::uint32_t integerOutput_ = ir::kNone;
  bool outputIsSigned_ = false;
};

// The computed colour that goes to the location, as an index into Program::outputs; or ir::kNone.
std::uint32_t colourOutputAt(const Executable& fragment, std::size_t location, int blendSource = 0);

}  // namespace fragstep::raster
