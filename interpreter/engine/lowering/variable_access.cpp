#include "interpreter/engine/lowering/variable_access.h"

#include <algorithm>
#include <utility>

namespace fragstep::lowering {

std::vector<NodeId> VariableAccess::load(const bytecode::Address& address, NodeId offset, std::uint32_t plane) {
  std::vector<NodeId> loaded;
  loaded.reserve(address.components.size());
  for (const std::uint32_t component : address.components) {
    loaded.push_back(loadSlot(address, offset, plane, address.offset + component));
  }
  return loaded;
}

NodeId VariableAccess::loadSlot(const bytecode::Address& address, NodeId offset, std::uint32_t plane,
                                std::uint32_t slot) {
  const VariableHome& home = plan_.home(address.variable);
  const std::optional<ir::Word> fixed = values_.bitsOf(offset);
  const std::uint32_t first = home.first + plane * home.slots + slot;
  const auto fromTable = [&](std::uint32_t table, std::uint32_t word) {
    return values_.append({.kind = NodeKind::LoadTable, .a = table, .b = word, .c = address.dynamicReach},
                          {&offset, 1});
  };

  if (home.kind == VariableHome::Kind::Uniform) {
    if (plane > 0) return values_.constant(0);
    return fixed ? values_.uniform(first + *fixed) : fromTable(kNone, first);
  }
  if (home.kind == VariableHome::Kind::Cells) {
    if (fixed) return flow_.cell(first + *fixed);
    NodeId value = flow_.cell(first);
    for (std::uint32_t choice = 1; choice < choicesOf(address); ++choice) {
      value =
          values_.select(isChoice(address, offset, choice), flow_.cell(first + choice * address.dynamicStep), value);
    }
    return value;
  }
  if (const auto table = tableOf_.find({address.variable, plane}); table != tableOf_.end()) {
    return fixed ? values_.graph().tables[table->second][slot + *fixed] : fromTable(table->second, slot);
  }
  return loadMemory(first, offset, address.dynamicReach);
}

// Null unless the offset is a constant. The value is kNone if it is not known.
NodeId* VariableAccess::knownValueAt(std::uint32_t first, NodeId offset) {
  const std::optional<ir::Word> fixed = values_.bitsOf(offset);
  if (!fixed || !values_.optimisations().forwarding) return nullptr;
  for (const Graph& graph = values_.graph(); knownAt_ < graph.size(); ++knownAt_) {
    const Node& node = graph.nodes[knownAt_];
    const bool storesAnywhere = node.kind == NodeKind::StoreMemory && !values_.bitsOf(graph.operand(knownAt_, 0));
    if (node.isControl() || node.kind == NodeKind::FillMemory || storesAnywhere) knownValues_.clear();
  }
  return &knownValues_.try_emplace(first + *fixed, kNone).first->second;
}

NodeId VariableAccess::loadMemory(std::uint32_t first, NodeId offset, std::uint32_t reach) {
  NodeId* const known = knownValueAt(first, offset);
  if (known != nullptr && *known != kNone) return *known;
  const NodeId loaded = values_.append({.kind = NodeKind::LoadMemory, .a = first, .c = reach}, {&offset, 1});
  if (known != nullptr) *known = loaded;
  return loaded;
}

void VariableAccess::storeMemory(std::uint32_t first, NodeId offset, std::uint32_t reach, NodeId value) {
  if (NodeId* const known = knownValueAt(first, offset)) *known = value;
  values_.append({.kind = NodeKind::StoreMemory, .a = first, .c = reach}, std::array{offset, value});
}

void VariableAccess::store(const bytecode::Address& address, NodeId offset, std::uint32_t plane,
                           std::span<const NodeId> components) {
  const VariableHome& home = plan_.home(address.variable);
  if (home.kind == VariableHome::Kind::Memory && home.setOnce) {
    std::vector<NodeId> slots(home.slots);
    for (std::size_t i = 0; i < components.size(); ++i) slots[address.components[i]] = components[i];
    if (keepAsTable(address.variable, plane, std::move(slots))) return;
  }
  const std::optional<ir::Word> fixed = values_.bitsOf(offset);
  for (std::size_t i = 0; i < components.size(); ++i) {
    const std::uint32_t first = home.first + plane * home.slots + address.offset + address.components[i];
    if (home.kind == VariableHome::Kind::Memory) {
      storeMemory(first, offset, address.dynamicReach, components[i]);
    } else if (fixed) {
      flow_.setCell(first + *fixed, components[i]);
    } else {
      for (std::uint32_t choice = 0; choice < choicesOf(address); ++choice) {
        const std::uint32_t cell = first + choice * address.dynamicStep;
        flow_.setCell(cell, values_.select(isChoice(address, offset, choice), components[i], flow_.cell(cell)));
      }
    }
  }
}

void VariableAccess::fill(ir::VariableId variable, std::uint32_t plane, NodeId value) {
  const VariableHome& home = plan_.home(variable);
  const std::uint32_t first = home.first + plane * home.slots;
  if (home.kind == VariableHome::Kind::Cells) {
    for (std::uint32_t slot = 0; slot < home.slots; ++slot) flow_.setCell(first + slot, value);
  } else if (!home.setOnce || !keepAsTable(variable, plane, std::vector(home.slots, value))) {
    values_.append({.kind = NodeKind::FillMemory, .a = first, .b = home.slots}, {&value, 1});
  }
}

void VariableAccess::fill(ir::VariableId variable, std::span<const NodeId> slots) {
  const VariableHome& home = plan_.home(variable);
  if (home.kind == VariableHome::Kind::Cells) {
    for (std::uint32_t slot = 0; slot < home.slots; ++slot) flow_.setCell(home.first + slot, slots[slot]);
  } else if (!home.setOnce || !keepAsTable(variable, 0, {slots.begin(), slots.end()})) {
    for (std::uint32_t slot = 0, run = 0; slot < home.slots; slot += run) {
      for (run = 1; slot + run < home.slots && slots[slot + run] == slots[slot];) ++run;
      values_.append({.kind = NodeKind::FillMemory, .a = home.first + slot, .b = run}, slots.subspan(slot, 1));
    }
  }
}

bool VariableAccess::keepAsTable(ir::VariableId variable, std::uint32_t plane, std::vector<NodeId> slots) {
  Graph& graph = values_.graph();
  tableOf_.erase({variable, plane});
  if (!std::ranges::all_of(slots, [&](NodeId value) { return graph.nodes[value].invariant; })) return false;
  const auto [table, isNew] = tablesByContent_.try_emplace(slots, graph.tables.size());
  if (isNew) graph.tables.push_back(std::move(slots));
  tableOf_[{variable, plane}] = table->second;
  return true;
}

NodeId VariableAccess::isChoice(const bytecode::Address& address, NodeId offset, std::uint32_t choice) {
  return values_.apply(Primitive::EqualInt, {offset, values_.constant(choice * address.dynamicStep)});
}

}  // namespace fragstep::lowering
