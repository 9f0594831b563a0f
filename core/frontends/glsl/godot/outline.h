#pragma once

#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "core/frontends/common/declared_draw.h"
#include "core/frontends/glsl/context/context.h"

namespace fragstep::check::godot {

using Words = std::set<std::string_view>;
using Declarations = std::vector<const syntax::Declaration*>;

// What a shader's settings and processors say, before anything in it is checked. The processors are the functions
// that Godot calls: `vertex`, `fragment` and `light`.
struct Outline {
  bool spatial = false;
  bool isInclude = false;  // It has no `shader_type`.
  Span typeSpan;
  std::vector<syntax::Name> modes;
  Words processors;  // Those that are defined.
  Words usedByProcessors;
  Words usedByVertex;
  Words declaredBeforeVertex;  // A later global may have the name of one of that function's locals.

  bool hasMode(std::string_view mode) const;
  bool isLit() const;
  DeclaredDraw draw() const;
};

// Nothing, after an error, for a type of shader that is not run.
std::optional<Outline> readOutline(Context& context, const syntax::Tree& tree);

// Says where the picture differs from Godot's.
void noteDifferences(Context& context, const Outline& outline);

bool isProcessor(std::string_view name);
std::string_view nameOfDeclaration(const syntax::Declaration& declaration);  // The first, or empty.
void addWordsOf(const syntax::Declaration& declaration, Words& words);

// The declarations, in order, that are `wanted` or that `needed` names, and those which they name in turn.
template <class Predicate>
Declarations keepNeeded(std::span<const syntax::Declaration* const> all, Words needed, const Predicate& wanted) {
  Declarations kept;
  for (const syntax::Declaration* one : std::views::reverse(all)) {
    if (!needed.contains(nameOfDeclaration(*one)) && !wanted(*one)) continue;
    addWordsOf(*one, needed);
    kept.push_back(one);
  }
  return {kept.rbegin(), kept.rend()};
}

}  // namespace fragstep::check::godot
