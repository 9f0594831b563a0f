#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <queue>
#include <ranges>
#include <utility>

#include "interpreter/engine/lowering/passes.h"
#include "interpreter/engine/lowering/reach.h"

namespace fragstep::lowering {
namespace {

// Lanes that wait at a label keep their values for as long as the others run, so a value is live over
// one unbroken range of nodes. Values that flow into one another share a register where they can, which
// makes the move between them vanish; such values form a family, and a linear scan packs the families into
// few registers.
class Allocator {
 public:
  explicit Allocator(const Graph& graph)
      : graph_(graph), parents_(graph.size()), families_(graph.size()), presets_(graph.size(), kNone), reach_(graph) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  Allocation run(bool reuse) {
    measureRanges();
    for (NodeId id = 0; reuse && id < graph_.size(); ++id) {
      const Node& node = graph_.nodes[id];
      if (node.kind == NodeKind::Phi) shareWithIncoming(id);
      if (node.kind == NodeKind::LoopPhi) shareWithEntry(id);
      if (node.kind == NodeKind::LoopBack) shareWithNextTurn(graph_.loops[node.a]);
    }
    for (NodeId id = 0; id < graph_.size(); ++id) {
      if (graph_.nodes[id].kind == NodeKind::LoopPhi) holdToLoopEnd(id);
    }
    Allocation allocation = scan(reuse);
    allocation.neededUntil = lastReaders(allocation.registers);
    return allocation;
  }

 private:
  struct Family {
    NodeId start = 0;
    NodeId end = 0;
    NodeId lastFullWrite = 0;      // The last write that ignores the mask.
    std::array<NodeId, 6> uses{};  // The latest uses; all other uses are at or before `olderUses`.
    NodeId olderUses = 0;

    void addUse(NodeId at) {
      end = std::max(end, at);
      NodeId& earliest = *std::ranges::min_element(uses);
      olderUses = std::max(olderUses, std::min(earliest, at));
      earliest = std::max(earliest, at);
    }
  };

  bool needsRegister(NodeId id) const {
    const Node& node = graph_.nodes[id];
    return node.isValue() && !node.invariant && node.kind != NodeKind::Texture && node.kind != NodeKind::Input;
  }

  // Among loop `innermost` and its enclosing loops, the outermost loop that does not contain node `outside`.
  const Loop* loopBetween(std::uint32_t innermost, NodeId outside) const {
    const Loop* found = nullptr;
    for (std::uint32_t index = innermost; index != kNone; index = found->parent) {
      const Loop& loop = graph_.loops[index];
      if (loop.start <= outside && outside <= loop.end) break;
      found = &loop;
    }
    return found;
  }

  void use(NodeId value, std::uint32_t inLoop, NodeId until) {
    if (!needsRegister(value)) return;
    const Loop* loop = loopBetween(inLoop, value);
    families_[value].addUse(loop != nullptr ? loop->end + 1 : until);
  }

  void measureRanges() {
    for (NodeId id = 0; id < graph_.size(); ++id) {
      const Node& node = graph_.nodes[id];
      Family& family = families_[id];
      family.start = family.lastFullWrite = id;
      family.end = std::max(family.end, id);
      if (node.kind == NodeKind::Phi) {
        const std::vector<NodeId>& jumps = graph_.labels[node.a].jumps;
        if (node.varying) family.lastFullWrite = 0;
        for (std::size_t i = 0; i < jumps.size(); ++i) {
          const std::uint32_t inLoop = graph_.nodes[jumps[i]].loop;
          use(graph_.operand(id, i), inLoop, jumps[i]);
          const Loop* left = loopBetween(inLoop, id);
          family.start = std::min(family.start, left != nullptr ? left->start : jumps[i]);
        }
      } else if (node.kind == NodeKind::LoopPhi) {
        const Loop& loop = graph_.loops[node.a];
        family.start = family.lastFullWrite = loop.start;
        use(graph_.operand(id, 0), loop.parent, loop.start);
        use(graph_.operand(id, 1), node.a, loop.end);
      } else if (node.kind == NodeKind::Part) {
        family.start = family.lastFullWrite = graph_.operand(id, 0);
      } else {
        // Other kernels read a lane before they write it, so a result may take an operand's register.
        const NodeId until = node.kind == NodeKind::Texture ? id + 1 : id;
        for (const NodeId operand : graph_.operands(id)) use(operand, node.loop, until);
      }
    }
  }

  NodeId rootOf(NodeId id) {
    while (parents_[id] != id) id = parents_[id] = parents_[parents_[id]];
    return id;
  }
  Family& familyOf(NodeId id) { return families_[rootOf(id)]; }

  bool canShare(NodeId value, NodeId phi) {
    return needsRegister(value) && graph_.nodes[value].varying == graph_.nodes[phi].varying &&
           rootOf(value) != rootOf(phi);
  }

  void unite(NodeId first, NodeId second) {
    Family& kept = familyOf(first);
    const Family& other = familyOf(second);
    kept.start = std::min(kept.start, other.start);
    kept.end = std::max(kept.end, other.end);
    kept.olderUses = std::max(kept.olderUses, other.olderUses);
    for (const NodeId at : other.uses) kept.addUse(at);
    kept.lastFullWrite = std::max(kept.lastFullWrite, other.lastFullWrite);
    parents_[rootOf(second)] = rootOf(first);
  }

  bool isDeadAt(const Family& family, LabelId label) {
    const NodeId resume = graph_.labels[label].resume;
    if (family.end <= resume) return true;
    return family.olderUses <= resume &&
           std::ranges::none_of(family.uses, [&](NodeId at) { return at > resume && reach_.mayReach(label, at); });
  }

