#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/frontends/common/checking/scopes.h"
#include "core/frontends/common/parsing/token_cursor.h"
#include "core/frontends/hlsl/parser/tree.h"

namespace fragstep::hlsl::syntax {

// Recursive descent. It keeps the kinds of the names in scope, which tell `(T)-x` from a difference and `f<T>(x)` from
// two comparisons. After errors the tree holds whatever could be read.
class Parser : TokenCursor {
 public:
  Parser(std::span<const Token> tokens, const SourceSet& sources, Diagnostics& diagnostics, Tree& tree, bool forgiving)
      : TokenCursor(tokens, sources, diagnostics, tree, forgiving), tree_(tree) {}

  void assume(std::string_view name, bool namesType, bool namesTemplate = false) {
    names_.add(name, {namesType, namesTemplate});
  }
  void readShader();
  void readLoneExpression();

 private:
  struct KnownName {
    bool isType = false;
    bool isTemplate = false;
    std::size_t depth = 0;
  };
  using Names = ScopesOf<KnownName>;
  enum class Site : std::uint8_t { Global, Member, Local };

  // parse_types.cpp
  bool isType(std::string_view name) const;
  bool isTemplate(std::string_view name) const;
  bool atScopeOperator(std::size_t ahead = 0) const { return at(":", ahead) && at(":", ahead + 1); }
  std::optional<Modifiers> peekModifier(std::size_t ahead = 0) const;
  struct PathAhead {
    std::size_t end = 0;  // How far ahead the token after the path is; 0 if there is no path.
    bool isType = false;
  };
  PathAhead peekPath(std::size_t ahead) const;
  bool atTypeAhead(std::size_t ahead) const;
  void readPath(Path& path, std::string_view what);
  void readTemplateArguments(Path& path);
  TemplateArgument templateArgument();
  void closeAngle();
  void readType(TypeSpecifier& type);
  const TypeSpecifier* typeWithSizes();
  void readStruct(TypeSpecifier& type);
  void readEnum(TypeSpecifier& type);
  ArraySizes arraySizes();

  // parse_declarations.cpp
  void readDeclarations(std::vector<const Declaration*>& list, Site site, bool inBraces);
  bool atDeclaration() const;
  bool atFunctionDefinition() const;
  const Declaration* declaration(Site site);
  bool readGroup(Declaration& node);
  void readUsing(Declaration& node);
  void readTemplateParameters(Declaration& node);
  void readTyped(Declaration& node, Site site);
  void readFunction(Declaration& node);
  void readDeclarator(Declarator& declarator);
  void readColons(Declarator& declarator);
  Attributes attributes();
  void readTechnique();
  Span skipStateBlock();
  void skipBracketed(std::string_view opening, std::string_view closing);
  [[noreturn]] void refuse(std::string_view what);

  // parse_statements.cpp
  const Stmt* statement();
  const Stmt* body();
  const Stmt* recoverableStatement();
  void readStatement(Stmt& stmt);
  bool readJumpOrLabel(Stmt& stmt);
  void readBlock(Stmt& stmt);
  void readSimpleStatement(Stmt& stmt);
  void readIf(Stmt& stmt);
  void readFor(Stmt& stmt);
  void readHead(Stmt& stmt);

  // parse_expressions.cpp
  Expr* makeNode(Expr::Kind kind, const Token& token, Span start, std::vector<const Expr*> operands = {});
  Expr* expression();
  Expr* assignment();
  Expr* binary(int minimum);
  Expr* templateValue();
  bool atCast() const;
  Expr* prefix();
  Expr* sizeOf();
  Expr* postfix(Expr* base);
  Expr* member(Expr* base);
  std::vector<const Expr*> arguments();
  Expr* primary();
  Expr* initialiser();

  Tree& tree_;
  Names names_;
  bool halfOfShiftTaken_ = false;  // The first `>` of a `>>` has closed a template's arguments.
};

}  // namespace fragstep::hlsl::syntax
