#include "core/frontends/glsl/builtins/functions.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/frontends/glsl/builtins/function_table.h"
#include "core/frontends/glsl/builtins/textures.h"
#include "core/ir/build.h"

namespace fragstep::check {

namespace {

constexpr std::string_view kScalarLetters = "fiub";  // In the order of ir::Scalar.
constexpr std::size_t kMostParameters = 4;

ir::Scalar scalarOfLetter(char letter) {
  return static_cast<ir::Scalar>(kScalarLetters.find(static_cast<char>(letter | 0x20)));
}

// The overload of a FunctionRow that fits the arguments of one call.
struct Candidate {
  const FunctionRow* row = nullptr;
  ir::Type result;
  std::array<ir::Type, kMostParameters> parameters;
  std::size_t inputs = 0;  // How many parameters come before the `out` parameters.
  int conversions = 0;
};

struct Letters {
  std::array<char, kMostParameters> parameters{};
  std::size_t count = 0;
  std::size_t outputs = 0;
};

Letters lettersOf(const FunctionRow& row) {
  Letters letters;
  for (const char letter : row.signature.substr(2)) {
    if (letter == '&') {
      ++letters.outputs;
    } else {
      letters.parameters[letters.count++] = letter;
    }
  }
  return letters;
}

bool belongsToLanguage(const Dialect& dialect, const FunctionRow& row) {
  if (row.form == FunctionRow::Form::HlslSpelling) return dialect.rules.hlslFunctions;
  return dialect.rules.skiaFunctions || row.since.desktop != 0;
}

bool isOffered(const Dialect& dialect, const FunctionRow& row) {
  // GLSL 1.10 converts no integer to a float, and drivers let it bound integers as 1.30 does.
  const bool bounds =
      row.intrinsic == Intrinsic::Min || row.intrinsic == Intrinsic::Max || row.intrinsic == Intrinsic::Clamp;
  return belongsToLanguage(dialect, row) && (dialect.offers(row.since) || (bounds && dialect.version.number == 110));
}

// The error type where the arguments cannot have that form.
ir::Type typeOfLetter(char letter, ir::Scalar scalar, int size, std::span<const Value> arguments,
                      std::size_t position) {
  const ir::Type first = arguments.empty() ? ir::Type() : arguments[0].type();
  const auto when = [](bool fits, const ir::Type& type) { return fits ? type : ir::Type::error(); };
  switch (letter) {
    case 'T': return ir::Type::vector(scalar, size);
    case 'V': return when(size > 1, ir::Type::vector(scalar, size));
    case 't': return ir::Type::scalar(scalar);
    case '2':
    case '3':
    case '4': return ir::Type::vector(ir::Scalar::Float, letter - '0');
    case 'W': {
      const int rows = arguments[position].type().shape().rows;
      return when(rows > 1, ir::Type::vector(ir::Scalar::Float, rows));
    }
    case 'M': return when(first.isMatrix(), first);
    case 'Q': return when(first.isMatrix() && first.shape().columns == first.shape().rows, first);
    case 'o': return ir::Type::matrix(arguments[1].type().shape().rows, first.shape().rows);
    case 'r': return ir::Type::matrix(first.shape().rows, first.shape().columns);
    case 'v': return {};
    default: return ir::Type::vector(scalarOfLetter(letter), letter < 'a' ? size : 1);
  }
}

std::optional<Candidate> instantiate(const Context& context, const FunctionRow& row, ir::Scalar scalar,
                                     std::span<const Value> arguments) {
  const Letters letters = lettersOf(row);
  if (letters.count != arguments.size()) return std::nullopt;
  const std::size_t generic = std::string_view(letters.parameters.data(), letters.count).find_first_of("TV");
  const int size = generic == std::string_view::npos ? 1 : arguments[generic].type().shape().rows;
  Candidate candidate{.row = &row, .inputs = letters.count - letters.outputs};
  for (std::size_t i = 0; i < letters.count; ++i) {
    const ir::Type type = typeOfLetter(letters.parameters[i], scalar, size, arguments, i);
    const bool fits = i < candidate.inputs ? convertsTo(context, arguments[i], type)
                                           : convertsTo(context, {.expr = {.type = type}}, arguments[i].type());
    if (!fits) return std::nullopt;
    candidate.conversions += arguments[i].type() == type ? 0 : 1;
    candidate.parameters[i] = type;
  }
  candidate.result = typeOfLetter(row.signature[0], scalar, size, arguments, 0);
  return candidate;
}

// The intrinsic gives a struct, whose last members are then stored in the `out` arguments.
Value callWithOutputs(Context& context, const Candidate& candidate, std::span<Value> arguments, Span span) {
  const std::span<Value> outputs = arguments.subspan(candidate.inputs);
  std::vector<ir::Field> fields;
  if (!candidate.result.isVoid()) fields.push_back({"result", candidate.result});
  const auto firstOutput = static_cast<std::uint32_t>(fields.size());
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (!requireWritable(context, outputs[i], "let the function write to")) return failure(span);
    fields.push_back({fmt::format("output{}", i), candidate.parameters[candidate.inputs + i]});
  }
  const ir::Type results = ir::Type::structure("results", std::move(fields));
  Value call = applyIntrinsic(candidate.row->intrinsic, results, arguments.first(candidate.inputs), span);
  const ir::Expr held = ir::makeVariable(context.module, context.addTemporary(results), span);
  std::vector<ir::Expr> steps = ir::operandsOf(ir::makeAssign(held, std::move(call.expr), span));
  for (std::uint32_t i = 0; i < outputs.size(); ++i) {
    ir::Expr part = ir::makeConversion(ir::makeField(held, firstOutput + i, span), outputs[i].scalar());
    steps.push_back(ir::makeAssign(std::move(outputs[i].expr), std::move(part), span));
  }
  steps.push_back(firstOutput == 0 ? ir::makeConstant({}, {}, span) : ir::makeField(held, 0, span));
  return {.expr = ir::makeExpr(ir::Expr::Kind::Sequence, candidate.result, std::move(steps), span),
          .precision = call.precision};
}

// value + dFdx(value) * offset.x + dFdy(value) * offset.y
ir::Expr extrapolate(Context& context, std::span<Value> arguments, Span span) {
  const ir::Type type = arguments[0].type();
  std::vector<ir::Expr> steps;
  for (Value& argument : arguments) {
    const ir::Expr held = ir::makeVariable(context.module, context.addTemporary(argument.type()), span);
    steps.push_back(ir::makeAssign(held, std::exchange(argument.expr, held), span));
  }
  ir::Expr sum = arguments[0].expr;
  for (const ir::Word axis : {0U, 1U}) {
    ir::Expr slope =
        ir::makeIntrinsic(axis == 0 ? Intrinsic::DxFine : Intrinsic::DyFine, type, {arguments[0].expr}, span);
    ir::Expr change =
        ir::makeIntrinsic(Intrinsic::Multiply, type,
                          ir::operandsOf(std::move(slope), ir::makeSwizzle(arguments[1].expr, {axis}, span)), span);
    sum = ir::makeIntrinsic(Intrinsic::Add, type, ir::operandsOf(std::move(sum), std::move(change)), span);
  }
  steps.push_back(std::move(sum));
  return ir::makeExpr(ir::Expr::Kind::Sequence, type, std::move(steps), span);
}

// An input, or an input's element or member; from GLSL 4.40, components too.
bool canBeInterpolated(const Context& context, const Value& value) {
  const ir::Expr* part = &value.expr;
  for (; value.place && part->kind != ir::Expr::Kind::Variable; part = &part->operands.front()) {
    if (part->kind == ir::Expr::Kind::Swizzle && !context.dialect.offers({440, 0})) return false;
  }
  return value.place && context.module.variables[part->id].storage == ir::Storage::Input;
}

Value callCandidate(Context& context, const Candidate& candidate, std::span<Value> arguments, Span span) {
  using enum FunctionRow::Form;
  const FunctionRow& row = *candidate.row;
  if (needsNeighbours(row) && !context.requireFragment(fmt::format("'{}'", row.name), span)) return failure(span);
  const bool interpolates = row.form == Interpolate || row.form == Extrapolate;
  if (interpolates && context.dialect.enforces(110, 100) && !canBeInterpolated(context, arguments[0])) {
    context.error(arguments[0].span(), "'{}' needs an input variable", row.name);
    return failure(span);
  }
  for (std::size_t i = 0; i < candidate.inputs; ++i) {
    convertScalars(arguments[i], candidate.parameters[i].shape().scalar);
    if (row.form == Exact) arguments[i].precision = Precision::Full;
  }
  if (candidate.inputs < arguments.size()) return callWithOutputs(context, candidate, arguments, span);
  if (row.form == IsHelper) return {.expr = ir::makeExpr(ir::Expr::Kind::IsHelper, candidate.result, {}, span)};
  if (row.form == Interpolate) return {.expr = std::move(arguments[0].expr), .precision = arguments[0].precision};
  if (row.form == Extrapolate) return {.expr = extrapolate(context, arguments, span), .precision = Precision::Full};
  if (row.form == Zero) {
    std::vector<ir::Expr> steps =
        ir::operandsOf(std::move(arguments[0].expr),
                       ir::makeConstant(candidate.result, std::vector<ir::Word>(candidate.result.slots()), span));
    return {.expr = ir::makeExpr(ir::Expr::Kind::Sequence, candidate.result, std::move(steps), span)};
  }
  Value call = applyIntrinsic(row.intrinsic, candidate.result, arguments, span);
  // Calls became constant expressions in GLSL 1.20.
  if (context.dialect.enforces(110, 0) && !context.dialect.enforces(120, 0)) call.constant = false;

  if (context.flipsY && (row.intrinsic == Intrinsic::DyFine || row.intrinsic == Intrinsic::DyCoarse)) {
    return applyIntrinsic(Intrinsic::Negate, candidate.result, {&call, 1}, span);
  }
  return call;
}

std::string describeLetter(char letter) {
  switch (letter) {
    case 'T': return "T";
    case 'V': return "vector";
    case 't': return "scalar";
    case 'W': return "vec";
    case 'M': return "matrix";
    case 'Q': return "square matrix";
    case '2':
    case '3':
    case '4': return fmt::format("vec{}", letter);
    default: return ir::Type::scalar(scalarOfLetter(letter)).name() + (letter < 'a' ? "s" : "");
  }
}

}  // namespace

