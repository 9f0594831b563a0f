#pragma once

#include <string>

#include "core/frontends/glsl/compile.h"
#include "interpreter/scene/compile/source_reader.h"

// A scene's sources that reach the IR through SPIR-V. Both leave that in `binary`, and may throw InputError.
namespace fragstep {

CompileResult importSpirvSource(const SceneSource& source, const SceneCode& code, SourceReader& reader,
                                std::string& binary);

// HLSL, Slang or WGSL.
CompileResult compileThroughSpirv(SourceLanguage language, const SceneSource& source, const SceneCode& code,
                                  SourceReader& reader, std::string& binary);

}  // namespace fragstep