  // The phi takes the register of an incoming value that is dead after the label. Other jumps blend their lanes in.
  void shareWithIncoming(NodeId phi) {
    if (!graph_.nodes[phi].varying) return;
    const std::span<const NodeId> incoming = graph_.operands(phi);
    // The last jump is the fall-through, which most often brings the value from before the construct.
    for (const NodeId value : std::views::reverse(incoming)) {
      if (!canShare(value, phi)) continue;
      const Family& family = familyOf(value);
      if (family.lastFullWrite >= families_[phi].start || !isDeadAt(family, graph_.nodes[phi].a)) continue;
      unite(value, phi);
      return;
    }
    choosePreset(phi);
  }

  // A plain copy beforehand is cheaper than blends on several jumps, or than a blend that keeps a jump from vanishing.
  void choosePreset(NodeId phi) {
    const std::span<const NodeId> incoming = graph_.operands(phi);
    const Label& label = graph_.labels[graph_.nodes[phi].a];
    for (const NodeId value : {incoming.back(), incoming.front()}) {
      if (value >= label.opening && !graph_.nodes[value].invariant) continue;
      if (std::ranges::count(incoming, value) == 1 && (label.condition == kNone || value != incoming.back())) continue;
      presets_[phi] = value;
      // The copy comes before the opening node, whose operands must not be in this register.
      families_[phi].start = label.opening - 1;
      families_[phi].lastFullWrite = label.opening;
      return;
    }
  }

  void shareWithEntry(NodeId phi) {
    const NodeId entry = graph_.operand(phi, 0);
    if (canShare(entry, phi) && familyOf(entry).end <= families_[phi].start) unite(entry, phi);
  }

  void shareWithNextTurn(const Loop& loop) {
    for (NodeId phi = loop.start + 1; phi < loop.endPhi; ++phi) {
      if (graph_.nodes[phi].kind != NodeKind::LoopPhi) continue;
      const NodeId next = graph_.operand(phi, 1);
      if (canShare(next, phi) && familyOf(next).start >= familyOf(phi).end) unite(phi, next);
      holdToLoopEnd(phi);
    }
  }

  void holdToLoopEnd(NodeId phi) {
    const NodeId end = graph_.loops[graph_.nodes[phi].a].end;
    Family& family = familyOf(phi);
    family.addUse(end + 1);
    family.lastFullWrite = std::max(family.lastFullWrite, end);
  }

  std::vector<NodeId> lastReaders(const std::vector<std::uint32_t>& registers) {
    for (NodeId id = 0; id < graph_.size(); ++id) {
      const NodeKind kind = graph_.nodes[id].kind;
      const bool isPhi = kind == NodeKind::Phi || kind == NodeKind::LoopPhi;
      for (const NodeId operand : graph_.operands(id)) {
        // No op reads an output, nor a value whose register happens to be that of its phi.
        const bool staysPut = isPhi && registers[operand] == registers[id] && rootOf(operand) != rootOf(id);
        if (kind == NodeKind::Outputs || staysPut) familyOf(operand).end = kNone;
      }
    }
    std::vector<NodeId> readers(graph_.size());
    for (NodeId id = 0; id < graph_.size(); ++id) readers[id] = familyOf(id).end;
    return readers;
  }

  Allocation scan(bool reuse) {
    std::vector<std::pair<NodeId, NodeId>> byStart;
    for (NodeId id = 0; id < graph_.size(); ++id) {
      const bool startsFunction = graph_.nodes[id].kind == NodeKind::FunctionStart;
      if (startsFunction || (needsRegister(id) && parents_[id] == id)) byStart.emplace_back(families_[id].start, id);
    }
    std::ranges::sort(byStart);

    Allocation allocation{.registers = std::vector(graph_.size(), kNone), .presets = std::move(presets_)};
    std::priority_queue<std::pair<NodeId, NodeId>, std::vector<std::pair<NodeId, NodeId>>, std::greater<>> byEnd;
    std::array<std::vector<std::uint32_t>, 2> spare;  // The last freed is the likeliest to be in the cache.
    for (const auto& [start, id] : byStart) {
      for (; reuse && !byEnd.empty() && byEnd.top().first <= start; byEnd.pop()) {
        const NodeId ended = byEnd.top().second;
        spare[graph_.nodes[ended].varying ? 1 : 0].push_back(allocation.registers[ended]);
      }
      if (graph_.nodes[id].kind == NodeKind::FunctionStart) {
        // A caller's registers stay live across its calls.
        spare = {};
        continue;
      }
      const bool varying = graph_.nodes[id].varying;
      std::vector<std::uint32_t>& free = spare[varying ? 1 : 0];
      if (free.empty()) free.push_back(varying ? allocation.slots++ : allocation.scalars++);
      allocation.registers[id] = free.back();
      free.pop_back();
      byEnd.emplace(families_[id].end, id);
    }
    for (NodeId id = 0; id < graph_.size(); ++id) allocation.registers[id] = allocation.registers[rootOf(id)];
    return allocation;
  }

  const Graph& graph_;
  std::vector<NodeId> parents_;
  std::vector<Family> families_;  // Up to date at the roots.
  std::vector<NodeId> presets_;
  Reach reach_;
};

}  // namespace

Allocation allocateRegisters(const Graph& graph, bool reuse) { return Allocator(graph).run(reuse); }

}  // namespace fragstep::lowering
