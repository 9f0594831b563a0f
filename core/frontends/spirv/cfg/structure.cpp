#include "core/frontends/spirv/cfg/structure.h"

namespace fragstep::cfg {
namespace {

std::string describeTarget(Target target) {
  if (target.node == kNoNode) return "";
  return (target.back ? " ^" : " ") + std::to_string(target.node);
}

std::string braced(const Items& items) { return items.empty() ? " { }" : " { " + describe(items) + " }"; }

std::string describeItem(const Item& item) {
  switch (item.kind) {
    case Item::Kind::Code: return std::to_string(item.node);
    case Item::Kind::If: return "if" + braced(item.body) + (item.other.empty() ? "" : " else" + braced(item.other));
    case Item::Kind::Loop: return "loop" + braced(item.body);
    case Item::Kind::Block: return "block" + braced(item.body);
    case Item::Kind::Jump: return "goto" + describeTarget(item.target);
    case Item::Kind::Break: return "break";
    case Item::Kind::Continue: return "continue";
    case Item::Kind::SetPending: return item.target.node == kNoNode ? "arrive" : "set" + describeTarget(item.target);
    case Item::Kind::IfPending: return "pending" + describeTarget(item.target) + braced(item.body);
  }
  return {};
}

}  // namespace

Items structurize(const Graph& graph, const Dominance& dominance) {
  Items items = nest(graph, dominance, findLoops(graph, dominance));
  cleanUp(items);
  addTrampolines(items);
  return items;
}

std::string describe(const Items& items) {
  std::string text;
  for (const Item& item : items) text += (text.empty() ? "" : " ") + describeItem(item);
  return text;
}

}  // namespace fragstep::cfg
