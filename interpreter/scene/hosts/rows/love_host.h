#pragma once

#include <string_view>

// LÖVE looks for each stage's function in the text as it stands, even behind an `#ifdef`.
namespace fragstep {

bool hasLovePixelCode(std::string_view text);
bool hasLoveVertexCode(std::string_view text);

}  // namespace fragstep
