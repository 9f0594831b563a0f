#include "tests/generator/expressions.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

namespace fragstep::testing {
namespace {

using ir::Scalar;
using ir::Type;

constexpr std::size_t kMostWork = 1500;

// `types` lists where a pattern applies: f, i, u and b are vectors and F, I, U and B scalars; m is a square matrix.
struct Production {
  std::string_view types;
  std::string_view pattern;
};

// clang-format off
constexpr auto kExactProductions = std::to_array<Production>({
    {"fF", "WRAP($T + $T)"}, {"fF", "WRAP($T - $S)"}, {"fF", "WRAP($T * $T)"}, {"fF", "WRAP($S * $T + $T)"},
    {"fF", "floor($T / 4.0)"}, {"fF", "ceil($T * 0.5)"}, {"fF", "trunc($T / 2.0)"}, {"fF", "roundEven($T * 0.5)"},
    {"fF", "(fract($T * 0.125) * 8.0)"}, {"fF", "step($T, $T)"}, {"fF", "clamp($T, -3.0, 5.0)"},
    {"fF", "WRAP(mix($T, $T, 0.25) * 4.0)"}, {"fF", "$N(($i & 31) - 16)"}, {"fF", "$N($u % 9u)"},
    {"fF", "WRAP(fma($T, $T, $T))"}, {"fF", "faceforward($T, $T, $T)"}, {"fF", "WRAP(reflect($T, $T))"},
    {"f", "WRAP($M * $T)"}, {"f", "WRAP($T * $M)"}, {"F", "WRAP(dot($V, $V))"}, {"F", "WRAP(cross($V, $V).y)"},
    {"m", "wrap($T * $T)"}, {"m", "wrap($T + $T)"}, {"m", "wrap($T * $S)"}, {"m", "transpose($T)"}, {"m", "$N($S)"},
    {"m", "wrap(outerProduct($f, $f))"}, {"m", "wrap(matrixCompMult($T, $T))"}, {"m", "$N($N($T) / -1.0)"},
    {"fFiIm", "(-$T)"}, {"fFiI", "sign($T)"}, {"fF", "abs($T)"}, {"iI", "abs($T >> 1)"},
    {"fFiIuU", "min($T, $T)"}, {"fFiIuU", "max($T, $S)"}, {"fFiIuUbB", "mix($T, $T, $b)"}, {"fFiIuU", "$N($b)"},
    {"iIuU", "($T + $T)"}, {"iIuU", "($T - $S)"}, {"iIuU", "($T * $T)"}, {"iIuU", "($T & $T)"}, {"iIuU", "($T | $S)"},
    {"iIuU", "($T ^ $T)"}, {"iIuU", "(~$T)"}, {"iIuU", "($T << ($i & 31))"}, {"iIuU", "($T >> ($U & 31u))"},
    {"iI", "(($T & 1023) / (($T & 7) + 1))"}, {"iI", "(($T & 1023) % (($S & 7) + 1))"}, {"iI", "$N($f)"},
    {"iI", "$N($u)"}, {"iI", "bitCount($u)"}, {"iI", "findMSB($T)"}, {"iI", "findLSB($u)"},
    {"uU", "($T / ($T | 1u))"}, {"uU", "($T % ($S | 1u))"}, {"uU", "$N($i)"}, {"uU", "$N(abs($f))"},
    {"iIuU", "bitfieldExtract($T, $I & 15, $I & 15)"}, {"iIuU", "bitfieldInsert($T, $T, $I & 15, $I & 15)"},
    {"iIuU", "bitfieldReverse($T)"},
    {"B", "($F < $F)"}, {"B", "($F >= $F)"}, {"B", "($I <= $I)"}, {"B", "($U > $U)"}, {"B", "(($I & 1) == 0)"},
    {"B", "($B && $B)"}, {"B", "($B || $B)"}, {"B", "($B ^^ $B)"}, {"B", "(!$B)"}, {"B", "($A == $a)"},
    {"B", "($A != $a)"}, {"B", "any(lessThan($V, $V))"}, {"B", "all(notEqual($V, $V))"},
    {"b", "lessThan($f, $f)"}, {"b", "greaterThanEqual($i, $i)"}, {"b", "equal($T, $T)"}, {"b", "not($T)"},
    {"bB", "$N($i & 1)"}, {"bB", "$N($f)"}, {"fFiIuUbBm", "($B ? $T : $T)"}});

constexpr auto kWildProductions = std::to_array<Production>({
    {"fFiIuUm", "($T / $T)"}, {"iIuU", "($T % $T)"}, {"iIuU", "($T << $i)"}, {"uU", "$N($f * 1e9)"},
    {"fF", "($T * 0.37 + 0.1)"}, {"fF", "($T * 1.0)"}, {"fF", "($T + 0.0)"}, {"fF", "(0.0 * $T)"}, {"fF", "(0.0 - $T)"},
    {"fF", "sin($T)"}, {"fF", "cos($T * 4321.5)"}, {"fF", "tan($T)"}, {"fF", "atan($T, $T)"}, {"fF", "asin($T * 0.1)"},
    {"fF", "tanh($T)"}, {"fF", "exp($T)"}, {"fF", "log2($T)"}, {"fF", "pow($T, $T)"}, {"fF", "pow($T, $N(2.0))"},
    {"fF", "sqrt($T)"}, {"fF", "inversesqrt($T)"}, {"fF", "normalize($T)"}, {"fF", "mod($T, $S)"},
    {"fF", "smoothstep($S, $S, $T)"}, {"fF", "clamp($T, $T, $T)"}, {"fF", "mix($T, $T, $S)"},
    {"fF", "refract($T, $T, $S)"}, {"fF", "ldexp($T, $i)"}, {"F", "length($V)"}, {"m", "inverse($T)"},
    {"fF", "dFdx($T)"}, {"fF", "dFdyCoarse($T)"}, {"fF", "fwidth($T)"}, {"F", "unpackHalf2x16($U).x"},
    {"U", "packUnorm4x8(vec4($V, $F))"}, {"bB", "isnan($f)"}, {"bB", "isinf($f)"}, {"fFiIuUbBm", "($A, $T)"}});
// clang-format on

Scalar scalarNamed(char letter) {
  return static_cast<Scalar>(std::string_view("fiub").find(static_cast<char>(std::tolower(letter))));
}

char letterOf(const Type& type) {
  if (type.isMatrix()) return 'm';
  const std::string_view letters = type.isScalar() ? "FIUB" : "fiub";
  return letters[static_cast<std::size_t>(type.shape().scalar)];
}

bool hasPart(const Type& whole, const Type& part) {
  if (whole == part) return true;
  if (whole.isStruct()) {
    return std::ranges::any_of(whole.fields(), [&](const ir::Field& field) { return hasPart(field.type, part); });
  }
  if (whole.isArray() || whole.isMatrix()) return hasPart(whole.element(), part);
  return whole.isVector() && (part.isVector() || part.isScalar()) && whole.shape().scalar == part.shape().scalar &&
         part.slots() <= whole.slots();
}

}  // namespace

ExpressionWriter::ExpressionWriter(Dice& dice, Semantics semantics) : dice_(dice), wild_(semantics == Semantics::Wild) {
  const Type part = Type::structure("Part", {{"p", Type::vector(Scalar::Float, 3)},
                                             {"n", Type::scalar(Scalar::Int)},
                                             {"w", Type::array(Type::scalar(Scalar::Float), 3)}});
  structs_ = {part, Type::structure("Whole", {{"on", Type::vector(Scalar::Bool, 2)},
                                              {"parts", Type::array(part, 2)},
                                              {"m", Type::matrix(2, 2)}})};
}

Type ExpressionWriter::anyNumericType() {
  constexpr std::array kScalars{Scalar::Float, Scalar::Float, Scalar::Float, Scalar::Int,
                                Scalar::Int,   Scalar::Uint,  Scalar::Bool};
  const int size = dice_.oneIn(2) ? 1 : 2 + static_cast<int>(dice_.below(3));
  return size > 1 && dice_.oneIn(6) ? Type::matrix(size, size) : Type::vector(dice_.pick(kScalars), size);
}

Type ExpressionWriter::anyType() {
  Type type = dice_.oneIn(8) ? dice_.pick(structs_) : anyNumericType();
  while (type.slots() < 10 && dice_.oneIn(5)) type = Type::array(type, 2 + static_cast<std::uint32_t>(dice_.below(3)));
  return type;
}

std::string ExpressionWriter::literal(const Type& type) {
  if (!type.isScalar()) return construct(type, -1);
  const int number = static_cast<int>(dice_.below(13)) - 4;
  switch (type.shape().scalar) {
    case Scalar::Float: return fmt::format(fmt::runtime(number < 0 ? "({}.0)" : "{}.0"), number);
    case Scalar::Int: return fmt::format(fmt::runtime(number < 0 ? "({})" : "{}"), number);
    case Scalar::Uint: return fmt::format("{}u", number + 4);
    case Scalar::Bool: break;
  }
  return number % 2 == 0 ? "true" : "false";
}

// A negative depth gives a constant.
std::string ExpressionWriter::construct(const Type& type, int depth) {
  std::string text = type.name() + "(";
  const std::size_t parts = type.isStruct() ? type.fields().size() : type.length();
  for (std::size_t i = 0; i < parts; ++i) {
    const Type part = type.isStruct() ? type.fields()[i].type : type.element();
    text += (i > 0 ? ", " : "") + (depth < 0 ? literal(part) : value(part, dice_.oneIn(parts) ? depth : 0));
  }
  return text + ")";
}

std::string ExpressionWriter::read(const Type& type, int depth) {
  const std::optional<std::string> text = dice_.oneIn(6) ? std::nullopt : place(type, depth, false);
  if (!text) return literal(type);
  if (!type.isNumeric() || type.shape().scalar != Scalar::Float) return *text;
  return (type.isMatrix() ? "wrap(" : "WRAP(") + *text + ")";
}

std::optional<std::string> ExpressionWriter::sideEffect(const Type& type, int depth) {
  for (const RandomFunction& function : functions) {
    if (function.result == type && !dice_.oneIn(3)) return call(function, depth);
  }
  const std::optional<std::string> target = place(type, depth, true);
  if (!target) return std::nullopt;
  if (!type.isNumeric() || type.shape().scalar == Scalar::Bool || dice_.oneIn(3)) {
    return "(" + *target + " = " + value(type, depth) + ")";
  }
  if (dice_.oneIn(2)) return "(" + *target + " += " + value(type, depth) + ")";
  return dice_.oneIn(2) ? "(" + *target + "++)" : "(--" + *target + ")";
}

std::string ExpressionWriter::value(const Type& type, int depth) {
  if (depth <= 0 || dice_.oneIn(5)) return read(type, depth - 1);
  if (wild_ && dice_.oneIn(8)) {
    if (std::optional<std::string> text = sideEffect(type, depth - 1)) return std::move(*text);
  }
  if (!type.isScalar() && dice_.oneIn(type.isNumeric() ? 5 : 2)) return construct(type, depth - 1);
  if (!type.isNumeric()) return fill("($B ? $T : $T)", type, depth - 1);
  for (;;) {
    const Production& production =
        wild_ && dice_.oneIn(3) ? dice_.pick(kWildProductions) : dice_.pick(kExactProductions);
    if (production.types.find(letterOf(type)) != std::string_view::npos)
      return fill(production.pattern, type, depth - 1);
  }
}

std::string ExpressionWriter::fill(std::string_view pattern, const Type& type, int depth) {
  const int size = type.shape().rows;
  std::string text;
  Type any;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '$') {
      text += pattern[at];
      continue;
    }
    switch (const char letter = pattern[++at]) {
      case 'N': text += type.name(); break;
      case 'T': text += value(type, depth); break;
      case 'S': text += value(Type::scalar(type.shape().scalar), depth); break;
      case 'V': text += value(Type::vector(Scalar::Float, 3), depth); break;
      case 'M': text += value(Type::matrix(size, size), depth); break;
      case 'A': any = anyType(); [[fallthrough]];
      case 'a': text += value(any, depth); break;
      default: text += value(Type::vector(scalarNamed(letter), std::isupper(letter) != 0 ? 1 : size), depth);
    }
  }
  return text;
}

