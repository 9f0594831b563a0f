#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/frontends/common/language_traits.h"
#include "ui/documents/text_buffer.h"

// Highlighting is lexical, so that text which does not compile is coloured too.
namespace fragstep {

enum class SyntaxStyle : std::uint8_t {
  Plain,
  Keyword,
  Type,
  Builtin,
  Function,
  Number,
  String,
  Comment,
  Preprocessor,
  Punctuation,
};

struct StyledRun {
  int begin = 0;
  int end = 0;
  SyntaxStyle style = SyntaxStyle::Plain;
};

class Highlighter {
 public:
  // The runs cover the line, or at least its first `bytes`. `vocabulary` is a front end's.
  std::vector<StyledRun> runs(const TextBuffer& buffer, int line, const Vocabulary& vocabulary, int bytes = 1 << 30);

 private:
  std::vector<int> commentDepths_;  // Open block comments at each line's start; filled lazily.
  std::uint64_t revision_ = 0;
  const Vocabulary* vocabulary_ = nullptr;
};

}  // namespace fragstep
