#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "core/frontends/common/token.h"
#include "core/frontends/glsl/dialect_rules.h"
#include "core/frontends/glsl/parser/tree.h"
#include "core/source/diagnostics.h"

namespace fragstep::syntax {

// Recursive descent, without a symbol table: two words in a row always begin a declaration.
class Parser {
 public:
  Parser(std::span<const Token> tokens, const glsl::DialectRules& rules, const SourceSet& sources,
         Diagnostics& diagnostics, Tree& tree, bool forgiving)
      : tokens_(tokens),
        rules_(rules),
        sources_(sources),
        diagnostics_(diagnostics),
        tree_(tree),
        forgiving_(forgiving) {}

  void readShader();
  void readLoneExpression();

 private:
  struct SyntaxError {};  // Reported already; unwinds to the nearest statement or declaration.
  struct GiveUp {};       // A limit was passed.

  // Counts a level of recursion until destroyed.
  class Level {
   public:
    Level(Parser& parser, int& counter, int limit, std::string_view what);
    ~Level() { --counter_; }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

   private:
    int& counter_;
  };
  Level nest();
  Level chain();

  const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(position_ + ahead, tokens_.size() - 1)]; }
  const Token& previous() const { return tokens_[position_ == 0 ? 0 : position_ - 1]; }
  bool at(std::string_view text, std::size_t ahead = 0) const { return peek(ahead).text == text; }
  bool atWord(std::size_t ahead = 0) const { return peek(ahead).kind == TokenKind::Word; }
  bool atEnd() const { return peek().kind == TokenKind::End; }
  bool atEndOfUserText() const;
  bool atNewLine() const;
  bool forgivesGap();  // Whether to assume what is missing before the next token.
  const Token& take();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  void expectSemicolon();
  Name expectName(std::string_view what);
  Span since(Span start) const { return join(start, previous().span); }

  void report(Span span, std::string message);
  void reportExpected(std::string_view what, bool afterPrevious);
  [[noreturn]] void fail(std::string_view expected);
  [[noreturn]] void passLimit(std::string_view what, int limit);
  void skipStatement(std::size_t start, bool global);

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

  std::span<const Token> tokens_;
  const glsl::DialectRules& rules_;
  const SourceSet& sources_;
  Diagnostics& diagnostics_;
  Tree& tree_;
  bool forgiving_;
  std::size_t position_ = 0;
  std::optional<std::size_t> lastError_;
  int nesting_ = 0;
  int chained_ = 0;  // Operators that group to the right, and `else if`.
  std::unordered_set<std::string_view> structNames_;
};

}  // namespace fragstep::syntax
