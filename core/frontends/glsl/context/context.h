#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "core/frontends/common/checking/checker.h"
#include "core/frontends/common/checking/overloads.h"
#include "core/frontends/glsl/context/dialect.h"
#include "core/frontends/glsl/context/scopes.h"
#include "core/frontends/glsl/parser/tree.h"
#include "core/ir/module.h"
#include "core/source/diagnostics.h"

namespace fragstep::check {

class GodotShader;

// An array whose size follows from the constant indices that the shader uses.
struct ImplicitArray {
  std::uint32_t needed = 1;
  std::uint32_t maximum = 0;  // The size that a built-in array takes when used without a constant index.
};

// How an input or output was declared.
struct InterfaceFacts {
  std::vector<ir::Port> ports;
  std::optional<ir::Input::Role> role;  // Of a built-in input.
  int blendSource = 0;
};

// All that is known while one shader, one SkSL child or one watch expression is checked.
struct Context : Checker {
  Context(Checker checker, Dialect language) : Checker(std::move(checker)), dialect(std::move(language)) {}

  Dialect dialect;
  std::string prefix;                  // "child." before the globals of an SkSL child.
  std::shared_ptr<GodotShader> godot;  // Null for any other dialect, and for a watch.

  Scopes scopes;
  NameMap<std::vector<Overload>> functions;
  ir::Block builtInInitialisers;
  std::map<ir::VariableId, ImplicitArray> implicitArrays;
  std::unordered_set<ir::VariableId> written;
  std::unordered_set<ir::VariableId> mentioned;  // The inputs that an expression names.
  std::map<ir::VariableId, InterfaceFacts> interface;
  std::unordered_set<ir::VariableId> loopCounters;  // Only for strict ES 2.
  bool blocksAreByRows = false;
  bool fragCoordUsed = false;
  std::optional<std::pair<bool, bool>> fragCoordLayout;  // Once redeclared: upper-left origin, integer centres.
  bool flipsY = false;  // `origin_upper_left`: gl_FragCoord.y runs against the direction of dFdy.

  // Reports a name once, with the closest of the names in scope and `others`.
  void reportUnknown(const syntax::Name& name, std::string_view what, std::vector<std::string_view> others = {});
  bool require(Feature feature, Span span);
  bool requireFragment(std::string_view what, Span span);
  std::string nameOf(const ir::Type& type) const { return dialect.nameOf(type); }
};

}  // namespace fragstep::check
