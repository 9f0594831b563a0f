#pragma once

#include <cstddef>
#include <optional>

#include "interpreter/scene/systems/readers.h"

namespace fragstep::limits {

inline constexpr std::size_t kViewerBuffers = 64;  // Of each of the two kinds.

}  // namespace fragstep::limits

// The readers for hosts that run one shader several times, or in two stages. Each gives nothing for a shader that is
// a single draw over the picture.
namespace fragstep {

std::optional<Scene> readIsf(const ReaderInput& input);  // Takes the fragment shader or the vertex shader beside it.
std::optional<Scene> readViewerBuffers(const ReaderInput& input);
std::optional<Scene> readTwiglFeedback(const ReaderInput& input);
std::optional<Scene> readLoveStages(const ReaderInput& input);

}  // namespace fragstep
