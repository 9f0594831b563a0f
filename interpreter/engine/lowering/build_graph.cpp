#include <algorithm>
#include <utility>

#include "core/intrinsics/term.h"
#include "interpreter/engine/lowering/behaviour_builder.h"
#include "interpreter/engine/lowering/code_outline.h"
#include "interpreter/engine/lowering/fault_checks.h"
#include "interpreter/engine/lowering/flow_builder.h"
#include "interpreter/engine/lowering/half_precision.h"
#include "interpreter/engine/lowering/nudges.h"
#include "interpreter/engine/lowering/passes.h"
#include "interpreter/engine/lowering/step_costs.h"
#include "interpreter/engine/lowering/variable_access.h"

namespace fragstep::lowering {
namespace {

using bytecode::Instruction;
using bytecode::Op;
using Nodes = std::vector<NodeId>;

bool holdsFloats(const ir::Type& type) { return type.isNumeric() && type.shape().scalar == ir::Scalar::Float; }

std::vector<std::uint32_t> askedOutputs(const bytecode::Program& program, const LoweringOptions& options) {
  if (!options.outputs && program.pictureOutput != kNone) return {program.pictureOutput};
  std::vector<std::uint32_t> asked;
  for (std::uint32_t index = 0; index < program.outputs.size(); ++index) {
    if (!options.outputs || std::ranges::count(*options.outputs, index) > 0) asked.push_back(index);
  }
  return asked;
}

// Executes the bytecode symbolically: the stack and the variables hold graph nodes in place of values.
class Translator {
 public:
  Translator(const bytecode::Program& program, const LoweringOptions& options, Graph& graph)
      : program_(program),
        options_(options),
        outline_(program, options.optimisations.inlining),
        steps_(program, outline_),
        plan_(program, outline_, options.findFaults),
        values_(graph, options.optimisations),
        zero_(values_.constant(0)),
        flow_(values_, plan_, initialCells()),
        variables_(values_, flow_, plan_),
        checks_(values_),
        behaviour_(values_, options.behaviours),
        half_(values_, behaviour_) {
    graph.memorySlots = plan_.memorySlots();
    graph.outputs = askedOutputs(program, options);
  }

  void run() {
    translateBody(kNone, 0);
    endBody(0);
    for (const ir::FunctionId function : outline_.calleesFirst()) {
      if (outline_.isInlined(function)) continue;
      flow_.startAfresh();
      checks_.varyings().forgetStores();
      callers_.clear();
      values_.append({.kind = NodeKind::FunctionStart, .a = function});
      translateFunction(function);
      endBody(program_.functionStarts[function]);
    }
  }

 private:
  struct Entries {
    Nodes values;
    Nodes shadows;  // Empty if every value is set.
  };

  Nodes initialCells() {
    Nodes cells(plan_.cells(), zero_);
    for (std::uint32_t cell = 0; cell < cells.size(); ++cell) {
      const VariableHome& home = plan_.homeOfCell(cell);
      if (cell >= home.first + home.slots) cells[cell] = values_.constant(kShadowUnset);
    }
    return cells;
  }

  void endBody(std::uint32_t start) {
    values_.append({.kind = NodeKind::Return});
    values_.graph().stepsOfBodies.push_back(steps_.ofRange(start, outline_.closerOf(start)));
  }

  void translateFunction(ir::FunctionId function) {
    const std::uint32_t start = program_.functionStarts[function];
    flow_.beginFunction({function, start, outline_.closerOf(start)});
    callers_.push_back(function);
    translateBody(function, start);
    flow_.endBlockOrFunction();
    observe(outline_.closerOf(start));
    callers_.pop_back();
  }

  void translateBody(ir::FunctionId function, std::uint32_t start) {
    for (const ir::VariableId variable : plan_.needsClearing(function)) clear(variable);
    const std::uint32_t end = outline_.closerOf(start);
    for (std::uint32_t pc = start; pc <= end;) {
      if (function == kNone) pc = skipUnaskedOutputs(pc);
      pc = translate(pc);
      if (pc <= end && !flow_.reachable()) pc = outline_.closerOf(pc);
    }
  }

  std::uint32_t skipUnaskedOutputs(std::uint32_t pc) {
    for (; nextOutput_ < program_.outputs.size() && program_.outputs[nextOutput_].firstPc == pc; ++nextOutput_) {
      if (!std::ranges::binary_search(values_.graph().outputs, nextOutput_)) {
        pc = program_.outputs[nextOutput_].lastPc + 1;
      }
    }
    return pc;
  }

