#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/frontends/hlsl/context/context.h"
#include "core/ir/build.h"

namespace fragstep::hlsl {

// A checked expression. One of the error type has been reported or refused, so its uses say nothing more.
struct Value {
  ir::Expr expr;
  bool constant = false;  // ir::evaluateConstant gives its value.
  bool place = false;     // A variable, or a part of one.
  bool literal = false;   // Made of numbers without suffixes, so it takes the other operand's type.
  bool effects = false;   // It stores, calls or reads the quad, so it matters whether and when it runs.
  std::shared_ptr<const ir::Expr> castPlace;  // The `x` of `(int4)x`, which may be passed as an `out` argument.

  const ir::Type& type() const { return expr.type; }
  Numeric numeric() const { return Numeric::of(expr.type); }
  Span span() const { return expr.span; }
  bool failed() const { return expr.type.isError(); }
};

inline Value failure(Span span) { return {.expr = {.type = ir::Type::error(), .span = span}}; }
inline ir::Expr nothing(Span span) { return ir::makeExpr(ir::Expr::Kind::Construct, {}, {}, span); }  // Void.
bool anyFailed(std::span<const Value> values);
std::string typesOf(std::span<const Value> arguments);  // "(float2, int)"

// Makes IR whose every node has one span.
struct Maker {
  Span span;

  template <class... Operands>
  ir::Expr apply(Intrinsic intrinsic, const ir::Type& type, Operands&&... operands) const {
    return applyTo(intrinsic, type, ir::operandsOf(std::forward<Operands>(operands)...));
  }
  ir::Expr applyTo(Intrinsic intrinsic, const ir::Type& type, std::vector<ir::Expr> operands) const;
  ir::Expr pick(ir::Expr base, std::vector<ir::Word> slots, const ir::Type& type) const;
  ir::Expr run(ir::Expr base, int first, int count) const;      // A scalar or vector of consecutive slots.
  ir::Expr regroup(ir::Expr base, const ir::Type& type) const;  // The same leading slots, as another type.
  ir::Expr construct(const ir::Type& type, std::vector<ir::Expr> parts) const;
  ir::Expr number(ir::Scalar scalar, int value) const;
  ir::Expr real(float value) const { return ir::makeFloat(value, span); }
  ir::Expr zero(const ir::Type& type) const;
  ir::Expr choose(ir::Expr test, ir::Expr ifTrue, ir::Expr ifFalse) const;
  ir::Expr sequence(std::vector<ir::Expr> steps, ir::Expr last) const;
};

// The value of `expr`, which was made from the operands' expressions.
Value derived(ir::Expr expr, std::span<const Value> operands);
Value applyIntrinsic(Intrinsic intrinsic, const ir::Type& type, std::span<Value> operands, Span span);

bool isCheap(const ir::Expr& expr);  // Small and without effects, so it may be repeated.

// Evaluates operands once and in order, for a result that uses them often or out of order.
class Held {
 public:
  Held(Context& context, std::span<Value> operands, Span span);

  const ir::Expr& operator[](std::size_t index) const { return operands_[index].expr; }
  ir::Expr keep(ir::Expr expr);
  // A place that may be repeated: its indices are evaluated now.
  void pin(ir::Expr& place);
  void then(Value step);
  Value finish(ir::Expr result);

 private:
  Context& context_;
  std::span<Value> operands_;
  Span span_;
  bool effects_ = false;
  bool constant_ = true;
  std::vector<ir::Expr> steps_;
};

// `action` is such as "assign to".
bool requireWritable(Context& context, const Value& target, std::string_view action);
bool isWritable(const Context& context, const Value& target);
bool requireNumeric(Context& context, const Value& value, std::string_view user);
// A constant scalar, as an integer.
std::optional<std::int64_t> constantInteger(const Context& context, const Value& value);
std::optional<std::int64_t> requireConstantInteger(Context& context, const Value& value, std::string_view role);

}  // namespace fragstep::hlsl
