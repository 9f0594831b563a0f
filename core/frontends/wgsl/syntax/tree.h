#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "core/frontends/common/parsing/token_cursor.h"
#include "core/frontends/common/token.h"

// A shader as it was written. Names point into the source, and nodes belong to the Tree.
namespace fragstep::wgsl {

// A type is written as an expression too.
struct Expr {
  enum class Kind : std::uint8_t {
    Missing,  // Left out of unfinished text.
    Name,     // `operands` are its template list.
    Number,
    Bool,
    String,
    Brackets,
    Unary,
    Binary,
    Call,    // A Name, then the arguments.
    Member,  // `token` follows the dot.
    Index,
  };

  Kind kind = Kind::Missing;
  WrittenName token;  // The name, literal or operator.
  Span span;
  std::vector<const Expr*> operands;
  int height = 1;
};

struct Attribute {
  WrittenName name;
  std::vector<const Expr*> arguments;
  Span span;
  bool bracketed = false;
};
using Attributes = std::vector<Attribute>;

struct Stmt;

struct Declaration {
  enum class Kind : std::uint8_t { Var, Let, Const, Override, Parameter, Member, Function, Struct, Alias, Assertion };

  Kind kind = Kind::Var;
  WrittenName name;
  Span span;
  Attributes attributes;
  std::vector<const Expr*> templateList;  // Of a `var`: its address space and access mode.
  const Expr* type = nullptr;             // Also a function's result, and what an alias stands for.
  const Expr* value = nullptr;
  std::vector<const Declaration*> members;  // Also a function's parameters.
  Attributes resultAttributes;
  const Stmt* body = nullptr;
};

struct Stmt {
  enum class Kind : std::uint8_t {
    Empty,
    Block,        // `statements`.
    Declaration,  // `declaration`.
    Assignment,   // `target`, `operation` and `value`. `_ = value` has no target, and `++` and `--` have no value.
    Call,         // `value`.
    If,           // `value`, `body`, and perhaps `other` after `else`.
    For,          // Perhaps `initialiser`, `value` and `other`, which ends each turn; `body`. Also `while`.
    Loop,         // `body`, and perhaps `other`, the block after `continuing`.
    BreakIf,      // `value`.
    Switch,       // `value`; `statements` are Cases.
    Case,         // `selectors`, where null is `default`; `body`.
    Break,
    Continue,
    Return,  // Perhaps `value`.
    Discard,
  };

  Kind kind = Kind::Empty;
  Span span;
  Span head;  // What precedes the body.
  Attributes attributes;
  Attributes bodyAttributes;  // Of a switch, whose braces are no block.
  WrittenName operation;
  const Declaration* declaration = nullptr;
  const Expr* target = nullptr;
  const Expr* value = nullptr;
  const Stmt* initialiser = nullptr;
  const Stmt* body = nullptr;
  const Stmt* other = nullptr;
  std::vector<const Stmt*> statements;
  std::vector<const Expr*> selectors;
};

struct Tree : ParseDamage {
  Attributes directives;  // `enable`, `requires` and `diagnostic`, each with its arguments.
  std::vector<const Declaration*> globals;
  const Expr* expression = nullptr;  // Of a watch.

  std::deque<Expr> exprs;
  std::deque<Stmt> stmts;
  std::deque<Declaration> declarations;
};

}  // namespace fragstep::wgsl
