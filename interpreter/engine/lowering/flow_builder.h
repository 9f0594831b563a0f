#pragma once

#include <cstdint>
#include <unordered_set>
#include <utility>
#include <vector>

#include "interpreter/engine/lowering/value_builder.h"
#include "interpreter/engine/lowering/variable_plan.h"

namespace fragstep::lowering {

// Tracks the current value of each stack entry and each cell (a scalar of a variable; see VariableHome), and joins the
// values in phis where paths meet.
class FlowBuilder {
 public:
  // Ops [begin, end] of `function`.
  struct Extent {
    ir::FunctionId function = kNone;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };

  FlowBuilder(ValueBuilder& values, const VariablePlan& plan, std::vector<NodeId> initialCells);

  NodeId cell(std::uint32_t index) const { return cells_[index]; }
  void setCell(std::uint32_t index, NodeId value);
  std::vector<NodeId>& stack() { return stack_; }
  bool reachable() const { return reachable_; }

  void beginIf(NodeId condition, Extent extent);
  void beginElse();
  void endIf();
  void beginLoop(Extent extent, Span span);
  void endLoop();
  void beginBlock(Extent extent);
  void beginFunction(Extent extent);
  void endBlockOrFunction();

  void breakOut(std::uint32_t levels);
  void returnOut();
  void discard();
  void call(ir::FunctionId function, std::uint32_t pc);  // A call that is not inlined.
  void startAfresh();                                    // For the next function that is not inlined.

  // Counts the runs of op `pc`. Ops that always run in the same lanes share a counter.
  void count(std::uint32_t tally);

 private:
  using Change = std::pair<std::uint32_t, NodeId>;  // A cell and a value.
  enum class Kind : std::uint8_t { If, Loop, Block, Function };

  struct JournalEntry {
    std::uint32_t cell = 0;
    NodeId replaced = kNone;
    std::uint64_t number = 0;  // Counts from 1, and is not reused after a rewind.
  };

  struct Edge {
    NodeId jump = kNone;
    NodeId firstInLeftLoop = kNone;  // Later turns overwrite values from here on, so a phi must save them.
    std::vector<Change> changes;     // The cells changed since the construct opened.
    std::vector<NodeId> stack;       // The entries pushed since the construct opened.
  };

  struct Construct {
    Kind kind = Kind::Block;
    Extent extent;
    LabelId label = kNone;
    LabelId elseLabel = kNone;  // kNone once the label is placed.
    NodeId firstNode = 0;
    NodeId firstBypassed = kNone;  // Some path to the end runs no node from here on.
    std::size_t journalSize = 0;
    std::size_t stackSize = 0;
    std::uint32_t counter = kNone;       // The counter at the entry; kNone if some lanes may miss the end.
    std::vector<std::uint32_t> carried;  // A loop's cells, in the order of its phis.
    std::vector<Edge> edges;
    LabelId group = kNone;  // See groupEndingAt.
    // The cells that outlive the construct and have changed in it, as of journal entry number `scannedTo`.
    std::vector<std::uint32_t> changedCells;
    std::unordered_set<std::uint32_t> listedCells;
    std::uint64_t scannedTo = 0;
  };

  Construct& open(Kind kind, Extent extent);
  LabelId addLabel();
  void placeLabel(LabelId label);
  bool outlives(std::uint32_t cell, const Construct& construct) const;
  void jumpTo(std::size_t depth);
  void listChangedCells(Construct& target);
  void addCrossed(LabelId label, std::size_t outermost, std::size_t innermost);
  LabelId groupEndingAt(std::size_t depth);
  void leak(std::size_t depth);
  void rewind(const Construct& construct);
  void close();
  bool isWorthFlattening(const Construct& construct) const;
  void join(const Construct& construct, bool flattened);

  ValueBuilder& values_;
  Graph& graph_;
  const VariablePlan& plan_;
  std::vector<NodeId> cells_;
  std::vector<JournalEntry> journal_;  // For each change of a cell, the value that was replaced.
  std::vector<NodeId> stack_;
  std::vector<Construct> constructs_;
  // Depths in `constructs_`, so that a jump out of thousands of constructs, as in a switch, need not visit each.
  std::vector<std::size_t> breakable_;  // Loops and blocks.
  std::vector<std::size_t> loops_;
  std::vector<std::size_t> functions_;
  std::vector<std::size_t> counted_;  // The constructs that have a counter.
  std::uint64_t changes_ = 0;
  std::vector<std::uint32_t> scratch_;  // By cell; kNone between uses.
  std::uint32_t counter_ = kNone;       // The counter of the lanes that run here, or kNone.
  bool reachable_ = true;
};

}  // namespace fragstep::lowering