bool isBuiltInFunction(const Dialect& dialect, std::string_view name) {
  const std::span<const FunctionRow> rows = functionRowsNamed(name);
  if (!rows.empty()) return std::ranges::any_of(rows, [&](const FunctionRow& row) { return isOffered(dialect, row); });
  const std::optional<TextureFunction> texture = findTextureFunction(name);
  return texture && dialect.offers(texture->since);
}

std::optional<Since> sinceOfBuiltInFunction(const Dialect& dialect, std::string_view name) {
  for (const FunctionRow& row : functionRowsNamed(name)) {
    if (belongsToLanguage(dialect, row)) return row.since;
  }
  const std::optional<TextureFunction> texture = findTextureFunction(name);
  return texture ? std::optional(texture->since) : std::nullopt;
}

std::vector<std::string_view> builtInFunctionNames(const Dialect& dialect) {
  std::vector<std::string_view> names{"texture",    "texture2D",   "textureCube", "textureLod",    "textureGrad",
                                      "texelFetch", "textureSize", "textureProj", "textureGather", "textureOffset"};
  for (const FunctionRow& row : functionRows()) names.push_back(row.name);
  std::erase_if(names, [&](std::string_view name) { return !isBuiltInFunction(dialect, name); });
  names.insert(names.end(), {"vec2", "vec3", "vec4", "mat2", "mat3", "mat4", "float"});
  return names;
}

