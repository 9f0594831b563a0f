#include "ui/gl/plain_globals.h"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <utility>

namespace fragstep {
namespace {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

class GlobalRewriter {
 public:
  GlobalRewriter(std::span<const Token> tokens, const DriverNames& names) : tokens_(tokens), names_(names) {}

  std::vector<Token> run() {
    while (!atEnd()) rewriteGlobal();
    return std::move(result_);
  }

 private:
  struct Qualifiers {
    bool interface = false;
    bool uniform = false;
  };

  bool atEnd() const { return at_ >= tokens_.size() || tokens_[at_].kind == TokenKind::End; }
  std::string_view peek(std::size_t ahead = 0) const {
    return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead].text : "";
  }
  bool atKeyword(std::initializer_list<std::string_view> keywords) const {
    return isOneOf(peek(), keywords) && names_.spell(peek(), false) == peek();
  }
  void add(std::string_view word) { result_.push_back({TokenKind::Word, word, atEnd() ? Span{} : tokens_[at_].span}); }

  void skipPast(std::string_view end) {
    while (!atEnd() && tokens_[at_++].text != end) {
    }
  }

  void skipCall() {
    ++at_;
    int depth = 0;
    do {
      depth += peek() == "(" ? 1 : 0;
      depth -= peek() == ")" ? 1 : 0;
      ++at_;
    } while (depth > 0 && !atEnd());
  }

  // Skips the tokens that are dropped everywhere: layouts, precisions and calls to the debugger.
  bool skipDropped() {
    const bool reports =
        isOneOf(peek(), {"debugPrintfEXT", "printf", "assert"}) && peek(1) == "(" && !names_.isFunction(peek());
    if (reports || atKeyword({"layout"})) {
      skipCall();
    } else if (atKeyword({"precision"})) {
      skipPast(";");
    } else if (atKeyword({"lowp", "mediump", "highp"})) {
      ++at_;
    } else {
      return false;
    }
    return true;
  }

  Qualifiers readQualifiers() {
    Qualifiers qualifiers;
    while (!atEnd()) {
      if (skipDropped()) continue;
      if (!atKeyword({"uniform", "in", "out", "attribute", "varying", "flat", "smooth", "noperspective", "centroid",
                      "sample", "invariant"}))
        break;
      qualifiers.interface = true;
      qualifiers.uniform = qualifiers.uniform || peek() == "uniform";
      ++at_;
    }
    return qualifiers;
  }

  // A global declaration runs up to its semicolon, or to the closing brace of a function.
  void copyDeclaration() {
    int braces = 0;
    bool function = false;
    while (!atEnd()) {
      if (skipDropped()) continue;
      const std::string_view text = peek();
      if (text == "{" && braces++ == 0) function = !result_.empty() && result_.back().text == ")";
      if (text == "}") --braces;
      result_.push_back(tokens_[at_++]);
      if (braces == 0 && (text == ";" || (text == "}" && function))) return;
    }
  }

  void rewriteBlock(bool uniform) {
    std::size_t close = 0;
    while (!peek(close).empty() && peek(close) != "}") ++close;
    const bool named = peek(close + 1) != ";";
    if (named) {
      if (uniform) add("uniform");
      add("struct");
      result_.insert(result_.end(), {tokens_[at_], tokens_[at_ + 1]});
    }
    at_ += 2;
    for (readQualifiers(); !atEnd() && peek() != "}"; readQualifiers()) {
      if (uniform && !named) add("uniform");
      copyDeclaration();
    }
    if (!named || atEnd()) {
      skipPast(";");
      return;
    }
    result_.push_back(tokens_[at_++]);
    copyDeclaration();
  }

  void rewriteGlobal() {
    const Qualifiers qualifiers = readQualifiers();
    // Such declarations only add a qualifier to an existing name.
    const bool redeclares = peek(1) == ";" || peek(1) == "," || peek(1).starts_with("gl_");
    if (qualifiers.interface && peek().starts_with("gl_") && peek(1) == "{") {  // Such as gl_PerVertex.
      skipPast("}");
      skipPast(";");
    } else if (peek() == ";" || (qualifiers.interface && redeclares)) {
      skipPast(";");
    } else if (qualifiers.interface && peek(1) == "{" && peek() != "struct") {
      rewriteBlock(qualifiers.uniform);
    } else {
      if (qualifiers.uniform) add("uniform");
      copyDeclaration();
    }
  }

  std::span<const Token> tokens_;
  const DriverNames& names_;
  std::size_t at_ = 0;
  std::vector<Token> result_;
};

}  // namespace

std::vector<Token> withPlainGlobals(std::span<const Token> tokens, const DriverNames& names) {
  return GlobalRewriter(tokens, names).run();
}

}  // namespace fragstep
