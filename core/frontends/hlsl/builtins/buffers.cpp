#include <algorithm>
#include <utility>
#include <vector>

#include "core/frontends/hlsl/builtins/objects.h"
#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/frontends/hlsl/expressions/conversions.h"
#include "core/frontends/hlsl/program/types.h"

namespace fragstep::hlsl {
namespace {

constexpr int kBytesInSlot = 4;

ir::Expr unsignedNumber(const Maker& make, std::uint32_t number) {
  return make.number(ir::Scalar::Uint, static_cast<int>(number));
}

// `index` is a uint that may be repeated.
ir::Expr elementOrZero(const Maker& make, ir::Expr buffer, const ir::Expr& index) {
  const ir::Type type = buffer.type;
  return make.choose(make.apply(Intrinsic::Less, numbers(ir::Scalar::Bool), index, unsignedNumber(make, type.length())),
                     ir::makeIndex(std::move(buffer), index, make.span), make.zero(type.element()));
}

// What `Load<T>` or `Load3` reads.
ir::Type loadedType(const MethodCall& call) {
  const syntax::Path& method = call.method;
  if (method.arguments.size() != 1 || method.arguments[0].type == nullptr) {
    return numbers(ir::Scalar::Uint, method.name.text == "Load" ? 1 : method.name.text.back() - '0');
  }
  ir::Type type = resolveTypeWithSizes(call.context, *method.arguments[0].type);
  const auto isPlain = [](const ir::Leaf& leaf) { return leaf.type.isNumeric() && !Numeric::of(leaf.type).isMatrix(); };
  if (type.isError() || (type.slots() > 0 && std::ranges::all_of(ir::leavesOf(type), isPlain))) return type;
  call.context.refuseFeature(call.make.span, fmt::format("Load<{}>", nameOf(type)),
                             "loading anything but scalars and vectors is");
  return ir::Type::error();
}

Value loadBytes(MethodCall& call) {
  const Maker& make = call.make;
  const ir::Type word = numbers(ir::Scalar::Uint);
  const ir::Type type = loadedType(call);
  if (type.isError() || !call.convertArgument(1, word, "the address") ||
      !call.context.expand(std::size_t{type.slots()} * 8, make.span))
    return call.fail();
  Held held(call.context, call.values.first(2), make.span);
  std::vector<ir::Expr> parts;
  for (const ir::Scalar scalar : ir::scalarsOf(type)) {
    const ir::Expr index =
        make.apply(Intrinsic::Add, word, make.apply(Intrinsic::ShiftRight, word, held[1], unsignedNumber(make, 2)),
                   unsignedNumber(make, static_cast<std::uint32_t>(parts.size())));
    parts.push_back(make.apply(scalar == ir::Scalar::Bool ? Intrinsic::Convert : Intrinsic::Bitcast, numbers(scalar),
                               elementOrZero(make, held[0], index)));
  }
  if (call.count() == 2 && !call.storeLast(held, {unsignedNumber(make, 1)})) return call.fail();
  return held.finish(make.construct(type, std::move(parts)));
}

}  // namespace

Value indexBuffer(Context& context, Value buffer, Value index, Span span) {
  if (!coerce(context, index, numbers(ir::Scalar::Uint), "the index") ||
      !context.expand(buffer.type().element().slots(), span)) {
    return failure(span);
  }
  Held held(context, {&index, 1}, span);
  return {.expr = held.finish(elementOrZero({span}, std::move(buffer.expr), held[0])).expr,
          .effects = buffer.effects || index.effects};
}

Value callBufferMethod(MethodCall& call) {
  const Maker& make = call.make;
  const ir::Type type = call.values[0].type();
  const bool measures = call.method.name.text == "GetDimensions";
  if (!call.takes(1, measures && isByteBuffer(type) ? 1 : 2)) return call.fail();
  if (!measures && isByteBuffer(type)) return loadBytes(call);
  Held held(call.context, {}, make.span);
  if (measures) {
    std::vector<ir::Expr> sizes{unsignedNumber(make, type.length() * (isByteBuffer(type) ? kBytesInSlot : 1))};
    if (call.count() == 2) sizes.push_back(unsignedNumber(make, type.element().slots() * kBytesInSlot));
    return call.storeLast(held, std::move(sizes)) ? held.finish(nothing(make.span)) : call.fail();
  }
  Value element = indexBuffer(call.context, std::move(call.values[0]), std::move(call.values[1]), make.span);
  if (call.count() == 1 || element.failed()) return element;
  if (!call.storeLast(held, {unsignedNumber(make, 1)})) return call.fail();
  return held.finish(std::move(element.expr));
}

}  // namespace fragstep::hlsl
