#pragma once

#include <memory>
#include <span>

#include "core/frontends/common/token.h"
#include "core/frontends/glsl/dialect_rules.h"
#include "core/frontends/glsl/parser/tree.h"
#include "core/source/diagnostics.h"

namespace fragstep::syntax {

// Both functions read the grammar of all versions together; the checker judges what one version allows.
// `tokens` ends with End. After errors the tree holds whatever could be read.
// A `forgiving` parse, for an editor, assumes what unfinished text lacks instead of dropping the statement.
std::unique_ptr<Tree> parseShader(std::span<const Token> tokens, const glsl::DialectRules& rules,
                                  const SourceSet& sources, Diagnostics& diagnostics, bool forgiving = false);
std::unique_ptr<Tree> parseExpression(std::span<const Token> tokens, const glsl::DialectRules& rules,
                                      const SourceSet& sources, Diagnostics& diagnostics, bool forgiving = false);

}  // namespace fragstep::syntax
