#include <algorithm>
#include <unordered_map>
#include <utility>

#include "interpreter/engine/lowering/passes.h"

namespace fragstep::lowering {
namespace {

constexpr std::size_t kOpsBetweenYields = 256;
constexpr std::uint32_t kWordBytes = sizeof(ir::Word);

class SlotOpEmitter {
 public:
  SlotOpEmitter(Graph graph, const Allocation& allocation, const bytecode::Program& source)
      : graph_(std::move(graph)),
        presets_(allocation.presets),
        neededUntil_(allocation.neededUntil),
        places_(graph_.size()) {
    layOut(allocation, source.uniformSlots);
    layOutInputs(source.inputSlots);
    // A program that always discards never reaches its outputs, which then keep these harmless places.
    program_.outputs.resize(source.outputs.size());
    for (const std::uint32_t index : graph_.outputs) {
      program_.outputs[index].slots.assign(source.outputs[index].type.slots(), spareScalar_);
      program_.outputs[index].constants.resize(source.outputs[index].type.slots());
    }
  }

  LoweredProgram run() && {
    program_.labels = static_cast<std::uint32_t>(graph_.labels.size());
    for (const Loop& loop : graph_.loops)
      program_.loops.push_back({.span = loop.span, .stepsOfTurn = loop.stepsOfTurn});
    auto label = graph_.labels.begin();
    for (NodeId id = 0; id < graph_.size(); ++id) {
      position_ = id;
      for (; label != graph_.labels.end() && label->opening == id; ++label) presetPhis(*label);
      emit(id);
      if (program_.ops.size() >= lastYield_ + kOpsBetweenYields) {
        lastYield_ = program_.ops.size();
        add({.kernel = Kernel::Yield});
      }
    }
    fillTables();
    program_.prologue.push_back({.kernel = Kernel::Return});
    program_.textureOps = std::move(graph_.textureOps);
    program_.stepsOfBodies = std::move(graph_.stepsOfBodies);
    program_.checks = std::move(graph_.checks);
    program_.counters = std::move(graph_.counters);
    return std::move(program_);
  }

 private:
  struct Move {
    Operand to;
    Operand from;
    NodeId phi = kNone;
  };

  void layOut(const Allocation& allocation, std::uint32_t uniformWords) {
    std::vector<ir::Word>& scalars = program_.scalars;
    const auto reserve = [&](std::size_t words) {
      scalars.resize(scalars.size() + words);
      return static_cast<std::uint32_t>(scalars.size() - words) * kWordBytes;
    };
    reserve(uniformWords);
    const std::uint32_t firstScalar = reserve(allocation.scalars);
    spareScalar_ = {reserve(1), true};
    for (NodeId id = 0; id < graph_.size(); ++id) {
      const Node& node = graph_.nodes[id];
      if (!node.invariant) continue;
      places_[id] = {node.kind == NodeKind::Uniform ? node.a * kWordBytes : reserve(1), true};
      if (node.kind == NodeKind::Constant) scalars.back() = node.a;
    }
    for (const std::vector<NodeId>& table : graph_.tables) tables_.push_back(reserve(table.size()));

    program_.isConstant.resize(scalars.size());
    for (NodeId id = 0; id < graph_.size(); ++id) {
      if (graph_.nodes[id].kind == NodeKind::Constant) program_.isConstant[places_[id].offset / kWordBytes] = true;
    }

    const std::uint32_t firstSlot = (reserve(0) + kSlotBytes - 1) / kSlotBytes * kSlotBytes;
    spareSlot_ = {firstSlot + allocation.slots * kSlotBytes, false};
    firstMemorySlot_ = spareSlot_.offset + kSlotBytes;
    program_.memoryBytes = memorySlot(graph_.memorySlots);
    for (NodeId id = 0; id < graph_.size(); ++id) {
      const std::uint32_t index = allocation.registers[id];
      if (index == kNone) continue;
      places_[id] = graph_.nodes[id].varying ? Operand{firstSlot + index * kSlotBytes, false}
                                             : Operand{firstScalar + index * kWordBytes, true};
    }
  }

  // Kernels read an input where the pipeline wrote it, so only the slots that are read get memory.
  void layOutInputs(std::uint32_t inputSlots) {
    std::vector<std::uint32_t> offsets(inputSlots, kNone);
    for (NodeId id = 0; id < graph_.size(); ++id) {
      const Node& node = graph_.nodes[id];
      if (node.kind != NodeKind::Input) continue;
      if (offsets[node.a] == kNone) {
        offsets[node.a] = program_.memoryBytes;
        program_.inputs.push_back({node.a, program_.memoryBytes});
        program_.memoryBytes += kSlotBytes;
      }
      places_[id] = {offsets[node.a], false};
    }
  }

  // No op follows the outputs, so they stay in their registers until the pipeline has read them.
  void placeOutputs(NodeId id) {
    std::size_t next = 0;
    for (LoweredOutput& output : program_.outputs) {
      for (std::size_t slot = 0; slot < output.slots.size(); ++slot) {
        const NodeId value = graph_.operand(id, next++);
        output.slots[slot] = places_[value];
        if (graph_.nodes[value].kind == NodeKind::Constant) output.constants[slot] = graph_.nodes[value].a;
      }
    }
  }

