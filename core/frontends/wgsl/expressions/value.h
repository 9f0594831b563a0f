#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/frontends/wgsl/constants/constant.h"
#include "core/ir/module.h"

namespace fragstep::wgsl {

struct Context;

// When a value is known: as the shader is compiled, once its overrides are set, or as it runs.
enum class Phase : std::uint8_t { Const, Override, Runtime };

// A checked expression.
struct Value {
  Type type;
  Span span;
  Phase phase = Phase::Runtime;
  Constant constant;  // In Phase::Const.
  // A pointer or a reference has the place that it leads to. A constant has a Variable if it is one's name.
  ir::Expr expr;
  std::optional<Memory> reference;  // The value is in memory and has not been read yet.
  bool isVectorComponent = false;

  bool failed() const { return type.isError(); }  // Already reported, or refused.
  bool isConstant() const { return phase == Phase::Const && !failed(); }
  std::int64_t integer() const { return constant.numbers().front().integer; }
};

template <class... Values>
std::vector<Value> valuesOf(Values&&... values) {
  std::vector<Value> list;
  list.reserve(sizeof...(values));
  (list.push_back(std::forward<Values>(values)), ...);
  return list;
}

inline Value failure(Span span) { return {.span = span}; }
bool anyFailed(std::span<const Value> values);
Phase latestPhase(std::span<const Value> values);
std::string listTypes(std::span<const Value> values);  // "(f32, vec2u)".

Value runtimeValue(ir::Expr expr, Phase phase = Phase::Runtime);
Value constantValue(Type type, std::vector<Number> numbers, Span span);
Value integersValue(Component component, const std::vector<std::int64_t>& integers, Span span);  // A scalar or vector.
Value realValue(double real, Span span);                                                         // An f32.
Value foldedValue(Context& context, Type type, Folded folded, Span span);  // Reports the problem, if there is one.
Value zeroValue(Context& context, const Type& type, Span span);

Value load(Context& context, Value value);  // Reads a reference. Any other value stays as it is.

// These take loaded values.
Value convert(Context& context, Value value, const Type& to);  // Only an abstract type changes.
Value convertComponent(Context& context, Value value, Component to);
Value concretise(Context& context, Value value);
Value coerce(Context& context, Value value, const Type& to,
             std::string_view what);                                 // Reports a type that does not fit.
Value cast(Context& context, Value value, Component to, Span span);  // As a constructor converts.
ir::Expr lower(Context& context, Value value);

// An operation, folded if its operands are constants.
Value apply(Context& context, Intrinsic intrinsic, const Type& result, std::vector<Value> operands, Span span);
Value assemble(Context& context, const Type& type, std::vector<Value> parts, Span span);  // Their slots in a row.
Value pick(Context& context, Value vector, std::vector<ir::Word> components, Span span);

// Also moves the operands that share the span. A hover takes the narrowest span, and would show such an inner step's
// value.
void widenSpan(ir::Expr& expr, Span span);

// Stores values in temporaries, so that each is computed once and in its turn.
class Prelude {
 public:
  explicit Prelude(Context& context) : context_(context) {}

  ir::Expr keep(ir::Expr expr);
  Value keep(Value value);
  void keepIndices(ir::Expr& place);  // Afterwards `place` means the same slots whenever it is evaluated.
  void add(ir::Expr effect) { steps_.push_back(std::move(effect)); }

  ir::Expr before(ir::Expr last) &&;
  Value before(Value last) &&;
  std::vector<ir::Expr> steps() && { return std::move(steps_); }

 private:
  Context& context_;
  std::vector<ir::Expr> steps_;
};

}  // namespace fragstep::wgsl
