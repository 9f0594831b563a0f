#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>

#include "interpreter/scene/embedded/string_evaluator.h"

// The library functions that programs work out a shader's numbers with.
namespace fragstep::embedded {
namespace {

using OfOneNumber = double (*)(double);
constexpr auto kOfOneNumber = std::to_array<std::pair<std::string_view, OfOneNumber>>({
    {"floor", [](double x) { return std::floor(x); }},
    {"ceil", [](double x) { return std::ceil(x); }},
    {"abs", [](double x) { return std::abs(x); }},
    {"fabs", [](double x) { return std::abs(x); }},
    {"sqrt", [](double x) { return std::sqrt(x); }},
    {"exp", [](double x) { return std::exp(x); }},
    {"log", [](double x) { return std::log(x); }},
    {"sin", [](double x) { return std::sin(x); }},
    {"cos", [](double x) { return std::cos(x); }},
    {"tonumber", [](double x) { return x; }},
    {"Number", [](double x) { return x; }},
});

}  // namespace

std::optional<ProgramValue> StringEvaluator::callMaths(std::size_t name) {
  const ProgramToken& function = program_[name];
  const bool isQualified = program_[name - 1].isAny({".", "::"});
  if (isQualified ? !program_[name - 2].isAny({"Math", "math", "std"}) : names_.isDefined(function.text))
    return std::nullopt;
  const auto ofOne = std::ranges::find(kOfOneNumber, function.text, [](const auto& row) { return row.first; });
  if (ofOne == kOfOneNumber.end() && !function.isAny({"min", "max", "pow", "len"})) return std::nullopt;
  const Tokens call{name, program_.after(name + 1)};
  std::vector<ProgramValue> values;
  for (const Argument& argument : argumentsOf(name + 1)) {
    values.push_back(whole(argument.tokens));
    if (values.back().isUnknown()) return values.back();
  }
  if (function.is("len") && values.size() == 1 && values[0].isList())
    return numberValue(static_cast<double>(values[0].items.size()), true, rangeOf(call));
  if (values.empty() || !std::ranges::all_of(values, &ProgramValue::isNumber)) return std::nullopt;
  if (function.isAny({"min", "max"})) {
    const auto [least, most] = std::ranges::minmax(values, {}, &ProgramValue::number);
    const ProgramValue& chosen = function.is("min") ? least : most;
    return numberValue(chosen.number, chosen.whole, rangeOf(call));
  }
  if (function.is("pow") && values.size() == 2) {
    values[0].whole = values[0].whole && !isQualified && program_.isIn(ProgramLanguage::Python);
    return arithmetic(values[0], "**", values[1], call);
  }
  if (ofOne == kOfOneNumber.end() || values.size() != 1) return std::nullopt;
  const double result = ofOne->second(values[0].number);
  const bool isWhole =
      function.isAny({"floor", "ceil"}) ? !program_.isIn(ProgramLanguage::Cpp) : function.is("abs") && values[0].whole;
  return std::isfinite(result) ? std::optional(numberValue(result, isWhole, rangeOf(call))) : std::nullopt;
}

}  // namespace fragstep::embedded
