#include "core/frontends/wgsl/builtins/packing.h"

#include <utility>

namespace fragstep::wgsl {
namespace {

Value reinterpret(Context& context, Value value, Component to, Span span) {
  if (value.failed() || value.type.component() == to) return value;
  const Type type = value.type.withComponent(to);
  return apply(context, Intrinsic::Bitcast, type, valuesOf(std::move(value)), span);
}

Value unpackBytes(Context& context, Value word, Component component, Span span) {
  return apply(context, Intrinsic::ExtractBits, numericType(component, 4),
               valuesOf(reinterpret(context, std::move(word), component, span),
                        integersValue(Component::U32, {0, 8, 16, 24}, span), integersValue(Component::U32, {8}, span)),
               span);
}

Value packBytes(Context& context, Value vector, bool clamps, Span span) {
  const Component component = vector.type.component();
  if (clamps) {
    const std::int64_t least = component == Component::I32 ? -128 : 0;
    vector = apply(context, Intrinsic::Clamp, numericType(component, 4),
                   valuesOf(std::move(vector), integersValue(component, {least}, span),
                            integersValue(component, {least + 255}, span)),
                   span);
  }
  Value bytes = apply(context, Intrinsic::BitAnd, numericType(Component::U32, 4),
                      valuesOf(reinterpret(context, std::move(vector), Component::U32, span),
                               integersValue(Component::U32, {255}, span)),
                      span);
  return apply(context, Intrinsic::Dot, numericType(Component::U32),
               valuesOf(std::move(bytes), integersValue(Component::U32, {0x1, 0x100, 0x10000, 0x1000000}, span)), span);
}

int bitsOf(const Type& type) {
  if ((!type.isScalar() && !type.isVector()) || type.component() == Component::Bool) return 0;
  return type.rows() * (type.stored.isHalf() ? 16 : 32);
}

// Between pairs of f16 and the words that hold them.
Value repackHalves(Context& context, Value value, const Type& to, Span span) {
  const bool packs = value.type.stored.isHalf();
  Prelude prelude(context);
  const Value kept = prelude.keep(std::move(value));
  std::vector<Value> parts;
  for (ir::Word word = 0; word < static_cast<ir::Word>(bitsOf(to) / 32); ++word) {
    Value part = pick(context, kept, packs ? std::vector{2 * word, 2 * word + 1} : std::vector{word}, span);
    parts.push_back(apply(context, packs ? Intrinsic::PackHalf2x16 : Intrinsic::UnpackHalf2x16,
                          numericType(to.component(), packs ? 1 : 2), valuesOf(std::move(part)), span));
  }
  return std::move(prelude).before(assemble(context, to, std::move(parts), span));
}

}  // namespace

bool worksOnBytes(std::string_view name) {
  return name.find("I8") != std::string_view::npos || name.find("U8") != std::string_view::npos;
}

Value callOnBytes(Context& context, std::string_view name, std::vector<Value> arguments, Span span) {
  if (name.starts_with("pack")) return packBytes(context, std::move(arguments[0]), name.ends_with("Clamp"), span);
  const Component component = name.find("I8") != std::string_view::npos ? Component::I32 : Component::U32;
  for (Value& word : arguments) word = unpackBytes(context, std::move(word), component, span);
  if (arguments.size() == 1) return std::move(arguments[0]);
  return apply(context, Intrinsic::Dot, numericType(component), std::move(arguments), span);
}

Value bitcast(Context& context, const Type& to, std::vector<Value> arguments, Span span) {
  if (to.isError()) return failure(span);
  if (arguments.size() != 1 || bitsOf(to) == 0 || bitsOf(to) != bitsOf(arguments[0].type)) {
    context.error(span, "'bitcast<{}>' cannot take {}; it needs numbers of the same size in all", to.name(),
                  listTypes(arguments));
    return failure(span);
  }
  Value value = std::move(arguments[0]);
  // An abstract integer is read as a u32 where only that can hold it.
  const bool fitsOnlyU32 = value.type.component() == Component::AbstractInt &&
                           !convertNumbers(value.constant.numbers(), value.type, value.type.concrete()).problem.empty();
  value =
      fitsOnlyU32 ? convertComponent(context, std::move(value), Component::U32) : concretise(context, std::move(value));
  if (value.failed() || value.type == to) return value;
  if (value.type.stored.isHalf())
    value = repackHalves(context, std::move(value), to.withComponent(Component::U32), span);
  if (!to.stored.isHalf()) return reinterpret(context, std::move(value), to.component(), span);
  return repackHalves(context, reinterpret(context, std::move(value), Component::U32, span), to, span);
}

}  // namespace fragstep::wgsl
