#pragma once

#include <cstdint>
#include <optional>

#include "core/frontends/common/macros.h"

namespace fragstep {

// The value of a decimal, octal or hexadecimal literal, which may end in `u`.
std::optional<std::int64_t> directiveInteger(const Lexeme& lexeme);

// Evaluates what follows `#if` or `#elif`; a malformed condition is reported, and false. A name that is not a
// macro is 0, or an error if `namesMustBeDefined`, as in GLSL ES.
bool evaluateCondition(const Lexeme& directive, const Lexemes& line, bool namesMustBeDefined, Macros& macros,
                       Diagnostics& diagnostics);

}  // namespace fragstep