  // Returns the next op to translate.
  std::uint32_t translate(std::uint32_t pc) {
    const Instruction& instruction = program_.code[pc];
    behaviour_.begin(instruction.op);
    const auto extent = [&] { return FlowBuilder::Extent{outline_.functionAt(pc), pc, outline_.endOf(pc)}; };
    switch (instruction.op) {
      case Op::If: return beginIf(pc, extent());
      case Op::Else:
        if (foldedIfs_.back()) return outline_.closerOf(pc + 1);
        flow_.beginElse();
        break;
      case Op::EndIf:
        if (!foldedIfs_.back()) flow_.endIf();
        foldedIfs_.pop_back();
        break;
      case Op::Loop:
        observe(pc);
        flow_.beginLoop(extent(), instruction.span);
        values_.graph().loops.back().stepsOfTurn = steps_.ofRange(pc, outline_.endOf(pc));
        return pc + 1;
      case Op::Block: flow_.beginBlock(extent()); break;
      case Op::EndBlock: flow_.endBlockOrFunction(); break;
      case Op::EndFunction: return pc + 1;
      case Op::EndLoop:
      case Op::Break:
      case Op::Return:
      case Op::Discard:
      case Op::Call:
        observe(pc);
        leave(pc);
        return pc + 1;
      default:
        if (flow_.reachable()) operate(pc);
        return pc + 1;
    }
    observe(pc);
    return pc + 1;
  }

  std::uint32_t beginIf(std::uint32_t pc, FlowBuilder::Extent extent) {
    const Entries popped = pop(1);
    use(pc, popped);
    observe(pc, popped.values);
    const auto known = values_.bitsOf(popped.values[0]);
    foldedIfs_.push_back(known && options_.optimisations.folding);
    if (!foldedIfs_.back()) flow_.beginIf(popped.values[0], extent);
    if (!foldedIfs_.back() || *known != 0) return pc + 1;
    const std::uint32_t closer = outline_.closerOf(pc + 1);
    if (program_.code[closer].op != Op::Else) return closer;
    observe(closer);
    return closer + 1;
  }

  void leave(std::uint32_t pc) {
    const Instruction& instruction = program_.code[pc];
    if (instruction.op == Op::EndLoop) {
      flow_.endLoop();
    } else if (instruction.op == Op::Break) {
      flow_.breakOut(instruction.index());
    } else if (instruction.op == Op::Return) {
      flow_.returnOut();
    } else if (instruction.op == Op::Discard) {
      flow_.discard();
    } else if (outline_.isInlined(instruction.index())) {
      translateFunction(instruction.index());
    } else {
      flow_.call(instruction.index(), pc);
    }
  }

  void operate(std::uint32_t pc) {
    const Instruction& instruction = program_.code[pc];
    const Entries popped = pop(bytecode::stackEffect(program_, instruction).pops);
    if (instruction.op == Op::TraceVar) {
      const bytecode::Address& address = program_.addresses[instruction.index()];
      observe(pc, popped.values, observes(pc) ? variables_.load(address, offsetIn(address, popped), 0) : Nodes());
      return;
    }
    const Entries pushed = resultsOf(pc, popped);
    observe(pc, popped.values, pushed.values);
    for (std::size_t i = 0; i < pushed.values.size(); ++i) {
      flow_.stack().push_back(pushed.values[i]);
      if (options_.findFaults) flow_.stack().push_back(pushed.shadows.empty() ? zero_ : pushed.shadows[i]);
    }
  }

  Entries resultsOf(std::uint32_t pc, const Entries& popped) {
    const Instruction& instruction = program_.code[pc];
    const std::uint32_t index = instruction.index();
    Entries pushed;
    switch (instruction.op) {
      case Op::Push:
        for (const ir::Word word : program_.constants[index].words) pushed.values.push_back(values_.constant(word));
        break;
      case Op::Shuffle:
        for (const std::uint32_t pick : program_.shuffles[index].picks) {
          pushed.values.push_back(popped.values[pick]);
          if (options_.findFaults) pushed.shadows.push_back(popped.shadows[pick]);
        }
        break;
      case Op::Load: return load(pc, popped);
      case Op::Store: store(pc, popped); break;
      case Op::Clear: clear(index, behaviour_.unsetValueOf(program_.variables[index])); break;
      case Op::Subscript: pushed.values = {subscript(pc, popped)}; break;
      case Op::Apply:
        pushed.values = std::ranges::count(options_.nudgedOps, pc) > 0 ? applyNudged(pc, popped) : apply(pc, popped);
        break;
      case Op::Texture:
        use(pc, popped);
        if (options_.findFaults) checks_.checkTexture(pc, program_.textureOps[index], popped.values);
        pushed.values = values_.texture(program_.textureOps[index], popped.values);
        break;
      case Op::Input: pushed.values = input(program_.inputs[index]); break;
      case Op::Output: output(pc, popped); break;
      case Op::IsHelper: pushed.values = {values_.append({.kind = NodeKind::IsHelper})}; break;
      case Op::Report:
        if (options_.findFaults && program_.reports[index].kind == ir::ReportKind::Assert) {
          checks_.checkAssertion(pc, popped.values[0]);
        }
        break;
      case Op::Demote: values_.append({.kind = NodeKind::Demote}); break;
      case Op::Epilogue: values_.append({.kind = NodeKind::Outputs}, outputSlots_); break;
      default: break;
    }
    return pushed;
  }

