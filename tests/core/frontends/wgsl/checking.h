#pragma once

#include <string>
#include <string_view>

#include "tests/core/frontends/glsl/checking.h"

namespace fragstep::testing {

inline std::string errorsOfWgsl(std::string_view text) { return errorsOf(text, Language::Wgsl); }

// `body` is that of the entry point, which has the variables `x`, an f32, and `n`, an i32.
inline std::string errorsOfWgslBody(const std::string& body, const std::string& globals = "") {
  return errorsOfWgsl(globals + " @fragment fn main() { var x = 1.0; var n = 1; " + body + " }");
}

}  // namespace fragstep::testing
