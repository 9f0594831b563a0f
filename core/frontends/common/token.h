#pragma once

#include <cstdint>
#include <string_view>

#include "core/source/span.h"

namespace fragstep {

enum class TokenKind : std::uint8_t {
  Word,         // Identifiers and keywords: which words are reserved depends on the dialect.
  Number,       // A preprocessing number, such as 1.5e-3f or 0x1Fu; the parser judges its form.
  String,       // With its quotes.
  Punctuation,  // The longest operator that fits.
  Invalid,      // A character that no token can hold.
  End,
};

struct Token {
  TokenKind kind = TokenKind::End;
  std::string_view text;
  // Where the user sees it. A macro's argument keeps its own place and the rest of an expansion takes
  // that of the outermost use, unless that use is in a hidden file: then it is the macro's definition.
  Span span;
};

}  // namespace fragstep
