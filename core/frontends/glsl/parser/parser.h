#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "core/frontends/common/parsing/token_cursor.h"
#include "core/frontends/glsl/dialect_rules.h"
#include "core/frontends/glsl/parser/tree.h"
#include "core/source/diagnostics.h"

namespace fragstep::syntax {

// Recursive descent, without a symbol table: two words in a row always begin a declaration.
class Parser : public TokenCursor {
 public:
  Parser(std::span<const Token> tokens, const glsl::DialectRules& rules, const SourceSet& sources,
         Diagnostics& diagnostics, Tree& tree, bool forgiving)
      : TokenCursor(tokens, sources, diagnostics, tree, forgiving), rules_(rules), tree_(tree) {}

  void readShader();
  void readLoneExpression();

 private:
  Expr* makeNode(Expr::Kind kind, const Token& token, Span start, std::vector<const Expr*> operands = {});
  Expr* expression();
  Expr* assignment();
  Expr* binary(int minimum);
  Expr* prefix();
  Expr* postfix(Expr* base);
  Expr* call(Expr* callee);
  Expr* primary();
  Expr* initialiser();

  const Stmt* statement();
  const Stmt* body();
  const Stmt* recoverableStatement();
  void skipAttributes();
  void readStatement(Stmt& stmt);
  bool readJump(Stmt& stmt);
  void readBlock(Stmt& stmt);
  void readSimpleStatement(Stmt& stmt);
  void readIf(Stmt& stmt);
  void readFor(Stmt& stmt);
  void readLoopCondition(Stmt& stmt);
  const Expr* bracketedExpression();

  std::optional<Qualifier> peekQualifier() const;
  bool atDeclaration() const;
  bool atFunctionDefinition() const;
  Declaration& beginDeclaration();
  const Declaration* declaration();
  void readLayout(Qualifiers& qualifiers);
  void readType(TypeSpecifier& type);
  void readMembers(TypeSpecifier& type);
  void readDeclarators(Declaration& declaration);
  void readFunction(Declaration& declaration);
  ArraySizes arraySizes();

  bool continuesList();  // Takes the comma after a parameter or an argument, and says if another follows.
  bool atSetting() const;
  const Declaration* setting();
  Name uniformScope();
  std::vector<Hint> hints();

  const glsl::DialectRules& rules_;
  Tree& tree_;
  std::unordered_set<std::string_view> structNames_;
};

}  // namespace fragstep::syntax
