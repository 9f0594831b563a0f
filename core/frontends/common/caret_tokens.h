#pragma once

#include <string>
#include <string_view>

namespace fragstep {

// What the tokens before a caret say, in any language with C's brackets.
struct CaretTokens {
  bool inCode = false;  // Not in a comment, a string or a number.
  bool inDirective = false;
  bool inUniform = false;  // The statement has the word `uniform`.
  std::string previous;    // The token before the caret's word.
  std::string callee;      // Of the innermost call that is open, or empty.
  int argument = 0;
};

// `text` ends in kCaretWord.
CaretTokens readUpToCaret(std::string_view text);

}  // namespace fragstep
