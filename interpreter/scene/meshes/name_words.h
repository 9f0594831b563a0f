#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fragstep {

// The words of an identifier in lower case: "u", "mvp", "matrix" and "0" for `uMVPMatrix0` or `u_mvp_matrix_0`.
std::vector<std::string> wordsOfName(std::string_view name);

}  // namespace fragstep
