#include "core/frontends/spirv/translate/function.h"

#include <algorithm>
#include <iterator>

namespace fragstep::spirv {
namespace {

int pendingNumber(cfg::Target target) {
  return target.node == cfg::kNoNode ? 0 : static_cast<int>(2 * target.node) + (target.back ? 2 : 1);
}

}  // namespace

FunctionTranslator::FunctionTranslator(Context& context, const PointerUses& uses, const FunctionCode& code)
    : context_(context),
      layout_(context.layout),
      module_(context.module),
      uses_(uses),
      code_(code),
      flow_(flowOf(code)),
      dominance_(flow_.graph),
      statements_(flow_.graph.size()),
      conditions_(flow_.graph.size()),
      shownAtEnd_(flow_.graph.size()),
      current_(code.head) {}

void FunctionTranslator::translate() {
  const cfg::Items items = cfg::structurize(flow_.graph, dominance_);
  survey();
  declareFunction();
  for (const cfg::NodeId node : dominance_.order()) translateNode(node);
  ir::Block body = arrange(items);
  std::ranges::move(body, std::back_inserter(prologue_));
  ir::Function& function = module_.functions[id_];
  function.body.push_back(ir::makeStmt(ir::Stmt::Kind::Scope, function.span, std::nullopt, std::move(prologue_)));
}

void FunctionTranslator::survey() {
  for (const cfg::NodeId node : dominance_.order()) {
    if (node >= code_.blocks.size()) continue;
    for (const Instruction& instruction : code_.blocks[node].body) {
      if (instruction.op == Op::OpVariable) mentions_.try_emplace(instruction.result);
      for (std::size_t index = 0; index < instruction.operands.size(); ++index) {
        if (instruction.isLiteral(index)) continue;
        ++useCounts_[instruction.at(index)];
        if (!layout_.isAnnotation(instruction)) noteMention(instruction, index, node);
      }
      for (std::size_t index = 0; instruction.op == Op::OpPhi && index < instruction.operands.size(); index += 2) {
        phiInputs_[instruction.at(index + 1)].emplace_back(&instruction, instruction.at(index));
      }
      const DebugInstruction debug(layout_, &instruction);
      if (context_.debug.listing() != nullptr || (debug.op != DebugOp::Declare && debug.op != DebugOp::Value)) continue;
      declaresLocals_ = true;
      const Instruction* storage = layout_.find(debug[1]);
      const bool whole = debug.arguments.size() == 3 && debug.follow(2).arguments.empty() &&
                         debug.follow(0).op == DebugOp::LocalVariable;
      if (!whole || storage == nullptr || context_.debug.positionOf(instruction).call != ir::kNone) continue;
      const bool owns = storage->op == Op::OpFunctionParameter
                            ? debug.op == DebugOp::Declare || debug.follow(0)[7] != 0
                            : debug.op == DebugOp::Declare && mentions_.contains(debug[1]);
      if (!owns || ownStorage_.contains(debug[0]) || !declaredAs_.emplace(debug[1], debug[0]).second) continue;
      if (context_.isPointerType(storage->type)) ownStorage_.insert(debug[0]);
    }
  }
}

void FunctionTranslator::noteMention(const Instruction& instruction, std::size_t operand, cfg::NodeId node) {
  const auto found = mentions_.find(instruction.at(operand));
  if (found == mentions_.end()) return;
  Mentions& mentions = found->second;
  const Position& position = context_.debug.positionOf(instruction);
  if (position.call == ir::kNone) mentions.lines = cover(mentions.lines, position.line);
  if (!std::exchange(mentions.seen, true) && instruction.op == Op::OpStore && operand == 0) mentions.firstStore = node;
  if (mentions.firstStore != cfg::kNoNode && !dominance_.dominates(mentions.firstStore, node))
    mentions.firstStore = cfg::kNoNode;
}

void FunctionTranslator::translateNode(cfg::NodeId node) {
  node_ = node;
  shown_ = shownAtStart(node);
  const BasicBlock& block = code_.blocks[flow_.parts[node].block];
  if (node < code_.blocks.size()) {
    for (const Instruction& instruction : block.body) {
      current_ = &instruction;
      context_.line = context_.debug.positionOf(instruction).line;
      arrive(instruction);
      if (instruction.isTerminator()) {
        terminate(instruction, node);
      } else {
        translateInstruction(instruction);
      }
    }
  }
  current_ = &block.body.back();
  context_.line = context_.debug.positionOf(*current_).line;
  if (!flow_.parts[node].cases.empty()) conditions_[node] = rungCondition(node);
  if (conditions_[node]) conditions_[node]->span = context_.line;
  shownAtEnd_[node] = shown_;
}

void FunctionTranslator::terminate(const Instruction& terminator, cfg::NodeId node) {
  const ir::Type returnType = module_.functions[id_].returnType;
  const Operation check = operation(terminator, returnType);
  const Span line = context_.line;
  switch (terminator.op) {
    case Op::OpKill:
    case Op::OpTerminateInvocation: return emit(ir::makeStmt(ir::Stmt::Kind::Discard, line));
    case Op::OpReturnValue:
      return emit(ir::makeStmt(ir::Stmt::Kind::Return, line, check.fit(check.operand(0), returnType)));
    case Op::OpReturn:
    case Op::OpUnreachable:
      if (returnType.isVoid()) return emit(ir::makeStmt(ir::Stmt::Kind::Return, line));
      if (terminator.op == Op::OpReturn) terminator.fail("the function must return a value");
      context_.spend(returnType.slots(), terminator);
      return emit(ir::makeStmt(ir::Stmt::Kind::Return, line, zeroOf(returnType)));
    case Op::OpBranchConditional:
      conditions_[node] = check.fit(check.operand(0), ir::Type::scalar(ir::Scalar::Bool));
      break;
    default: break;
  }
  feedPhis(code_.blocks[node]);
  settleWaiting();
}

// A phi reads a variable of its own as its block begins. So all successors can be fed before the branch, and phis
// that swap values need no care.
void FunctionTranslator::feedPhis(const BasicBlock& block) {
  for (const auto& [phi, input] : phiInputs_[block.label]) {
    const Instruction* terminator = std::exchange(current_, phi);
    ir::Expr target = ir::makeVariable(module_, incomingOf(*phi), context_.line);
    context_.spend(target.type.slots(), *phi);
    ir::Expr fed = operation(*phi, target.type).fit(value(input), target.type);
    assign(std::move(target), std::move(fed));
    current_ = terminator;
  }
}

ir::VariableId FunctionTranslator::incomingOf(const Instruction& phi) {
  if (const auto known = incoming_.find(phi.result); known != incoming_.end()) return known->second;
  return incoming_[phi.result] = addTemporary(context_.valueType(phi.type, phi), phi);
}

ir::Expr FunctionTranslator::rungCondition(cfg::NodeId node) {
  const ir::Type truth = ir::Type::scalar(ir::Scalar::Bool);
  const Operation test = operation(*current_, truth);
  const ir::Expr selector =
      test.fit(test.reinterpret(test.operand(0), ir::Scalar::Int), ir::Type::scalar(ir::Scalar::Int));
  std::optional<ir::Expr> any;
  for (const Word label : flow_.parts[node].cases) {
    ir::Expr same = test.apply(Intrinsic::Same, truth, ir::operandsOf(selector, ir::makeInt(static_cast<int>(label))));
    any = any ? test.apply(Intrinsic::BitOr, truth, ir::operandsOf(std::move(*any), std::move(same))) : std::move(same);
  }
  return std::move(*any);
}

ir::Expr FunctionTranslator::pendingJump() {
  if (!pending_) {
    pending_ = addTemporary(ir::Type::scalar(ir::Scalar::Int), *code_.head);
    prologue_.push_back(ir::makeDeclare(*pending_, ir::makeInt(0)));
  }
  return ir::makeVariable(module_, *pending_);
}

ir::Block FunctionTranslator::arrange(const cfg::Items& items) {
  using Kind = ir::Stmt::Kind;
  ir::Block out;
  for (const cfg::Item& item : items) {
    if (item.kind == cfg::Item::Kind::Code) {
      std::ranges::move(statements_[item.node], std::back_inserter(out));
      continue;
    }
    ir::Stmt& stmt = out.emplace_back();
    stmt.body = arrange(item.body);
    stmt.other = arrange(item.other);
    switch (item.kind) {
      case cfg::Item::Kind::If:
        stmt.kind = Kind::If;
        stmt.span = conditions_[item.node]->span;
        stmt.value = std::move(conditions_[item.node]);
        break;
      case cfg::Item::Kind::Loop:
        stmt.kind = Kind::Loop;
        stmt.span = context_.debug.positionOf(code_.blocks[item.node].body.back()).line;
        break;
      // A Block becomes a switch with only a default, which a trace shows as no loop and a Continue passes through.
      case cfg::Item::Kind::Block: {
        ir::Block inside = std::exchange(stmt.body, {});
        stmt.kind = Kind::Switch;
        stmt.value = ir::makeInt(0);
        stmt.body.push_back({.kind = Kind::Case, .isDefault = true, .body = std::move(inside)});
        break;
      }
      case cfg::Item::Kind::SetPending:
        stmt.kind = Kind::Evaluate;
        stmt.value = ir::makeAssign(pendingJump(), ir::makeInt(pendingNumber(item.target)));
        break;
      case cfg::Item::Kind::IfPending:
        stmt.kind = Kind::If;
        stmt.value = ir::makeIntrinsic(item.target.node == cfg::kNoNode ? Intrinsic::Different : Intrinsic::Same,
                                       ir::Type::scalar(ir::Scalar::Bool),
                                       ir::operandsOf(pendingJump(), ir::makeInt(pendingNumber(item.target))));
        break;
      default: stmt.kind = item.kind == cfg::Item::Kind::Continue ? Kind::Continue : Kind::Break; break;
    }
  }
  return out;
}

}  // namespace fragstep::spirv
