// WGSL's operators have no full order of precedence: some may be mixed only with brackets.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/frontends/wgsl/syntax/parser.h"
#include "core/frontends/wgsl/syntax/words.h"
#include "core/support/limits.h"

namespace fragstep::wgsl {

bool Parser::atOperator(std::string_view operators) const {
  return peek().kind == TokenKind::Punctuation && !atTemplateBracket() && isAmong(peek().text, operators);
}

const Expr* Parser::makeNode(Expr::Kind kind, WrittenName token, Span start, std::vector<const Expr*> operands) {
  int height = 1;
  for (const Expr* operand : operands) height = std::max(height, operand->height + 1);
  if (height > limits::kExpressionDepth) passLimit("an expression is nested", limits::kExpressionDepth);
  return &tree_.exprs.emplace_back(Expr{kind, token, since(start), std::move(operands), height});
}

const Expr* Parser::joinOperand(const Expr* left, const Expr* (Parser::*readRight)()) {
  const WrittenName operation = takeName();
  const Expr* right = (this->*readRight)();
  return makeNode(Expr::Kind::Binary, operation, left->span, {left, right});
}

const Expr* Parser::expression() {
  const Level level = nest();
  const Expr* left = unary();
  const bool isBitwise = atOperator("& | ^");
  if (!isBitwise) left = comparison(left);
  if (isBitwise || atOperator("&& ||")) {
    for (const std::string_view repeated = peek().text; at(repeated);) {
      left = joinOperand(left, isBitwise ? &Parser::unary : &Parser::comparisonOperand);
    }
  }
  if (atOperator("& | ^ && || < > <= >= == != << >> + - * / %")) {
    report(peek().span, fmt::format("mixing '{}' and '{}' needs brackets", left->token.text, peek().text));
    throw SyntaxError{};
  }
  if (at("?")) {
    report(peek().span, "WGSL has no '?:'; use select(ifFalse, ifTrue, condition)");
    throw SyntaxError{};
  }
  return left;
}

const Expr* Parser::comparison(const Expr* first) {
  const Expr* left = shift(first);
  return atOperator("< > <= >= == !=") ? joinOperand(left, &Parser::shiftOperand) : left;
}

const Expr* Parser::shift(const Expr* first) {
  if (atOperator("<< >>")) return joinOperand(first, &Parser::unary);
  const Expr* left = product(first);
  for (;;) {
    if (atOperator("+ -")) {
      left = joinOperand(left, &Parser::productOperand);
    } else if (at("--") && (peek(1).kind == TokenKind::Number || atWord(1) || at("(", 1))) {
      // `a--b` is `a - -b`.
      const WrittenName both = takeName();
      const WrittenName minus{both.text.substr(1), {both.span.file, both.span.end - 1, both.span.end}};
      const Expr* right = product(makeNode(Expr::Kind::Unary, minus, minus.span, {unary()}));
      left = makeNode(Expr::Kind::Binary, minus, left->span, {left, right});
    } else {
      return left;
    }
  }
}

const Expr* Parser::product(const Expr* first) {
  while (atOperator("* / %")) first = joinOperand(first, &Parser::unary);
  return first;
}

const Expr* Parser::unary() {
  if (at("++") || at("--")) {
    report(peek().span, fmt::format("in WGSL '{0}' follows its variable, as a statement: 'i{0};'", peek().text));
    throw SyntaxError{};
  }
  if (!atOperator("- ! ~ * &")) return postfix(primary());
  const Level level = chain();
  const WrittenName operation = takeName();
  const Expr* operand = unary();
  return makeNode(Expr::Kind::Unary, operation, operation.span, {operand});
}

const Expr* Parser::postfix(const Expr* base) {
  for (;;) {
    if (accept(".")) {
      const WrittenName member = identifier("a member's name");
      base = makeNode(Expr::Kind::Member, member, base->span, {base});
    } else if (at("[")) {
      const WrittenName bracket = takeName();
      const Expr* index = expression();
      expect("]");
      base = makeNode(Expr::Kind::Index, bracket, base->span, {base, index});
    } else {
      return base;
    }
  }
}

const Expr* Parser::primary() {
  const TokenKind kind = peek().kind;
  if (kind == TokenKind::Number || kind == TokenKind::String || at("true") || at("false")) {
    using enum Expr::Kind;
    const WrittenName literal = takeName();
    return makeNode(kind == TokenKind::Number   ? Number
                    : kind == TokenKind::String ? String
                                                : Bool,
                    literal, literal.span);
  }
  if (at("(")) {
    const WrittenName bracket = takeName();
    const Expr* inner = expression();
    expect(")");
    return makeNode(Expr::Kind::Brackets, bracket, bracket.span, {inner});
  }
  const Expr* name = templatedName("an expression");
  if (!at("(")) return name;
  std::vector<const Expr*> operands = arguments();
  operands.insert(operands.begin(), name);
  return makeNode(Expr::Kind::Call, name->token, name->span, std::move(operands));
}

const Expr* Parser::templatedName(std::string_view what) {
  if (!atWord() && forgivesGap()) return makeNode(Expr::Kind::Missing, {}, peek().span);
  const WrittenName name = identifier(what);
  std::vector<const Expr*> list = templateList();
  return makeNode(Expr::Kind::Name, name, name.span, std::move(list));
}

std::vector<const Expr*> Parser::templateList() {
  std::vector<const Expr*> list;
  if (!at("<") || !atTemplateBracket()) return list;
  take();
  do {
    list.push_back(expression());
  } while (accept(",") && !at(">"));
  expect(">");
  return list;
}

std::vector<const Expr*> Parser::arguments() {
  std::vector<const Expr*> list;
  expect("(");
  while (!at(")")) {
    list.push_back(expression());
    if (!accept(",")) break;
  }
  expect(")");
  return list;
}

void Parser::readLoneExpression() {
  tree_.expression = readAlone([&] { return expression(); });
}

}  // namespace fragstep::wgsl
