#pragma once

#include <cstddef>
#include <memory>

#include "interpreter/scene/compile/source_reader.h"
#include "interpreter/scene/compiled_scene.h"

namespace fragstep {

// Bad input goes into the pass's diagnostics.
CompiledPass compilePass(const SceneCode& code, std::size_t index, const std::shared_ptr<SourceReader>& reader);

// The pass's SPIR-V as Graphviz DOT, even if structurizing fails; empty if the source has errors. Throws
// InputError for a damaged module, and for a language that is not compiled through SPIR-V.
std::string controlFlowGraphOf(const SceneCode& code, std::size_t index);

}  // namespace fragstep
