#include "interpreter/engine/machine/simd_target.h"

#include <stdexcept>

#include "interpreter/engine/kernels/targets.h"
// After the choice of targets.
#include <hwy/targets.h>

namespace fragstep {

std::vector<std::string> simdTargets() {
  std::vector<std::string> names;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

ScopedSimdTarget::ScopedSimdTarget(const std::string& name) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    if (name != hwy::TargetName(target)) continue;
    hwy::SetSupportedTargetsForTest(target);
    return;
  }
  throw std::invalid_argument("no kernels for the SIMD target " + name);
}

ScopedSimdTarget::~ScopedSimdTarget() { hwy::SetSupportedTargetsForTest(0); }

}  // namespace fragstep
