#pragma once

#include <cstdint>
#include <memory>

#include "interpreter/engine/machine/run.h"

namespace fragstep {

// What a trace was recorded from.
struct TracedRun {
  std::shared_ptr<const bytecode::Program> program;
  Bindings bindings;
  bool mediump16 = false;
  std::uint64_t maxSteps = limits::kDefaultSteps;
  Behaviours behaviours;
};

}  // namespace fragstep
