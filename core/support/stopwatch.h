#pragma once

#include <chrono>

namespace fragstep {

template <class Work>
double secondsTakenBy(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace fragstep
