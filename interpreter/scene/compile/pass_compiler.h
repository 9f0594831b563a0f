#pragma once

#include <cstddef>
#include <memory>

#include "interpreter/scene/compile/source_reader.h"
#include "interpreter/scene/compiled_scene.h"

namespace fragstep {

// Bad input goes into the pass's diagnostics.
CompiledPass compilePass(const Scene& scene, std::size_t index, const std::shared_ptr<SourceReader>& reader);

}  // namespace fragstep
