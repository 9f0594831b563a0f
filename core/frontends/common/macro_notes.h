#pragma once

#include <functional>
#include <span>

#include "core/frontends/common/preprocessor.h"

namespace fragstep {

// Parses and checks `tokens`, whose spans lie in `sources`, and changes nothing else.
using TokenChecker = std::function<Diagnostics(std::span<const Token> tokens, SourceSet sources)>;

// Follows each error that lies inside a macro with notes at the macro's definition. The errors in `diagnostics` must
// be those that `check` finds in `text`.
//
// All the tokens of an expansion have the span of the macro's use, so an error's span does not say which tokens are
// at fault. The text is therefore checked a second time, with a separate span for each token.
void addMacroNotes(const Preprocessed& text, const SourceSet& sources, const TokenChecker& check,
                   Diagnostics& diagnostics);

}  // namespace fragstep
