#include <fmt/format.h>
#include <spirv/unified1/GLSL.std.450.h>

#include "core/frontends/spirv/translate/function.h"
#include "core/source/encoding.h"

#include "core/ir/build.h"

namespace fragstep::spirv {
namespace {

// A larger expression gets a variable, which bounds both the depth of expressions and the cost of copies.
constexpr std::size_t kLargestWaitingExpression = 48;

std::size_t sizeOfExpression(const ir::Expr& expr) {
  std::size_t size = 1 + expr.words.size() / 4;
  for (const ir::Expr& operand : expr.operands) size += sizeOfExpression(operand);
  return size;
}

void moveToLine(ir::Expr& expr, Span line) {
  expr.span = line;
  for (ir::Expr& operand : expr.operands) moveToLine(operand, line);
}

}  // namespace

void FunctionTranslator::translateInstruction(const Instruction& instruction) {
  if (layout_.isAnnotation(instruction)) return showValue(instruction);
  switch (instruction.op) {
    case Op::OpLoopMerge:
    case Op::OpSelectionMerge: return;
    case Op::OpVariable: return declareLocal(instruction);
    case Op::OpPhi: return settle(instruction, ir::makeVariable(module_, incomingOf(instruction), context_.line));
    case Op::OpLoad: return define(instruction, load(instruction.at(0)));
    case Op::OpStore: return store(pointer(instruction.at(0)), value(instruction.at(1)));
    case Op::OpCopyMemory: return store(pointer(instruction.at(0)), load(instruction.at(1)));
    case Op::OpAccessChain:
    case Op::OpInBoundsAccessChain: return chain(instruction);
    case Op::OpCopyObject: return context_.isPointerType(instruction.type) ? chain(instruction) : compute(instruction);
    case Op::OpFunctionCall: return call(instruction);
    case Op::OpDemoteToHelperInvocationEXT: return emit(ir::makeStmt(ir::Stmt::Kind::Demote, context_.line));
    case Op::OpArrayLength: {
      const Operation length = operation(instruction, context_.valueType(instruction.type, instruction));
      const ir::Type array = length.part(pointer(instruction.at(0)).place, instruction.at(1)).type;
      if (!array.isArray()) instruction.fail("the member is not an array");
      return define(instruction,
                    length.reinterpret(ir::makeInt(static_cast<int>(array.length())), length.type.shape().scalar));
    }
    default: break;
  }
  const InstructionSet set = layout_.setOf(instruction);
  if (set == InstructionSet::Printf) return print(instruction);
  if (set == InstructionSet::Unknown) {
    const Instruction& import = layout_.definition(instruction.at(0), instruction);
    instruction.fail(fmt::format("the instruction set '{}' is not supported",
                                 import.op == Op::OpExtInstImport ? printableName(import.text(0)) : ""));
  }
  if (set == InstructionSet::Glsl && (instruction.at(1) == GLSLstd450Modf || instruction.at(1) == GLSLstd450Frexp))
    return splitResult(instruction);
  compute(instruction);
}

void FunctionTranslator::compute(const Instruction& instruction) {
  if (instruction.type == 0 || context_.isPointerType(instruction.type))
    instruction.fail("the instruction is not supported");
  const ir::Type type = context_.valueType(instruction.type, instruction);
  const bool extended = instruction.op == Op::OpExtInst;
  const bool readsSubpass = instruction.op == Op::OpImageRead && context_.isSubpassImage(instruction.at(0));
  const Operation computed(instruction, type, context_.line, context_.isRelaxed(instruction.result), [&](Id id) {
    const Instruction& definition = layout_.definition(id, instruction);
    if (extended && context_.isPointerType(definition.type)) return load(id);
    if (!readsSubpass || id != instruction.at(1)) return value(id);
    // The coordinate of a subpass input counts from the pixel.
    const ir::Type pair = ir::Type::vector(ir::Scalar::Int, 2);
    ir::Expr pixel = ir::makeConversion(
        ir::makeExpr(ir::Expr::Kind::PixelCentre, withScalar(pair, ir::Scalar::Float), {}, context_.line),
        ir::Scalar::Int);
    return operation(instruction, pair)
        .applyAs(ir::Scalar::Int, Intrinsic::Add, ir::operandsOf(std::move(pixel), value(id)));
  });
  std::optional<ir::Expr> result = extended ? translateExtended(computed) : translateArithmetic(computed);
  if (!result) result = translateComposite(computed);
  if (!result) result = translateImageAccess(computed);
  if (!result) instruction.fail("the instruction is not supported");
  define(instruction, std::move(*result));
}

void FunctionTranslator::chain(const Instruction& instruction) {
  Pointer target = pointer(instruction.at(0));
  const Operation access = operation(instruction, {});
  for (const Id index : instruction.from(1)) {
    target.place = access.element(std::move(target.place), stableValue(index));
    if (target.members != nullptr) target.place = ir::makeVariable(module_, target.members->at(target.place.id));
    target.members = nullptr;
  }
  context_.spend(sizeOfExpression(target.place), instruction);
  pointers_[instruction.result] = std::move(target);
}

void FunctionTranslator::call(const Instruction& instruction) {
  const ir::FunctionId callee = context_.functions.at(instruction.at(0));
  const FunctionCode& code = layout_.function(instruction.at(0), instruction);
  ir::Expr expr{
      .kind = ir::Expr::Kind::Call, .id = callee, .type = module_.functions[callee].returnType, .span = context_.line};
  const Operation check = operation(instruction, expr.type);
  std::vector<Pointer> written;
  for (std::size_t index = 0; index < code.parameters.size(); ++index) {
    const ir::VariableId parameter = module_.functions[callee].parameters[index];
    const ir::Type type = module_.variables[parameter].type;
    const Id argument = instruction.at(index + 1);
    context_.spend(type.slots(), instruction);
    if (module_.variables[parameter].direction == ir::Direction::In) {
      expr.operands.push_back(
          check.fit(context_.isPointerType(code.parameters[index]->type) ? load(argument) : value(argument), type));
      continue;
    }
    written.push_back(pointer(argument));
    requireWritable(written.back());
    if (written.back().place.type != type) instruction.fail("an argument points at the wrong type");
    expr.operands.push_back(written.back().place);
  }
  if (expr.type.isVoid()) {
    emit(ir::makeStmt(ir::Stmt::Kind::Evaluate, context_.line, std::move(expr)));
  } else {
    settleWaiting();
    settle(instruction, std::move(expr));
  }
  for (const Pointer& target : written) mirrorStore(target);
}

void FunctionTranslator::print(const Instruction& instruction) {
  ir::Expr report = ir::makeExpr(ir::Expr::Kind::Report, {}, operation(instruction, {}).operandsFrom(3), context_.line);
  report.text = decodeText(layout_.string(instruction.at(2))).text;
  context_.spend(report.text.size(), instruction);
  emit(ir::makeStmt(ir::Stmt::Kind::Evaluate, context_.line, std::move(report)));
}

void FunctionTranslator::splitResult(const Instruction& instruction) {
  const Operation split = operation(instruction, context_.valueType(instruction.type, instruction));
  ir::Expr computed = translateExtended(split);
  const ir::Expr both = ir::makeVariable(module_, addTemporary(computed.type, instruction), context_.line);
  assign(both, std::move(computed));
  const Pointer target = pointer(instruction.at(3));
  store(target, split.reinterpret(split.part(both, 1), target.place.type.shape().scalar));
  define(instruction, split.part(both, 0));
}

void FunctionTranslator::requireWritable(const Pointer& target) const {
  const ir::Expr& root = ir::rootOf(target.place);
  if (root.kind != ir::Expr::Kind::Variable || module_.variables[root.id].storage == ir::Storage::Uniform) {
    current_->fail("writing to a buffer, a uniform or a built-in input is not supported");
  }
}

void FunctionTranslator::store(const Pointer& target, ir::Expr value) {
  requireWritable(target);
  context_.spend(target.place.type.slots(), *current_);
  assign(target.place, operation(*current_, {}).fit(std::move(value), target.place.type));
  mirrorStore(target);
}

ir::Expr FunctionTranslator::load(Id id) {
  Pointer source = pointer(id);
  if (source.members == nullptr) return std::move(source.place);
  std::vector<ir::Expr> members;
  for (const ir::VariableId member : *source.members)
    members.push_back(ir::makeVariable(module_, member, context_.line));
  return ir::makeExpr(ir::Expr::Kind::Construct, source.place.type, std::move(members), context_.line);
}

Pointer FunctionTranslator::pointer(Id id) {
  const auto local = pointers_.find(id);
  Pointer found = local != pointers_.end() ? local->second : context_.global(id, *current_);
  moveToLine(found.place, context_.line);
  return found;
}

ir::Expr FunctionTranslator::value(Id id) {
  if (const auto waiting = waiting_.find(id); waiting != waiting_.end()) {
    taken_.insert(id);
    return waiting->second.value;
  }
  const auto local = values_.find(id);
  ir::Expr found = local != values_.end() ? local->second : context_.constant(id, *current_);
  found.span = context_.line;
  return found;
}

ir::Expr FunctionTranslator::stableValue(Id id) {
  if (auto waiting = waiting_.extract(id)) settle(*waiting.mapped().definition, std::move(waiting.mapped().value));
  return value(id);
}

Operation FunctionTranslator::operation(const Instruction& instruction, ir::Type type) {
  return {instruction, std::move(type), context_.line, false, [this](Id id) { return value(id); }};
}

void FunctionTranslator::define(const Instruction& instruction, ir::Expr value) {
  const ir::Type type = context_.valueType(instruction.type, instruction);
  value = operation(instruction, type).fit(std::move(value), type);
  const std::size_t size = sizeOfExpression(value);
  context_.spend(type.slots(), instruction);
  dropTaken();
  if (context_.debug.listing() != nullptr || useCounts_[instruction.result] != 1 || size > kLargestWaitingExpression) {
    return settle(instruction, std::move(value));
  }
  waiting_[instruction.result] = {std::move(value), &instruction};
}

// Writing a value's own variable changes nothing that a waiting expression reads.
void FunctionTranslator::settle(const Instruction& definition, ir::Expr value) {
  const ir::VariableId id = addTemporary(value.type, definition);
  if (context_.debug.listing() != nullptr) nameAfterSource(module_.variables[id], definition.result);
  const Span line = value.span.valid() ? value.span : context_.line;
  values_[definition.result] = ir::makeVariable(module_, id);
  statements_[node_].push_back(ir::makeDeclare(id, std::move(value), line));
}

void FunctionTranslator::dropTaken() {
  for (const Id id : std::exchange(taken_, {})) waiting_.erase(id);
}

void FunctionTranslator::settleWaiting() {
  dropTaken();
  for (auto& [id, waiting] : std::exchange(waiting_, {})) settle(*waiting.definition, std::move(waiting.value));
}

void FunctionTranslator::emit(ir::Stmt stmt) {
  settleWaiting();
  statements_[node_].push_back(std::move(stmt));
}

void FunctionTranslator::assign(ir::Expr target, ir::Expr value) {
  emit(ir::makeStmt(ir::Stmt::Kind::Evaluate, context_.line,
                    ir::makeAssign(std::move(target), std::move(value), context_.line)));
}

ir::VariableId FunctionTranslator::addTemporary(const ir::Type& type, const Instruction& user) {
  return context_.addVariable(
      {.name = fmt::format("value{}", user.result), .type = type, .function = id_, .hidden = true}, user);
}

}  // namespace fragstep::spirv
