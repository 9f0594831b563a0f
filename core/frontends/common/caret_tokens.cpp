#include "core/frontends/common/caret_tokens.h"

#include <deque>
#include <ranges>
#include <vector>

#include "core/frontends/common/lexer.h"
#include "core/frontends/common/symbol_recorder.h"

namespace fragstep {
namespace {

struct OpenBracket {
  std::string_view callee;
  int commas = 0;
};

// After any other word, a name and a bracket begin a declaration.
bool mayPrecedeCall(const Lexeme& lexeme) {
  return lexeme.kind != TokenKind::Word || lexeme.is("return") || lexeme.is("else") || lexeme.is("do") ||
         lexeme.is("case");
}

}  // namespace

CaretTokens readUpToCaret(std::string_view text) {
  std::deque<std::string> spellings;
  Lexer lexer(text, 0, spellings);
  CaretTokens caret;
  std::vector<OpenBracket> open;
  Lexeme last;
  Lexeme beforeLast;
  for (Lexeme lexeme = lexer.next(); !lexeme.isEnd(); lexeme = lexer.next()) {
    if (lexeme.startsLine && (caret.inDirective || lexeme.is("#"))) {
      caret.inDirective = lexeme.is("#");
      open.clear();
      last = beforeLast = {};
    }
    if (lexeme.is(";") || lexeme.is("{") || lexeme.is("}")) {
      open.clear();
      caret.inUniform = false;
    } else if (lexeme.is("(") || lexeme.is("[")) {
      const bool calls = lexeme.is("(") && last.kind == TokenKind::Word && mayPrecedeCall(beforeLast);
      open.push_back({calls ? last.text : ""});
    } else if (!open.empty() && (lexeme.is(")") || lexeme.is("]"))) {
      open.pop_back();
    } else if (!open.empty() && lexeme.is(",")) {
      ++open.back().commas;
    }
    caret.inUniform = caret.inUniform || lexeme.is("uniform");
    beforeLast = last;
    last = lexeme;
  }
  caret.inCode = last.is(kCaretWord);
  caret.previous = beforeLast.text;
  // A number in a call still gets the call's signature, but a comment does not.
  if (last.span.end != text.size()) return caret;
  for (const OpenBracket& bracket : std::views::reverse(open)) {
    if (bracket.callee.empty()) continue;
    caret.callee = bracket.callee;
    caret.argument = bracket.commas;
    break;
  }
  return caret;
}

}  // namespace fragstep
