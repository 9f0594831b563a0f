// libFuzzer's entry points. FRAGSTEP_FUZZ_TARGET names a function of targets.h.
#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "tests/fuzz/targets/mutate.h"
#include "tests/fuzz/targets/targets.h"

namespace fuzz = fragstep::fuzz;

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::FRAGSTEP_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
  std::minstd_rand random(seed);
  if (fuzz::FRAGSTEP_FUZZ_TARGET == fuzz::picture || random() % 4 == 0) return LLVMFuzzerMutate(data, size, room);
  const auto mutate = fuzz::FRAGSTEP_FUZZ_TARGET == fuzz::spirv ? fuzz::mutateModule : fuzz::mutateText;
  const std::string changed = mutate({reinterpret_cast<const char*>(data), size}, random);
  size = std::min(changed.size(), room);
  std::copy_n(changed.begin(), size, data);
  return size;
}
}
