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

using TrailId = std::uint32_t;  // See MacroTrails.
inline constexpr TrailId kNoTrail = 0;

struct Token {
  TokenKind kind = TokenKind::End;
  std::string_view text;
  // Where the user sees the token. A macro's argument keeps its own span. The rest of an expansion takes the span of
  // the outermost use of a macro or, where that use is in a hidden file, keeps its span in the macro's definition.
  Span span;
  TrailId trail = kNoTrail;  // The macros that the token came through.
};

// A name as it was written. `text` is a token's own view of its file, which tells where a macro's body spells the name.
struct WrittenName {
  std::string_view text;  // Empty where the name was left out.
  Span span;
};

}  // namespace fragstep
