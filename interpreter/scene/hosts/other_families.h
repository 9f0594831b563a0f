#pragma once

#include <optional>

#include "core/source/source_set.h"
#include "core/support/problem.h"

namespace fragstep {

// For a file that has failed to compile: one line that names its family, if that is one that fragstep does not run,
// and the nearest thing that works. A file that compiles is never asked about, so no file that can run is refused.
std::optional<Problem> refusalOfFamily(const SourceFile& file, bool lacksInclude);

}  // namespace fragstep