std::string ExpressionWriter::index(std::uint32_t length, int depth, bool writable) {
  if (depth < -1 || dice_.oneIn(3)) return fmt::format("[{}]", dice_.below(length));
  if (writable && mayTick && dice_.oneIn(3)) {
    mayTick = wild_;
    return fmt::format("[ticks++ % {}u]", length);
  }
  const std::string position = value(Type::scalar(Scalar::Int), depth);
  // Adding a uniform keeps a stray index from being a constant, which would not compile.
  if (wild_ && dice_.oneIn(4)) return "[" + position + " + zero]";
  return fmt::format("[uint({}) % {}u]", position, length);
}

std::string ExpressionWriter::descend(std::string text, Type from, const Type& wanted, int depth, bool writable) {
  while (from != wanted || (from.isVector() && dice_.oneIn(3))) {
    if (from.isStruct()) {
      const ir::Field field = dice_.pick(from.fields());
      if (!hasPart(field.type, wanted)) continue;
      text += "." + field.name;
      from = field.type;
    } else if (!from.isVector() || (wanted.isScalar() && dice_.oneIn(4))) {
      text += index(from.length(), depth, writable);
      from = from.element();
    } else {
      const std::size_t size = dice_.oneIn(4) ? from.slots() : wanted.slots();
      std::string unused = std::string("xyzw").substr(0, from.slots());
      text += '.';
      for (std::size_t i = 0; i < size; ++i) {
        const std::size_t component = dice_.below(unused.size());
        text += unused[component];
        if (writable) unused.erase(component, 1);
      }
      from = Type::vector(from.shape().scalar, static_cast<int>(size));
    }
  }
  return text;
}

