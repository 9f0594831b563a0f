#include "core/frontends/glsl/parser/parser.h"

#include "core/frontends/glsl/parser/parse.h"

namespace fragstep::syntax {

void Parser::readShader() {
  try {
    bool recovering = false;
    while (!atEnd()) {
      if (accept(";")) continue;
      const std::size_t start = position_;
      try {
        // A stray '}' puts the rest of a function at global scope, and a single message is enough for all that text.
        if (recovering && !atDeclaration()) throw SyntaxError{};
        tree_.globals.push_back(atSetting() ? setting() : declaration());
        recovering = recovering && tree_.globals.back()->body == nullptr;
      } catch (const SyntaxError&) {
        skipStatement(start, true);
        recovering = true;
      }
    }
  } catch (const GiveUp&) {
    tree_.damaged = true;
    tree_.globals.clear();
  }
}

void Parser::readLoneExpression() {
  tree_.expression = readAlone([&] { return expression(); });
}

std::unique_ptr<Tree> parseShader(std::span<const Token> tokens, const glsl::DialectRules& rules,
                                  const SourceSet& sources, Diagnostics& diagnostics, bool forgiving) {
  auto tree = std::make_unique<Tree>();
  Parser(tokens, rules, sources, diagnostics, *tree, forgiving).readShader();
  return tree;
}

std::unique_ptr<Tree> parseExpression(std::span<const Token> tokens, const glsl::DialectRules& rules,
                                      const SourceSet& sources, Diagnostics& diagnostics, bool forgiving) {
  auto tree = std::make_unique<Tree>();
  Parser(tokens, rules, sources, diagnostics, *tree, forgiving).readLoneExpression();
  return tree;
}

}  // namespace fragstep::syntax
