#include <fmt/format.h>

#include <utility>

#include "core/frontends/wgsl/syntax/parser.h"

namespace fragstep::wgsl {

Stmt& Parser::beginBlock(Attributes found) {
  Stmt& read =
      tree_.stmts.emplace_back(Stmt{.kind = Stmt::Kind::Block, .span = peek().span, .attributes = std::move(found)});
  expect("{");
  return read;
}

const Stmt* Parser::block() {
  const Level level = nest();
  Stmt& read = beginBlock(attributes());
  readStatements(read, false, false);
  expect("}");
  read.span = since(read.span);
  return &read;
}

// Stops before the '}', or before what must come last in a loop or in its `continuing`.
void Parser::readStatements(Stmt& into, bool inLoop, bool inContinuing) {
  while (!at("}") && !atEndOfUserText() && !(inLoop && at("continuing")) &&
         !(inContinuing && at("break") && at("if", 1))) {
    const std::size_t start = position_;
    try {
      into.statements.push_back(statement());
    } catch (const SyntaxError&) {
      skipStatement(start, false);
    }
  }
}

const Stmt* Parser::statement() {
  Stmt& read = tree_.stmts.emplace_back();
  read.attributes = attributes();
  read.span = peek().span;
  readStatement(read);
  read.span = since(read.span);
  return &read;
}

void Parser::readStatement(Stmt& stmt) {
  using Kind = Stmt::Kind;
  if (at("if")) return readIf(stmt);
  if (at("for") || at("while")) return readFor(stmt);
  if (at("loop")) return readLoop(stmt);
  if (at("switch")) return readSwitch(stmt);
  if (at("{")) {
    stmt.kind = Kind::Block;
    stmt.statements = block()->statements;
    return;
  }
  refuseAttributes(stmt.attributes);
  if (at("continuing") || (at("break") && at("if", 1))) {
    report(peek().span, at("break") ? "'break if' must be the last statement of a 'continuing' block"
                                    : "'continuing' must be the last statement of a 'loop'");
    throw SyntaxError{};
  }
  if (at("break") || at("continue") || at("discard")) {
    stmt.kind = at("break") ? Kind::Break : at("continue") ? Kind::Continue : Kind::Discard;
    take();
  } else if (accept("return")) {
    stmt.kind = Kind::Return;
    if (!at(";")) stmt.value = expression();
  } else if (at("const_assert")) {
    stmt.kind = Kind::Declaration;
    stmt.declaration = assertion();
  } else if (!at(";")) {
    readSimpleStatement(stmt);
  }
  expectSemicolon();
}

// A declaration, an assignment or a call, without its ';'.
void Parser::readSimpleStatement(Stmt& stmt) {
  if (at("var") || at("let") || at("const")) {
    stmt.kind = Stmt::Kind::Declaration;
    stmt.declaration = variable({});
    return;
  }
  if (!atWord() && !atOperator("( * & ++ --")) fail("a statement");
  stmt.kind = Stmt::Kind::Assignment;
  if (accept("_")) {
    stmt.operation = {peek().text, peek().span};
    expect("=");
    stmt.value = expression();
    return;
  }
  const Expr* first = unary();
  if (atOperator("++ -- = += -= *= /= %= &= |= ^= <<= >>=")) {
    stmt.target = first;
    stmt.operation = takeName();
    if (stmt.operation.text.ends_with('=')) stmt.value = expression();
  } else if (first->kind == Expr::Kind::Call || forgivesGap()) {
    stmt.kind = Stmt::Kind::Call;
    stmt.value = first;
  } else if (first->kind == Expr::Kind::Name && atWord() && !atNewLine()) {
    report(first->span, fmt::format("a declaration begins with 'var', 'let' or 'const': 'var {}: TYPE'", peek().text));
    throw SyntaxError{};
  } else {
    fail("'='");
  }
}

const Stmt* Parser::simpleStatement() {
  Stmt& read = tree_.stmts.emplace_back(Stmt{.span = peek().span});
  readSimpleStatement(read);
  read.span = since(read.span);
  return &read;
}

void Parser::readIf(Stmt& stmt) {
  const Level level = chain();
  stmt.kind = Stmt::Kind::If;
  take();
  stmt.value = expression();
  stmt.head = since(stmt.span);
  stmt.body = block();
  if (accept("else")) stmt.other = at("if") ? statement() : block();
}

void Parser::readFor(Stmt& stmt) {
  stmt.kind = Stmt::Kind::For;
  if (take().text == "while") {
    stmt.value = expression();
  } else {
    expect("(");
    if (!at(";")) stmt.initialiser = simpleStatement();
    expect(";");
    if (!at(";")) stmt.value = expression();
    expect(";");
    if (at("var") || at("let") || at("const")) fail("an assignment or a call");
    if (!at(")") && !atEnd()) stmt.other = simpleStatement();
    expect(")");
  }
  stmt.head = since(stmt.span);
  stmt.body = block();
}

void Parser::readLoop(Stmt& stmt) {
  const Level level = nest();
  stmt.kind = Stmt::Kind::Loop;
  stmt.head = take().span;
  Stmt& body = beginBlock(attributes());
  stmt.body = &body;
  readStatements(body, true, false);
  if (accept("continuing")) {
    const Level inner = nest();
    Stmt& continuing = beginBlock(attributes());
    stmt.other = &continuing;
    readStatements(continuing, false, true);
    if (at("break")) {
      Stmt& exit = tree_.stmts.emplace_back(Stmt{.kind = Stmt::Kind::BreakIf, .span = take().span});
      take();
      exit.value = expression();
      expectSemicolon();
      exit.span = since(exit.span);
      continuing.statements.push_back(&exit);
    }
    expect("}");
    continuing.span = since(continuing.span);
  }
  expect("}");
  body.span = since(body.span);
}

const Stmt* Parser::switchClause() {
  Stmt& clause = tree_.stmts.emplace_back(Stmt{.kind = Stmt::Kind::Case, .span = peek().span});
  if (accept("default")) {
    clause.selectors.push_back(nullptr);
  } else if (accept("case")) {
    do {
      clause.selectors.push_back(accept("default") ? nullptr : expression());
    } while (accept(",") && !at(":") && !at("{") && !at("@"));
  } else {
    fail("'case' or 'default'");
  }
  accept(":");
  clause.head = since(clause.span);
  clause.body = block();
  clause.span = since(clause.span);
  return &clause;
}

void Parser::readSwitch(Stmt& stmt) {
  const Level level = nest();
  stmt.kind = Stmt::Kind::Switch;
  take();
  stmt.value = expression();
  stmt.head = since(stmt.span);
  stmt.bodyAttributes = attributes();
  expect("{");
  while (!at("}") && !atEndOfUserText()) stmt.statements.push_back(switchClause());
  expect("}");
}

}  // namespace fragstep::wgsl
