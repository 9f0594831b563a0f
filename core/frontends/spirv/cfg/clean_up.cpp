#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "core/frontends/spirv/cfg/structure.h"

namespace fragstep::cfg {
namespace {

// Past this many `else`s, an else-if chain stays flat and keeps its Block.
constexpr int kMostChainedArms = 32;

bool jumpsTo(const Item& item, Target target) {
  if (item.kind == Item::Kind::Jump) return item.target == target;
  const auto inner = [&](const Item& child) { return jumpsTo(child, target); };
  return std::ranges::any_of(item.body, inner) || std::ranges::any_of(item.other, inner);
}

// Turns `if (c) { a; goto next; } b` into `if (c) { a; goto next; } else { b }`, whose jump is then needless.
bool foldRestIntoArm(Items& items, Target next) {
  const auto branch =
      std::ranges::find_if(items, [&](const Item& item) { return item.kind == Item::Kind::If && jumpsTo(item, next); });
  if (branch == items.end()) return false;
  Items& vacant = branch->body.empty() ? branch->body : branch->other;
  std::move(std::next(branch), items.end(), std::back_inserter(vacant));
  items.erase(std::next(branch), items.end());
  return true;
}

class Cleaner {
 public:
  // Falling off the end of `items` leads to `next`.
  void clean(Items& items, Target next, int chained) {
    if (next.node != kNoNode && chained < kMostChainedArms && foldRestIntoArm(items, next)) ++chained;
    if (!items.empty() && items.back().kind == Item::Kind::Jump && items.back().target == next) items.pop_back();
    Items kept;
    for (Item& item : items) {
      cleanItem(item, &item == &items.back() ? next : Target{}, chained);
      if (item.kind == Item::Kind::Block && !needed_.contains(item.target)) {
        std::ranges::move(item.body, std::back_inserter(kept));
      } else {
        kept.push_back(std::move(item));
      }
    }
    items = std::move(kept);
  }

 private:
  void cleanItem(Item& item, Target next, int chained) {
    if (item.kind == Item::Kind::If) {
      clean(item.body, next, chained);
      clean(item.other, next, chained);
    } else if (item.kind == Item::Kind::Block) {
      clean(item.body, item.target, chained);
    } else if (item.kind == Item::Kind::Loop) {
      item.target = next;
      loopExits_.push_back(next);
      clean(item.body, {item.node, true}, chained);
      loopExits_.pop_back();
    } else if (item.kind == Item::Kind::Jump && std::ranges::find(loopExits_, item.target) == loopExits_.end()) {
      needed_.insert(item.target);
    }
  }

  std::vector<Target> loopExits_;  // The targets that a Break from an open loop reaches without a Block.
  std::set<Target> needed_;
};

}  // namespace

void cleanUp(Items& items) { Cleaner().clean(items, {}, 0); }

}  // namespace fragstep::cfg
