#include <algorithm>
#include <utility>

#include "core/frontends/wgsl/expressions/expressions.h"
#include "core/frontends/wgsl/types/layout.h"
#include "core/frontends/wgsl/types/resolve.h"
#include "core/support/counted.h"

namespace fragstep::wgsl {
namespace {

Value refuseArguments(Context& context, std::string_view type, std::span<const Value> arguments, Span span,
                      std::string_view hint = {}) {
  context.error(span, "'{}' cannot be made from {}{}", type, listTypes(arguments), hint);
  return failure(span);
}

// The type that `vec3(...)`, `mat2x2(...)` or `array(...)` makes.
Type inferType(Context& context, const Expr& node, Generator generator, std::span<const Value> arguments) {
  const bool isArray = generator.rows == 0;
  std::optional<Type> common;
  if (generator.columns == 1 ? !isArray : !arguments.empty()) {
    common = numericType(generator.columns > 1 ? Component::AbstractFloat : Component::AbstractInt);
  }
  for (const Value& argument : arguments) {
    const Type part = isArray || !argument.type.isNumeric() ? argument.type : numericType(argument.type.component());
    const bool isFirst = &argument == arguments.data() && generator.columns == 1;
    common = isFirst ? part : common ? commonType(*common, part) : std::nullopt;
  }
  if (!common || !(isArray ? isConstructible(*common) : common->isScalar())) {
    return refuseArguments(context, node.token.text, arguments, node.span).type;
  }
  if (!isArray) return numericType(common->component(), generator.rows, generator.columns);
  return withinLimits(context,
                      {ir::Type::array(common->stored, static_cast<std::uint32_t>(arguments.size())), common->abstract},
                      node.span);
}

Value constructAggregate(Context& context, const Type& type, std::vector<Value> arguments, Span span) {
  const std::size_t count = type.isArray() ? type.stored.length() : type.stored.fields().size();
  if (arguments.size() != count) {
    context.error(span, "'{}' takes {}, but is given {}", type.name(), counted(count, "value"), arguments.size());
    return failure(span);
  }
  for (std::size_t i = 0; i < count; ++i) {
    arguments[i] = type.isArray() ? coerce(context, std::move(arguments[i]), type.element(), "an element")
                                  : coerce(context, std::move(arguments[i]), type.field(i),
                                           fmt::format("'{}'", type.stored.fields()[i].name));
  }
  return assemble(context, type, std::move(arguments), span);
}

bool fillShape(const Type& type, std::span<const Value> arguments) {
  std::size_t slots = 0;
  for (const Value& argument : arguments) {
    const Type& part = argument.type;
    if (!part.isScalar() && !part.isVector()) return false;
    const int wantedRows = arguments[0].type.isScalar() ? 1 : type.rows();
    if (type.isMatrix() && part.rows() != wantedRows) return false;
    slots += part.stored.slots();
  }
  return slots == type.stored.slots() || (slots == 1 && type.isVector());
}

Value constructNumeric(Context& context, const Type& type, std::vector<Value> arguments, Span span) {
  const Component component = type.component();
  const Type first = arguments[0].type;
  if (arguments.size() == 1 && first.isNumeric() && first.rows() == type.rows() && first.columns() == type.columns()) {
    return cast(context, std::move(arguments[0]), component, span);
  }
  if (!fillShape(type, arguments)) return refuseArguments(context, type.name(), arguments, span);
  if (!std::ranges::all_of(arguments, [&](const Value& one) { return converts(one.type.component(), component); })) {
    return refuseArguments(context, type.name(), arguments, span,
                           fmt::format("; convert each to '{}'", spell(component)));
  }
  for (Value& argument : arguments) argument = convertComponent(context, std::move(argument), component);
  if (arguments.size() > 1) return assemble(context, type, std::move(arguments), span);
  return pick(context, std::move(arguments[0]), std::vector<ir::Word>(type.stored.slots(), 0), span);
}

}  // namespace

Value checkConstructor(Context& context, const Expr& node) {
  const Expr& callee = *node.operands[0];
  const bool mayInfer = callee.operands.empty() && context.scopes.find(callee.token.text) == nullptr;
  const std::optional<Generator> generator = mayInfer ? findGenerator(callee.token.text) : std::nullopt;
  if (generator) lookUp(context, callee.token);
  Type type = generator ? Type{} : resolveType(context, callee);
  std::vector<Value> arguments = checkArguments(context, node);
  if (anyFailed(arguments)) return failure(node.span);
  if (generator) type = inferType(context, node, *generator, arguments);
  if (type.isError()) return failure(node.span);
  if (!isConstructible(type)) {
    context.error(node.span, "a value of type '{}' cannot be constructed", type.name());
    return failure(node.span);
  }
  if (arguments.empty()) return zeroValue(context, type, node.span);
  return type.isNumeric() ? constructNumeric(context, type, std::move(arguments), node.span)
                          : constructAggregate(context, type, std::move(arguments), node.span);
}

}  // namespace fragstep::wgsl
