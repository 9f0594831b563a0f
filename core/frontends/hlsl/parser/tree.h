#pragma once

#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

#include "core/frontends/common/parsing/token_cursor.h"
#include "core/ir/module.h"

// HLSL as it was written. A template's nodes are checked once for each of its instances.
namespace fragstep::hlsl::syntax {

using Name = WrittenName;

struct Expr;
struct Stmt;
struct Declaration;
struct TypeSpecifier;

enum class Modifier : std::uint8_t {
  Const,
  Static,
  Uniform,
  In,
  Out,
  RowMajor,
  ColumnMajor,
  Unsigned,
  NoInterpolation,
  NoPerspective,
  GroupShared,
  OtherStage,  // Such as `triangle`, on a geometry shader's parameter.
  Hint,        // Changes no value here: `precise`, `inline`, `centroid` and the like.
};

struct Modifiers {
  std::uint16_t bits = 0;

  static constexpr std::uint16_t bitOf(Modifier one) { return static_cast<std::uint16_t>(1u << static_cast<int>(one)); }
  bool has(Modifier one) const { return (bits & bitOf(one)) != 0; }
};

struct TemplateArgument {
  const TypeSpecifier* type = nullptr;
  const Expr* value = nullptr;
};

// Such as `x`, `lights::Point` or `Texture2D<float>`.
struct Path {
  bool fromRoot = false;  // It begins with `::`.
  std::vector<Name> spaces;
  Name name;
  std::vector<TemplateArgument> arguments;

  bool isPlain() const { return !fromRoot && spaces.empty(); }
};

using ArraySizes = std::vector<const Expr*>;  // Outermost first; null for `[]`.

struct Enumerator {
  Name name;
  const Expr* value = nullptr;
};

struct TypeSpecifier {
  enum class Kind : std::uint8_t { Named, NamedStruct, Struct, Enum };

  Kind kind = Kind::Named;
  Modifiers modifiers;
  Path path;  // A definition's name may be empty.
  Span span;
  ArraySizes sizes;                     // Only in a cast.
  const TypeSpecifier* base = nullptr;  // What a struct inherits from, or an enum's integer type.
  std::vector<const Declaration*> members;
  std::vector<Enumerator> enumerators;
  bool scoped = false;  // `enum class`.
};

inline constexpr std::string_view kInfinityLiteral = "1.#INF";  // Three tokens, which make one Number.

struct Expr {
  enum class Kind : std::uint8_t {
    Error,
    Path,  // A name, which `path` holds.
    Number,
    String,
    Call,    // The callee, and then the arguments.
    Member,  // `path`, of the operand.
    Index,
    Cast,    // To `type`.
    SizeOf,  // Of `type`, or else of the operand.
    Prefix,
    Postfix,
    Binary,
    Assign,
    Conditional,
    Comma,
    Braces,
  };

  Kind kind = Kind::Error;
  int depth = 1;
  Name token;  // A literal or an operator.
  Span span;
  const Path* path = nullptr;
  const TypeSpecifier* type = nullptr;
  std::vector<const Expr*> operands;
};

struct Attribute {
  Name name;  // Without `vk::`.
  std::vector<const Expr*> arguments;
};
using Attributes = std::vector<Attribute>;

struct Declarator {
  Name name;
  ArraySizes sizes;
  Name semantic;
  Name packedRegister;   // The `c1` of `packoffset(c1.y)`.
  Name packedComponent;  // The `y`.
  Span samplerState;     // Where an effect's state block sets a filter or an address mode.
  const Expr* initialiser = nullptr;
};

struct TemplateParameter {
  Name name;
  const TypeSpecifier* valueType = nullptr;  // Null for `typename`.
  TemplateArgument fallback;
};

struct Declaration {
  enum class Kind : std::uint8_t { Variables, Typedef, Function, Buffer, Namespace, UsingNamespace };

  Kind kind = Kind::Variables;
  Span span;
  std::size_t firstToken = 0;
  std::size_t tokens = 0;
  Attributes attributes;
  std::vector<TemplateParameter> templateParameters;
  TypeSpecifier type;
  std::vector<Declarator> declarators;      // One for a function, a parameter, a buffer or a namespace.
  std::vector<Name> owners;                 // The `Light` of `float Light::power() {...}`.
  std::vector<const Declaration*> members;  // A function's parameters, or what a buffer or a namespace holds.
  const Stmt* body = nullptr;
};

struct Stmt {
  enum class Kind : std::uint8_t {
    Empty,
    Block,
    Expression,
    Declaration,
    If,
    For,
    While,
    Do,
    Switch,
    Label,  // `default` has no value.
    Return,
    Break,
    Continue,
    Discard,
  };

  Kind kind = Kind::Empty;
  Span span;
  Span head;  // What a step shows: `if (x)` without its body.
  Attributes attributes;
  const Expr* value = nullptr;
  const Expr* next = nullptr;
  const Declaration* declaration = nullptr;
  const Stmt* initialiser = nullptr;
  const Stmt* body = nullptr;
  const Stmt* other = nullptr;
  std::vector<const Stmt*> statements;
};

// A function that an effect's technique compiles.
struct TechniqueEntry {
  ir::Stage stage = ir::Stage::Fragment;
  std::string_view function;
};

// Owns its nodes side by side, so that a deep tree is destroyed without recursion.
struct Tree : ParseDamage {
  std::vector<const Declaration*> globals;
  std::vector<TechniqueEntry> techniqueEntries;
  const Expr* expression = nullptr;  // Of a watch.

  std::deque<Expr> expressionNodes;
  std::deque<Stmt> statementNodes;
  std::deque<Declaration> declarationNodes;
  std::deque<TypeSpecifier> typeNodes;
  std::deque<Path> pathNodes;
};

}  // namespace fragstep::hlsl::syntax
