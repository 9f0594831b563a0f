#pragma once

#include <cstdlib>
#include <string>

#include "tests/support/catch.h"

namespace fragstep::testing {

// For a case whose tool is missing, which must then return. Catch2 2 cannot skip, so the case needs a CTest test of its
// own, which tests/CMakeLists.txt marks as skipped on seeing this message.
inline void skipUnlessInCi(const std::string& reason) {
  INFO("CI must run every test, but: " << reason);
  REQUIRE(std::getenv("CI") == nullptr);  // NOLINT(concurrency-mt-unsafe): no test sets this variable.
  WARN("TEST SKIPPED: " << reason);
}

}  // namespace fragstep::testing
