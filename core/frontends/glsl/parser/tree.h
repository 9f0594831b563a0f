#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string_view>
#include <vector>

#include "core/frontends/common/parsing/token_cursor.h"

// The syntax tree, before names are resolved. Text points into the tokens, and nodes into their Tree.
namespace fragstep::syntax {

// clang-format off
#define FRAGSTEP_OPERATORS(X) /* name, spelling, precedence as a binary operator */                    \
  X(None, "", 0) X(Not, "!", 0) X(Complement, "~", 0) X(Increment, "++", 0) X(Decrement, "--", 0)      \
  X(Or, "||", 1) X(Xor, "^^", 2) X(And, "&&", 3) X(BitOr, "|", 4) X(BitXor, "^", 5) X(BitAnd, "&", 6)  \
  X(Equal, "==", 7) X(NotEqual, "!=", 7)                                                               \
  X(Less, "<", 8) X(LessEqual, "<=", 8) X(Greater, ">", 8) X(GreaterEqual, ">=", 8)                    \
  X(ShiftLeft, "<<", 9) X(ShiftRight, ">>", 9) X(Plus, "+", 10) X(Minus, "-", 10)                      \
  X(Times, "*", 11) X(Divide, "/", 11) X(Remainder, "%", 11)

#define FRAGSTEP_QUALIFIERS(X) /* name, spelling, whether older shaders may use the word as a name */       \
  X(Const, "const", false) X(In, "in", false) X(Out, "out", false) X(InOut, "inout", false)                 \
  X(Uniform, "uniform", false) X(Varying, "varying", false) X(Attribute, "attribute", false)                \
  X(High, "highp", true) X(Medium, "mediump", true) X(Low, "lowp", true) X(Layout, "layout", true)          \
  X(Invariant, "invariant", true) X(Precise, "precise", true) X(Flat, "flat", true)                         \
  X(Smooth, "smooth", true) X(NoPerspective, "noperspective", true) X(Centroid, "centroid", true)           \
  X(Sample, "sample", true) X(Inline, "inline", true) X(NoInline, "noinline", true)                         \
  X(Patch, "patch", true) X(Buffer, "buffer", true) X(Shared, "shared", true)                               \
  X(Subroutine, "subroutine", true) X(Coherent, "coherent", true) X(Volatile, "volatile", true)             \
  X(Restrict, "restrict", true) X(ReadOnly, "readonly", true) X(WriteOnly, "writeonly", true)
// clang-format on

#define X(name, spelling, detail) name,
enum class Operator : std::uint8_t { FRAGSTEP_OPERATORS(X) };
enum class Qualifier : std::uint8_t { FRAGSTEP_QUALIFIERS(X) };
#undef X

std::string_view spellingOf(Operator op);
std::string_view spellingOf(Qualifier qualifier);

using Name = WrittenName;

struct Expr {
  enum class Kind : std::uint8_t {
    Error,  // Already reported.
    Word,
    Number,
    String,
    Prefix,
    Postfix,
    Binary,
    Assign,  // `op` is None for a plain assignment.
    Conditional,
    Comma,
    Call,    // The callee, then the arguments.
    Member,  // `token` of the operand.
    Index,   // Has no second operand in a type such as `float[]`.
    Braces,
  };

  Kind kind = Kind::Error;
  Operator op = Operator::None;
  int depth = 1;
  Name token;  // The word, literal, operator or member.
  Span span;
  std::vector<const Expr*> operands;
};

struct LayoutItem {
  Name name;
  const Expr* value = nullptr;
};

struct Qualifiers {
  struct Written {
    Qualifier qualifier;
    Span span;
  };
  std::vector<Written> words;
  std::vector<LayoutItem> layout;

  bool has(Qualifier qualifier) const;
};

using ArraySizes = std::vector<const Expr*>;  // Outermost first; null for `[]`.
struct Declaration;
struct Stmt;

struct TypeSpecifier {
  Name name;
  Span span;
  bool definesMembers = false;  // A struct or an interface block.
  std::vector<const Declaration*> members;
  ArraySizes sizes;
};

// Godot's `: hint_range(0, 1)`.
struct Hint {
  Name name;
  std::vector<const Expr*> arguments;
};

struct Declarator {
  Name name;
  ArraySizes sizes;
  std::vector<Hint> hints;
  const Expr* initialiser = nullptr;
};

struct Declaration {
  enum class Kind : std::uint8_t {
    Variables,  // Also a member, or a parameter with its one declarator.
    Function,   // Named by the one declarator.
    Precision,
    Block,    // An interface block; a declarator names its instance.
    Qualify,  // Such as `invariant x;` or `layout(std140) uniform;`.
    Setting,  // Such as Godot's `render_mode a, b;`: the keyword is the type, and each word a declarator.
  };

  Kind kind = Kind::Variables;
  Span span;
  std::span<const Token> tokens;  // Of a whole declaration, but not of a member or a parameter.
  Name scope;                     // Godot's `global` or `instance`, before `uniform`.
  Qualifiers qualifiers;
  TypeSpecifier type;
  std::vector<Declarator> declarators;
  std::vector<const Declaration*> parameters;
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
    Case,
    Default,
    Break,
    Continue,
    Return,
    Discard,
    Demote,
  };

  Kind kind = Kind::Empty;
  Span span;
  Span head;                                 // Such as `if (x)`: the statement without its body.
  const Expr* value = nullptr;               // Also a condition or a label.
  const Declaration* declaration = nullptr;  // Also a loop's condition that declares a variable.
  const Stmt* initialiser = nullptr;
  const Expr* next = nullptr;
  const Stmt* body = nullptr;
  const Stmt* other = nullptr;
  std::vector<const Stmt*> statements;
};

struct Tree : ParseDamage {
  std::vector<const Declaration*> globals;
  const Expr* expression = nullptr;  // Where one expression was parsed.

  std::deque<Expr> expressionNodes;
  std::deque<Stmt> statementNodes;
  std::deque<Declaration> declarationNodes;
};

}  // namespace fragstep::syntax