  std::uint32_t memorySlot(std::uint32_t slot) const { return firstMemorySlot_ + slot * kSlotBytes; }

  void add(SlotOp op) {
    // These come after all that their node reads.
    const bool readsNothing = op.kernel == Kernel::Jump || op.kernel == Kernel::LoopStart ||
                              op.kernel == Kernel::LoopBack || op.kernel == Kernel::Yield;
    op.position = position_ + (readsNothing ? 1 : 0);
    program_.ops.push_back(op);
  }

  // `value` is the node whose register is written, or kNone for a spare one.
  void addMove(Kernel kernel, Operand to, Operand from, NodeId value) {
    SlotOp op = moveOp(kernel, to, from);
    op.neededUntil = value == kNone ? position_ : neededUntil_[value];
    add(op);
  }

  void addToPrologue(const SlotOp& op) {
    program_.prologue.push_back(op);
    if (program_.prologue.size() % kOpsBetweenYields == 0) program_.prologue.push_back({.kernel = Kernel::Yield});
  }

  static SlotOp moveOp(Kernel kernel, Operand to, Operand from) {
    return {.kernel = to.scalar ? Kernel::Copy : kernel,
            .scalarOperands = static_cast<std::uint8_t>(from.scalar),
            .scalarResult = to.scalar,
            .result = to.offset,
            .operands = {from.offset}};
  }

  SlotOp opFor(Kernel kernel, NodeId id, std::uint32_t a = 0, std::uint32_t b = 0) const {
    SlotOp op{.kernel = kernel,
              .code = graph_.nodes[id].code,
              .scalarResult = places_[id].scalar,
              .result = places_[id].offset,
              .a = a,
              .b = b,
              .neededUntil = neededUntil_[id]};
    std::size_t index = 0;
    for (const NodeId operand : graph_.operands(id)) {
      op.scalarOperands |= static_cast<std::uint8_t>((places_[operand].scalar ? 1 : 0) << index);
      op.operands[index++] = places_[operand].offset;
    }
    return op;
  }

  // Given only scalars, a kernel writes a scalar, and a derivative reads only slots. Copies bridge both cases.
  void compute(SlotOp op, const Node& node) {
    if (node.invariant) return addToPrologue(op);
    if (op.scalarResult || op.scalarOperands != (1 << node.operandCount) - 1) return add(op);
    const Operand result{op.result, false};
    if (node.kind == NodeKind::Primitive && readsQuad(node.primitive())) {
      addMove(Kernel::Copy, result, {op.operands[0], true}, position_);
      op.operands[0] = op.result;
      op.scalarOperands = 0;
      return add(op);
    }
    op.scalarResult = true;
    op.result = spareScalar_.offset;
    op.neededUntil = position_;
    add(op);
    addMove(Kernel::Copy, result, spareScalar_, position_);
  }

  void addSite(Kernel kernel, NodeId id, std::uint32_t inputs) {
    const Node& node = graph_.nodes[id];
    Site site{.index = node.a, .inputs = inputs};
    for (const NodeId operand : graph_.operands(id)) site.operands.push_back(places_[operand]);
    for (std::uint32_t part = 1; kernel == Kernel::Texture && part <= node.b; ++part)
      site.operands.push_back(places_[id + part]);
    add({.kernel = kernel, .a = static_cast<std::uint32_t>(program_.sites.size())});
    program_.sites.push_back(std::move(site));
  }

  void addCheck(NodeId id) {
    const FaultCheck& check = graph_.checks[graph_.nodes[id].a];
    addSite(Kernel::Check, id, static_cast<std::uint32_t>(check.operands.size()));
    program_.ops.back().code = check.looksAtQuad() ? 1 : 0;
    program_.ops.back().b = check.results;
  }

