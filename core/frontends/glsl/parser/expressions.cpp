#include <array>
#include <utility>

#include "core/frontends/glsl/parser/parser.h"
#include "core/support/limits.h"

namespace fragstep::syntax {

namespace {

struct OperatorRow {
  Operator op;
  std::string_view spelling;
  int precedence;
};

#define X(name, spelling, precedence) OperatorRow{Operator::name, spelling, precedence},
constexpr std::array kOperatorRows{FRAGSTEP_OPERATORS(X)};
#undef X

const OperatorRow& operatorSpelt(std::string_view text) {
  if (text.empty() || text.size() > 2) return kOperatorRows[0];
  for (const OperatorRow& row : kOperatorRows) {
    if (row.spelling.size() == text.size() && row.spelling[0] == text[0] && row.spelling.back() == text.back()) {
      return row;
    }
  }
  return kOperatorRows[0];
}

// Asked only after every comparison has been consumed, so `<=` is never taken for an assignment.
std::optional<Operator> assignmentOperator(const Token& token) {
  if (token.kind != TokenKind::Punctuation || token.text.back() != '=') return std::nullopt;
  return operatorSpelt(token.text.substr(0, token.text.size() - 1)).op;
}

}  // namespace

Expr* Parser::makeNode(Expr::Kind kind, const Token& token, Span start, std::vector<const Expr*> operands) {
  Expr& node = tree_.expressionNodes.emplace_back();
  node.kind = kind;
  node.token = {token.text, token.span};
  node.span = since(start);
  for (const Expr* operand : operands) node.depth = std::max(node.depth, operand->depth + 1);
  if (node.depth > limits::kExpressionDepth) passLimit("this expression is", limits::kExpressionDepth);
  node.operands = std::move(operands);
  return &node;
}

Expr* Parser::expression() {
  Expr* first = assignment();
  if (!at(",")) return first;
  const Token& comma = peek();
  std::vector<const Expr*> items{first};
  while (accept(",")) items.push_back(assignment());
  return makeNode(Expr::Kind::Comma, comma, first->span, std::move(items));
}

Expr* Parser::assignment() {
  Expr* left = binary(1);
  const Token& token = peek();
  if (accept("?")) {
    const Level level = chain();
    const Expr* chosen = expression();
    expect(":");
    return makeNode(Expr::Kind::Conditional, token, left->span, {left, chosen, assignment()});
  }
  const std::optional<Operator> op = assignmentOperator(token);
  if (!op) return left;
  const Level level = chain();
  take();
  Expr* node = makeNode(Expr::Kind::Assign, token, left->span, {left, assignment()});
  node->op = *op;
  return node;
}

Expr* Parser::binary(int minimum) {
  Expr* left = prefix();
  for (;;) {
    const OperatorRow& row = operatorSpelt(peek().text);
    if (row.precedence < minimum) return left;
    const Token& token = take();
    left = makeNode(Expr::Kind::Binary, token, left->span, {left, binary(row.precedence + 1)});
    left->op = row.op;
  }
}

Expr* Parser::prefix() {
  if (peek().kind != TokenKind::Punctuation) return postfix(primary());
  const OperatorRow& row = operatorSpelt(peek().text);
  const bool isPrefix = row.precedence == 0 || row.op == Operator::Plus || row.op == Operator::Minus;
  if (row.op == Operator::None || !isPrefix) return postfix(primary());
  const Level level = chain();
  const Token& token = take();
  Expr* node = makeNode(Expr::Kind::Prefix, token, token.span, {prefix()});
  node->op = row.op;
  return node;
}

Expr* Parser::postfix(Expr* base) {
  for (;;) {
    const Token& token = peek();
    if (at("(")) {
      base = call(base);
    } else if (accept("[")) {
      const Level level = nest();
      std::vector<const Expr*> operands{base};
      if (!at("]")) operands.push_back(expression());
      expect("]");
      base = makeNode(Expr::Kind::Index, token, base->span, std::move(operands));
    } else if (accept(".")) {
      if (forgivesGap()) return base;
      expectName("a member's name");
      base = makeNode(Expr::Kind::Member, previous(), base->span, {base});
    } else if (accept("++") || accept("--")) {
      base = makeNode(Expr::Kind::Postfix, token, base->span, {base});
      base->op = operatorSpelt(token.text).op;
    } else if (rules_.constantSwizzles && token.kind == TokenKind::Number && token.text[0] == '.') {
      // A swizzle that begins with a constant, such as `.0x1y`, was read as a number.
      base = makeNode(Expr::Kind::Member, {TokenKind::Word, take().text.substr(1), token.span}, base->span, {base});
    } else {
      return base;
    }
  }
}

Expr* Parser::call(Expr* callee) {
  const Level level = nest();
  const Token& bracket = take();
  std::vector<const Expr*> operands{callee};
  if (at("void") && at(")", 1)) take();
  if (!at(")")) {
    do {
      operands.push_back(assignment());
    } while (continuesList());
  }
  expect(")");
  return makeNode(Expr::Kind::Call, bracket, callee->span, std::move(operands));
}

Expr* Parser::primary() {
  if (rules_.bracedArrays && at("{")) return initialiser();
  if (rules_.constructorPrecision && (at("lowp") || at("mediump") || at("highp")) && atWord(1)) take();
  const Token& token = peek();
  if (token.kind == TokenKind::Number) return makeNode(Expr::Kind::Number, take(), token.span);
  if (token.kind == TokenKind::String) return makeNode(Expr::Kind::String, take(), token.span);
  if (forgivesGap()) return makeNode(Expr::Kind::Error, token, token.span);
  if (!accept("(")) {
    expectName("an expression");
    return makeNode(Expr::Kind::Word, token, token.span);
  }
  const Level level = nest();
  Expr* inner = expression();
  expect(")");
  if (since(token.span).contains(inner->span)) inner->span = since(token.span);
  return inner;
}

Expr* Parser::initialiser() {
  if (!at("{")) return assignment();
  const Level level = nest();
  const Token& brace = take();
  std::vector<const Expr*> items;
  do {
    items.push_back(initialiser());
  } while (accept(",") && !at("}"));
  expect("}");
  return makeNode(Expr::Kind::Braces, brace, brace.span, std::move(items));
}

}  // namespace fragstep::syntax
