#include "interpreter/pipeline/coarse_targets.h"

#include <algorithm>
#include <memory>
#include <vector>

namespace fragstep {
namespace {

template <class Value>
void fillBlocksOf(std::vector<Value>& values, Size size, int side) {
  for (int y = 0; !values.empty() && y < size.height; ++y) {
    Value* const row = &values[size.indexOf({0, y})];
    if (y % side != 0) {
      std::copy_n(row - size.width, size.width, row);
      continue;
    }
    for (int x = 0; x < size.width; x += side) std::fill(row + x + 1, row + std::min(x + side, size.width), row[x]);
  }
}

}  // namespace

void fillBlocks(const Targets& targets, int quadSpacing) {
  if (quadSpacing == 1) return;
  const int side = 2 * quadSpacing;
  for (const std::shared_ptr<ColourTarget>& target : targets.colours) {
    if (!target) continue;
    fillBlocksOf(target->frame.colours, target->frame.size, side);
    fillBlocksOf(target->frame.discarded, target->frame.size, side);
    fillBlocksOf(target->integers, target->frame.size, side);
  }
  if (targets.depth) fillBlocksOf(targets.depth->depths, targets.depth->size, side);
}

}  // namespace fragstep