  void emit(NodeId id) {
    const Node& node = graph_.nodes[id];
    switch (node.kind) {
      case NodeKind::Primitive: return compute(opFor(Kernel::Primitive, id), node);
      case NodeKind::Fused: return compute(opFor(Kernel::Fused, id), node);
      case NodeKind::Altered: return compute(opFor(Kernel::Altered, id), node);
      case NodeKind::LoadTable:
        return compute(
            opFor(Kernel::LoadTable, id, (node.a == kNone ? 0 : tables_[node.a]) + node.b * kWordBytes, node.c), node);
      case NodeKind::LoadMemory: return add(opFor(Kernel::LoadMemory, id, memorySlot(node.a), node.c));
      case NodeKind::StoreMemory: return add(opFor(Kernel::StoreMemory, id, memorySlot(node.a), node.c));
      case NodeKind::FillMemory: return add(opFor(Kernel::FillMemory, id, memorySlot(node.a), node.b));
      case NodeKind::IsHelper: return add(opFor(Kernel::IsHelper, id));
      case NodeKind::Texture: return addSite(Kernel::Texture, id, node.operandCount);
      case NodeKind::Observe: return addSite(Kernel::Observe, id, node.b);
      case NodeKind::Count: return add({.kernel = Kernel::Count, .a = node.a});
      case NodeKind::Check: return addCheck(id);
      case NodeKind::Outputs: return placeOutputs(id);
      case NodeKind::Demote: return add({.kernel = Kernel::Demote});
      case NodeKind::Discard: return add({.kernel = Kernel::Discard});
      case NodeKind::SineAndCosine: {
        SlotOp op = opFor(Kernel::SineAndCosine, id, places_[node.a].offset);
        if (node.primitive() == Primitive::Cos) std::swap(op.result, op.a);
        return add(op);
      }
      case NodeKind::Branch: {
        SlotOp op = opFor(node.operandCount == 1 ? Kernel::Branch : Kernel::BranchOnComparison, id, node.a);
        op.inverted = node.b != 0;
        return add(op);
      }
      case NodeKind::Jump:
        fillPhis(Kernel::Blend, graph_.labels[node.a].firstPhi, graph_.labels[node.a].endPhi, node.b);
        return add({.kernel = Kernel::Jump, .a = node.a});
      case NodeKind::Resume: return add({.kernel = Kernel::Resume, .a = node.a});
      case NodeKind::LoopStart:
        fillPhis(Kernel::Copy, id + 1, graph_.loops[node.a].endPhi, 0);
        return add({.kernel = Kernel::LoopStart, .a = node.a});
      case NodeKind::LoopBack:
        fillPhis(Kernel::Copy, graph_.loops[node.a].start + 1, graph_.loops[node.a].endPhi, 1);
        return add({.kernel = Kernel::LoopBack, .a = node.a});
      case NodeKind::Call:
        add({.kernel = Kernel::Call, .a = node.b, .b = node.a});
        return add({.kernel = Kernel::AfterCall});
      case NodeKind::FunctionStart: return add({.kernel = Kernel::FunctionStart, .a = node.a});
      case NodeKind::Return: return add({.kernel = Kernel::Return});
      default: return;
    }
  }

  void presetPhis(const Label& label) {
    for (NodeId phi = label.firstPhi; phi < label.endPhi; ++phi) {
      if (presets_[phi] != kNone) addMove(Kernel::Copy, places_[phi], places_[presets_[phi]], phi);
    }
  }

  // The moves happen as if all at once: a move waits until no other move reads its target.
  void fillPhis(Kernel kernel, NodeId firstPhi, NodeId endPhi, std::uint32_t operand) {
    std::vector<Move> moves;
    std::unordered_map<std::uint32_t, int> readers;
    std::unordered_map<std::uint32_t, std::size_t> writer;
    for (NodeId phi = firstPhi; phi < endPhi; ++phi) {
      if (graph_.nodes[phi].kind == NodeKind::Removed || presets_[phi] == graph_.operand(phi, operand)) continue;
      const Move move{places_[phi], places_[graph_.operand(phi, operand)], phi};
      if (move.to.offset == move.from.offset) continue;
      ++readers[move.from.offset];
      writer[move.to.offset] = moves.size();
      moves.push_back(move);
    }
    const auto moveChainFrom = [&](std::uint32_t freed) {
      for (auto next = writer.find(freed); next != writer.end() && readers[freed] == 0; next = writer.find(freed)) {
        const Move move = moves[next->second];
        writer.erase(next);
        addMove(kernel, move.to, move.from, move.phi);
        --readers[freed = move.from.offset];
      }
    };
    for (const Move& move : moves) moveChainFrom(move.to.offset);
    for (Move& move : moves) {
      if (!writer.contains(move.to.offset)) continue;
      // Only cycles of moves are left; a spare register breaks this cycle.
      const Operand from = std::exchange(move.from, move.from.scalar ? spareScalar_ : spareSlot_);
      addMove(Kernel::Copy, move.from, from, kNone);
      --readers[from.offset];
      moveChainFrom(from.offset);
    }
  }

  void fillTables() {
    for (std::size_t table = 0; table < tables_.size(); ++table) {
      std::uint32_t offset = tables_[table];
      for (const NodeId entry : graph_.tables[table]) {
        if (graph_.nodes[entry].kind == NodeKind::Constant) {
          program_.scalars[offset / kWordBytes] = graph_.nodes[entry].a;
        } else {
          addToPrologue(moveOp(Kernel::Copy, {offset, true}, places_[entry]));
        }
        offset += kWordBytes;
      }
    }
  }

  Graph graph_;
  const std::vector<NodeId>& presets_;
  const std::vector<NodeId>& neededUntil_;
  NodeId position_ = 0;
  std::vector<Operand> places_;  // By node.
  std::vector<std::uint32_t> tables_;
  Operand spareScalar_;
  Operand spareSlot_;
  std::uint32_t firstMemorySlot_ = 0;
  std::size_t lastYield_ = 0;
  LoweredProgram program_;
};

}  // namespace

LoweredProgram emitSlotOps(Graph graph, const Allocation& allocation, const bytecode::Program& source) {
  return SlotOpEmitter(std::move(graph), allocation, source).run();
}

}  // namespace fragstep::lowering