std::optional<Value> callBuiltIn(Context& context, std::string_view name, std::span<Value> arguments, bool exactOnly,
                                 Span span) {
  const std::span<const FunctionRow> rows = functionRowsNamed(name);
  if (rows.empty()) return callTextureFunction(context, *findTextureFunction(name), arguments, span);
  std::optional<Candidate> best;
  for (const FunctionRow& row : rows) {
    if (best && best->conversions == 0) break;
    if (!isOffered(context.dialect, row)) continue;
    for (const char letter : row.scalars) {
      std::optional<Candidate> candidate = instantiate(context, row, scalarOfLetter(letter), arguments);
      if (candidate && (!best || candidate->conversions < best->conversions)) best = std::move(candidate);
    }
  }
  if (!best || (exactOnly && best->conversions > 0)) return std::nullopt;
  return callCandidate(context, *best, arguments, span);
}

std::string explainBuiltInMismatch(const Context& context, std::string_view name, std::span<const Value> arguments) {
  const std::string problem = fmt::format("'{}' cannot take {}", name, describeArguments(context, arguments));
  const std::span<const FunctionRow> rows = functionRowsNamed(name);
  if (rows.empty()) return problem + explainTextureMismatch(*findTextureFunction(name), arguments);
  std::string forms;
  for (const FunctionRow& row : rows) {
    if (!isOffered(context.dialect, row)) continue;
    const Letters letters = lettersOf(row);
    std::string form = "(";
    for (std::size_t i = 0; i < letters.count; ++i) {
      form += (i == 0 ? "" : ", ") + describeLetter(letters.parameters[i]);
    }
    if (forms.find(form + ")") == std::string::npos) forms += (forms.empty() ? "" : " or ") + form + ")";
  }
  const bool mixes = std::ranges::any_of(arguments, [&](const Value& argument) {
    return isInteger(argument.type()) && !convertsTo(context, argument.scalar(), argument.literal, ir::Scalar::Float);
  });
  return fmt::format("{}; it takes {}{}{}", problem, forms,
                     forms.find('T') == std::string::npos ? "" : ", with one type for T",
                     mixes ? ", and an integer is not converted to a float" : "");
}

}  // namespace fragstep::check
