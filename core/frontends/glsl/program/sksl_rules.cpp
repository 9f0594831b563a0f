#include <algorithm>
#include <bit>
#include <cmath>

#include "core/frontends/glsl/program/sksl.h"
#include "core/ir/constant.h"

namespace fragstep::check {

namespace {

// How control leaves a block. As in Skia, a loop's body is taken to run at least once.
struct Exits {
  bool returns = false;  // On every path.
  bool breaks = false;   // On some path.
  bool continues = false;
};

Exits exitsOf(const ir::Block& block);

Exits exitsOfSwitch(const ir::Stmt& stmt) {
  Exits exits{.returns = std::ranges::any_of(stmt.body, &ir::Stmt::isDefault)};
  for (const ir::Stmt& target : stmt.body) {
    const Exits inner = exitsOf(target.body);
    exits.continues = exits.continues || inner.continues;
    const bool fallsOut = &target == &stmt.body.back() && !inner.returns;
    if (inner.breaks || inner.continues || fallsOut) exits.returns = false;
  }
  return exits;
}

Exits exitsOf(const ir::Stmt& stmt) {
  using enum ir::Stmt::Kind;
  switch (stmt.kind) {
    case Return: return {.returns = true};
    case Break: return {.breaks = true};
    case Continue: return {.continues = true};
    case Scope: return exitsOf(stmt.body);
    case Switch: return exitsOfSwitch(stmt);
    case Loop: return {.returns = exitsOf(stmt.body).returns};
    case If: {
      const Exits first = exitsOf(stmt.body);
      const Exits second = exitsOf(stmt.other);
      return {first.returns && second.returns, first.breaks || second.breaks, first.continues || second.continues};
    }
    default: return {};
  }
}

Exits exitsOf(const ir::Block& block) {
  Exits exits;
  for (const ir::Stmt& stmt : block) {
    exits = exitsOf(stmt);
    if (exits.returns || exits.breaks || exits.continues) break;
  }
  return exits;
}

std::optional<double> constantNumber(const Context& context, const ir::Expr& expr) {
  const auto words = ir::evaluateConstant(expr, context.module);
  if (!words || !expr.type.isScalar()) return std::nullopt;
  if (expr.type.shape().scalar == ir::Scalar::Float) return std::bit_cast<float>(words->front());
  return static_cast<std::int32_t>(words->front());
}

// The constant in `counter OP constant`.
std::optional<double> constantAgainst(const Context& context, const ir::Expr& expr, ir::VariableId counter) {
  if (expr.operands.size() != 2 || expr.operands[0].kind != ir::Expr::Kind::Variable) return std::nullopt;
  return expr.operands[0].id == counter ? constantNumber(context, expr.operands[1]) : std::nullopt;
}

std::optional<bool> compareCounter(Intrinsic comparison, double counter, double bound) {
  switch (comparison) {
    case Intrinsic::Less: return counter < bound;
    case Intrinsic::LessEqual: return counter <= bound;
    case Intrinsic::Greater: return counter > bound;
    case Intrinsic::GreaterEqual: return counter >= bound;
    case Intrinsic::Same: return counter == bound;
    case Intrinsic::Different: return counter != bound;
    default: return std::nullopt;
  }
}

std::string_view es2LoopProblem(const Context& context, const ir::Block& block) {
  constexpr double kMostTurns = 100'000;
  const ir::Stmt& loop = block.back();
  const bool declaresOne = block.size() == 3 && block[1].kind == ir::Stmt::Kind::Declare && block[1].value;
  const auto start = declaresOne ? constantNumber(context, *block[1].value) : std::nullopt;
  if (!start) return "declare one counter with a constant value";
  const auto bound = loop.value ? constantAgainst(context, *loop.value, block[1].id) : std::nullopt;
  if (!bound || loop.value->kind != ir::Expr::Kind::Intrinsic || !compareCounter(loop.value->intrinsic, 0, 0)) {
    return "compare its counter with a constant";
  }
  const std::optional<ir::Expr>& next = loop.other.back().value;
  const bool adds = next && next->kind == ir::Expr::Kind::Update &&
                    (next->intrinsic == Intrinsic::Add || next->intrinsic == Intrinsic::Subtract);
  const auto amount = adds ? constantAgainst(context, *next, block[1].id) : std::nullopt;
  if (!amount) return "add a constant to its counter, or subtract one";
  const double step = next->intrinsic == Intrinsic::Add ? *amount : -*amount;
  const Intrinsic comparison = loop.value->intrinsic;
  if (!*compareCounter(comparison, *start, *bound)) return "";
  const double turns = (*bound - *start) / step;
  const bool ends = comparison == Intrinsic::Different
                        ? turns > 0 && turns < kMostTurns && turns == std::floor(turns)
                        : !*compareCounter(comparison, *start + step * kMostTurns, *bound);
  return ends ? "" : "end within 100000 turns";
}

bool followsFromCounters(const Context& context, const ir::Expr& expr) {
  using enum ir::Expr::Kind;
  if (expr.kind == Variable) {
    return context.loopCounters.contains(expr.id) || !context.module.variables[expr.id].knownValue.empty();
  }
  if (expr.kind == Call || expr.kind == Assign || expr.kind == Update || expr.kind == Texture) return false;
  return std::ranges::all_of(expr.operands,
                             [&](const ir::Expr& operand) { return followsFromCounters(context, operand); });
}

}  // namespace

void checkSkslFunction(Context& context, const ir::Function& function, Span name) {
  if (!function.returnType.isVoid() && !exitsOf(function.body).returns) {
    context.error(name, "'{}' can end without returning a value", function.name);
  }
  for (const ir::VariableId id : function.parameters) {
    const ir::Variable& parameter = context.module.variables[id];
    if (parameter.direction == ir::Direction::Out && !context.written.contains(id)) {
      context.error(parameter.span, "'{}' never assigns to its 'out' parameter '{}'", function.name, parameter.name);
    }
  }
}

void checkEs2Loop(Context& context, const ir::Block& block) {
  const ir::Stmt& loop = block.back();
  if (loop.value && loop.value->type.isError()) return;
  if (const std::string_view problem = es2LoopProblem(context, block); !problem.empty()) {
    context.error(loop.span, "at the ES 2 level a 'for' loop must {}", problem);
  }
  if (block.size() == 3 && block[1].kind == ir::Stmt::Kind::Declare) context.loopCounters.insert(block[1].id);
}

void checkEs2Index(Context& context, const ir::Expr& index) {
  if (followsFromCounters(context, index)) return;
  context.error(index.span, "at the ES 2 level an index must be made of constants and loop counters");
}

}  // namespace fragstep::check
