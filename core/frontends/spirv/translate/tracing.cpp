#include <algorithm>
#include <ranges>

#include "core/frontends/spirv/translate/function.h"
#include "core/support/error.h"

// Steps, the frames of inlined calls, and the source variables that only debug information speaks of.
namespace fragstep::spirv {
namespace {

// The same indices may not suit both types, since debug information describes structs afresh.
ir::Expr samePartOf(const Operation& operation, const ir::Expr& place, const ir::Expr& root) {
  if (place.operands.empty()) return root;
  ir::Expr whole = samePartOf(operation, place.operands[0], root);
  return place.kind == ir::Expr::Kind::Field ? operation.part(std::move(whole), place.id)
                                             : operation.element(std::move(whole), place.operands[1]);
}

}  // namespace

FunctionTranslator::Shown FunctionTranslator::shownAtStart(cfg::NodeId node) const {
  const std::span<const cfg::NodeId> predecessors = dominance_.forwardPredecessors(node);
  Shown shown = predecessors.empty() ? Shown{.call = ir::kNone} : shownAtEnd_[predecessors.front()];
  for (const cfg::NodeId other : predecessors) {
    if (shownAtEnd_[other].step != shown.step) shown.step.reset();
    if (shownAtEnd_[other].call != shown.call) shown.call.reset();
  }
  // A line that began inside the arms of a branch needs a step of its own for what follows them.
  if (predecessors.size() > 1 && shownAtEnd_[dominance_.immediate(node)].step != shown.step) shown.step.reset();
  // Every turn of a loop has a step, even if it stays on one line: at the block that jumps back, or else at the header.
  if (std::ranges::any_of(flow_.graph[node].successors,
                          [&](cfg::NodeId to) { return dominance_.isBackEdge(node, to); }))
    shown.step.reset();
  for (const cfg::NodeId latch : dominance_.latches(node)) {
    if (!context_.debug.calls().empty()) shown.call.reset();
    const auto body = std::views::reverse(code_.blocks[flow_.parts[latch].block].body);
    const auto last =
        std::ranges::find_if(body, [&](const Instruction& instruction) { return isStop(instruction, false); });
    if (last == body.end() || !shown.step || context_.debug.positionOf(*last).line != shown.step->first)
      shown.step.reset();
  }
  return shown;
}

bool FunctionTranslator::isStop(const Instruction& instruction, bool inHeader) const {
  const Position& position = context_.debug.positionOf(instruction);
  // A compiler may name a line only where it changes, so a loop's header can inherit the previous line.
  const bool inherits = inHeader && context_.debug.calls().empty() && instruction.isTerminator();
  if (!position.line.valid() || (!position.ownLine && !inherits)) return false;
  const Op op = instruction.op;
  // Code that spirv-opt has moved out of every scope could be in any of the inlined calls.
  if (!position.scoped && !context_.debug.calls().empty() && op != Op::OpKill) return false;
  if (op == Op::OpVariable || op == Op::OpLoopMerge || op == Op::OpSelectionMerge) return false;
  if (op == Op::OpPhi || op == Op::OpUndef) return context_.debug.listing() != nullptr;
  return context_.debug.isSourceCode(instruction, position);
}

void FunctionTranslator::arrive(const Instruction& instruction) {
  const Position& position = context_.debug.positionOf(instruction);
  if (hidden_ || !isStop(instruction, !shown_.step && !dominance_.latches(node_).empty())) return;
  switchCall(position.call);
  step(position.line, position.call);
}

void FunctionTranslator::step(Span line, std::uint32_t call) {
  if (!line.valid() || shown_.step == std::pair(line, call)) return;
  shown_.step = {line, call};
  emit(ir::makeStmt(ir::Stmt::Kind::Step, line));
}

void FunctionTranslator::switchCall(std::uint32_t call) {
  if (shown_.call == call) return;
  std::vector<std::uint32_t> fresh;
  for (std::uint32_t open = call; open != ir::kNone && entered_.insert(open).second;
       open = context_.debug.calls()[open].parent) {
    fresh.push_back(open);
  }
  if (fresh.empty()) emit({.kind = ir::Stmt::Kind::Inlined, .id = call});
  for (const std::uint32_t opened : std::views::reverse(fresh)) {
    // The line of the call may have no code of its own left.
    const InlinedSite& site = context_.debug.calls()[opened];
    emit({.kind = ir::Stmt::Kind::Inlined, .id = site.parent});
    step(site.line, site.parent);
    emit({.kind = ir::Stmt::Kind::Inlined, .id = opened});
    for (ir::Stmt& stmt : onEntry_[opened]) emit(std::move(stmt));
    for (const auto& [root, place] : mirrorsOfCall_[opened]) fillMirror(root, place);
  }
  shown_.call = call;
}

// The innermost of the calls round the current instruction that is a call of `function`.
std::uint32_t FunctionTranslator::callOfFunction(Id function) const {
  std::uint32_t call = context_.debug.positionOf(*current_).call;
  while (call != ir::kNone && context_.debug.calls()[call].function != function)
    call = context_.debug.calls()[call].parent;
  return call;
}

bool FunctionTranslator::isOpen(std::uint32_t call) const {
  std::uint32_t open = shown_.call.value_or(context_.debug.positionOf(*current_).call);
  while (open != call && open != ir::kNone) open = context_.debug.calls()[open].parent;
  return open == call;
}

// Each inlined call has variables of its own, so that no variable shows a value from an earlier call.
std::optional<ir::Expr> FunctionTranslator::sourceVariable(const DebugInstruction& local, std::uint32_t call,
                                                           std::optional<ir::Type> type) {
  auto known = sourceVariables_.find({local.id, call});
  if (known == sourceVariables_.end()) {
    if (!type) type = context_.debug.type(local[1]);
    const SourceVariable source = context_.debug.variable(local);
    if (!type || source.name.empty()) return std::nullopt;
    // spirv-opt makes locals of globals. A local with no function belongs to the frame of the first write.
    const bool global = source.function == 0;
    const bool wholeCall = call != ir::kNone && !source.scope.valid();
    const ir::VariableId id =
        context_.addVariable({.name = source.name,
                              .type = *type,
                              .storage = global ? ir::Storage::Global : ir::Storage::Local,
                              .span = source.line,
                              .function = call == ir::kNone && !global ? id_ : ir::kNone,
                              .scope = wholeCall ? context_.debug.functionExtent(source.function) : source.scope},
                             *current_);
    known = sourceVariables_.emplace(std::pair(local.id, call), id).first;
    context_.shownLocals.insert(local.id);
  }
  return ir::makeVariable(module_, known->second, context_.line);
}

ir::Expr FunctionTranslator::partShown(const DebugInstruction& debug, ir::Expr variable) {
  const Operation access = operation(*current_, {});
  for (const Id index : debug.arguments.subspan(3)) variable = access.element(std::move(variable), stableValue(index));
  context_.spend(variable.type.slots(), *current_);
  return variable;
}

void FunctionTranslator::addMirror(Id root, const ir::Expr& place, std::uint32_t call) {
  const Pointer memory = pointer(root);
  if (memory.place.kind != ir::Expr::Kind::Variable || ir::scalarsOf(memory.place.type) != ir::scalarsOf(place.type)) {
    current_->fail("the variable is not where it is said to be");
  }
  mirrors_[memory.root].push_back({place, call});
  if (call != ir::kNone && !entered_.contains(call)) {
    mirrorsOfCall_[call].emplace_back(root, place);
  } else if (isOpen(call)) {
    fillMirror(root, place);
  }
}

// Memory that nothing has written yet, such as an out parameter's, must not show as zeros.
void FunctionTranslator::fillMirror(Id root, const ir::Expr& place) {
  if (mentions_.contains(root) && !written_.contains(root)) return;
  assign(place, operation(*current_, {}).construct(place.type, ir::operandsOf(load(root))));
}

void FunctionTranslator::showValue(const Instruction& instruction) {
  const DebugInstruction debug(layout_, &instruction);
  if ((debug.op != DebugOp::Declare && debug.op != DebugOp::Value) || debug.arguments.size() < 3) return;
  const DebugInstruction local = debug.follow(0);
  if (hidden_ || context_.debug.listing() != nullptr || local.op != DebugOp::LocalVariable) return;
  const std::uint32_t call = callOfFunction(context_.debug.variable(local).function);
  const auto declared = declaredAs_.find(debug[1]);
  const bool isItsStorage =
      declared != declaredAs_.end() && declared->second == local.id && !sourceVariables_.contains({local.id, call});
  if (call == ir::kNone && (ownStorage_.contains(local.id) || isItsStorage)) return;

  const Instruction* source = layout_.find(debug[1]);
  const DebugInstruction expression = debug.follow(2);
  const bool inMemory = source != nullptr && context_.isPointerType(source->type);
  const bool dereferences =
      expression.arguments.size() == 1 && expression.follow(0).number(0) == NonSemanticShaderDebugInfo100Deref;
  const bool known = source != nullptr && source->op != Op::OpUndef && !layout_.isAnnotation(*source) &&
                     (expression.arguments.empty() || (inMemory && dereferences));
  std::optional<ir::Expr> variable;
  std::optional<ir::Stmt> update;
  try {
    if (!known && !sourceVariables_.contains({local.id, call})) return;
    std::optional<ir::Type> type;
    if (known && debug.arguments.size() == 3)
      type = inMemory ? pointer(debug[1]).place.type : stableValue(debug[1]).type;
    variable = sourceVariable(local, call, type);
    if (!variable) return;
    if (!known) instruction.fail("the value is not known");
    ir::Expr place = partShown(debug, *variable);
    if (inMemory) return addMirror(debug[1], place, call);
    context_.followsValues = true;
    ir::Expr shown = operation(instruction, {}).fit(stableValue(debug[1]), place.type);
    update = ir::makeStmt(ir::Stmt::Kind::Evaluate, context_.line,
                          ir::makeAssign(std::move(place), std::move(shown), context_.line));
  } catch (const InputError&) {
    // A lost value or flawed debug information must not stop the shader, nor leave an old value on show.
    if (variable) update = ir::makeDeclare(variable->id, std::nullopt);
  }
  if (!update) return;
  if (call != ir::kNone && !entered_.contains(call)) return onEntry_[call].push_back(std::move(*update));
  if (call != ir::kNone && (!shown_.call || !isOpen(call))) switchCall(context_.debug.positionOf(instruction).call);
  emit(std::move(*update));
}

void FunctionTranslator::mirrorStore(const Pointer& target) {
  written_.insert(target.root);
  const auto mirrors = mirrors_.find(target.root);
  if (mirrors == mirrors_.end()) return;
  const Operation access = operation(*current_, {});
  for (const Mirror& mirror : mirrors->second) {
    context_.spend(target.place.type.slots(), *current_);
    if (!isOpen(mirror.call)) continue;
    try {
      ir::Expr part = samePartOf(access, target.place, mirror.place);
      ir::Expr stored = access.fit(target.place, part.type);
      assign(std::move(part), std::move(stored));
    } catch (const InputError&) {
      fillMirror(target.root, mirror.place);
    }
  }
}

}  // namespace fragstep::spirv
