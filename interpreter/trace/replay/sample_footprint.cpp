#include "interpreter/trace/replay/sample_footprint.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <vector>

namespace fragstep {

std::optional<SampleFootprint> footprintOfSample(const Trace& trace, const TracedRun& run, int lane,
                                                 const TextureSample& sample) {
  if (sample.handle >= run.bindings.textures.size()) return std::nullopt;
  const ir::TextureOp& op = run.program->textureOps[run.program->code[sample.pc].index()];
  const TraceEvent event = trace.events.before(sample.position);
  std::vector<std::array<ir::Word, kQuadLanes>> operands(op.operandSlots() - 1);
  for (int other = 0; other < kQuadLanes; ++other) {
    // The event holds the handle first, and the result between the coordinate and the other operands.
    for (std::size_t slot = 0; slot < operands.size() && event.has(other); ++slot)
      operands[slot][other] = event.word(other, 1 + slot + (slot < op.coordinateSlots() ? 0 : op.resultSlots()));
  }
  return footprintOfRead(op, run.bindings.textures[sample.handle], operands, event.lanes, lane);
}

std::string summaryOf(const SampleFootprint& footprint) {
  constexpr std::size_t kMostTexels = 4;
  std::vector<SampleFootprint::Texel> texels = footprint.texels;
  std::erase_if(texels, [](const SampleFootprint::Texel& texel) { return texel.weight == 0; });
  std::ranges::sort(texels, {}, [](const SampleFootprint::Texel& texel) {
    return std::tuple(-texel.weight, texel.level, texel.slice, texel.y, texel.x);
  });
  std::string text = texels.size() == 1 ? "texel " : "texels ";
  for (std::size_t index = 0; index < std::min(texels.size(), kMostTexels); ++index) {
    const SampleFootprint::Texel& texel = texels[index];
    text += fmt::format("{}{},{}", index > 0 ? ", " : "", texel.x, texel.y);
    if (texel.slice > 0) text += fmt::format(" of slice {}", texel.slice);
    if (texel.level > 0) text += fmt::format(" at level {}", texel.level);
    if (texel.weight < 1) text += fmt::format(" ({:.3g}%)", 100 * texel.weight);
  }
  return texels.size() > kMostTexels ? fmt::format("{} and {} more", text, texels.size() - kMostTexels) : text;
}

}  // namespace fragstep
