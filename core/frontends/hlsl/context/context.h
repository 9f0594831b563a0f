#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/checking/checker.h"
#include "core/frontends/hlsl/context/declarations.h"
#include "core/frontends/hlsl/context/numeric.h"

namespace fragstep::hlsl {

using Locals = ScopesOf<Symbol>;

// Where in the text the checker is.
struct Whereabouts {
  SpaceId space = 0;
  Locals locals;
  bool declaresLocals = false;
  ir::VariableId self = ir::kNone;  // `this`.
  bool changesSelf = false;
  std::optional<Refusal> refusal;  // The first in this function or global declaration.
};

// All that is known while one shader or one watch expression is checked.
struct Context : Checker {
  Declarations declared;
  Whereabouts here;
  std::deque<ir::FunctionId> waitingBodies;  // Checked between global declarations, so that checking never nests.
  NameMap<ir::Dimension> legacySamplers;     // The names that are passed to `tex2D` and its like.
  bool readsQuad = false;
  int detours = 0;
  std::size_t expansion = 0;

  void warn(Span span, std::string message);
  void refuse(Span span, std::string message);
  // `what` is such as "writable storage is".
  void refuseFeature(Span span, std::string_view name, std::string_view what);
  bool requireFragment(std::string_view name, Span span);
  // Counts what short text expands to: a template's tokens, or the numbers of a cast. False past the limit.
  bool expand(std::size_t amount, Span span);

  SpaceId addSpace(std::string_view name, SpaceId parent);
  Space& space() { return declared.spaces[here.space]; }
  const Record* recordOf(const ir::Type& type) const;
  // The slots, and one more for each empty struct: it holds nothing, but a walk over the type still visits it.
  std::uint64_t weightOf(const ir::Type& type) const;
  bool inherits(const ir::Type& derived, const ir::Type& base) const;

  // Reports a name that its scope already has.
  void declare(const syntax::Name& name, Symbol symbol);
  // The spaces in which a name is looked for, the nearest first. Reports an unknown qualifier, and then gives none.
  std::vector<SpaceId> spacesToSearch(bool fromRoot, std::span<const syntax::Name> qualifiers);
  std::vector<SpaceId> spacesWithin(SpaceId id) const;
  const Symbol* findSymbol(std::span<const SpaceId> spaces, std::string_view name) const;
  const FunctionSet* findFunctions(std::span<const SpaceId> spaces, std::string_view name) const;
  void reportUnknown(const syntax::Name& name, std::string_view what, std::span<const SpaceId> spaces,
                     std::vector<std::string_view> others = {});
  void useBroken(const Symbol& symbol, Span span);
};

// Checks something that stands elsewhere in the text, such as a template, and returns when destroyed.
class Detour {
 public:
  Detour(Context& context, SpaceId space);
  ~Detour();
  Detour(const Detour&) = delete;
  Detour& operator=(const Detour&) = delete;

 private:
  Context& context_;
  Whereabouts before_;
  FunctionState function_;
};

}  // namespace fragstep::hlsl
