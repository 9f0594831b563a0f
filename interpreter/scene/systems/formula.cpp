#include "interpreter/scene/systems/formula.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>

#include "core/support/error.h"
#include "core/support/text.h"
#include "core/support/typed_text.h"
#include "interpreter/scene/systems/system_limits.h"

namespace fragstep {
namespace {

constexpr float kNoSuchSize = std::numeric_limits<float>::quiet_NaN();

float truthOf(bool holds) { return holds ? 1 : 0; }

struct FormulaOperator {
  std::string_view sign;
  int precedence;
  float (*apply)(float, float);
};

// A sign comes before any shorter sign that it starts with.
constexpr auto kFormulaOperators = std::to_array<FormulaOperator>({
    {"||", 1, [](float a, float b) { return truthOf(holdsTrue(a) || holdsTrue(b)); }},
    {"&&", 2, [](float a, float b) { return truthOf(holdsTrue(a) && holdsTrue(b)); }},
    {"==", 3, [](float a, float b) { return truthOf(a == b); }},
    {"!=", 3, [](float a, float b) { return truthOf(a != b); }},
    {"<=", 4, [](float a, float b) { return truthOf(a <= b); }},
    {">=", 4, [](float a, float b) { return truthOf(a >= b); }},
    {"<", 4, [](float a, float b) { return truthOf(a < b); }},
    {">", 4, [](float a, float b) { return truthOf(a > b); }},
    {"+", 5, [](float a, float b) { return a + b; }},
    {"-", 5, [](float a, float b) { return a - b; }},
    {"*", 6, [](float a, float b) { return a * b; }},
    {"/", 6, [](float a, float b) { return a / b; }},
    {"%", 6, [](float a, float b) { return std::fmod(a, b); }},
});

struct FormulaFunction {
  std::string_view name;
  std::size_t arguments;
  float (*apply)(float, float);
};

constexpr auto kFormulaFunctions = std::to_array<FormulaFunction>({
    {"floor", 1, [](float a, float /*unused*/) { return std::floor(a); }},
    {"ceil", 1, [](float a, float /*unused*/) { return std::ceil(a); }},
    {"round", 1, [](float a, float /*unused*/) { return std::round(a); }},
    {"abs", 1, [](float a, float /*unused*/) { return std::abs(a); }},
    {"sqrt", 1, [](float a, float /*unused*/) { return std::sqrt(a); }},
    {"min", 2, [](float a, float b) { return std::min(a, b); }},
    {"max", 2, [](float a, float b) { return std::max(a, b); }},
    {"pow", 2, [](float a, float b) { return static_cast<float>(std::pow(double{a}, double{b})); }},
});

class FormulaEvaluator {
 public:
  FormulaEvaluator(std::string_view formula, const FormulaScope& scope)
      : formula_(formula), rest_(formula), scope_(scope) {}

  std::vector<double> evaluate() {
    const std::vector<float> values = list(0);
    if (!trimmed(rest_).empty()) fail(fmt::format("cannot read '{:.40}'", trimmed(rest_)));
    return {values.begin(), values.end()};
  }

 private:
  [[noreturn]] void fail(const std::string& why) const {
    throw InputError("", fmt::format("{}, in the formula '{:.200}'", why, formula_));
  }

  bool take(std::string_view sign) {
    rest_ = trimmed(rest_);
    return dropPrefix(rest_, sign);
  }

  void expect(std::string_view sign) {
    if (!take(sign)) fail(fmt::format("a '{}' is missing", sign));
  }

  std::vector<float> list(int depth) {
    std::vector<float> values{binary(1, depth)};
    while (take(",")) values.push_back(binary(1, depth));
    return values;
  }

  float binary(int weakest, int depth) {
    float value = operand(depth);
    for (;;) {
      rest_ = trimmed(rest_);
      const auto next = std::ranges::find_if(
          kFormulaOperators, [&](const FormulaOperator& candidate) { return rest_.starts_with(candidate.sign); });
      if (next == kFormulaOperators.end() || next->precedence < weakest) return value;
      rest_.remove_prefix(next->sign.size());
      value = next->apply(value, binary(next->precedence + 1, depth));
    }
  }

  float operand(int depth) {
    if (depth > limits::kFormulaDepth) fail(fmt::format("brackets nest past the limit of {}", limits::kFormulaDepth));
    if (take("-")) return -operand(depth + 1);
    if (take("+")) return operand(depth + 1);
    if (take("!")) return truthOf(!holdsTrue(operand(depth + 1)));
    if (take("(")) {
      const float value = binary(1, depth + 1);
      expect(")");
      return value;
    }
    if (rest_.find_first_of("0123456789.") == 0) return number();
    const std::string_view name =
        rest_.substr(0, rest_.find_first_not_of("$_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"));
    if (name.empty()) fail("a value is missing");
    rest_.remove_prefix(name.size());
    if (take("(")) return call(name, depth + 1);
    const std::optional<double> value = scope_.valueOf(name);
    if (!value) fail(fmt::format("'{:.80}' is unknown", name));
    return static_cast<float>(*value);
  }

  float number() {
    float value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc()) fail(fmt::format("'{:.40}' is no number", rest_));
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return value;
  }

  std::string_view quotedArgument() {
    std::string_view name;
    if (take("'")) {
      name = rest_.substr(0, rest_.find('\''));
      rest_.remove_prefix(name.size());
      expect("'");
    }
    expect(")");
    return name;
  }

  float call(std::string_view name, int depth) {
    if (name == "runs") return truthOf(scope_.runs(quotedArgument()));
    if (name == "has") return truthOf(scope_.sizeOf(quotedArgument()).has_value());
    if (name == "width" || name == "height") {
      const std::optional<Size> size = scope_.sizeOf(quotedArgument());
      return size ? static_cast<float>(name == "width" ? size->width : size->height) : kNoSuchSize;
    }
    const auto function = std::ranges::find(kFormulaFunctions, name, &FormulaFunction::name);
    if (function == kFormulaFunctions.end()) fail(fmt::format("there is no function '{:.80}'", name));
    const std::vector<float> arguments = list(depth);
    expect(")");
    if (arguments.size() != function->arguments) {
      fail(fmt::format("'{}' takes {}", name, function->arguments == 1 ? "one value" : "two values"));
    }
    return function->apply(arguments.front(), arguments.back());
  }

  std::string_view formula_;
  std::string_view rest_;
  const FormulaScope& scope_;
};

}  // namespace

bool holdsTrue(double value) { return value != 0 && !std::isnan(value); }

std::vector<double> evaluateFormula(std::string_view formula, const FormulaScope& scope) {
  return FormulaEvaluator(formula, scope).evaluate();
}

}  // namespace fragstep
