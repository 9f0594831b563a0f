#include <optional>
#include <set>
#include <utility>

#include "core/frontends/spirv/cfg/structure.h"

namespace fragstep::cfg {
namespace {

// A Loop or Block: where its Break and Continue lead, and the further targets of the jumps that pass through.
struct Level {
  Target afterBreak;
  Target afterContinue;
  std::set<Target> passing;

  std::optional<Item::Kind> jumpFor(Target target) const {
    if (target == afterBreak) return Item::Kind::Break;
    if (target == afterContinue) return Item::Kind::Continue;
    return std::nullopt;
  }
};

void catchPassing(Items& out, const std::set<Target>& targets, Level& level) {
  bool further = false;
  for (const Target target : targets) {
    if (const std::optional<Item::Kind> jump = level.jumpFor(target)) {
      out.push_back({.kind = Item::Kind::IfPending,
                     .target = target,
                     .body = {{.kind = Item::Kind::SetPending}, {.kind = *jump}}});
    } else {
      level.passing.insert(target);
      further = true;
    }
  }
  if (further) out.push_back({.kind = Item::Kind::IfPending, .body = {{.kind = Item::Kind::Break}}});
}

void resolveJumps(Items& items, Level& level) {
  Items out;
  for (Item& item : items) {
    if (item.kind == Item::Kind::Jump) {
      const std::optional<Item::Kind> jump = level.jumpFor(item.target);
      if (!jump) {
        out.push_back({.kind = Item::Kind::SetPending, .target = item.target});
        level.passing.insert(item.target);
      }
      out.push_back({.kind = jump.value_or(Item::Kind::Break)});
    } else if (item.kind == Item::Kind::Loop || item.kind == Item::Kind::Block) {
      Level inner{item.target, item.kind == Item::Kind::Loop ? Target{item.node, true} : level.afterContinue, {}};
      resolveJumps(item.body, inner);
      out.push_back(std::move(item));
      catchPassing(out, inner.passing, level);
    } else {
      resolveJumps(item.body, level);
      resolveJumps(item.other, level);
      out.push_back(std::move(item));
    }
  }
  items = std::move(out);
}

}  // namespace

void addTrampolines(Items& items) {
  Level function;
  resolveJumps(items, function);
}

}  // namespace fragstep::cfg
