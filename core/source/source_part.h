#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/problem.h"

namespace fragstep {

// Byte offsets into some text; `end` is excluded.
struct TextRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool operator==(const TextRange&) const = default;
};

// Code that is cut out of a larger file, such as a string in a program. It knows where each of its bytes came from.
class SourcePart {
 public:
  struct Flaw {
    std::optional<TextRange> where;  // In the file.
    Problem problem;
  };

  // Appends bytes of the file as they stand.
  void copy(std::string_view fileText, std::size_t begin, std::size_t end);
  // Appends code that stands for other bytes of the file, as a line end stands for "\n".
  void substitute(std::string_view code, std::size_t begin, std::size_t end);
  void append(const SourcePart& other);

  const std::string& code() const { return code_; }
  TextRange rangeInFile(std::size_t codeBegin, std::size_t codeEnd) const;
  // Where a caret in the file stands in the code; nothing if the caret is outside the part.
  std::optional<std::size_t> offsetInCode(std::size_t fileOffset) const;
  SourcePart upTo(std::size_t codeEnd) const;

  std::vector<Flaw> flaws;  // Errors that keep the code from being compiled.

 private:
  struct Piece {
    std::size_t codeBegin = 0;
    TextRange from;
    bool verbatim = false;
  };
  void add(std::string_view code, TextRange from, bool verbatim);
  const Piece& pieceAt(std::size_t codeOffset) const;

  std::string code_;
  std::vector<Piece> pieces_;
};

// Cuts a part out of a file's whole text. It is asked again after each edit, and reports failure as a flaw.
using PartFinder = std::function<SourcePart(std::string_view fileText)>;

}  // namespace fragstep
