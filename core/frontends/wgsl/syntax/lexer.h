#pragma once

#include <span>
#include <vector>

#include "core/frontends/common/token.h"
#include "core/source/diagnostics.h"

namespace fragstep::wgsl {

struct TokenList {
  std::vector<Token> tokens;           // Ends with End.
  std::vector<bool> bracketsTemplate;  // By token: a '<' or '>' of a template list, and not an operator.
};

// Reads the files as one text. The tokens point into `sources`.
TokenList tokenise(const SourceSet& sources, std::span<const FileId> files, Diagnostics& diagnostics);

}  // namespace fragstep::wgsl
