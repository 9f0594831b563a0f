#pragma once

#include <string_view>
#include <vector>

#include "core/ir/module.h"
#include "core/source/language.h"

namespace fragstep {

// What an editor needs to highlight a language. Words are separated by spaces.
struct Vocabulary {
  std::string_view keywords;
  std::string_view types;
  std::string_view sizedTypes;      // Also with 2, 3x4 and so on after them.
  std::string_view scalarSuffixes;  // Letters that may follow a sized type, as in `vec4f`.
  std::vector<std::string_view> typePrefixes;
  std::string_view builtIns;
  bool hasGlslBuiltIns = true;  // Beside `builtIns`.
  bool nestedComments = false;
  bool atAttributes = false;  // Such as `@fragment`.
  // Files with these extensions use this vocabulary, whatever the language of the program that includes them.
  std::vector<std::string_view> extensions;
};

// What code outside the front ends may ask about a language.
struct LanguageTraits {
  Language language = Language::Glsl;
  std::string_view title;                              // Such as "SkSL".
  std::vector<std::string_view> aliases;               // Accepted beside nameOf(language).
  std::vector<std::string_view> extensions;            // In lower case. A new file gets the first.
  std::vector<std::string_view> signatures;            // The bytes that a binary module starts with; empty for text.
  const Vocabulary* vocabulary = nullptr;              // Never null.
  std::vector<ir::Stage> stages{ir::Stage::Fragment};  // The stages that the front end compiles.
  ir::Notation notation = ir::Notation::Glsl;

  // The host that runs every program of the language, and runs no other language; or empty.
  std::string_view ownHost;
  bool detectsHost = false;   // The text says which of many hosts is to wrap it.
  bool declaresDraw = false;  // A file holds both stages, and its compile gives a DeclaredDraw.
  // `uniform shader child` may be bound to another file, whose functions and globals are that file's own.
  bool childEffects = false;
  // Statements come from a compiler's instructions: a span is a whole line, an expression may be many statements,
  // a statement may have copies, locals are not declared, and the sources are those that the module carries.
  bool machineLevel = false;
  bool hasOutsideCompiler = false;  // See CompileRequest::throughSpirv.
  bool runsOnGlDriver = false;
  bool recordsSymbols = false;  // A compile tells a SymbolRecorder of its names.

  bool isBinary() const { return !signatures.empty(); }
};

}  // namespace fragstep
