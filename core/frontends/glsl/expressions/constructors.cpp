#include <algorithm>
#include <numeric>
#include <utility>

#include "core/frontends/glsl/expressions/expressions.h"
#include "core/frontends/glsl/program/types.h"
#include "core/ir/build.h"

namespace fragstep::check {

namespace {

Value joinSlots(const ir::Type& type, std::span<Value> parts, Span span) {
  return combine(ir::makeExpr(ir::Expr::Kind::Construct, type, {}, span), parts);
}

Value pickSlots(const ir::Type& type, Value source, std::vector<ir::Word> slots, Span span) {
  return combine({.kind = ir::Expr::Kind::Swizzle, .type = type, .span = span, .words = std::move(slots)},
                 {&source, 1});
}

Value firstSlots(Value source, std::uint32_t count) {
  std::vector<ir::Word> slots(count);
  std::iota(slots.begin(), slots.end(), 0);
  const ir::Type scalar = ir::Type::scalar(source.scalar());
  const ir::Type type =
      count <= 4 ? ir::Type::vector(source.scalar(), static_cast<int>(count)) : ir::Type::array(scalar, count);
  const Span span = source.span();
  return pickSlots(type, std::move(source), std::move(slots), span);
}

// Makes a matrix from a scalar, which fills the diagonal, or from another matrix, which overlays the identity.
Value fillMatrix(const ir::Type& type, Value source, Span span) {
  convertScalars(source, ir::Scalar::Float);
  const ir::Shape from = source.type().shape();
  const ir::Shape to = type.shape();
  const ir::Word zero = from.slots();
  const ir::Word diagonal = from.slots() == 1 ? 0 : zero + 1;
  std::vector<ir::Word> slots;
  for (ir::Word column = 0; column < to.columns; ++column) {
    for (ir::Word row = 0; row < to.rows; ++row) {
      const bool given = column < from.columns && row < from.rows;
      slots.push_back(given ? column * from.rows + row : column == row ? diagonal : zero);
    }
  }
  std::vector<Value> parts;
  parts.push_back(std::move(source));
  for (const float filler : {0.0f, 1.0f}) parts.push_back({.expr = ir::makeFloat(filler, span), .constant = true});
  const ir::Type pool = ir::Type::array(ir::Type::scalar(ir::Scalar::Float), zero + 2);
  return pickSlots(type, joinSlots(pool, parts, span), std::move(slots), span);
}

bool checkComponentCount(Context& context, const ir::Type& type, std::span<const Value> arguments, Span span) {
  const bool exact = context.dialect.rules.exactConstructors && !context.isWatch();
  std::size_t given = 0;
  for (const Value& argument : arguments) {
    if (given >= type.slots()) {
      context.error(argument.span(), "'{}' is complete before this argument", context.nameOf(type));
      return false;
    }
    const bool castOfSquare = arguments.size() == 1 && type.isVector() && type.slots() == 4;
    if (argument.type().isMatrix() && (type.isMatrix() || (exact && !castOfSquare))) {
      context.error(argument.span(), "a matrix cannot be a part of '{}'", context.nameOf(type));
      return false;
    }
    given += argument.type().slots();
  }
  if (given == type.slots() || (given > type.slots() && !exact)) return true;
  context.error(span, "'{}' needs {} component{}, but the arguments give {}", context.nameOf(type), type.slots(),
                type.isScalar() ? "" : "s", given);
  return false;
}

Value constructNumeric(Context& context, const ir::Type& type, std::vector<Value>& arguments, Span span) {
  for (const Value& argument : arguments) {
    if (argument.type().isNumeric()) continue;
    context.error(argument.span(), "'{}' cannot be made from '{}'", context.nameOf(type),
                  context.nameOf(argument.type()));
    return failure(span);
  }
  const ir::Scalar scalar = type.shape().scalar;
  if (arguments.size() == 1) {
    Value& only = arguments[0];
    if (type.isMatrix() && only.type().isMatrix() && !context.require(Feature::MatrixFromMatrix, span)) {
      return failure(span);
    }
    if (type.isMatrix() && !only.type().isVector()) return fillMatrix(type, std::move(only), span);
    if (only.type().isScalar() && type.isVector()) {
      convertScalars(only, scalar);
      return pickSlots(type, std::move(only), std::vector<ir::Word>(type.slots(), 0), span);
    }
  }
  if (!checkComponentCount(context, type, arguments, span)) return failure(span);
  std::uint32_t left = type.slots();
  for (Value& argument : arguments) {
    const std::uint32_t taken = std::min(left, argument.type().slots());
    if (taken < argument.type().slots() || argument.type().isMatrix())
      argument = firstSlots(std::move(argument), taken);
    convertScalars(argument, scalar);
    left -= taken;
  }
  // A conversion written as a constructor is one operation, with the place of the whole call.
  if (arguments.size() == 1 && arguments[0].type() == type && arguments[0].expr.kind == ir::Expr::Kind::Intrinsic &&
      arguments[0].expr.intrinsic == Intrinsic::Convert) {
    arguments[0].expr.span = span;
    arguments[0].literal = false;
    return std::move(arguments[0]);
  }
  return joinSlots(type, arguments, span);
}

Value constructArray(Context& context, const ir::Type& written, std::vector<Value>& arguments, Span span) {
  if (!context.require(Feature::ArrayValues, span)) return failure(span);
  // SkSL converts between arrays of `half` and of `float` this way.
  if (context.dialect.rules.arrayCasts && arguments.size() == 1 && arguments[0].type() == written) {
    return joinSlots(written, arguments, span);
  }
  if (arguments.empty() || (written.length() != 0 && written.length() != arguments.size())) {
    context.error(span, "'{}' needs {} elements, but there are {}", context.nameOf(written),
                  written.length() == 0 ? "some" : std::to_string(written.length()), arguments.size());
    return failure(span);
  }
  const ir::Type element = completeSizes(written.element(), arguments[0].type());
  for (Value& argument : arguments) {
    if (!coerce(context, argument, element, "an element")) return failure(span);
  }
  const ir::Type type = makeArray(context, element, std::ssize(arguments), span);
  return type.isError() ? failure(span) : joinSlots(type, arguments, span);
}

Value constructStruct(Context& context, const ir::Type& type, std::vector<Value>& arguments, Span span) {
  const std::vector<ir::Field>& fields = type.fields();
  if (fields.size() != arguments.size()) {
    context.error(span, "'{}' needs a value for each of its {} members, but there are {}", context.nameOf(type),
                  fields.size(), arguments.size());
    return failure(span);
  }
  for (std::size_t i = 0; i < fields.size(); ++i) {
    coerce(context, arguments[i], fields[i].type, fmt::format("member '{}'", fields[i].name));
  }
  return anyFailed(arguments) ? failure(span) : joinSlots(type, arguments, span);
}

// Vulkan's `sampler2D(texture, sampler)`. The texture's binding says how to filter, so the sampler is dropped.
Value combineSampler(Context& context, const ir::Type& type, std::vector<Value>& arguments, Span span) {
  ir::Opaque texture = type.opaque();
  texture.role = ir::Opaque::Role::Texture;
  texture.shadow = false;
  if (type.opaque().role != ir::Opaque::Role::Combined || arguments.size() != 2 ||
      arguments[0].type() != ir::Type(texture) || !arguments[1].type().isOpaque() ||
      arguments[1].type().opaque().role != ir::Opaque::Role::Sampler) {
    context.error(span, "'{}' cannot be made from {}", context.nameOf(type), describeArguments(context, arguments));
    return failure(span);
  }
  return joinSlots(type, std::span(arguments).first(1), span);
}

}  // namespace

Value construct(Context& context, const ir::Type& type, std::vector<Value> arguments, Span span) {
  if (type.isError() || anyFailed(arguments)) return failure(span);
  if (type.isNumeric()) return constructNumeric(context, type, arguments, span);
  if (type.isArray()) return constructArray(context, type, arguments, span);
  if (type.isStruct()) return constructStruct(context, type, arguments, span);
  if (type.isOpaque()) return combineSampler(context, type, arguments, span);
  context.error(span, "'void' has no values to construct");
  return failure(span);
}

}  // namespace fragstep::check
