#pragma once

#include <cstdint>
#include <optional>

#include "interpreter/analysis/common/subject.h"

namespace fragstep {

// Finds the quads in which a mipmapped read's coordinate jumps, so that they get a far smaller level than the quads
// beside them.
class SeamWatcher {
 public:
  explicit SeamWatcher(const AnalysedRun& subject);

  bool needs(std::uint32_t pc) const;
  // Without a tile the lanes are one quad, and any long step counts as a jump.
  void beginTile(const Tile& tile) { tile_ = tile; }
  // Give it every op that it needs. It tells `observer` of a DerivativeSeam fault, whose operands are the jump, the
  // level that the jump chooses, and the level of the quads nearby.
  void see(const Observation& seen, Observer& observer) const;

 private:
  const bytecode::Program& program_;
  const Bindings& bindings_;
  bool hasMipmaps_;
  std::optional<Tile> tile_;
};

}  // namespace fragstep
