#include "interpreter/engine/lowering/flow_builder.h"

#include <algorithm>

namespace fragstep::lowering {
namespace {

// A branch costs about as much as this many additions.
constexpr int kFlatteningCost = 12;

// How many constructs the group that ends at `depth` holds: the lowest set bit of the depth, counted from 1.
std::size_t groupSizeAt(std::size_t depth) { return (depth + 1) & ~depth; }

}  // namespace

FlowBuilder::FlowBuilder(ValueBuilder& values, const VariablePlan& plan, std::vector<NodeId> initialCells)
    : values_(values),
      graph_(values.graph()),
      plan_(plan),
      cells_(std::move(initialCells)),
      scratch_(cells_.size(), kNone) {}

void FlowBuilder::setCell(std::uint32_t index, NodeId value) {
  if (cells_[index] != value) journal_.push_back({index, std::exchange(cells_[index], value), ++changes_});
}

FlowBuilder::Construct& FlowBuilder::open(Kind kind, Extent extent) {
  const std::size_t depth = constructs_.size();
  if (kind == Kind::Loop || kind == Kind::Block) breakable_.push_back(depth);
  if (kind == Kind::Loop) loops_.push_back(depth);
  if (kind == Kind::Function) functions_.push_back(depth);
  if (counter_ != kNone) counted_.push_back(depth);
  return constructs_.emplace_back(Construct{.kind = kind,
                                            .extent = extent,
                                            .label = addLabel(),
                                            .firstNode = graph_.size(),
                                            .journalSize = journal_.size(),
                                            .stackSize = stack_.size(),
                                            .counter = counter_});
}

LabelId FlowBuilder::addLabel() {
  graph_.labels.push_back({.opening = graph_.size()});
  return static_cast<LabelId>(graph_.labels.size() - 1);
}

void FlowBuilder::placeLabel(LabelId label) {
  graph_.labels[label].resume = values_.append({.kind = NodeKind::Resume, .a = label});
  reachable_ = true;
}

void FlowBuilder::beginIf(NodeId condition, Extent extent) {
  Construct& construct = open(Kind::If, extent);
  counter_ = kNone;
  construct.elseLabel = addLabel();
  construct.firstBypassed = construct.firstNode;
  graph_.labels[construct.label].condition = condition;
  graph_.labels[construct.elseLabel].jumps.push_back(
      values_.append({.kind = NodeKind::Branch, .a = construct.elseLabel}, {&condition, 1}));
}

void FlowBuilder::beginElse() {
  if (reachable_) jumpTo(constructs_.size() - 1);
  rewind(constructs_.back());
  counter_ = kNone;
  placeLabel(std::exchange(constructs_.back().elseLabel, kNone));
}

void FlowBuilder::endIf() {
  if (constructs_.back().elseLabel != kNone) beginElse();
  endBlockOrFunction();
}

void FlowBuilder::beginLoop(Extent extent, Span span) {
  Construct& construct = open(Kind::Loop, extent);
  construct.firstBypassed = construct.firstNode;
  counter_ = kNone;
  construct.carried = plan_.cellsStoredIn(extent.begin, extent.end);
  std::erase_if(construct.carried, [&](std::uint32_t cell) { return !outlives(cell, construct); });

  const auto loop = static_cast<std::uint32_t>(graph_.loops.size());
  graph_.loops.push_back({.start = graph_.size(), .parent = values_.currentLoop(), .span = span});
  values_.enterLoop(loop);
  values_.append({.kind = NodeKind::LoopStart, .a = loop});
  for (const std::uint32_t cell : construct.carried) {
    const std::array operands{cells_[cell], cells_[cell]};
    setCell(cell, values_.append({.kind = NodeKind::LoopPhi, .a = loop}, operands));
  }
  graph_.loops[loop].endPhi = graph_.size();
}

void FlowBuilder::endLoop() {
  const std::uint32_t index = values_.currentLoop();
  Loop& loop = graph_.loops[index];
  if (reachable_) {
    NodeId phi = loop.start + 1;
    for (const std::uint32_t cell : constructs_.back().carried) {
      graph_.operandPool[graph_.nodes[phi++].firstOperand + 1] = cells_[cell];
    }
  }
  loop.end = values_.append({.kind = reachable_ ? NodeKind::LoopBack : NodeKind::Removed, .a = index});
  values_.enterLoop(loop.parent);
  reachable_ = false;
  close();
}

void FlowBuilder::beginBlock(Extent extent) { open(Kind::Block, extent); }

void FlowBuilder::beginFunction(Extent extent) { open(Kind::Function, extent); }

void FlowBuilder::endBlockOrFunction() {
  if (reachable_) jumpTo(constructs_.size() - 1);
  close();
}

void FlowBuilder::breakOut(std::uint32_t levels) { jumpTo(breakable_[breakable_.size() - 1 - levels]); }

void FlowBuilder::returnOut() { jumpTo(functions_.back()); }

void FlowBuilder::discard() {
  values_.append({.kind = NodeKind::Discard});
  leak(0);
  reachable_ = false;
}

void FlowBuilder::call(ir::FunctionId function, std::uint32_t pc) {
  values_.append({.kind = NodeKind::Call, .a = function, .b = pc});
  leak(0);  // The callee may discard.
}

void FlowBuilder::count(std::uint32_t tally) {
  if (counter_ == kNone) {
    counter_ = static_cast<std::uint32_t>(graph_.counters.size());
    graph_.counters.emplace_back();
    values_.append({.kind = NodeKind::Count, .a = counter_});
  }
  graph_.counters[counter_].push_back(tally);
}

// Notes that some lanes jump out of the constructs at `depth` and deeper, so that their ends need new counters.
void FlowBuilder::leak(std::size_t depth) {
  counter_ = kNone;
  for (; !counted_.empty() && counted_.back() >= depth; counted_.pop_back())
    constructs_[counted_.back()].counter = kNone;
}

void FlowBuilder::startAfresh() {
  rewind(Construct{.firstBypassed = 0});
  counter_ = kNone;
  reachable_ = true;
}

bool FlowBuilder::outlives(std::uint32_t cell, const Construct& construct) const {
  const VariableHome& home = plan_.homeOfCell(cell);
  const Extent& extent = construct.extent;
  if (home.owner != kNone && home.owner != extent.function) return false;
  if (construct.kind == Kind::Function) return home.owner == kNone || home.crossesCall;
  return !home.startsSet || home.firstPc < extent.begin || home.lastPc > extent.end;
}

void FlowBuilder::jumpTo(std::size_t depth) {
  Construct& target = constructs_[depth];
  Edge edge{.stack = {stack_.begin() + static_cast<std::ptrdiff_t>(target.stackSize), stack_.end()}};
  if (const auto loop = std::ranges::lower_bound(loops_, depth); loop != loops_.end()) {
    edge.firstInLeftLoop = constructs_[*loop].firstNode;
  }
  addCrossed(target.label, depth + 1, constructs_.size() - 1);
  const NodeId bypassed = depth + 1 < constructs_.size() ? constructs_[depth + 1].firstNode : graph_.size();
  target.firstBypassed = std::min(target.firstBypassed, bypassed);

  listChangedCells(target);
  edge.changes.reserve(target.changedCells.size());
  for (const std::uint32_t cell : target.changedCells) edge.changes.emplace_back(cell, cells_[cell]);

  edge.jump =
      values_.append({.kind = NodeKind::Jump, .a = target.label, .b = static_cast<std::uint32_t>(target.edges.size())});
  graph_.labels[target.label].jumps.push_back(edge.jump);
  target.edges.push_back(std::move(edge));
  leak(depth + 1);
  reachable_ = false;
}

// Reads only the journal entries that are new since the last jump to `target`.
void FlowBuilder::listChangedCells(Construct& target) {
  std::size_t entry = journal_.size();
  while (entry > target.journalSize && journal_[entry - 1].number > target.scannedTo) --entry;
  for (; entry < journal_.size(); ++entry) {
    const std::uint32_t cell = journal_[entry].cell;
    if (outlives(cell, target) && target.listedCells.insert(cell).second) target.changedCells.push_back(cell);
  }
  target.scannedTo = changes_;
}

// Records that jumps to `label` leave the constructs at depths `outermost` to `innermost`, in few entries.
void FlowBuilder::addCrossed(LabelId label, std::size_t outermost, std::size_t innermost) {
  for (std::size_t end = innermost + 1; end > outermost;) {
    const std::size_t size = groupSizeAt(end - 1);
    const bool takesGroup = size > 2 && end - size >= outermost;
    const LabelId crossed = takesGroup ? groupEndingAt(end - 1) : constructs_[end - 1].label;
    graph_.labels[label].crossed.push_back(crossed);
    end -= takesGroup ? size : 1;
  }
}

// A label that is never placed, and only stands for a run of nested constructs. The runs are those of a Fenwick tree.
LabelId FlowBuilder::groupEndingAt(std::size_t depth) {
  if (constructs_[depth].group == kNone) {
    const LabelId group = constructs_[depth].group = addLabel();
    graph_.labels[group].crossed.push_back(constructs_[depth].label);
    addCrossed(group, depth + 1 - groupSizeAt(depth), depth - 1);
  }
  return constructs_[depth].group;
}

void FlowBuilder::rewind(const Construct& construct) {
  for (; journal_.size() > construct.journalSize; journal_.pop_back())
    cells_[journal_.back().cell] = journal_.back().replaced;
  stack_.resize(construct.stackSize);
  values_.forgetFrom(construct.firstBypassed);
}

void FlowBuilder::close() {
  const Construct construct = std::move(constructs_.back());
  constructs_.pop_back();
  for (std::vector<std::size_t>* const depths : {&breakable_, &loops_, &functions_, &counted_}) {
    if (!depths->empty() && depths->back() == constructs_.size()) depths->pop_back();
  }
  rewind(construct);
  counter_ = construct.counter;
  if (construct.edges.empty()) return;

  const Edge& first = construct.edges.front();
  const bool fallsThrough = construct.kind != Kind::If && construct.edges.size() == 1 &&
                            first.jump + 1 == graph_.size() && first.firstInLeftLoop == kNone;
  const bool flattened = isWorthFlattening(construct);
  if (fallsThrough || flattened) {
    for (NodeId id = flattened ? construct.firstNode : first.jump; id < graph_.size(); ++id) {
      if (!graph_.nodes[id].isValue()) graph_.nodes[id] = {.loop = graph_.nodes[id].loop};
    }
    reachable_ = true;
  } else {
    placeLabel(construct.label);
  }
  graph_.labels[construct.label].firstPhi = graph_.size();
  join(construct, flattened);
  graph_.labels[construct.label].endPhi = flattened ? 0 : graph_.size();
}

bool FlowBuilder::isWorthFlattening(const Construct& construct) const {
  if (!values_.optimisations().flattening || construct.kind != Kind::If || construct.edges.size() != 2) return false;
  int cost = 0;
  int control = 0;
  for (NodeId id = construct.firstNode; id < graph_.size(); ++id) {
    const Node& node = graph_.nodes[id];
    if (node.invariant || node.kind == NodeKind::Removed) continue;
    if (node.kind == NodeKind::Primitive && !readsQuad(node.primitive())) {
      cost += info(node.primitive()).cost;
    } else {
      ++control;
    }
    // The `if` itself is a branch, a resume and two jumps.
    if (cost > kFlatteningCost || control > 4) return false;
  }
  return true;
}

void FlowBuilder::join(const Construct& construct, bool flattened) {
  const std::vector<Edge>& edges = construct.edges;
  const auto joined = [&](std::span<const NodeId> incoming) {
    if (flattened && incoming[0] != incoming[1]) {
      return values_.select(graph_.labels[construct.label].condition, incoming[0], incoming[1]);
    }
    bool needsPhi = false;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const bool overwritten = incoming[i] >= edges[i].firstInLeftLoop && !graph_.nodes[incoming[i]].invariant;
      needsPhi = needsPhi || overwritten || incoming[i] != incoming[0];
    }
    return needsPhi ? values_.append({.kind = NodeKind::Phi, .a = construct.label}, incoming) : incoming[0];
  };

  // A row for each changed cell, a column for each edge.
  std::vector<std::uint32_t> changed;
  std::vector<NodeId> table;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    for (const auto& [cell, value] : edges[i].changes) {
      if (scratch_[cell] == kNone) {
        scratch_[cell] = static_cast<std::uint32_t>(table.size());
        changed.push_back(cell);
        table.insert(table.end(), edges.size(), cells_[cell]);
      }
      table[scratch_[cell] + i] = value;
    }
  }
  for (const std::uint32_t cell : changed) {
    setCell(cell, joined(std::span(table).subspan(std::exchange(scratch_[cell], kNone), edges.size())));
  }

  std::vector<NodeId> incoming(edges.size());
  for (std::size_t entry = 0; entry < edges.front().stack.size(); ++entry) {
    for (std::size_t i = 0; i < edges.size(); ++i) incoming[i] = edges[i].stack[entry];
    stack_.push_back(joined(incoming));
  }
}

}  // namespace fragstep::lowering
