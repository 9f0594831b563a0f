#include "core/frontends/spirv/compilers/hlsl_entry.h"

#include <algorithm>
#include <cctype>
#include <deque>
#include <set>
#include <span>
#include <vector>

#include "core/frontends/common/lexer.h"
#include "core/support/limits.h"

namespace fragstep {
namespace {

bool startsWithSemantic(const Lexeme& word, std::string_view semantic) {
  return std::ranges::equal(word.text.substr(0, semantic.size()), semantic, {},
                            [](unsigned char letter) { return std::tolower(letter); });
}

// Helpers often take or return the struct of targets too, so a function that another function calls is a last choice.
class EntryFinder {
 public:
  EntryFinder(std::string_view semantic, bool prefersMain) : semantic_(semantic), prefersMain_(prefersMain) {}

  std::string find(std::span<const Lexeme> tokens) {
    for (std::size_t at = 2; at < tokens.size(); ++at) {
      const Lexeme& token = tokens[at];
      const std::string_view before = tokens[at - 1].text;
      if (token.is("(") && braces_ == 0 && brackets_ == 0) {
        if (before == "main" && prefersMain_) return "main";
        function_ = before;
        if (targetStructs_.contains(tokens[at - 2].text)) candidates_.push_back(function_);
      }
      // An effect's technique names its entry points in `compile ps_5_0 f()`, which is no call.
      const bool inTechnique = tokens[at - 2].text.starts_with("ps_") || tokens[at - 2].text.starts_with("vs_");
      if (token.is("(") && braces_ > 0 && !inTechnique) called_.insert(before);
      read(before, token);
    }
    const auto uncalled =
        std::ranges::find_if(candidates_, [&](std::string_view name) { return !called_.contains(name); });
    if (uncalled != candidates_.end()) return std::string(*uncalled);
    return candidates_.empty() ? "" : std::string(candidates_.front());
  }

 private:
  void read(std::string_view before, const Lexeme& token) {
    braces_ += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
    brackets_ += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
    if (braces_ == 0 && before == "struct") struct_ = token.text;
    if (braces_ == 0 && (token.is("}") || token.is(";"))) struct_ = {};
    const bool hasTargets = targetStructs_.contains(token.text);
    const bool isSemantic = before == ":" && startsWithSemantic(token, semantic_);
    if (token.is("out") || token.is("inout")) inOutParameter_ = true;
    if (token.is(",") || token.is(")")) inOutParameter_ = false;
    if (!struct_.empty() && braces_ > 0) {
      if (isSemantic || hasTargets) targetStructs_.insert(struct_);
    } else if (braces_ == 0 &&
               ((isSemantic && (brackets_ == 0 || inOutParameter_)) || (hasTargets && before == "out"))) {
      candidates_.push_back(function_);
    }
  }

  std::string_view semantic_;
  bool prefersMain_;
  bool inOutParameter_ = false;  // A pixel shader takes SV_Position as an input.
  int braces_ = 0;
  int brackets_ = 0;
  std::string_view struct_;    // Being defined.
  std::string_view function_;  // The last name before a bracket at global scope.
  std::set<std::string_view> targetStructs_;
  std::set<std::string_view> called_;
  std::vector<std::string_view> candidates_;
};

Lexemes tokensToSearch(std::string_view text, std::deque<std::string>& spellings) {
  Lexer lexer(text, kNoFile, spellings);
  Lexemes tokens(2);  // So that every real token has two before it.
  for (Lexeme token = lexer.next(); !token.isEnd() && tokens.size() < limits::kTokens; token = lexer.next()) {
    tokens.push_back(token);
  }
  return tokens;
}

}  // namespace

std::string guessHlslEntry(std::string_view text, ir::Stage stage) {
  std::deque<std::string> spellings;
  return EntryFinder(stage == ir::Stage::Vertex ? "sv_position" : "sv_target", true)
      .find(tokensToSearch(text, spellings));
}

bool hasOnlyHlslVertexEntries(std::string_view text) {
  std::deque<std::string> spellings;
  const Lexemes tokens = tokensToSearch(text, spellings);
  const std::string vertex = EntryFinder("sv_position", false).find(tokens);
  const auto isForPixels = [](const Lexeme& token) {
    return startsWithSemantic(token, "sv_target") || startsWithSemantic(token, "sv_depth") || token.is("discard") ||
           token.is("clip");
  };
  if (vertex.empty() || std::ranges::any_of(tokens, isForPixels)) return false;
  // Shader model 3 calls a pixel's target COLOR, as a vertex may call a varying.
  for (std::size_t at = 2; at < tokens.size(); ++at) {
    if (tokens[at - 2].is(")") && tokens[at - 1].is(":") && startsWithSemantic(tokens[at], "color")) return false;
  }
  return vertex == "main" || EntryFinder("sv_position", true).find(tokens) != "main";
}

}  // namespace fragstep
