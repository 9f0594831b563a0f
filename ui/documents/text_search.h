#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/documents/text_buffer.h"

namespace fragstep {

struct TextQuery {
  std::string text;  // Plain text within one line.
  bool matchCase = false;
  bool wholeWord = false;

  bool operator==(const TextQuery&) const = default;
};

// In order, and none overlaps another.
std::vector<TextPiece> findAll(const TextBuffer& buffer, const TextQuery& query);

// The word that the character at `position` is part of, or else that ends there; empty if there is none.
TextPiece wordAt(const TextBuffer& buffer, TextPosition position);

// The partner of the bracket at `position`; nothing if there is no bracket there or the partner is far away.
std::optional<TextPosition> matchingBracket(const TextBuffer& buffer, TextPosition position);

}  // namespace fragstep
