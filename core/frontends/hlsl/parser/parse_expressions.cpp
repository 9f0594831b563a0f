#include <algorithm>
#include <array>
#include <utility>

#include "core/frontends/hlsl/parser/parser.h"
#include "core/support/limits.h"

namespace fragstep::hlsl::syntax {
namespace {

constexpr int kSumPrecedence = 9;

int precedenceOf(const Token& token) {
  static constexpr auto kRows = std::to_array<std::pair<std::string_view, int>>({{"*", 10},
                                                                                 {"/", 10},
                                                                                 {"%", 10},
                                                                                 {"+", kSumPrecedence},
                                                                                 {"-", kSumPrecedence},
                                                                                 {"<<", 8},
                                                                                 {">>", 8},
                                                                                 {"<", 7},
                                                                                 {">", 7},
                                                                                 {"<=", 7},
                                                                                 {">=", 7},
                                                                                 {"==", 6},
                                                                                 {"!=", 6},
                                                                                 {"&", 5},
                                                                                 {"^", 4},
                                                                                 {"|", 3},
                                                                                 {"&&", 2},
                                                                                 {"||", 1}});
  if (token.kind != TokenKind::Punctuation) return 0;
  for (const auto& [spelling, precedence] : kRows) {
    if (spelling == token.text) return precedence;
  }
  return 0;
}

}  // namespace

Expr* Parser::makeNode(Expr::Kind kind, const Token& token, Span start, std::vector<const Expr*> operands) {
  int depth = 0;
  for (const Expr* operand : operands) depth = std::max(depth, operand->depth);
  if (depth >= limits::kExpressionDepth) passLimit("this expression is", limits::kExpressionDepth);
  return &tree_.expressionNodes.emplace_back(Expr{.kind = kind,
                                                  .depth = depth + 1,
                                                  .token = {token.text, token.span},
                                                  .span = since(start),
                                                  .operands = std::move(operands)});
}

void Parser::readLoneExpression() {
  try {
    const Expr* whole = expression();
    accept(";");
    if (!atEnd()) fail("an operator");
    tree_.expression = whole;
  } catch (const SyntaxError&) {
    tree_.damaged = true;
  } catch (const GiveUp&) {
    tree_.damaged = true;
  }
}

Expr* Parser::expression() {
  std::vector<const Expr*> items;
  Expr* last = assignment();
  const Token& comma = peek();
  for (; accept(","); last = assignment()) items.push_back(last);
  if (items.empty()) return last;
  items.push_back(last);
  const Span start = items.front()->span;
  return makeNode(Expr::Kind::Comma, comma, start, std::move(items));
}

Expr* Parser::assignment() {
  Expr* left = binary(1);
  // `binary` has taken every comparison, so an operator that ends in `=` assigns.
  const bool assigns = peek().kind == TokenKind::Punctuation && peek().text.ends_with('=');
  if (!assigns && !at("?")) return left;
  const Level level = chain();
  const Token& token = take();
  if (assigns) return makeNode(Expr::Kind::Assign, token, left->span, {left, assignment()});
  const Expr* ifTrue = expression();
  expect(":");
  return makeNode(Expr::Kind::Conditional, token, left->span, {left, ifTrue, assignment()});
}

Expr* Parser::binary(int minimum) {
  Expr* left = prefix();
  for (int precedence = precedenceOf(peek()); precedence >= minimum; precedence = precedenceOf(peek())) {
    const Token& token = take();
    left = makeNode(Expr::Kind::Binary, token, left->span, {left, binary(precedence + 1)});
  }
  return left;
}

Expr* Parser::templateValue() { return binary(kSumPrecedence); }

bool Parser::atCast() const {
  if (!at("(")) return false;
  if (at("struct", 1) || (peekModifier(1) && (atWord(2) || at("unsigned", 1)))) return true;
  const PathAhead path = peekPath(1);
  if (path.end == 0) return false;
  if (path.isType) return at(")", path.end) || at("[", path.end);
  // Only a cast can be followed by an operand, so this one names an unknown type.
  return at(")", path.end) && (atWord(path.end + 1) || peek(path.end + 1).kind == TokenKind::Number);
}

Expr* Parser::prefix() {
  if (at("sizeof") && at("(", 1)) return sizeOf();
  const bool casts = atCast();
  if (!casts && !at("-") && !at("+") && !at("!") && !at("~") && !at("++") && !at("--")) return postfix(primary());
  const Level level = chain();
  const Token& token = take();
  if (!casts) return makeNode(Expr::Kind::Prefix, token, token.span, {prefix()});
  const TypeSpecifier* type = typeWithSizes();
  expect(")");
  Expr* node = makeNode(Expr::Kind::Cast, token, token.span, {prefix()});
  node->type = type;
  return node;
}

Expr* Parser::sizeOf() {
  const Level level = nest();
  const Token& word = take();
  take();
  const TypeSpecifier* type = atTypeAhead(0) ? typeWithSizes() : nullptr;
  std::vector<const Expr*> operands;
  if (type == nullptr) operands.push_back(expression());
  expect(")");
  Expr* node = makeNode(Expr::Kind::SizeOf, word, word.span, std::move(operands));
  node->type = type;
  return node;
}

Expr* Parser::postfix(Expr* base) {
  for (;;) {
    const Token& token = peek();
    if (at("(")) {
      std::vector<const Expr*> operands = arguments();
      operands.insert(operands.begin(), base);
      base = makeNode(Expr::Kind::Call, token, base->span, std::move(operands));
    } else if (accept("[")) {
      const Level level = nest();
      const Expr* index = expression();
      expect("]");
      base = makeNode(Expr::Kind::Index, token, base->span, {base, index});
    } else if (accept("++") || accept("--")) {
      base = makeNode(Expr::Kind::Postfix, token, base->span, {base});
    } else if (accept(".") && !forgivesGap()) {
      base = member(base);
    } else {
      return base;
    }
  }
}

Expr* Parser::member(Expr* base) {
  Path& path = tree_.pathNodes.emplace_back();
  path.name = expectName("a member's name");
  const Token& token = previous();
  if (at("<") && (isTemplate(path.name.text) || path.name.text == "Load")) readTemplateArguments(path);
  Expr* node = makeNode(Expr::Kind::Member, token, base->span, {base});
  node->path = &path;
  return node;
}

std::vector<const Expr*> Parser::arguments() {
  const Level level = nest();
  take();
  std::vector<const Expr*> list;
  for (bool more = !at(")"); more; more = accept(",")) list.push_back(assignment());
  expect(")");
  return list;
}

Expr* Parser::primary() {
  const Token& token = peek();
  if (at("1.") && at("#", 1) && (at("INF", 2) || at("INFf", 2))) {
    position_ += 3;
    return makeNode(Expr::Kind::Number, {TokenKind::Number, kInfinityLiteral, token.span}, token.span);
  }
  if (token.kind == TokenKind::Number) return makeNode(Expr::Kind::Number, take(), token.span);
  if (token.kind == TokenKind::String) {
    std::vector<const Expr*> rest;
    take();
    while (peek().kind == TokenKind::String) rest.push_back(makeNode(Expr::Kind::String, take(), token.span));
    return makeNode(Expr::Kind::String, token, token.span, std::move(rest));
  }
  if (forgivesGap()) return makeNode(Expr::Kind::Error, token, token.span);
  if (accept("(")) {
    const Level level = nest();
    Expr* inner = expression();
    expect(")");
    if (const Span whole = since(token.span); whole.contains(inner->span)) inner->span = whole;
    return inner;
  }
  Path& path = tree_.pathNodes.emplace_back();
  readPath(path, "an expression");
  Expr* node = makeNode(Expr::Kind::Path, token, token.span);
  node->path = &path;
  return node;
}

Expr* Parser::initialiser() {
  if (!at("{")) return assignment();
  const Level level = nest();
  const Token& brace = take();
  std::vector<const Expr*> items;
  for (bool more = true; more && !at("}"); more = accept(",")) items.push_back(initialiser());
  expect("}");
  return makeNode(Expr::Kind::Braces, brace, brace.span, std::move(items));
}

}  // namespace fragstep::hlsl::syntax
