#pragma once

#include <vector>

#include "interpreter/analysis/scan/finding.h"

// A comment such as `// fragstep: mute domain, overflow` mutes those kinds on its line, and `// fragstep: mute` all.
namespace fragstep {

bool isMutedByComment(const SourceSet& sources, Span span, FaultKind check);

// A warning for each word in such a comment that names no kind, since that comment mutes less than it was meant to.
std::vector<Problem> faultsInMuteComments(const SourceSet& sources);

}  // namespace fragstep
