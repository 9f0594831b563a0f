#include <algorithm>
#include <numeric>
#include <utility>

#include "core/bytecode/generator.h"
#include "core/ir/constant.h"

namespace fragstep::bytecode {
namespace {

bool mayStore(const ir::Expr& expr) {
  using enum ir::Expr::Kind;
  return expr.kind == Assign || expr.kind == Update || expr.kind == Call ||
         std::ranges::any_of(expr.operands, mayStore);
}

std::vector<ir::Type> operandTypes(const ir::Expr& expr) {
  std::vector<ir::Type> types;
  types.reserve(expr.operands.size());
  for (const ir::Expr& operand : expr.operands) types.push_back(operand.type);
  return types;
}

}  // namespace

void Generator::push(const ir::Expr& expr) { evaluate(expr, true); }

void Generator::evaluate(const ir::Expr& expr, bool keepValue) {
  using Kind = ir::Expr::Kind;
  switch (expr.kind) {
    case Kind::Assign: return assign(expr, keepValue);
    case Kind::Update: return update(expr, keepValue);
    case Kind::Call: return call(expr, keepValue);
    case Kind::Conditional: return conditional(expr, keepValue);
    case Kind::Report: return report(expr);
    case Kind::Sequence:
      for (const ir::Expr& operand : expr.operands) evaluate(operand, keepValue && &operand == &expr.operands.back());
      return;
    case Kind::Constant: emitWith(Op::Push, expr.span, program_.constants, Constant{expr.type, expr.words}); break;
    case Kind::Variable:
    case Kind::Field:
    case Kind::Index:
    case Kind::Swizzle: pushPart(expr); break;
    case Kind::Construct: pushOperands(expr); break;
    case Kind::Intrinsic:
      pushOperands(expr);
      apply(expr);
      break;
    case Kind::Texture:
      pushOperands(expr);
      emitWith(Op::Texture, expr.span, program_.textureOps, expr.texture).relaxed = expr.relaxed;
      break;
    case Kind::PixelCentre: emit(Op::Input, expr.span, centreInput_); break;
    case Kind::IsHelper: emit(Op::IsHelper, expr.span); break;
  }
  if (!keepValue) shuffle(expr.type.slots(), {}, expr.span);
}

void Generator::pushOperands(const ir::Expr& expr) {
  for (const ir::Expr& operand : expr.operands) push(operand);
}

void Generator::apply(const ir::Expr& expr) {
  const Signature signature{ir::intrinsicToRun(expr, module_), operandTypes(expr), expr.type};
  emitWith(Op::Apply, expr.span, program_.signatures, signature).relaxed = expr.relaxed;
}

void Generator::convertTop(const ir::Type& from, const ir::Type& to, Span span) {
  if (from != to) emitWith(Op::Apply, span, program_.signatures, Signature{Intrinsic::Convert, {from}, to});
}

void Generator::shuffle(std::uint32_t pops, std::vector<std::uint32_t> picks, Span span) {
  emitWith(Op::Shuffle, span, program_.shuffles, Shuffle{pops, std::move(picks)});
}

void Generator::duplicate(std::uint32_t count, Span span) {
  std::vector<std::uint32_t> picks(std::size_t{2} * count);
  std::iota(picks.begin(), picks.begin() + count, 0);
  std::iota(picks.begin() + count, picks.end(), 0);
  shuffle(count, std::move(picks), span);
}

void Generator::assign(const ir::Expr& expr, bool keepValue) {
  const Place target = resolveAndPin(expr.operands[0]);
  push(expr.operands[1]);
  if (keepValue) duplicate(expr.type.slots(), expr.span);
  storeAndTrace(target);
}

void Generator::update(const ir::Expr& expr, bool keepValue) {
  const ir::Expr& operand = expr.operands[1];
  const std::uint32_t slots = expr.type.slots();
  const Place target = resolveAndPin(expr.operands[0]);
  if (!expr.givesOld && mayStore(operand)) {
    // Drivers read the target last, and shaders such as `x += f(x = 2.)` rely on that order.
    push(operand);
    access(Op::Load, target);
    const std::uint32_t both = slots + operand.type.slots();
    std::vector<std::uint32_t> swapped(both);
    std::iota(swapped.begin(), swapped.end(), 0);
    std::rotate(swapped.begin(), swapped.end() - slots, swapped.end());
    shuffle(both, std::move(swapped), expr.span);
  } else {
    access(Op::Load, target);
    if (keepValue && expr.givesOld) duplicate(slots, expr.span);
    push(operand);
  }
  apply(expr);
  if (keepValue && !expr.givesOld) duplicate(slots, expr.span);
  storeAndTrace(target);
}

void Generator::call(const ir::Expr& expr, bool keepValue) {
  const ir::Function& callee = module_.functions[expr.id];
  const std::size_t count = callee.parameters.size();
  const auto parameter = [&](std::size_t i) -> const ir::Variable& { return module_.variables[callee.parameters[i]]; };
  if (!isCalled_[expr.id]) called_.push_back(expr.id);
  isCalled_[expr.id] = true;

  // Arguments wait on the stack, so a later argument that calls the same function cannot overwrite them.
  std::vector<Place> destinations(count);
  for (std::size_t i = 0; i < count; ++i) {
    const ir::Expr& argument = expr.operands[i];
    if (parameter(i).direction == ir::Direction::In) {
      push(argument);
      continue;
    }
    destinations[i] = resolveAndPin(argument);
    if (parameter(i).direction == ir::Direction::Out) continue;
    access(Op::Load, destinations[i]);
    convertTop(argument.type, parameter(i).type, argument.span);
  }

  if (!callee.hidden) emit(Op::TraceEnter, expr.span, expr.id);
  for (std::size_t i = count; i-- > 0;) {
    if (parameter(i).direction == ir::Direction::Out) {
      emit(Op::Clear, expr.operands[i].span, callee.parameters[i]);
    } else {
      access(Op::Store, wholeOf(callee.parameters[i], expr.operands[i].span));
    }
  }
  for (std::size_t i = 0; i < count; ++i)
    traceVariable(callee.parameters[i], parameter(i).direction == ir::Direction::Out);
  emit(Op::Call, expr.span, expr.id);
  if (!callee.hidden) emit(Op::TraceExit, expr.span, expr.id);

  if (keepValue && callee.result != ir::kNone) access(Op::Load, wholeOf(callee.result, expr.span));
  for (std::size_t i = 0; i < count; ++i) {
    if (parameter(i).direction == ir::Direction::In) continue;
    const ir::Expr& argument = expr.operands[i];
    access(Op::Load, wholeOf(callee.parameters[i], argument.span));
    convertTop(parameter(i).type, argument.type, argument.span);
    storeAndTrace(destinations[i]);
  }
}

void Generator::conditional(const ir::Expr& expr, bool keepValue) {
  push(expr.operands[0]);
  emit(Op::If, expr.operands[0].span);
  evaluate(expr.operands[1], keepValue);
  emit(Op::Else, expr.span);
  evaluate(expr.operands[2], keepValue);
  emit(Op::EndIf, expr.span);
}

void Generator::report(const ir::Expr& expr) {
  pushOperands(expr);
  emitWith(Op::Report, expr.span, program_.reports, Report{expr.report, expr.text, operandTypes(expr)});
}

}  // namespace fragstep::bytecode