  Nodes input(const bytecode::Input& given) {
    Nodes slots;
    for (std::uint32_t slot = given.firstSlot; slot < given.firstSlot + given.type.slots(); ++slot) {
      const bool isFollowed = options_.findFaults && isInterpolatedFloat(given, slot - given.firstSlot);
      const auto known =
          slot < options_.constantInputs.size() && !isFollowed ? options_.constantInputs[slot] : std::nullopt;
      slots.push_back(known ? values_.constant(*known) : values_.append({.kind = NodeKind::Input, .a = slot}));
    }
    if (options_.findFaults) checks_.varyings().noteInput(given, slots);
    return slots;
  }

  void output(std::uint32_t pc, const Entries& popped) {
    outputSlots_.insert(outputSlots_.end(), popped.values.begin(), popped.values.end());
    if (options_.findFaults) checks_.checkOutput(program_, pc, popped.shadows);
  }

  Entries load(std::uint32_t pc, const Entries& popped) {
    const bytecode::Address& address = program_.addresses[program_.code[pc].index()];
    const NodeId offset = offsetIn(address, popped);
    Entries loaded{.values = variables_.load(address, offset, 0)};
    // Any other variable was rounded when it was stored.
    if (plan_.home(address.variable).kind == VariableHome::Kind::Uniform)
      loaded.values = narrowed(pc, address, loaded.values);
    if (options_.findFaults) {
      checks_.varyings().noteLoad(address, loaded.values);
      loaded.shadows = variables_.load(address, offset, 1);
      for (NodeId& shadow : loaded.shadows) shadow = checks_.shadowAfterLoad(shadow, pc);
    }
    return loaded;
  }

  void store(std::uint32_t pc, const Entries& popped) {
    const bytecode::Address& address = program_.addresses[program_.code[pc].index()];
    const NodeId offset = offsetIn(address, popped);
    const std::size_t count = address.components.size();
    variables_.store(address, offset, 0, narrowed(pc, address, std::span(popped.values).first(count)));
    if (!options_.findFaults) return;
    variables_.store(address, offset, 1, std::span(popped.shadows).first(count));
    checks_.varyings().noteStore(address, std::span(popped.values).first(count));
  }

  void clear(ir::VariableId variable, std::span<const NodeId> slots = {}) {
    if (slots.empty()) {
      variables_.fill(variable, 0, zero_);
    } else {
      variables_.fill(variable, slots);
    }
    if (options_.findFaults) variables_.fill(variable, 1, values_.constant(kShadowUnset));
  }

  Nodes narrowed(std::uint32_t pc, const bytecode::Address& address, std::span<const NodeId> components) {
    if (!isHalf(pc)) return {components.begin(), components.end()};
    Nodes rounded = half_.round(components, {&address.type, 1});
    if (options_.findFaults) checks_.checkRounding(pc, address.type, components, rounded);
    return rounded;
  }

  NodeId subscript(std::uint32_t pc, const Entries& popped) {
    const bytecode::Subscript& subscript = program_.subscripts[program_.code[pc].index()];
    use(pc, popped);
    NodeId index = popped.values[0];
    if (options_.findFaults) checks_.checkSubscript(pc, subscript, index);
    if (!subscript.isUnsigned && !program_.module->clampsIndicesAsUnsigned)
      index = values_.apply(Primitive::MaxInt, {index, zero_});
    index = values_.apply(Primitive::MinUint, {index, values_.constant(subscript.length - 1)});
    if (subscript.offsets.empty())
      return values_.apply(Primitive::MultiplyInt, {index, values_.constant(subscript.stride)});
    NodeId offset = values_.constant(subscript.offsets[0]);
    for (std::uint32_t element = 1; element < subscript.offsets.size(); ++element) {
      const NodeId chosen = values_.apply(Primitive::EqualInt, {index, values_.constant(element)});
      offset = values_.select(chosen, values_.constant(subscript.offsets[element]), offset);
    }
    return offset;
  }

