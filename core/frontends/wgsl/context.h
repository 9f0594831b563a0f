#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/frontends/common/checking/checker.h"
#include "core/frontends/common/checking/scopes.h"
#include "core/frontends/common/symbols.h"
#include "core/frontends/wgsl/expressions/value.h"
#include "core/frontends/wgsl/program/attributes.h"

namespace fragstep::wgsl {

// Something that cannot be run. It becomes an error only if the chosen entry point reaches it, so that a module which
// also holds compute shaders still opens.
struct Refusal {
  Span span;
  std::string message;
};

struct Accesses {
  bool read = false;
  bool written = false;
};

// What a declaration at module scope needs.
struct Usage {
  std::optional<Refusal> refusal;       // These three include what it calls.
  std::optional<Refusal> fragmentOnly;  // A derivative or a `discard`.
  bool writesGlobals = false;
  int callDepth = 1;
  std::map<ir::VariableId, Accesses> variables;  // The module-scope variables that it names, and its parameters.
  std::set<const Usage*> callees;
};

struct Function {
  struct Parameter {
    Type type;
    Accesses throughPointer;
  };

  std::string name;
  std::string declaration;
  ir::FunctionId id = ir::kNone;  // kNone if the module leaves it out, since the chosen stage cannot run it.
  std::vector<Parameter> parameters;
  Type result;
  bool isEntryPoint = false;
  bool mustUse = false;
  Usage usage;
};

struct Structure {
  ir::Type type;
  bool holdsBool = false;
  std::uint64_t size = 0;  // In a buffer, in bytes.
  std::uint64_t alignment = 1;
  std::optional<Refusal> misaligned;  // An @align that no buffer can have.
  std::vector<AttributeValues> attributes;
  std::vector<Span> memberNames;
};

struct Symbol {
  SymbolKind kind = SymbolKind::Variable;
  std::string keyword;  // Such as "let" or "var<uniform>"; empty for a parameter.
  Span span;            // Of the name in its declaration.
  Value value;          // What the name gives. For a type, only `value.type`.
  std::shared_ptr<const Function> function;
  std::optional<Refusal> refusal;
  std::size_t depth = 0;
};

// What a module keeps for its watches, beyond the IR.
struct Declarations {
  NameMap<Symbol> globals;
  std::unordered_map<ir::VariableId, Symbol> locals;  // The constants and pointers.
  NameMap<Structure> structures;
};

// A pointer that `let` names is only another name for a place. The debugger shows a variable that follows that place.
struct ShownPointer {
  ir::VariableId variable = ir::kNone;
  ir::Expr place;
};

struct Context : Checker {
  using Scopes = ScopesOf<Symbol>;
  using BindingPoint = std::pair<std::int64_t, std::int64_t>;  // @group and @binding.

  Scopes scopes;
  Declarations declarations;
  std::map<BindingPoint, std::vector<ir::VariableId>> bindings;
  std::set<BindingPoint> sharedBindings;  // Those of several variables, of which an entry point may use only one.
  std::set<std::int64_t> overrideIds;
  std::set<std::pair<FileId, std::uint32_t>> impliedFlat;  // Where a warning stands, since both stages use a struct.
  std::set<std::string, std::less<>> extensions;
  std::map<const Function*, std::map<ir::VariableId, Accesses>> reachedGlobals;  // Kept from the first call that asks.
  // What each runtime-sized type has become in the buffers, by its name and then by its number of slots.
  std::map<std::string, std::map<std::uint32_t, ir::Type>> bufferTypes;

  Usage* usage = nullptr;              // Of the declaration that is being checked.
  std::vector<ShownPointer> pointers;  // In scope.
  std::vector<Span> bypassed;          // For each `continuing` that is open: what a `continue` may have jumped over.
  int skipped = 0;                     // Above 0 after a constant that short-circuits, where nothing is evaluated.
  std::uint64_t work = 0;

  // Gives a failure, and no error yet.
  Value refuse(Span span, std::string message);
  void adopt(const std::optional<Refusal>& refusal);
  void requireFragment(Span span, std::string_view what);
  bool requireExtension(std::string_view extension, Span span, std::string_view what);
  bool reportUnlessSkipped(Span span, std::string message);

  void noteAccess(ir::VariableId root, Accesses accesses);

  // Counts work that the length of the text does not bound, such as copying a large constant. False past the limit.
  bool spend(std::size_t amount, Span span);
  bool mustStop() const;

  void declare(const WrittenName& name, Symbol symbol);  // Reports a second declaration in one scope.
};

}  // namespace fragstep::wgsl
