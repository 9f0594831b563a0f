#pragma once

#include <string_view>
#include <vector>

#include "core/frontends/common/parsing/token_cursor.h"
#include "core/frontends/wgsl/syntax/lexer.h"
#include "core/frontends/wgsl/syntax/tree.h"

namespace fragstep::wgsl {

// Recursive descent. A `forgiving` parser serves an editor, and assumes what unfinished text leaves out.
class Parser : TokenCursor {
 public:
  Parser(const TokenList& list, const SourceSet& sources, Diagnostics& diagnostics, Tree& tree, bool forgiving)
      : TokenCursor(list.tokens, sources, diagnostics, tree, forgiving), list_(list), tree_(tree) {}

  void readShader();
  void readLoneExpression();

 private:
  WrittenName takeName();
  WrittenName identifier(std::string_view what);
  Attributes attributes();
  void refuseAttributes(const Attributes& found);
  bool atDirective() const;
  void readDirective();
  void readGlobal();
  Declaration& beginDeclaration(Declaration::Kind kind, Attributes found = {});
  const Declaration* variable(Attributes found);
  const Declaration* assertion();
  const Declaration* alias();
  const Declaration* structure();
  const Declaration* function(Attributes found);
  void readMembers(Declaration& owner, Declaration::Kind kind, std::string_view closer);

  const Stmt* block();
  Stmt& beginBlock(Attributes found);
  void readStatements(Stmt& into, bool inLoop, bool inContinuing);
  const Stmt* statement();
  void readStatement(Stmt& stmt);
  void readSimpleStatement(Stmt& stmt);
  const Stmt* simpleStatement();
  void readIf(Stmt& stmt);
  void readFor(Stmt& stmt);
  void readLoop(Stmt& stmt);
  void readSwitch(Stmt& stmt);
  const Stmt* switchClause();

  bool atTemplateBracket() const { return list_.bracketsTemplate[position_]; }
  bool atOperator(std::string_view operators) const;
  const Expr* makeNode(Expr::Kind kind, WrittenName token, Span start, std::vector<const Expr*> operands = {});
  const Expr* joinOperand(const Expr* left, const Expr* (Parser::*readRight)());
  const Expr* expression();
  const Expr* comparison(const Expr* first);
  const Expr* comparisonOperand() { return comparison(unary()); }
  const Expr* shift(const Expr* first);
  const Expr* shiftOperand() { return shift(unary()); }
  const Expr* product(const Expr* first);
  const Expr* productOperand() { return product(unary()); }
  const Expr* unary();
  const Expr* postfix(const Expr* base);
  const Expr* primary();
  const Expr* templatedName(std::string_view what);
  std::vector<const Expr*> templateList();
  std::vector<const Expr*> arguments();

  const TokenList& list_;
  Tree& tree_;
};

}  // namespace fragstep::wgsl
