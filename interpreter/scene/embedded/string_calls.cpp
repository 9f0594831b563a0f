#include <algorithm>
#include <string>
#include <utility>

#include "interpreter/scene/embedded/embedded_limits.h"
#include "interpreter/scene/embedded/string_evaluator.h"

// Conditional expressions, and calls of the program's own functions.
namespace fragstep::embedded {

ProgramValue StringEvaluator::truthOf(Tokens condition) {
  std::size_t at = condition.begin;
  const bool negated = program_[at].isAny({"!", "not"});
  if (negated) ++at;
  const ProgramValue left = sum(at, condition.end);
  const ProgramToken& mark = program_[at];
  const bool compares = at < condition.end && !negated && mark.isAny({"<", ">", "<=", ">=", "==", "===", "!=", "!=="});
  const ProgramValue right = compares ? sum(++at, condition.end) : left;
  if (at < condition.end) return unknown(condition);
  if (left.isUnknown() || right.isUnknown()) return left.isUnknown() ? left : right;
  const std::string& word = left.text.code();
  const bool areWords = left.isText() && right.isText() && isInlineText(word) && isInlineText(right.text.code());
  if (!areWords && !(left.isNumber() && right.isNumber())) return unknown(condition);
  if (!compares) return numberValue((areWords ? !word.empty() : left.number != 0) != negated ? 1 : 0, true, {});
  const double order = areWords ? word.compare(right.text.code()) : left.number - right.number;
  const bool holds = order == 0 ? mark.isAny({"<=", ">=", "==", "==="})
                                : mark.text.starts_with('!') || mark.text.starts_with(order < 0 ? '<' : '>');
  return numberValue(holds ? 1 : 0, true, {});
}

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
  ProgramValue value = truthOf(python ? between : before);
  if (!value.isUnknown()) {
    const bool holds = value.isNumber() ? value.number != 0 : !value.text.code().empty();
    value = whole(!holds ? Tokens{second + 1, tokens.end} : python ? before : between);
  }
  --depth_;
  return value;
}

// Only a function that returns a literal is followed, which keeps the search quick in a large program.
bool StringEvaluator::callsStringMaker(std::size_t name) const {
  const std::optional<ProgramFunction> function = names_.function(program_[name].text);
  if (!function || function->parameters == name + 1) return false;
  constexpr std::size_t kLongestLead = 4;  // Tokens before the literal, as in `header + glsl`.
  for (std::size_t at = function->value; at < function->value + kLongestLead; ++at) {
    if (program_[at].isString() || program_[at].is(kTemplateOpen)) return true;
  }
  return false;
}

std::optional<ProgramValue> StringEvaluator::callOwnFunction(std::size_t name) {
  const ProgramFunction function = names_.function(program_[name].text).value();
  if (entered_.contains(function.value)) return std::nullopt;
  const Arguments given = argumentsOf(name + 1);
  const Arguments declared = program_[function.parameters].is("(")
                                 ? argumentsOf(function.parameters)
                                 : Arguments{{{}, {function.parameters, function.parameters + 1}}};
  std::map<std::string_view, ProgramValue> values;
  for (std::size_t index = 0; index < declared.size(); ++index) {
    const Tokens tokens = declared[index].tokens;
    const std::size_t first = tokens.begin - (declared[index].name.empty() ? 0 : 2);
    std::size_t equals = first;
    while (equals < tokens.end && !program_[equals].is("=")) equals = program_.after(equals);
    const std::size_t own = program_.isIn(ProgramLanguage::Cpp) ? equals - 1 : first;
    if (!program_[own].isWord()) return std::nullopt;
    auto argument = std::ranges::find(given, program_[own].text, &Argument::name);
    if (index < given.size() && given[index].name.empty())
      argument = given.begin() + static_cast<std::ptrdiff_t>(index);
    values[program_[own].text] = argument != given.end() ? whole(argument->tokens)
                                 : equals < tokens.end   ? whole({equals + 1, tokens.end})
                                                         : unknown({own, own + 1});
  }
  entered_.insert(function.value);
  std::swap(values, parameters_);
  ProgramValue result = valueUpToStatementEnd(function.value);
  std::swap(values, parameters_);
  entered_.erase(function.value);
  if (!result.isText()) return std::nullopt;
  const TextRange call = rangeOf({name, program_.after(name + 1)});
  return isInlineText(result.text.code()) ? textValue(result.text.code(), call) : textValue(result.text, call);
}

}  // namespace fragstep::embedded
