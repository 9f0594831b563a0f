#include <cmath>
#include <string>
#include <utility>

#include "interpreter/scene/embedded/embedded_limits.h"
#include "interpreter/scene/embedded/string_evaluator.h"

// The operators of a program's expressions, from the loosest to the tightest.
namespace fragstep::embedded {
namespace {

// Not finite where there is no result.
double resultOf(double left, std::string_view mark, double right, bool integers, ProgramLanguage language) {
  if (mark == "+") return left + right;
  if (mark == "-") return left - right;
  if (mark == "*") return left * right;
  if (mark == "**") return std::pow(left, right);
  if (mark == "//") return std::floor(left / right);
  if (mark == "/") return integers && language == ProgramLanguage::Cpp ? std::trunc(left / right) : left / right;
  const bool floors = language == ProgramLanguage::Lua || language == ProgramLanguage::Python;
  const double remainder = std::fmod(left, right);
  return floors && remainder * right < 0 ? remainder + right : remainder;
}

}  // namespace

// Nothing unless the tokens are `condition ? a : b`, or Python's `a if condition else b`.
std::optional<ProgramValue> StringEvaluator::chosenBranch(Tokens tokens) {
  const bool python = program_.isIn(ProgramLanguage::Python);
  const std::string_view firstMark = python ? "if" : "?";
  const std::string_view secondMark = python ? "else" : ":";
  const auto nextMark = [&](std::size_t at) {
    for (; at < tokens.end && !program_[at].isAny({firstMark, secondMark}); at = program_.after(at)) spend(1);
    return at;
  };
  const std::size_t first = nextMark(tokens.begin);
  if (first >= tokens.end || !program_[first].is(firstMark) || depth_ >= limits::kEmbeddedDepth) return std::nullopt;
  const std::size_t second = nextMark(first + 1);
  if (second >= tokens.end || !program_[second].is(secondMark)) return std::nullopt;
  const Tokens before{tokens.begin, first};
  const Tokens between{first + 1, second};
  ++depth_;
  ProgramValue value = whole(python ? between : before);
  if (const std::optional<bool> holds = truthOf(value, program_.language)) {
    value = whole(!*holds ? Tokens{second + 1, tokens.end} : python ? before : between);
  } else if (!value.isUnknown()) {
    value = unknown(tokens);
  }
  --depth_;
  return value;
}

ProgramValue StringEvaluator::either(std::size_t& at, std::size_t end) {
  const std::size_t first = at;
  ProgramValue value = both(at, end);
  while (at < end && program_[at].isAny({"||", "or", "??"})) {
    const bool replacesFalse = !program_[at].is("??");
    ProgramValue right = both(++at, end);
    const std::optional<bool> holds = truthOf(value, program_.language);
    if (holds ? !*holds && replacesFalse : takesFallbacks_) {
      value = std::move(right);
    } else if (!holds && !value.isUnknown()) {
      value = unknown({first, at});
    }
    if (program_.isIn(ProgramLanguage::Cpp) && value.isNumber()) value = numberValue(value.number != 0, true, {});
  }
  return value;
}

ProgramValue StringEvaluator::both(std::size_t& at, std::size_t end) {
  const std::size_t first = at;
  ProgramValue value = comparison(at, end);
  while (at < end && program_[at].isAny({"&&", "and"})) {
    ProgramValue right = comparison(++at, end);
    const std::optional<bool> holds = truthOf(value, program_.language);
    if (holds == true) {
      value = std::move(right);
    } else if (!holds && !value.isUnknown()) {
      value = unknown({first, at});
    }
    if (program_.isIn(ProgramLanguage::Cpp) && value.isNumber()) value = numberValue(value.number != 0, true, {});
  }
  return value;
}

ProgramValue StringEvaluator::comparison(std::size_t& at, std::size_t end) {
  const std::size_t first = at;
  const bool negated = program_[at].isAny({"!", "not"});
  if (negated) ++at;
  const std::size_t afterOperand = program_.after(at);
  ProgramValue left = sum(at, end);
  if (negated) {
    if (left.isUnknown()) return left;
    const std::optional<bool> holds = truthOf(left, program_.language);
    // The languages differ in how much of a longer expression is negated.
    const bool isPlain = at == afterOperand || (at == afterOperand + 2 && program_[afterOperand].is("."));
    return holds && isPlain ? truthValue(!*holds, program_.language, rangeOf({first, at})) : unknown({first, at});
  }
  const ProgramToken& mark = program_[at];
  if (at >= end || !mark.isAny({"<", ">", "<=", ">=", "==", "===", "!=", "!==", "~="})) return left;
  ProgramValue right = sum(++at, end);
  if (left.isUnknown() || right.isUnknown()) return left.isUnknown() ? left : right;
  const std::string& word = left.text.code();
  const bool areWords = left.isText() && right.isText() && isInlineText(word) && isInlineText(right.text.code());
  if (!areWords && !(left.isNumber() && right.isNumber())) return unknown({first, at});
  const double order = areWords ? word.compare(right.text.code()) : left.number - right.number;
  const bool holds = order == 0 ? mark.isAny({"<=", ">=", "==", "==="})
                                : mark.isAny({"!=", "!==", "~="}) || mark.text.starts_with(order < 0 ? '<' : '>');
  return truthValue(holds, program_.language, rangeOf({first, at}));
}

ProgramValue StringEvaluator::sum(std::size_t& at, std::size_t end) {
  const std::size_t first = at;
  if (depth_ >= limits::kEmbeddedDepth) {
    at = program_.after(at);
    return unknown({first, at});
  }
  ++depth_;
  ProgramValue value = product(at, end);
  while (at < end && (program_[at].isAny({"+", "-", ".."}) ||
                      (program_[at].is("<<") && program_.isIn(ProgramLanguage::Cpp) && value.isText()))) {
    const std::string_view mark = program_[at++].text;
    // `..` and `<<` bind less tightly than arithmetic.
    const bool joins = mark == ".." || mark == "<<";
    const std::size_t second = at;
    ProgramValue right = product(at, end);
    while (joins && at < end && program_[at].isAny({"+", "-"})) {
      const std::string_view inner = program_[at++].text;
      const ProgramValue term = product(at, end);
      right = arithmetic(right, inner, term, {second, at});
    }
    if (joins || (mark == "+" && (value.isText() || right.isText()))) {
      append(value, right);
    } else {
      value = arithmetic(value, mark, right, {first, at});
    }
  }
  --depth_;
  return value;
}

ProgramValue StringEvaluator::product(std::size_t& at, std::size_t end) {
  const std::size_t first = at;
  ProgramValue value = operand(at, end);
  while (at < end && program_[at].isAny({"*", "/", "%", "//"})) {
    const std::string_view mark = program_[at++].text;
    const std::size_t second = at;
    const ProgramValue right = operand(at, end);
    if (mark == "%" && value.isText()) {
      const std::size_t open = program_[second].is("dict") ? second + 1 : second;
      const bool several = program_[open].isAny({"(", "{"}) && program_.after(open) == at;
      value = printed(value, several ? argumentsOf(open) : Arguments{{{}, {second, at}}}, {second, at});
    } else {
      value = arithmetic(value, mark, right, {first, at});
    }
  }
  return value;
}

// A value with its sign, its power, or Lua's `#`.
ProgramValue StringEvaluator::operand(std::size_t& at, std::size_t end) {
  const std::size_t first = at;
  const bool lua = program_.isIn(ProgramLanguage::Lua);
  const bool negated = program_[at].is("-");
  if (negated) ++at;
  const bool counted = lua && program_[at].is("#");
  if (counted) ++at;
  ProgramValue value = postfixed(at, end);
  if (at < end && program_[at].is(lua ? "^" : "**") && !program_.isIn(ProgramLanguage::Cpp) &&
      depth_ < limits::kEmbeddedDepth) {
    ++depth_;
    const ProgramValue exponent = operand(++at, end);
    --depth_;
    value = arithmetic(value, "**", exponent, {first, at});
  }
  if (counted && !value.isUnknown()) {
    value = value.isList() ? numberValue(static_cast<double>(value.items.size()), true, rangeOf({first, at}))
                           : unknown({first, at});
  }
  return negated ? arithmetic(numberValue(0, true, {}), "-", value, {first, at}) : value;
}

ProgramValue StringEvaluator::arithmetic(const ProgramValue& left, std::string_view mark, const ProgramValue& right,
                                         Tokens all) {
  if (left.isUnknown() || right.isUnknown()) return left.isUnknown() ? left : right;
  if (!left.isNumber() || !right.isNumber()) return unknown(all);
  const bool integers = left.whole && right.whole;
  const double result = resultOf(left.number, mark, right.number, integers, program_.language);
  if (!std::isfinite(result)) return unknown(all);
  const bool divides = (mark == "/" && !program_.isIn(ProgramLanguage::Cpp)) || (mark == "**" && right.number < 0);
  // Adding 0 clears the sign of a zero, which an integer does not have.
  return integers && !divides ? numberValue(result + 0.0, true, rangeOf(all))
                              : numberValue(result, false, rangeOf(all));
}

}  // namespace fragstep::embedded
