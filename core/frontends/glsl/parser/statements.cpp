#include <deque>

#include "core/frontends/glsl/parser/parser.h"
#include "core/support/limits.h"

namespace fragstep::syntax {

const Stmt* Parser::statement() {
  const Level level = nest();
  return recoverableStatement();
}

// The braces round the body of an `if` or a loop do not count as a further level of nesting.
const Stmt* Parser::body() { return at("{") ? recoverableStatement() : statement(); }

// Hints such as `[[unroll]]` change no result.
void Parser::skipAttributes() {
  while (at("[") && at("[", 1)) {
    position_ += 2;
    do {
      expectName("an attribute");
      if (at("(")) bracketedExpression();
    } while (accept(","));
    expect("]");
    expect("]");
  }
}

const Stmt* Parser::recoverableStatement() {
  const std::size_t start = position_;
  Stmt& stmt = tree_.statementNodes.emplace_back();
  try {
    skipAttributes();
    stmt.span = peek().span;
    readStatement(stmt);
  } catch (const SyntaxError&) {
    skipStatement(start, false);
    stmt = {.span = tokens_[start].span};
  }
  stmt.span = since(stmt.span);
  if (!stmt.head.valid()) stmt.head = stmt.span;
  return &stmt;
}

void Parser::readStatement(Stmt& stmt) {
  if (at("{")) {
    readBlock(stmt);
  } else if (at("if")) {
    readIf(stmt);
  } else if (accept("for")) {
    readFor(stmt);
  } else if (accept("while")) {
    stmt.kind = Stmt::Kind::While;
    expect("(");
    readLoopCondition(stmt);
    expect(")");
    stmt.head = since(stmt.span);
    stmt.body = body();
  } else if (accept("do")) {
    stmt.kind = Stmt::Kind::Do;
    stmt.head = stmt.span;
    stmt.body = body();
    expect("while");
    stmt.value = bracketedExpression();
    expectSemicolon();
  } else if (accept("switch")) {
    stmt.value = bracketedExpression();
    stmt.head = since(stmt.span);
    readBlock(stmt);
    stmt.kind = Stmt::Kind::Switch;
  } else if (accept("case")) {
    stmt.kind = Stmt::Kind::Case;
    stmt.value = expression();
    expect(":");
  } else if (accept("default")) {
    stmt.kind = Stmt::Kind::Default;
    expect(":");
  } else if (at("else")) {
    report(peek().span, "this 'else' has no 'if' before it");
    throw SyntaxError{};
  } else if (!readJump(stmt)) {
    readSimpleStatement(stmt);
  }
}

bool Parser::readJump(Stmt& stmt) {
  if (accept("return")) {
    stmt.kind = Stmt::Kind::Return;
    if (!at(";")) stmt.value = expression();
  } else if (accept("break")) {
    stmt.kind = Stmt::Kind::Break;
  } else if (accept("continue")) {
    stmt.kind = Stmt::Kind::Continue;
  } else if (accept("discard") || (at(";", 1) && accept("terminateInvocation"))) {
    stmt.kind = Stmt::Kind::Discard;
  } else if (at(";", 1) && accept("demote")) {
    stmt.kind = Stmt::Kind::Demote;
  } else {
    return false;
  }
  expectSemicolon();
  return true;
}

void Parser::readBlock(Stmt& stmt) {
  const Span opening = peek().span;
  expect("{");
  stmt.kind = Stmt::Kind::Block;
  while (!accept("}")) {
    // Functions do not nest, so the start of a function means that this block was left open.
    if (atEnd() || atFunctionDefinition()) {
      if (!tree_.damaged) report(opening, "this '{' has no '}' to close it");
      return;
    }
    stmt.statements.push_back(statement());
  }
}

void Parser::readSimpleStatement(Stmt& stmt) {
  if (accept(";")) return;
  if (atDeclaration()) {
    stmt.kind = Stmt::Kind::Declaration;
    stmt.declaration = declaration();
    return;
  }
  stmt.kind = Stmt::Kind::Expression;
  stmt.value = expression();
  expectSemicolon();
}

// A loop, so that a long chain of `else if` does not count as nesting.
void Parser::readIf(Stmt& stmt) {
  std::deque<Level> levels;
  for (Stmt* branch = &stmt;;) {
    branch->kind = Stmt::Kind::If;
    branch->span = take().span;
    branch->value = bracketedExpression();
    branch->head = since(branch->span);
    branch->body = body();
    if (!accept("else")) return;
    if (!at("if")) {
      branch->other = body();
      return;
    }
    levels.emplace_back(*this, chained_, limits::kExpressionDepth, "'else if' branches are chained");
    Stmt& next = tree_.statementNodes.emplace_back();
    branch->other = &next;
    branch = &next;
  }
}

void Parser::readFor(Stmt& stmt) {
  stmt.kind = Stmt::Kind::For;
  expect("(");
  Stmt& first = tree_.statementNodes.emplace_back();
  first.span = peek().span;
  readSimpleStatement(first);
  first.head = first.span = since(first.span);
  if (first.kind != Stmt::Kind::Empty) stmt.initialiser = &first;
  if (!at(";")) readLoopCondition(stmt);
  expect(";");
  if (!at(")")) stmt.next = expression();
  expect(")");
  stmt.head = since(stmt.span);
  stmt.body = body();
}

void Parser::readLoopCondition(Stmt& stmt) {
  if (!atDeclaration()) {
    stmt.value = expression();
    return;
  }
  Declaration& variable = beginDeclaration();
  readType(variable.type);
  const Name name = expectName("a name");
  expect("=");
  variable.declarators.push_back({.name = name, .initialiser = assignment()});
  variable.span = since(variable.span);
  stmt.declaration = &variable;
}

const Expr* Parser::bracketedExpression() {
  expect("(");
  const Expr* inner = expression();
  expect(")");
  return inner;
}

}  // namespace fragstep::syntax
