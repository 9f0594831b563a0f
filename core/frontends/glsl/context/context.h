#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "core/frontends/glsl/context/dialect.h"
#include "core/frontends/glsl/context/scopes.h"
#include "core/frontends/glsl/parser/tree.h"
#include "core/ir/module.h"
#include "core/source/diagnostics.h"

namespace fragstep {
struct CompileRequest;
class SymbolRecorder;
}  // namespace fragstep

namespace fragstep::check {

struct Overload {
  ir::FunctionId id = ir::kNone;
  Span name;  // In the function's definition, or else in the first prototype.
  bool defined = false;
  bool broken = false;  // A parameter's type or the return type had an error.
};

struct CallSite {
  ir::FunctionId caller = ir::kNone;  // kNone in a global's initialiser.
  ir::FunctionId callee = ir::kNone;
  Span span;
  bool mayRun = true;
};

// An array whose size follows from the constant indices that the shader uses.
struct ImplicitArray {
  std::uint32_t needed = 1;
  std::uint32_t maximum = 0;  // The size that a built-in array takes when used without a constant index.
};

struct StructFacts {
  int depth = 1;
  bool holdsArray = false;
  std::unordered_map<std::string_view, std::uint32_t> fieldNumbers;
  ir::Type type;  // Owns the strings that the keys of `fieldNumbers` point into.
};

// How an input or output was declared.
struct InterfaceFacts {
  std::vector<ir::Port> ports;
  std::optional<ir::Input::Role> role;  // Of a built-in input.
  int blendSource = 0;
};

struct FunctionState {
  ir::FunctionId id = ir::kNone;
  int loops = 0;
  int switches = 0;
  bool hasReturn = false;
  bool mayRun = true;  // False after a jump, or behind a condition that is constant.
};

// All that is known while one shader, one SkSL child or one watch expression is checked.
struct Context {
  ir::Module& module;
  Diagnostics& diagnostics;
  Dialect dialect;
  const CompileRequest* request = nullptr;  // Null for a watch.
  SymbolRecorder* recorder = nullptr;       // Null unless an editor is asking.
  std::string prefix;                       // "child." before the globals of an SkSL child.
  bool damaged = false;                     // The parser skipped text, so nothing can be called missing.
  std::unordered_set<std::string_view> excusedNames;

  Scopes scopes;
  NameMap<std::vector<Overload>> functions;
  FunctionState function;
  std::vector<CallSite> calls;
  ir::Block builtInInitialisers;
  std::map<ir::VariableId, ImplicitArray> implicitArrays;
  std::unordered_set<ir::VariableId> written;
  std::unordered_set<ir::VariableId> mentioned;  // The inputs that an expression names.
  std::map<ir::VariableId, InterfaceFacts> interface;
  std::unordered_set<ir::VariableId> loopCounters;  // Only for strict ES 2.
  std::unordered_map<const void*, StructFacts> structFacts;
  std::uint64_t slots = 0;
  bool fragCoordUsed = false;
  std::optional<std::pair<bool, bool>> fragCoordLayout;  // Once redeclared: upper-left origin, integer centres.
  bool flipsY = false;  // `origin_upper_left`: gl_FragCoord.y runs against the direction of dFdy.

  template <class... Args>
  void error(Span span, fmt::format_string<Args...> format, Args&&... args) {
    report(span, fmt::format(format, std::forward<Args>(args)...));
  }
  // An error in a host's hidden text is shown at the start of the user's text, and only if there is no earlier error.
  void report(Span span, std::string message);
  // Reports a name once, with the closest of the names in scope and `others`.
  void reportUnknown(const syntax::Name& name, std::string_view what, std::vector<std::string_view> others = {});
  bool require(Feature feature, Span span);
  bool requireFragment(std::string_view what, Span span);
  bool shouldStop() const;  // A limit was passed, so going on would only take time and memory.

  bool isWatch() const { return request == nullptr; }
  bool isHidden(Span span) const { return span.valid() && module.sources.file(span.file).hidden; }
  Span startOfUserText() const;
  std::string nameOf(const ir::Type& type) const { return dialect.nameOf(type); }

  ir::VariableId addVariable(ir::Variable variable);
  ir::VariableId addTemporary(ir::Type type, bool relaxed = false);
  void countSlots(std::uint32_t count, Span span);

  const StructFacts& factsOf(const ir::Type& structure);
  bool holdsArray(const ir::Type& type);
};

ir::Type innermostElement(ir::Type type);  // The type itself unless it is an array.
bool isSized(ir::Type type);

}  // namespace fragstep::check
