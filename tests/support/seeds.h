#pragma once

namespace fragstep::testing {

// How many seeds a test tries. Unoptimised and under a sanitizer, each takes some twenty times as long.
constexpr unsigned seedsOf(unsigned usual) {
#ifdef FRAGSTEP_SANITIZED
  return (usual + 9) / 10;
#else
  return usual;
#endif
}

}  // namespace fragstep::testing
