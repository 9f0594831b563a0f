#include "core/frontends/wgsl/expressions/pointers.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "core/ir/build.h"

namespace fragstep::wgsl {
namespace {

// Each store is followed by a copy for each pointer that is shown, so both are bounded.
constexpr std::size_t kMostShownPointers = 16;
constexpr std::uint32_t kMostShownSlots = 1024;

Accesses combined(Accesses one, Accesses other) { return {one.read || other.read, one.written || other.written}; }

bool conflict(Accesses one, Accesses other) {
  return (one.written && (other.read || other.written)) || (one.read && other.written);
}

}  // namespace

std::map<ir::VariableId, Accesses> globalsReachedBy(Context& context, const Usage& usage, Span span) {
  std::map<ir::VariableId, Accesses> reached;
  std::unordered_set<const Usage*> seen{&usage};
  for (std::vector<const Usage*> waiting{&usage}; !waiting.empty();) {
    const Usage& next = *waiting.back();
    waiting.pop_back();
    if (!context.spend(next.variables.size() + next.callees.size(), span)) break;
    for (const auto& [id, accesses] : next.variables) reached[id] = combined(reached[id], accesses);
    for (const Usage* callee : next.callees) {
      if (seen.insert(callee).second) waiting.push_back(callee);
    }
  }
  return reached;
}

bool checkAliasing(Context& context, const Function& callee, std::span<const Value> arguments) {
  std::map<ir::VariableId, Accesses> earlier;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (!arguments[i].type.pointer) continue;
    const ir::VariableId root = ir::rootOf(arguments[i].expr).id;
    const ir::Variable& variable = context.module.variables[root];
    const Accesses accesses = callee.parameters[i].throughPointer;
    if (conflict(accesses, earlier[root])) {
      context.error(arguments[i].span, "two arguments point into '{}', and '{}' writes through one of them",
                    variable.name, callee.name);
      return false;
    }
    earlier[root] = combined(earlier[root], accesses);
    if (variable.storage != ir::Storage::Global || !(accesses.written || callee.usage.writesGlobals)) continue;
    const auto [direct, isNew] = context.reachedGlobals.try_emplace(&callee);
    if (isNew) direct->second = globalsReachedBy(context, callee.usage, arguments[i].span);
    if (conflict(accesses, direct->second[root])) {
      context.error(arguments[i].span, "'{}' also uses '{}' by its name, and writes to it one way or the other",
                    callee.name, variable.name);
      return false;
    }
  }
  return true;
}

std::optional<ir::VariableId> showPointer(Context& context, const WrittenName& name, const ir::Expr& place,
                                          ir::Block& block) {
  const bool canChange = context.module.variables[ir::rootOf(place).id].storage != ir::Storage::Uniform;
  if (place.type.slots() > kMostShownSlots || (canChange && context.pointers.size() >= kMostShownPointers))
    return std::nullopt;
  const ir::VariableId id = context.addVariable(
      {.name = std::string(name.text), .type = place.type, .span = name.span, .function = context.function.id});
  block.push_back(ir::makeDeclare(id, place));
  if (canChange) context.pointers.push_back({id, place});
  return id;
}

std::vector<ir::Expr> refreshPointers(const Context& context, std::span<const ir::VariableId> roots, bool anyGlobal,
                                      Span write) {
  std::vector<ir::Expr> stores;
  for (const ShownPointer& pointer : context.pointers) {
    const ir::VariableId root = ir::rootOf(pointer.place).id;
    if (std::ranges::count(roots, root) > 0 ||
        (anyGlobal && context.module.variables[root].storage == ir::Storage::Global)) {
      stores.push_back(ir::makeAssign(ir::makeVariable(context.module, pointer.variable, write), pointer.place, write));
    }
  }
  return stores;
}

}  // namespace fragstep::wgsl
