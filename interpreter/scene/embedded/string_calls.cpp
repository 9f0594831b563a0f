#include <algorithm>
#include <string>
#include <utility>

#include "interpreter/scene/embedded/string_evaluator.h"

// Calls of the program's own functions.
namespace fragstep::embedded {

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

std::optional<StringEvaluator::Locals> StringEvaluator::parametersOf(std::size_t parameters, std::size_t call) {
  const Arguments given = argumentsOf(call);
  const Arguments declared =
      program_[parameters].is("(") ? argumentsOf(parameters) : Arguments{{{}, {parameters, parameters + 1}}};
  Locals values;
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
    ProgramValue value = unknown({own, own + 1});
    if (value.isUnknown() && argument != given.end()) {
      value = whole(argument->tokens);
    } else if (value.isUnknown() && equals < tokens.end) {
      value = whole({equals + 1, tokens.end});
    }
    values[program_[own].text] = std::move(value);
  }
  return values;
}

std::optional<ProgramValue> StringEvaluator::callOwnFunction(std::size_t name) {
  const ProgramFunction function = names_.function(program_[name].text).value();
  if (entered_.contains(function.value)) return std::nullopt;
  std::optional<Locals> values = parametersOf(function.parameters, name + 1);
  if (!values) return std::nullopt;
  entered_.insert(function.value);
  std::swap(*values, locals_);
  ProgramValue result = valueUpToStatementEnd(function.value);
  std::swap(*values, locals_);
  entered_.erase(function.value);
  if (!result.isText()) return std::nullopt;
  const TextRange call = rangeOf({name, program_.after(name + 1)});
  return isInlineText(result.text.code()) ? textValue(result.text.code(), call) : textValue(result.text, call);
}

}  // namespace fragstep::embedded