  Nodes apply(std::uint32_t pc, const Entries& popped) {
    const Signature& signature = program_.signatures[program_.code[pc].index()];
    use(pc, popped);
    if (!isHalf(pc)) {
      Nodes results = expand(signature, popped.values, behaviour_);
      if (options_.findFaults) checks_.checkOperation(pc, signature, popped.values, popped.values, results, false);
      return results;
    }
    // Packing and the like work on bits, which rounding along the way would spoil.
    const bool allFloats = holdsFloats(signature.result) && std::ranges::all_of(signature.operands, holdsFloats);
    const Nodes operands = half_.round(popped.values, signature.operands);
    Nodes results = allFloats ? expand(signature, operands, half_) : expand(signature, operands, values_);
    results = half_.round(results, {&signature.result, 1});
    if (options_.findFaults) checks_.checkOperation(pc, signature, popped.values, operands, results, true);
    return results;
  }

  Nodes applyNudged(std::uint32_t pc, Entries popped) {
    const Signature& signature = program_.signatures[program_.code[pc].index()];
    const bool hasSixteenBits = isHalf(pc) || signature.result.isHalf();
    if (roundsDown(signature.intrinsic)) {
      for (NodeId& operand : std::span(popped.values).first(signature.operands[0].slots())) {
        const expansion::Term value{&values_, operand};
        operand = (value - absolute(value) * (hasSixteenBits ? 0x1p-10f : 0x1p-22f)).id;
      }
      return apply(pc, popped);
    }
    Nodes results = apply(pc, popped);
    const NodeId lastPlace = values_.constant(hasSixteenBits ? 1U << 13 : 1U);
    for (NodeId& result : results) result = values_.apply(Primitive::AddInt, {result, lastPlace});
    return results;
  }

  Entries pop(std::size_t count) {
    Nodes& stack = flow_.stack();
    const std::size_t first = stack.size() - count * plan_.planes();
    Entries popped;
    popped.values.reserve(count);
    for (std::size_t entry = first; entry < stack.size(); entry += plan_.planes()) {
      popped.values.push_back(stack[entry]);
      if (options_.findFaults) popped.shadows.push_back(stack[entry + 1]);
    }
    stack.resize(first);
    return popped;
  }

  void use(std::uint32_t pc, const Entries& popped) {
    if (options_.findFaults) checks_.checkSet(pc, popped.shadows);
  }

  void observe(std::uint32_t pc, std::span<const NodeId> popped = {}, std::span<const NodeId> pushed = {}) {
    if (!flow_.reachable()) return;
    if (const std::uint32_t tally = options_.counts ? options_.counts(pc, callers_) : kNone; tally != kNone)
      flow_.count(tally);
    if (!observes(pc)) return;
    Nodes all(popped.begin(), popped.end());
    all.insert(all.end(), pushed.begin(), pushed.end());
    values_.append({.kind = NodeKind::Observe, .a = pc, .b = static_cast<std::uint32_t>(popped.size())}, all);
  }

  NodeId offsetIn(const bytecode::Address& address, const Entries& popped) const {
    return address.isDynamic() ? popped.values.back() : zero_;
  }
  bool observes(std::uint32_t pc) const { return options_.observes && options_.observes(pc); }
  bool isHalf(std::uint32_t pc) const { return runsInSixteenBits(program_, pc, options_); }

  const bytecode::Program& program_;
  const LoweringOptions& options_;
  CodeOutline outline_;
  StepCosts steps_;
  VariablePlan plan_;
  ValueBuilder values_;
  NodeId zero_;
  FlowBuilder flow_;
  VariableAccess variables_;
  FaultChecks checks_;
  BehaviourBuilder behaviour_;
  HalfPrecisionBuilder half_;
  std::vector<bool> foldedIfs_;  // For each open If, whether its condition was a constant.
  std::vector<ir::FunctionId> callers_{kNone};
  std::uint32_t nextOutput_ = 0;
  Nodes outputSlots_;
};

}  // namespace

Graph buildGraph(const bytecode::Program& program, const LoweringOptions& options) {
  Graph graph;
  Translator(program, options, graph).run();
  return graph;
}

}  // namespace fragstep::lowering
