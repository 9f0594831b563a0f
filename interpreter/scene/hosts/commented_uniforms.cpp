#include "interpreter/scene/hosts/commented_uniforms.h"

#include <algorithm>
#include <cstddef>
#include <span>

#include "core/source/characters.h"
#include "core/support/typed_text.h"

namespace fragstep {
namespace {

// Takes a word, a comment or one other character off the text. Line ends count, and other blanks do not.
std::string_view takeLexeme(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
  std::size_t length = 1;
  if (text.starts_with("//")) {
    length = text.find('\n');
  } else if (text.starts_with("/*")) {
    length = std::min(text.find("*/", 2), text.size()) + 2;
  } else if (!text.empty() && isWordByte(text.front())) {
    length = static_cast<std::size_t>(std::ranges::find_if_not(text, isWordByte) - text.begin());
  }
  const std::string_view lexeme = text.substr(0, length);
  text.remove_prefix(lexeme.size());
  return lexeme;
}

bool isCommentLexeme(std::string_view lexeme) { return lexeme.size() > 1 && lexeme.front() == '/'; }

std::string_view insideOfComment(std::string_view comment) {
  if (comment.size() >= 4 && comment.starts_with("/*") && comment.ends_with("*/")) comment.remove_suffix(2);
  return trimmed(comment.substr(2));
}

// `text` starts after the word `uniform`.
void readUniformDeclaration(std::string_view& text, std::vector<CommentedUniform>& uniforms) {
  const std::size_t first = uniforms.size();
  std::string_view type;
  bool expectsName = true;
  for (std::string_view lexeme = takeLexeme(text); lexeme != ";"; lexeme = takeLexeme(text)) {
    if (lexeme.empty() || lexeme == "{" || lexeme == "=") return;
    if (isCommentLexeme(lexeme)) {
      if (uniforms.size() > first && uniforms.back().comment.empty()) uniforms.back().comment = insideOfComment(lexeme);
    } else if (!isWordByte(lexeme.front())) {
      expectsName = expectsName || lexeme == ",";
    } else if (type.empty()) {
      if (lexeme != "lowp" && lexeme != "mediump" && lexeme != "highp") type = lexeme;
    } else if (expectsName) {
      uniforms.push_back({type, lexeme, {}});
      expectsName = false;
    }
  }
  std::string_view rest = text;
  const std::string_view next = takeLexeme(rest);
  for (CommentedUniform& uniform : std::span(uniforms).subspan(first)) {
    if (uniform.comment.empty() && isCommentLexeme(next)) uniform.comment = insideOfComment(next);
  }
}

}  // namespace

std::vector<CommentedUniform> findCommentedUniforms(std::string_view text) {
  std::vector<CommentedUniform> uniforms;
  while (!text.empty()) {
    if (takeLexeme(text) == "uniform") readUniformDeclaration(text, uniforms);
  }
  return uniforms;
}

}  // namespace fragstep
