#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ui/documents/text_buffer.h"

// Highlighting by the look of each word, so that it works on text that does not compile.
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

enum class SyntaxDialect : std::uint8_t { Glsl, Sksl, Hlsl, Wgsl };
SyntaxDialect dialectOfFile(std::string_view name, SyntaxDialect otherwise);

struct StyledRun {
  int begin = 0;
  int end = 0;
  SyntaxStyle style = SyntaxStyle::Plain;
};

class Highlighter {
 public:
  // They cover the line, or at least its first `bytes`.
  std::vector<StyledRun> runs(const TextBuffer& buffer, int line, SyntaxDialect dialect, int bytes = 1 << 30);

 private:
  std::vector<int> commentDepths_;  // At the start of each line, as far as has been asked for.
  std::uint64_t revision_ = 0;
  SyntaxDialect dialect_ = SyntaxDialect::Glsl;
};

}  // namespace fragstep
