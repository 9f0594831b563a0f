#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fragstep {

// The instruction sets that this build has kernels for and this CPU runs, the best first.
std::vector<std::string> simdTargets();

// In bits, for machine code. Unless a target is chosen, that may be wider than any kernel's. 0 on other processors.
int widestX86Vector();

// Grows whenever a ScopedSimdTarget begins or ends.
std::uint32_t simdTargetChanges();

// Makes the whole process use the named instruction set during this object's life. Tests show that no result changes.
class ScopedSimdTarget {
 public:
  explicit ScopedSimdTarget(const std::string& name);
  ~ScopedSimdTarget();
  ScopedSimdTarget(const ScopedSimdTarget&) = delete;
  ScopedSimdTarget& operator=(const ScopedSimdTarget&) = delete;
};

}  // namespace fragstep
