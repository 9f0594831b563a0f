// The browser's build has only Highway's headers. These are the few functions of its library that fragstep calls.
#include <hwy/aligned_allocator.h>
#include <hwy/targets.h>

#include <cstdio>
#include <cstdlib>

namespace hwy {

// WebAssembly has one set of vector instructions.
int64_t SupportedTargets() { return HWY_STATIC_TARGET; }
void SetSupportedTargetsForTest(int64_t /*targets*/) {}

void* AllocateAlignedBytes(size_t size, AllocPtr /*allocate*/, void* /*context*/) {
  return std::aligned_alloc(HWY_ALIGNMENT, RoundUpTo(size, HWY_ALIGNMENT));
}

void FreeAlignedBytes(const void* bytes, FreePtr /*release*/, void* /*context*/) {
  std::free(const_cast<void*>(bytes));
}

void Abort(const char* file, int line, const char* /*format*/, ...) {
  std::fprintf(stderr, "%s:%d: an assertion failed\n", file, line);
  std::abort();
}

}  // namespace hwy
