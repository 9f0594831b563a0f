#pragma once

#include <chrono>

namespace fragstep {

inline double secondsSince(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <class Work>
double secondsTakenBy(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return secondsSince(start);
}

}  // namespace fragstep
