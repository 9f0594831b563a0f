#pragma once

#include <string>
#include <string_view>

namespace fragstep {

// "main" if the text has such a function. Otherwise the first function that writes SV_Target: as the result, as a
// member of the result, or through an `out` parameter. Empty if there is none.
std::string guessHlslEntry(std::string_view text);

}  // namespace fragstep
