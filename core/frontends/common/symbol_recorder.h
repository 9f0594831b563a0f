#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "core/frontends/common/lexer.h"
#include "core/frontends/common/symbols.h"
#include "core/ir/module.h"

namespace fragstep {

struct MacroDefinition;

// Ends a text that was cut short at the caret. The front end says what may stand in this word's place.
inline constexpr std::string_view kCaretWord = "fragstep_caret_";

// Listens to a compile. A front end that is given one resolves all that it can, in spite of errors.
class SymbolRecorder {
 public:
  // Names are looked up by their text and the span of their declaration. Defining one again replaces it.
  DefinitionId define(const SourceSet& sources, WrittenName name, SymbolInfo info, bool global);
  void redefine(const SourceSet& sources, DefinitionId id, WrittenName name, SymbolInfo info);
  std::optional<DefinitionId> find(WrittenName declared) const;
  void use(const SourceSet& sources, WrittenName name, std::optional<DefinitionId> id);

  void defineMacro(const SourceSet& sources, const Lexemes& line, const MacroDefinition& macro);
  void useMacro(const SourceSet& sources, const Token& name, const MacroDefinition* macro);
  void include(const SourceSet& sources, Span operand, FileId file);
  // After #if, #else, #endif and the like, whose line ends with the token at `last`.
  void conditional(const SourceSet& sources, const Lexeme& name, Span last, bool active);

  SymbolIndex index;  // Without its sources, which the compile owns.
  std::unordered_map<ir::FunctionId, DefinitionId> functions;
  std::unordered_map<const ir::Field*, DefinitionId> fields;

  // For a text that ends in kCaretWord.
  struct Caret {
    Span span;                                        // Found by the preprocessor.
    std::string callee;                               // Of the call round the caret.
    std::optional<SymbolInfo> builtInCallee;          // Even a method or a rare function, which `builtIns` leaves out.
    std::optional<std::vector<SymbolInfo>> declared;  // In scope.
    std::vector<SymbolInfo> builtIns;
    std::vector<SymbolInfo> members;  // Where the caret follows a dot.
    std::string wholeCode;            // Before the cut, for a language whose declarations may come in any order.
    bool atNewName = false;           // The caret is on the name of a declaration.
  };
  std::optional<Caret> caret;

 private:
  std::map<std::tuple<FileId, std::uint32_t, std::string>, DefinitionId> byName_;
  std::vector<ConditionalBranch> openBranches_;
};

SymbolInfo describeMacro(std::string_view name, const Macro& macro);

}  // namespace fragstep
