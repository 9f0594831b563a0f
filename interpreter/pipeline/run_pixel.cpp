#include "interpreter/pipeline/run_pixel.h"

#include <algorithm>
#include <bit>

#include "interpreter/pipeline/screen_inputs.h"

namespace fragstep {

QuadInputs inputsOfPixel(const bytecode::Program& program, const Bindings& bindings, Size size, Pixel pixel) {
  const Tile tile{.corner = {pixel.x & ~1, pixel.y & ~1}};
  QuadInputs inputs;
  inputs.slots.resize(program.inputSlots);
  const std::uint32_t centre = centreSlotOf(program);
  LaneMask quad;
  for (std::size_t lane = 0; lane < kQuadLanes; ++lane) {
    quad.add(static_cast<int>(lane));
    const Pixel own = tile.pixelOf(static_cast<int>(lane));
    inputs.helpers[lane] = !own.within(size);
    inputs.slots[centre][lane] = std::bit_cast<ir::Word>(static_cast<float>(own.x) + 0.5f);
    inputs.slots[centre + 1][lane] = std::bit_cast<ir::Word>(static_cast<float>(own.y) + 0.5f);
  }
  if (!bindings.varyings) return inputs;

  const BoundProgram varyings(*bindings.varyings);
  const RunOptions options;
  VaryingSource source(varyings, bindings, options, 1);
  source.run(tile.corner, quad);
  for (std::uint32_t slot = 0; slot < std::min(source.slots(), centre); ++slot) {
    for (std::size_t lane = 0; lane < kQuadLanes; ++lane) {
      inputs.slots[slot][lane] = source.values(slot)[static_cast<int>(lane)];
    }
  }
  return inputs;
}

QuadResult runPixel(const Executable& executable, const Bindings& bindings, const RunOptions& options, Size size,
                    Pixel pixel, Observer* observer) {
  return runQuad(executable, bindings, options, inputsOfPixel(executable.program(), bindings, size, pixel), observer);
}

}  // namespace fragstep
