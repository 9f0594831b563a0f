#include "core/frontends/hlsl/parser/parser.h"

namespace fragstep::hlsl::syntax {

const Stmt* Parser::statement() {
  const Level level = nest();
  return recoverableStatement();
}

// A body's braces are not a second level of nesting.
const Stmt* Parser::body() { return at("{") ? recoverableStatement() : statement(); }

const Stmt* Parser::recoverableStatement() {
  const std::size_t start = position_;
  Stmt& stmt = tree_.statementNodes.emplace_back();
  try {
    stmt.attributes = attributes();
    stmt.span = peek().span;
    readStatement(stmt);
    stmt.span = since(stmt.span);
  } catch (const SyntaxError&) {
    halfOfShiftTaken_ = false;
    skipStatement(start, false);
    stmt = {.span = since(tokens_[start].span)};
  }
  if (!stmt.head.valid()) stmt.head = stmt.span;
  return &stmt;
}

void Parser::readHead(Stmt& stmt) {
  expect("(");
  stmt.value = expression();
  expect(")");
  if (!stmt.head.valid()) stmt.head = since(stmt.span);
}

void Parser::readStatement(Stmt& stmt) {
  if (at("{")) return readBlock(stmt);
  if (at("if")) return readIf(stmt);
  if (accept("for")) return readFor(stmt);
  if (accept("while")) {
    stmt.kind = Stmt::Kind::While;
    readHead(stmt);
    stmt.body = body();
  } else if (accept("do")) {
    stmt = {
        .kind = Stmt::Kind::Do, .span = stmt.span, .head = stmt.span, .attributes = stmt.attributes, .body = body()};
    expect("while");
    readHead(stmt);
    expectSemicolon();
  } else if (accept("switch")) {
    readHead(stmt);
    readBlock(stmt);
    stmt.kind = Stmt::Kind::Switch;
  } else if (at("else")) {
    report(peek().span, "this 'else' has no 'if' before it");
    throw SyntaxError{};
  } else if (!readJumpOrLabel(stmt)) {
    readSimpleStatement(stmt);
  }
}

bool Parser::readJumpOrLabel(Stmt& stmt) {
  using enum Stmt::Kind;
  stmt.kind = at("return")                  ? Return
              : at("break")                 ? Break
              : at("continue")              ? Continue
              : at("discard")               ? Discard
              : at("case") || at("default") ? Label
                                            : Empty;
  if (stmt.kind == Empty) return false;
  if (take().text == "case" || (stmt.kind == Return && !at(";"))) stmt.value = expression();
  if (stmt.kind == Label) {
    expect(":");
  } else {
    expectSemicolon();
  }
  return true;
}

void Parser::readBlock(Stmt& stmt) {
  const Names::Inner scope(names_);
  const Span opening = peek().span;
  stmt.kind = Stmt::Kind::Block;
  for (expect("{"); !accept("}"); stmt.statements.push_back(statement())) {
    if (!atEnd() && !atFunctionDefinition()) continue;
    if (!tree_.damaged) report(opening, "this '{' has no '}' to close it");
    return;
  }
}

void Parser::readSimpleStatement(Stmt& stmt) {
  if (atDeclaration()) {
    stmt.declaration = declaration(Site::Local);
    stmt.kind = Stmt::Kind::Declaration;
  } else if (!accept(";")) {
    stmt.value = expression();
    stmt.kind = Stmt::Kind::Expression;
    expectSemicolon();
  }
}

// An `else if` counts as a link of a chain, which may be longer than blocks may nest.
void Parser::readIf(Stmt& stmt) {
  const Level level = chain();
  stmt.kind = Stmt::Kind::If;
  stmt.span = take().span;
  readHead(stmt);
  stmt.body = body();
  if (!accept("else")) return;
  if (!at("if")) {
    stmt.other = body();
    return;
  }
  Stmt& next = tree_.statementNodes.emplace_back();
  stmt.other = &next;
  readIf(next);
  next.span = since(next.span);
}

void Parser::readFor(Stmt& stmt) {
  stmt.kind = Stmt::Kind::For;
  expect("(");
  if (!accept(";")) {
    Stmt& start = tree_.statementNodes.emplace_back(Stmt{.span = peek().span});
    readSimpleStatement(start);
    start.head = start.span = since(start.span);
    stmt.initialiser = &start;
  }
  stmt.value = at(";") ? nullptr : expression();
  expect(";");
  stmt.next = at(")") ? nullptr : expression();
  expect(")");
  stmt.head = since(stmt.span);
  stmt.body = body();
}

}  // namespace fragstep::hlsl::syntax
