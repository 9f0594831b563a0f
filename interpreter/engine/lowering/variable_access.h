#pragma once

#include <map>
#include <span>
#include <vector>

#include "interpreter/engine/lowering/flow_builder.h"

namespace fragstep::lowering {

// Loads and stores through a resolved address, wherever the variable lives. Plane 0 holds values and
// plane 1 their shadows. `offset` is the dynamic offset, or the constant 0.
class VariableAccess {
 public:
  VariableAccess(ValueBuilder& values, FlowBuilder& flow, const VariablePlan& plan)
      : values_(values), flow_(flow), plan_(plan) {}

  std::vector<NodeId> load(const bytecode::Address& address, NodeId offset, std::uint32_t plane);
  void store(const bytecode::Address& address, NodeId offset, std::uint32_t plane, std::span<const NodeId> components);
  void fill(ir::VariableId variable, std::uint32_t plane, NodeId value);
  void fill(ir::VariableId variable, std::span<const NodeId> slots);  // In plane 0.

 private:
  NodeId loadSlot(const bytecode::Address& address, NodeId offset, std::uint32_t plane, std::uint32_t slot);
  NodeId loadMemory(std::uint32_t first, NodeId offset, std::uint32_t reach);
  void storeMemory(std::uint32_t first, NodeId offset, std::uint32_t reach, NodeId value);
  NodeId* knownValueAt(std::uint32_t first, NodeId offset);
  bool keepAsTable(ir::VariableId variable, std::uint32_t plane, std::vector<NodeId> slots);
  NodeId isChoice(const bytecode::Address& address, NodeId offset, std::uint32_t choice);

  ValueBuilder& values_;
  FlowBuilder& flow_;
  const VariablePlan& plan_;
  // A variable in memory that is set once, to invariant values, is read from a table that all lanes share.
  std::map<std::pair<ir::VariableId, std::uint32_t>, std::uint32_t> tableOf_;
  std::map<std::vector<NodeId>, std::uint32_t> tablesByContent_;
  // By memory slot: what the running lanes hold there, as of node `knownAt_`.
  std::map<std::uint32_t, NodeId> knownValues_;
  NodeId knownAt_ = 0;
};

}  // namespace fragstep::lowering
