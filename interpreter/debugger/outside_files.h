#pragma once

#include <span>
#include <string>
#include <vector>

#include "interpreter/scene/scene.h"
#include "interpreter/trace/trace_file.h"

namespace fragstep {

// The files whose text or vertices an export of `trace` would hold, and that lie outside the folders of the scene and
// its fragment shaders, and outside `includeFolders`. Symbolic links are followed, and the paths are absolute.
// `includeFolders` are those that the user gave: a scene file's own are no safer than the shader that it came with.
std::vector<std::string> outsideFilesOf(const Trace& trace, TraceFormat format, const Scene& scene,
                                        std::span<const std::string> includeFolders);

}  // namespace fragstep
