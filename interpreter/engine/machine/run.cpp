#include "interpreter/engine/machine/run.h"

#include <fmt/format.h>

#include "core/source/diagnostics.h"
#include "interpreter/engine/machine/tile_machine.h"

namespace fragstep {

OutOfSteps::OutOfSteps(const SourceSet& sources, Span span, std::uint64_t budget)
    : InputError(locate(
          {span,
           {.kind = ProblemKind::OutOfSteps,
            .message = fmt::format("this is still running after the limit of {} steps and may never end", budget)}},
          sources)),
      span_(span) {}

QuadResult runQuad(const Executable& executable, const Bindings& bindings, const RunOptions& options, Size size,
                   Pixel pixel, Observer* observer) {
  const BoundProgram program(executable);
  TileMachine machine(program, bindings, options, observer);
  Tile tile{.corner = {pixel.x & ~1, pixel.y & ~1}};
  LaneMask quad;
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    quad.add(lane);
    if (tile.pixelOf(lane).within(size)) tile.inPicture.add(lane);
  }
  machine.run(tile, quad);
  QuadResult result;
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    result.colours[static_cast<std::size_t>(lane)] = machine.colours()[static_cast<std::size_t>(lane)];
    result.discarded[static_cast<std::size_t>(lane)] = machine.discarded().has(lane);
  }
  return result;
}

}  // namespace fragstep