std::optional<std::string> ExpressionWriter::place(const Type& type, int depth, bool writable) {
  std::vector<RandomVariable> suitable;
  for (const RandomVariable& variable : variables) {
    if ((variable.writable || !writable) && hasPart(variable.type, type)) suitable.push_back(variable);
  }
  if (suitable.empty()) return std::nullopt;
  const RandomVariable& variable = dice_.pick(suitable);
  return descend(variable.name, variable.type, type, depth, writable);
}

std::optional<std::string> ExpressionWriter::call(const RandomFunction& function, int depth) {
  if (work + trips * function.work > kMostWork) return std::nullopt;
  work += trips * function.work;
  std::vector<std::string> written;
  std::string arguments;
  for (const RandomVariable& parameter : function.parameters) {
    if (!arguments.empty()) arguments += ", ";
    if (parameter.direction == ir::Direction::In) {
      arguments += value(parameter.type, depth);
      continue;
    }
    const std::optional<std::string> target = place(parameter.type, depth, true);
    if (!target) return std::nullopt;
    // The order in which arguments are copied back is undefined.
    written.push_back(target->substr(0, target->find_first_of(".[")));
    if (!wild_ && std::ranges::count(written, written.back()) > 1) return std::nullopt;
    arguments += *target;
  }
  return function.name + "(" + arguments + ")";
}

}  // namespace fragstep::testing
