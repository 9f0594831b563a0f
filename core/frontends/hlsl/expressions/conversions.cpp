#include "core/frontends/hlsl/expressions/conversions.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>
#include <vector>

#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/ir/constant.h"
#include "core/support/counted.h"
#include "core/support/limits.h"

namespace fragstep::hlsl {
namespace {

// What one slot holds.
struct Component {
  ir::Scalar scalar = ir::Scalar::Int;
  std::optional<ir::Opaque> handle;

  bool operator==(const Component&) const = default;
};

void collectComponents(const ir::Type& type, std::vector<Component>& components) {
  if (type.slots() == 0) return;
  if (type.isStruct()) {
    for (const ir::Field& field : type.fields()) collectComponents(field.type, components);
  } else if (type.isArray()) {
    const std::size_t first = components.size();
    collectComponents(type.element(), components);
    for (std::size_t next = first; components.size() < first + type.slots(); ++next) {
      components.push_back(Component(components[next]));
    }
  } else if (type.isOpaque()) {
    components.push_back({.handle = type.opaque()});
  } else {
    components.insert(components.end(), type.slots(), {type.shape().scalar});
  }
}

std::vector<Component> componentsOf(const ir::Type& type) {
  std::vector<Component> components;
  collectComponents(type, components);
  return components;
}

bool handlesAgree(std::span<const Component> one, std::span<const Component> other) {
  return std::ranges::equal(one, other, {}, &Component::handle, &Component::handle);
}

bool isSamplerFor(const ir::Type& from, const ir::Type& to) {
  return from.isOpaque() && to.isOpaque() && from.opaque().role == ir::Opaque::Role::Combined &&
         to.opaque() == ir::Opaque{ir::Opaque::Role::Sampler};
}

bool numbersConvert(const Numeric& from, const Numeric& to) {
  if (from.count() == 1 || to.count() == 1) return true;
  if (from.isMatrix() && to.isMatrix()) return from.rows >= to.rows && from.columns >= to.columns;
  return from.count() == to.count() || (from.isLine() && to.isLine() && from.count() > to.count());
}

bool convertsExplicitly(const Context& context, const ir::Type& from, const ir::Type& to) {
  if (convertsImplicitly(context, from, to)) return true;
  if (from.isVoid() || to.isVoid() || isBuffer(from) || isBuffer(to) || !isSized(to)) return false;
  if (from.isScalar()) return !to.holdsOpaque();
  for (const ir::Type* type : {&from, &to}) {
    if (type->isNumeric() && !Numeric::of(*type).isLine() && from.slots() != to.slots()) return false;
  }
  return from.slots() >= to.slots() &&
         handlesAgree(std::span<const Component>(componentsOf(from)).first(to.slots()), componentsOf(to));
}

// For each slot of the result, the slot that it comes from.
std::vector<ir::Word> sourceSlots(const ir::Type& from, const ir::Type& to) {
  std::vector<ir::Word> slots(to.slots());
  if (from.slots() > 1) std::iota(slots.begin(), slots.end(), 0);
  if (!from.isNumeric() || !to.isNumeric() || from.slots() == 1) return slots;
  const Numeric source = Numeric::of(from);
  const Numeric target = Numeric::of(to);
  if (!source.isMatrix() || !target.isMatrix() || source.rows < target.rows || source.columns < target.columns)
    return slots;
  const auto width = static_cast<ir::Word>(target.columns);
  for (ir::Word& slot : slots) slot = slot / width * static_cast<ir::Word>(source.columns) + slot % width;
  return slots;
}

// Direct3D turns a negative float into the uint 0.
ir::Expr toScalar(const Maker& make, ir::Expr expr, ir::Scalar scalar) {
  const Numeric from = Numeric::of(expr.type);
  if (from.scalar == scalar) return expr;
  if (from.scalar == ir::Scalar::Float && scalar == ir::Scalar::Uint) {
    expr = make.apply(Intrinsic::Max, from.type(), std::move(expr), make.real(0));
  }
  return make.apply(Intrinsic::Convert, from.holding(scalar).type(), std::move(expr));
}

// Appends expressions whose slots are the picked slots of `source`, each converted to what is wanted there.
void appendConverted(Context& context, const Maker& make, Value& source, std::span<const ir::Word> slots,
                     std::span<const Component> wanted, std::vector<ir::Expr>& parts) {
  const std::vector<Component> given = componentsOf(source.type());
  Held held(context, {&source, 1}, make.span);
  for (std::size_t first = 0, end = 0; first < slots.size(); first = end) {
    const ir::Scalar from = given[slots[first]].scalar;
    const ir::Scalar to = wanted[first].scalar;
    const std::size_t longest = std::min(slots.size(), from == to ? slots.size() : first + 4);
    while (end < longest && given[slots[end]].scalar == from && wanted[end].scalar == to) ++end;
    const auto count = static_cast<std::uint32_t>(end - first);
    const ir::Type type = count <= 4 ? numbers(from, static_cast<int>(count)) : ir::Type::array(numbers(from), count);
    const std::span<const ir::Word> picked = slots.subspan(first, count);
    ir::Expr part = make.pick(held[0], {picked.begin(), picked.end()}, type);
    if (from != to) part = toScalar(make, std::move(part), to);
    parts.push_back(first == 0 ? held.finish(std::move(part)).expr : std::move(part));
    if (!context.expand(held[0].words.size(), make.span)) return;
  }
}

void convertNumbers(Context& context, const Maker& make, Value& value, const ir::Type& type) {
  const Numeric target = Numeric::of(type);
  const auto reshape = [&] {
    const ir::Type shaped = value.numeric().shapedLike(target).type();
    if (shaped == value.type()) return;
    std::vector<ir::Word> slots = sourceSlots(value.type(), shaped);
    value.expr = make.pick(std::move(value.expr), std::move(slots), shaped);
  };
  const bool isNumber = value.expr.kind == ir::Expr::Kind::Constant;
  if (value.type().slots() > 1) reshape();
  if (value.numeric().scalar != target.scalar) value.place = false;
  value.expr = toScalar(make, std::move(value.expr), target.scalar);
  reshape();
  value.expr.type = type;
  const auto words = isNumber ? ir::evaluateConstant(value.expr, context.module) : std::nullopt;
  if (words) value.expr = ir::makeConstant(type, *words, make.span);
}

void convertAggregate(Context& context, const Maker& make, Value& value, const ir::Type& type) {
  const std::vector<ir::Word> slots = sourceSlots(value.type(), type);
  const std::vector<Component> given = componentsOf(value.type());
  const std::vector<Component> wanted = componentsOf(type);
  if (slots.empty()) {
    value.expr = make.sequence(ir::operandsOf(std::move(value.expr)), make.zero(type));
    value.place = value.constant = false;
  } else if (std::ranges::equal(slots, wanted, {}, [&](ir::Word slot) { return given[slot]; })) {
    value.expr = make.pick(std::move(value.expr), slots, type);
  } else if (value.expr.kind == ir::Expr::Kind::Constant && value.expr.words == std::vector<ir::Word>{0}) {
    value.expr = make.zero(type);
  } else {
    std::vector<ir::Expr> parts;
    appendConverted(context, make, value, slots, wanted, parts);
    value.expr = make.construct(type, std::move(parts));
    value.place = false;
  }
}

// An implicit conversion has its operand's span, and a cast its own.
void convertWith(Context& context, const Maker& make, Value& value, const ir::Type& type) {
  if (value.failed()) return;
  value.literal = false;
  if (value.type().isNumeric() && type.isNumeric()) {
    convertNumbers(context, make, value, type);
  } else if (value.type() == type) {
    value.expr.type = type;
  } else if (isSamplerFor(value.type(), type)) {
    value = {.expr = make.zero(type)};
  } else if (context.expand(std::size_t{value.type().slots()} + type.slots(), make.span)) {
    convertAggregate(context, make, value, type);
  } else {
    value = failure(make.span);
  }
  if (context.shouldStop()) value = failure(make.span);
}

int rankOf(ir::Scalar scalar) {
  return scalar == ir::Scalar::Float ? 3 : scalar == ir::Scalar::Uint ? 2 : scalar == ir::Scalar::Int ? 1 : 0;
}

// An int and a half meet as a half, but a min16uint and an int as a uint.
Numeric widerOf(const Numeric& one, const Numeric& other) {
  Numeric wider = rankOf(one.scalar) >= rankOf(other.scalar) ? one : other;
  if (one.scalar == other.scalar || (one.isInteger() && other.isInteger())) {
    wider.width = bitsOf(one.width) >= bitsOf(other.width) ? one.width : other.width;
  }
  return wider.single();
}

}  // namespace

bool convertsImplicitly(const Context& context, const ir::Type& from, const ir::Type& to) {
  if (from.isNumeric() && to.isNumeric()) return numbersConvert(Numeric::of(from), Numeric::of(to));
  if (from == to || isSamplerFor(from, to) || context.inherits(from, to)) return true;
  const auto isAggregate = [](const ir::Type& type) { return type.isStruct() || (type.isArray() && !isBuffer(type)); };
  return isAggregate(from) && isAggregate(to) && from.slots() == to.slots() && from.slots() > 0 &&
         componentsOf(from) == componentsOf(to);
}

void convert(Context& context, Value& value, const ir::Type& type) {
  convertWith(context, {value.span()}, value, type);
}

void convertScalars(Context& context, Value& value, ir::Scalar scalar) {
  convertNumbers(context, {value.span()}, value, value.numeric().holding(scalar).type());
}

bool coerce(Context& context, Value& value, const ir::Type& type, std::string_view role) {
  if (!value.failed() && !type.isError()) {
    if (convertsImplicitly(context, value.type(), type)) {
      if (type.isNumeric() && type.slots() < value.type().slots()) {
        context.warn(value.span(), fmt::format("'{}' is cut short to '{}'", nameOf(value.type()), nameOf(type)));
      }
      convert(context, value, type);
      return !value.failed();
    }
    const bool castHelps =
        context.expand(value.type().slots(), value.span()) && convertsExplicitly(context, value.type(), type);
    context.error(value.span(), "{} must be '{}', but this is '{}'{}", role, nameOf(type), nameOf(value.type()),
                  castHelps ? fmt::format("; cast it with '({})'", nameOf(type)) : "");
  }
  value = failure(value.span());
  return false;
}

Value cast(Context& context, Value value, const ir::Type& type, Span span) {
  if (value.failed() || type.isError()) return failure(span);
  if (type.isVoid()) return {.expr = std::move(value.expr), .effects = value.effects};
  if (!convertsExplicitly(context, value.type(), type)) {
    context.error(span, "'{}' cannot be cast to '{}'", nameOf(value.type()), nameOf(type));
    return failure(span);
  }
  const bool mayBeStoredTo = value.place && isCheap(value.expr) && value.type().slots() == type.slots();
  value.castPlace = mayBeStoredTo ? std::make_shared<ir::Expr>(value.expr) : nullptr;
  // Only the outermost step may have the cast's span, or hover takes the spreading for an implicit one.
  if (value.type().isNumeric() && value.type().slots() == 1 && type.isNumeric() && type.slots() > 1)
    convertScalars(context, value, type.shape().scalar);
  convertWith(context, {span}, value, type);
  value.expr.span = span;
  return value;
}

Value flatten(Context& context, std::span<Value> items, ir::Type type, Span span) {
  if (anyFailed(items) || type.isError()) return failure(span);
  std::uint64_t given = 0;
  for (const Value& item : items) given += item.type().slots();
  if (type.isArray() && type.length() == 0) {
    const std::uint32_t stride = type.element().slots();
    if (stride == 0 || given == 0 || given % stride != 0 || given > limits::kTypeSlots) {
      context.error(span, "{} components do not make an array of '{}'{}", given, nameOf(type.element()),
                    given > limits::kTypeSlots ? fmt::format(" within the limit of {}", limits::kTypeSlots) : "");
      return failure(span);
    }
    type = ir::Type::array(type.element(), static_cast<std::uint32_t>(given / stride));
  }
  if (given != type.slots()) {
    context.error(span, "'{}' has {}, but is given {}", nameOf(type), counted(type.slots(), "component"), given);
    return failure(span);
  }
  if (!context.expand(type.isNumeric() ? 0 : type.slots(), span)) return failure(span);
  const std::vector<Component> components = componentsOf(type);
  std::span<const Component> rest = components;
  std::vector<ir::Expr> parts;
  for (Value& item : items) {
    const std::span<const Component> wanted = rest.first(item.type().slots());
    rest = rest.subspan(wanted.size());
    const std::vector<Component> own = componentsOf(item.type());
    if (item.type().isVoid() || !handlesAgree(own, wanted)) {
      context.error(item.span(), "'{}' does not fit this place in '{}'", nameOf(item.type()), nameOf(type));
      return failure(span);
    }
    if (item.type().isNumeric() && std::ranges::count(wanted, wanted.front()) == std::ssize(wanted)) {
      convertScalars(context, item, wanted.front().scalar);
    } else if (!std::ranges::equal(own, wanted)) {
      appendConverted(context, {span}, item, sourceSlots(item.type(), item.type()), wanted, parts);
      continue;
    }
    parts.push_back(std::move(item.expr));
  }
  Value whole = derived(Maker{span}.construct(type, std::move(parts)), items);
  whole.literal = false;
  whole.constant = whole.constant && type.slots() > 0;
  return whole;
}

Numeric commonScalar(std::span<const Value> operands) {
  std::optional<Numeric> typed;
  Numeric literals{ir::Scalar::Bool};
  for (const Value& operand : operands) {
    if (operand.literal) {
      literals = widerOf(literals, operand.numeric());
    } else {
      typed = widerOf(typed.value_or(operand.numeric()), operand.numeric());
    }
  }
  if (!typed || typed->scalar == ir::Scalar::Bool) return literals;
  return literals.scalar == ir::Scalar::Float ? typed->holding(ir::Scalar::Float) : *typed;
}

std::optional<Numeric> commonShape(const Numeric& one, const Numeric& other) {
  if (one.count() == 1 || other.count() == 1)
    return other.form != Numeric::Form::Single && one.count() == 1 ? other : one;
  if (numbersConvert(other, one)) return one;
  return numbersConvert(one, other) ? std::optional(other) : std::nullopt;
}

void fitOperand(Context& context, Value& operand, const Numeric& common) {
  const ir::Type type = (operand.type().slots() == 1 ? common.single() : common).type();
  if (type.slots() < operand.type().slots()) {
    context.warn(operand.span(), fmt::format("'{}' is cut short to '{}'", nameOf(operand.type()), nameOf(type)));
  }
  convertNumbers(context, {operand.span()}, operand, type);
}

}  // namespace fragstep::hlsl
