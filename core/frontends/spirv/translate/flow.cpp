#include "core/frontends/spirv/translate/flow.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/support/limits.h"

namespace fragstep::spirv {
namespace {

constexpr std::size_t kCasesPerRung = 16;

class FlowBuilder {
 public:
  explicit FlowBuilder(const FunctionCode& code) : code_(code) {
    for (std::size_t block = 0; block < code.blocks.size(); ++block) nodes_[code.blocks[block].label] = addNode(block);
  }

  Flow build() && {
    for (cfg::NodeId node = 0; node < code_.blocks.size(); ++node) {
      const std::span<const Instruction> body = code_.blocks[node].body;
      const auto merge = std::ranges::find(body, Op::OpLoopMerge, &Instruction::op);
      if (merge != body.end() && nodes_.contains(merge->at(0))) flow_.graph[node].loopMerge = nodes_[merge->at(0)];
      std::vector<cfg::NodeId> targets;
      for (const Id label : targetsOf(body.back())) {
        if (!nodes_.contains(label)) body.back().fail(fmt::format("the function has no block %{}", label));
        targets.push_back(nodes_[label]);
      }
      if (body.back().op == Op::OpSwitch) {
        addLadder(node, body.back(), targets);
      } else {
        if (targets.size() == 2 && targets[0] == targets[1]) targets.pop_back();
        flow_.graph[node].successors = std::move(targets);
      }
    }
    return std::move(flow_);
  }

 private:
  cfg::NodeId addNode(std::size_t block) {
    if (flow_.graph.size() == limits::kSpirvBlocks) {
      code_.head->fail(fmt::format("the function is past the limit of {} blocks", limits::kSpirvBlocks));
    }
    flow_.graph.emplace_back();
    flow_.parts.push_back({block, {}});
    return static_cast<cfg::NodeId>(flow_.graph.size() - 1);
  }

  void addLadder(cfg::NodeId head, const Instruction& terminator, const std::vector<cfg::NodeId>& targets) {
    const cfg::NodeId otherwise = targets[0];
    cfg::NodeId rung = head;
    for (std::size_t index = 1; index < targets.size(); ++index) {
      if (targets[index] == otherwise) continue;
      const std::size_t tested = flow_.parts[rung].cases.size();
      if (tested == kCasesPerRung || (tested > 0 && flow_.graph[rung].successors[0] != targets[index])) {
        const cfg::NodeId next = addNode(head);
        flow_.graph[rung].successors.push_back(next);
        rung = next;
      }
      flow_.graph[rung].successors = {targets[index]};
      flow_.parts[rung].cases.push_back(terminator.at(2 * index));
    }
    flow_.graph[rung].successors.push_back(otherwise);
  }

  const FunctionCode& code_;
  std::unordered_map<Id, cfg::NodeId> nodes_;
  Flow flow_;
};

class CallWalker {
 public:
  explicit CallWalker(const Layout& layout) : layout_(layout) {}

  // Returns the depth of the calls below the function.
  int visit(Id function, const Instruction& caller) {
    if (open_.contains(function)) caller.fail("the call is recursive");
    const auto known = depths_.find(function);
    int depth = known == depths_.end() ? 1 : known->second;
    // The entry point is one call deep already.
    if (std::ssize(open_) + depth >= limits::kCallDepth)
      caller.fail(fmt::format("calls nest past the limit of {}", limits::kCallDepth));
    if (known != depths_.end()) return depth;
    const FunctionCode& code = layout_.function(function, caller);
    open_.insert(function);
    for (const BasicBlock& block : code.blocks) {
      for (const Instruction& instruction : block.body) {
        if (instruction.op == Op::OpFunctionCall) depth = std::max(depth, visit(instruction.at(0), instruction) + 1);
      }
    }
    open_.erase(function);
    order.push_back(&code);
    return depths_[function] = depth;
  }

  std::vector<const FunctionCode*> order;

 private:
  const Layout& layout_;
  std::unordered_set<Id> open_;
  std::unordered_map<Id, int> depths_;
};

}  // namespace

std::vector<Id> targetsOf(const Instruction& terminator) {
  if (terminator.op == Op::OpBranch) return {terminator.at(0)};
  if (terminator.op == Op::OpBranchConditional) return {terminator.at(1), terminator.at(2)};
  if (terminator.op != Op::OpSwitch) return {};
  std::vector<Id> targets{terminator.at(1)};
  for (std::size_t index = 2; index < terminator.operands.size(); index += 2)
    targets.push_back(terminator.at(index + 1));
  return targets;
}

Flow flowOf(const FunctionCode& code) { return FlowBuilder(code).build(); }

std::vector<const FunctionCode*> reachedFunctions(const Layout& layout, const EntryPoint& entry) {
  CallWalker walker(layout);
  walker.visit(entry.function, *entry.instruction);
  return std::move(walker.order);
}

}  // namespace fragstep::spirv
