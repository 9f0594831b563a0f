#pragma once

#include <optional>
#include <string_view>

#include "interpreter/scene/systems/readers.h"

namespace fragstep {

bool isRetroArchGlsl(std::string_view text);
bool isRetroArchSlang(std::string_view text);  // Misses a shader whose stages are all in its includes.

// A preset, or a lone shader as a preset of one pass.
std::optional<Scene> readRetroArch(const ReaderInput& input);

}  // namespace fragstep
