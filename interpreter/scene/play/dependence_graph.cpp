#include "interpreter/scene/play/dependence_graph.h"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

namespace fragstep {
namespace {

void markLoadedUniforms(const bytecode::Program& program, DependenceGraph::Slots& slots) {
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> dynamicReads;
  for (const bytecode::Instruction& instruction : program.code) {
    if (instruction.op != bytecode::Op::Load) continue;
    const bytecode::Address& address = program.addresses[instruction.index()];
    if (program.variables[address.variable].storage != ir::Storage::Uniform) continue;
    for (const std::uint32_t component : address.components) {
      const std::uint32_t first = program.uniformOffsets[address.variable] + address.offset + component;
      slots[first] = true;
      if (address.isDynamic()) dynamicReads.emplace(first, address.dynamicStep, address.dynamicReach);
    }
  }
  for (const auto& [first, step, reach] : dynamicReads) {
    for (std::uint32_t offset = 0; offset <= reach; offset += step) slots[first + offset] = true;
  }
}

}  // namespace

// Follows the stack through the code once, with a node in place of each value.
class DependenceGraph::Builder {
 public:
  // The program's ops get the next free nodes, in order.
  Builder(const bytecode::Program& program, DependenceGraph& graph)
      : program_(program), graph_(graph), firstOp_(static_cast<NodeId>(graph.sources_.size())) {
    graph_.sources_.resize(firstOp_ + program_.code.size());
  }

  NodeId outputNode(std::size_t output) const { return firstOp_ + program_.outputs[output].lastPc; }

  // `varyings` computes the program's inputs, or is null.
  void build(const Builder* varyings) {
    varyings_ = varyings;
    std::map<std::uint32_t, NodeId> functionAt;
    for (const std::uint32_t start : program_.functionStarts) functionAt[start] = calls_.emplace_back(addDecision());
    open_.push_back({.runs = addDecision()});
    for (std::uint32_t pc = 0; pc < program_.code.size(); ++pc) {
      if (const auto function = functionAt.find(pc); function != functionAt.end()) open_ = {{.runs = function->second}};
      follow(pc);
    }
  }

 private:
  // A function, loop, block or branch that has begun and not ended.
  struct Region {
    NodeId runs = 0;  // Stands for whether the code in the region runs.
    std::size_t stackDepth = 0;
    std::vector<NodeId> firstArm;  // What the first arm of a conditional expression pushed.
  };

  // Slots have nodes of their own. An access at a dynamic offset stands for every slot.
  struct VariableNodes {
    NodeId firstSlot = 0;
    NodeId dynamicStores = 0;
    NodeId anySlot = 0;
  };

  NodeId addNode(std::vector<NodeId> sources = {}) {
    graph_.sources_.push_back(std::move(sources));
    return static_cast<NodeId>(graph_.sources_.size() - 1);
  }
  NodeId addDecision(std::vector<NodeId> sources = {}) {
    return graph_.decisions_.emplace_back(addNode(std::move(sources)));
  }
  void link(NodeId node, NodeId source) { graph_.sources_[node].push_back(source); }
  NodeId runs() const { return open_.back().runs; }

