#pragma once

#include <memory>

#include "core/frontends/common/compile_request.h"
#include "interpreter/scene/compile/source_reader.h"

// Requests for sources that are compiled as they are, with no host's text and no shared code. Both may throw
// InputError. A binary's refers to `reader`.
namespace fragstep {

CompileRequest requestForBinary(Language language, const SceneSource& source, const CompileOptions& options,
                                SourceReader& reader);

CompileRequest requestForText(Language language, const SceneSource& source, const CompileOptions& options,
                              const std::shared_ptr<SourceReader>& reader);

}  // namespace fragstep
