#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "core/frontends/common/token.h"
#include "core/ir/module.h"
#include "core/source/diagnostics.h"

namespace fragstep {

struct CompileRequest;
class SymbolRecorder;

struct CallSite {
  ir::FunctionId caller = ir::kNone;  // kNone in a global's initialiser.
  ir::FunctionId callee = ir::kNone;
  Span span;
  bool mayRun = true;
};

struct FunctionState {
  ir::FunctionId id = ir::kNone;
  int loops = 0;
  int switches = 0;
  bool hasReturn = false;
  bool mayRun = true;  // False after a jump, or behind a condition that is constant.
};

struct StructFacts {
  int depth = 1;
  bool holdsArray = false;
  std::unordered_map<std::string_view, std::uint32_t> fieldNumbers;
  ir::Type type;  // Owns the strings that the keys of `fieldNumbers` point into.
};

// What every language keeps while one shader or one watch expression is checked. A language's context derives from it.
struct Checker {
  ir::Module& module;
  Diagnostics& diagnostics;
  const CompileRequest* request = nullptr;  // Null for a watch.
  SymbolRecorder* recorder = nullptr;       // Null unless an editor is asking.
  bool damaged = false;                     // The parser skipped text, so nothing can be called missing.
  std::unordered_set<std::string_view> excusedNames;

  FunctionState function;
  std::vector<CallSite> calls;
  std::unordered_map<const void*, StructFacts> structFacts;
  std::uint64_t slots = 0;

  template <class... Args>
  void error(Span span, fmt::format_string<Args...> format, Args&&... args) {
    report(span, fmt::format(format, std::forward<Args>(args)...));
  }
  // An error in a host's hidden text is shown at the start of the user's text, and only if there is no earlier error.
  void report(Span span, std::string message);
  // Whether an unknown name needs a message, which it does only once. Ask before gathering the names in scope.
  bool isNewlyUnknown(const WrittenName& name);
  // "unknown variable 'x'", with the closest of `known`.
  void reportUnknownAmong(const WrittenName& name, std::string_view what, std::vector<std::string_view> known);
  bool shouldStop() const;  // A limit was passed, so going on would only take time and memory.

  bool isWatch() const { return request == nullptr; }
  bool isHidden(Span span) const { return span.valid() && module.sources.file(span.file).hidden; }
  Span startOfUserText() const;

  ir::VariableId addVariable(ir::Variable variable);
  ir::VariableId addTemporary(ir::Type type, bool relaxed = false);
  void countSlots(std::uint32_t count, Span span);

  const StructFacts& factsOf(const ir::Type& structure);
  bool holdsArray(const ir::Type& type);
  // The number of a struct's field. Reports a name that is none, with the closest that is.
  std::optional<std::uint32_t> findField(const ir::Type& structure, const WrittenName& name);
};

ir::Type innermostElement(ir::Type type);  // The type itself unless it is an array.
bool isSized(ir::Type type);
bool hasEffects(const ir::Expr& expr);  // It stores, calls or reports.

// The parser finishes before the checker starts, but a reader wants the messages in the order of the text.
void putInTextOrder(Diagnostics& diagnostics);

}  // namespace fragstep
