#pragma once

#include <string>

#include "core/source/source_part.h"
#include "interpreter/scene/scene_code.h"

namespace fragstep {

// What cuts `source.part` out of the source's text. Throws InputError for an unknown kind of part.
PartFinder partFinderOf(const SceneSource& source, const CompileOptions& options);

}  // namespace fragstep
