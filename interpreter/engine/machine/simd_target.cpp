#include "interpreter/engine/machine/simd_target.h"

#include <atomic>
#include <stdexcept>

#include "interpreter/engine/kernels/targets.h"
// After the choice of targets.
#include <hwy/targets.h>

namespace fragstep {
namespace {

std::atomic<std::uint32_t> targetChanges = 0;

void chooseTargets(std::int64_t targets) {
  hwy::SetSupportedTargetsForTest(targets);
  ++targetChanges;
}

}  // namespace

int widestX86Vector() {
  const std::int64_t targets = hwy::SupportedTargets();
  if ((targets & HWY_AVX3) != 0) return 512;
  if ((targets & HWY_AVX2) != 0) return 256;
  return HWY_ARCH_X86 ? 128 : 0;
}

std::uint32_t simdTargetChanges() { return targetChanges; }

std::vector<std::string> simdTargets() {
  std::vector<std::string> names;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

ScopedSimdTarget::ScopedSimdTarget(const std::string& name) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    if (name != hwy::TargetName(target)) continue;
    chooseTargets(target);
    return;
  }
  throw std::invalid_argument("no kernels for the SIMD target " + name);
}

ScopedSimdTarget::~ScopedSimdTarget() { chooseTargets(0); }

}  // namespace fragstep