  std::vector<NodeId> pop(std::size_t count) {
    std::vector<NodeId> popped(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
    stack_.resize(stack_.size() - count);
    return popped;
  }

  void follow(std::uint32_t pc) {
    using enum bytecode::Op;
    const bytecode::Instruction& instruction = program_.code[pc];
    const bytecode::StackEffect effect = bytecode::stackEffect(program_, instruction);
    const std::vector<NodeId> popped = pop(effect.pops);
    const NodeId op = firstOp_ + pc;
    graph_.sources_[op] = popped;
    switch (instruction.op) {
      case Shuffle:
        for (const std::uint32_t pick : program_.shuffles[instruction.index()].picks) stack_.push_back(popped[pick]);
        break;
      case Load: return load(op, program_.addresses[instruction.index()], popped);
      case Store: return store(program_.addresses[instruction.index()], popped);
      case If: return open_.push_back({.runs = addDecision({op, runs()}), .stackDepth = stack_.size()});
      case Else: open_.back().firstArm = pop(stack_.size() - open_.back().stackDepth); break;
      case EndIf: return mergeArms();
      case Loop:
      case Block: open_.push_back({.runs = addDecision({runs()})}); return breakables_.push_back(runs());
      case EndLoop:
      case EndBlock: breakables_.pop_back(); return open_.pop_back();
      // Whether a `break` runs decides whether the rest of the outermost region that it leaves runs.
      case Break: return link(breakables_[breakables_.size() - 1 - instruction.index()], runs());
      case Return: return link(open_.front().runs, runs());
      case Call: return link(calls_[instruction.index()], runs());
      case Discard:
      case Demote: return link(graph_.picture_, runs());
      case Input:
        if (varyings_ != nullptr && program_.inputs[instruction.index()].role == ir::Input::Role::Varying) {
          link(op, varyings_->outputNode(instruction.index()));
        }
        [[fallthrough]];
      default: stack_.insert(stack_.end(), effect.pushes, op);
    }
  }

  void mergeArms() {
    const Region& branch = open_.back();
    for (std::size_t index = 0; index < branch.firstArm.size(); ++index) {
      NodeId& value = stack_[branch.stackDepth + index];
      value = addNode({value, branch.firstArm[index], branch.runs});
    }
    open_.pop_back();
  }

  const VariableNodes& nodesOf(ir::VariableId variable) {
    const auto [entry, isNew] = variables_.try_emplace(variable);
    VariableNodes& nodes = entry->second;
    if (!isNew) return nodes;
    nodes = {.dynamicStores = addNode(), .anySlot = addNode()};
    nodes.firstSlot = nodes.anySlot + 1;
    for (std::uint32_t slot = 0; slot < program_.variables[variable].type.slots(); ++slot) {
      link(nodes.anySlot, addNode({nodes.dynamicStores}));
    }
    return nodes;
  }

  NodeId readOf(const bytecode::Address& address, std::uint32_t slot) {
    if (program_.variables[address.variable].storage != ir::Storage::Uniform) {
      const VariableNodes& nodes = nodesOf(address.variable);
      return address.isDynamic() ? nodes.anySlot : nodes.firstSlot + slot;
    }
    const UniformRead read{program_.uniformOffsets[address.variable] + slot, std::max(address.dynamicStep, 1U),
                           address.dynamicReach};
    const auto [entry, isNew] = graph_.reads_.try_emplace(read);
    if (isNew) entry->second = addNode();
    return entry->second;
  }

  void load(NodeId op, const bytecode::Address& address, const std::vector<NodeId>& popped) {
    for (const std::uint32_t component : address.components) {
      const NodeId read = readOf(address, address.offset + component);
      link(op, read);
      stack_.push_back(address.isDynamic() ? addNode({read, popped.back()}) : read);
    }
  }

  void store(const bytecode::Address& address, const std::vector<NodeId>& popped) {
    const VariableNodes& nodes = nodesOf(address.variable);
    for (std::size_t index = 0; index < address.components.size(); ++index) {
      const NodeId target =
          address.isDynamic() ? nodes.dynamicStores : nodes.firstSlot + address.offset + address.components[index];
      link(target, popped[index]);
      link(target, runs());
    }
    if (address.isDynamic()) link(nodes.dynamicStores, popped.back());
  }

  const bytecode::Program& program_;
  DependenceGraph& graph_;
  NodeId firstOp_;
  const Builder* varyings_ = nullptr;
  std::vector<NodeId> stack_;
  std::vector<Region> open_;
  std::vector<NodeId> breakables_;  // The `runs` of each open loop and block.
  std::vector<NodeId> calls_;       // By function: stands for whether the function's code runs.
  std::map<ir::VariableId, VariableNodes> variables_;
};

DependenceGraph::DependenceGraph(const CompiledStage& pass) : uniformSlots_(pass.program->uniformSlots) {
  Builder shader(*pass.program, *this);
  picture_ = static_cast<NodeId>(sources_.size());
  sources_.emplace_back();
  const bool coversTarget = pass.module->stage == ir::Stage::Fragment && !pass.module->rasterised;
  if (coversTarget) sources_.back().push_back(shader.outputNode(pass.program->pictureOutput));
  for (std::size_t output = 0; !coversTarget && output < pass.program->outputs.size(); ++output) {
    sources_.back().push_back(shader.outputNode(output));
  }
  std::optional<Builder> varyings;
  if (pass.varyings) varyings.emplace(*pass.varyings->sharedProgram(), *this).build(nullptr);
  shader.build(varyings ? &*varyings : nullptr);
}

DependenceGraph::Slots DependenceGraph::uniformsBehindPicture() const {
  return uniformsBehind({picture_}, Through::DataAndBranches);
}

DependenceGraph::Slots DependenceGraph::uniformsBehindOperands(std::span<const std::uint32_t> pcs,
                                                               Through through) const {
  return uniformsBehind({pcs.begin(), pcs.end()}, through);
}

std::vector<bool> DependenceGraph::opsBehindOperands(std::span<const std::uint32_t> pcs) const {
  return nodesBehind({pcs.begin(), pcs.end()}, Through::Data);
}

std::vector<bool> DependenceGraph::nodesBehind(std::vector<NodeId> pending, Through through) const {
  std::vector<bool> reached(sources_.size());
  for (const NodeId decision : decisions_) reached[decision] = through == Through::Data;
  while (!pending.empty()) {
    const NodeId node = pending.back();
    pending.pop_back();
    if (reached[node]) continue;
    reached[node] = true;
    pending.insert(pending.end(), sources_[node].begin(), sources_[node].end());
  }
  return reached;
}

DependenceGraph::Slots DependenceGraph::uniformsBehind(std::vector<NodeId> pending, Through through) const {
  const std::vector<bool> reached = nodesBehind(std::move(pending), through);
  Slots slots(uniformSlots_);
  for (const auto& [read, node] : reads_) {
    for (std::uint32_t offset = 0; reached[node] && offset <= read.reach; offset += read.step) {
      slots[read.first + offset] = true;
    }
  }
  return slots;
}

DependenceGraph::Slots loadedUniforms(const CompiledStage& pass) {
  DependenceGraph::Slots slots(pass.program->uniformSlots);
  markLoadedUniforms(*pass.program, slots);
  if (pass.varyings) markLoadedUniforms(*pass.varyings->sharedProgram(), slots);
  return slots;
}

}  // namespace fragstep
