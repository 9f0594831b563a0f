#pragma once

#include <memory>
#include <vector>

#include "ui/model/cached.h"
#include "ui/model/workbench.h"

namespace fragstep {

// The lengths of structured and storage buffers, in the Uniforms panel. Their elements are uniforms like any other.
class BufferRows {
 public:
  const std::vector<UniformInfo>& of(const Debugger& debugger);
  void draw(Workbench& bench, float nameWidth);

 private:
  Cached<std::shared_ptr<const Player>, std::vector<UniformInfo>> buffers_;
};

}  // namespace fragstep
