#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/source/source_set.h"

// What a front end tells an editor about the names in a shader.
namespace fragstep {

enum class SymbolKind : std::uint8_t {
  Variable,
  Parameter,
  Constant,
  Uniform,
  Input,
  Output,
  Field,  // Also a swizzle.
  Function,
  Type,
  Macro,
  Keyword,
  File,  // The target of an include.
};

struct SymbolInfo {
  SymbolKind kind = SymbolKind::Variable;
  std::string name;
  // Such as "uniform vec2 size". What can be called has one for each overload: "float step(float edge, float x)".
  std::vector<std::string> declarations;
  std::string help;  // One line on a built-in.
};

using DefinitionId = std::uint32_t;

struct Definition : SymbolInfo {
  Span span;  // Of the name; invalid for a built-in.
  bool global = false;
};

struct SymbolUse {
  Span span;  // Where the name is written, which may be in a macro's body.
  DefinitionId definition = 0;
};

// The lines between two directives of a conditional, each time that they are read.
struct ConditionalBranch {
  Span span;
  bool taken = false;
};

struct SymbolIndex {
  SourceSet sources;
  std::vector<Definition> definitions;
  std::vector<SymbolUse> uses;  // Declarations count as uses.
  std::vector<ConditionalBranch> branches;
};

// The innermost call whose brackets hold the caret.
struct OpenCall {
  SymbolInfo callee;
  int argument = 0;  // From 0.
};

// What may be typed at a place.
struct Suggestions {
  enum class Site : std::uint8_t {
    NoCode,     // A comment, a string or a number.
    Directive,  // Such as `#define`, where most words are new.
    Name,
    Member,      // After a dot.
    NewName,     // After a type, where a declaration is being named.
    NewUniform,  // Likewise, in the declaration of a uniform.
  };

  Site site = Site::NoCode;
  std::vector<SymbolInfo> names;  // The nearest scope's first.
  std::optional<OpenCall> call;
};

}  // namespace fragstep
