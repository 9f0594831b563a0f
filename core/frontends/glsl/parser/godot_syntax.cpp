#include <utility>
#include <vector>

#include "core/frontends/glsl/parser/parser.h"

namespace fragstep::syntax {

bool Parser::continuesList() { return accept(",") && !(rules_.trailingCommas && at(")")); }

bool Parser::atSetting() const {
  if (!rules_.processors) return false;
  return at("shader_type") || at("render_mode") || at("stencil_mode") || at("group_uniforms");
}

const Declaration* Parser::setting() {
  Declaration& declaration = tree_.declarationNodes.emplace_back();
  declaration.kind = Declaration::Kind::Setting;
  declaration.type.name = expectName("a setting");
  const bool isGroup = declaration.type.name.text == "group_uniforms";
  if (!isGroup || !at(";")) {
    do {
      const Token& token = peek();
      const bool isLiteral = token.kind == TokenKind::Number || token.kind == TokenKind::String;
      declaration.declarators.push_back({.name = isLiteral ? Name{take().text, token.span} : expectName("a name")});
    } while (accept(isGroup ? "." : ","));
  }
  expectSemicolon();
  declaration.span = since(declaration.type.name.span);
  return &declaration;
}

Name Parser::uniformScope() {
  if (!rules_.processors || !(at("global") || at("instance")) || !at("uniform", 1)) return {};
  return expectName("a scope");
}

std::vector<Hint> Parser::hints() {
  std::vector<Hint> read;
  if (!rules_.processors || !accept(":")) return read;
  do {
    Hint hint{.name = expectName("a hint")};
    if (accept("(")) {
      do {
        hint.arguments.push_back(assignment());
      } while (accept(","));
      expect(")");
    }
    read.push_back(std::move(hint));
  } while (accept(","));
  return read;
}

}  // namespace fragstep::syntax
