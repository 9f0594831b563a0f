#include <algorithm>
#include <string>
#include <utility>

#include "interpreter/scene/embedded/embedded_limits.h"
#include "interpreter/scene/embedded/string_evaluator.h"

// What the C preprocessor does to strings: macros that stand for them or make them with `#`, and `#if` between them.
namespace fragstep::embedded {
namespace {

bool isInCapitals(const ProgramToken& token) {
  return token.isWord() && token.text.size() > 2 &&
         std::ranges::none_of(token.text, [](char c) { return c >= 'a' && c <= 'z'; });
}

}  // namespace

std::optional<Tokens> StringEvaluator::macroArgument(std::size_t name) const {
  if (macroCalls_.empty() || !program_[name].isWord()) return std::nullopt;
  const auto found = macroCalls_.back().find(program_[name].text);
  return found == macroCalls_.back().end() ? std::nullopt : std::optional(found->second);
}

bool StringEvaluator::isStringMacro(std::size_t name) const {
  if (!program_.isIn(ProgramLanguage::Cpp)) return false;
  if (program_[name].is("#")) return macroArgument(name + 1).has_value();
  if (!program_[name].isWord() || program_[name - 1].is("define")) return false;
  if (macroArgument(name)) return true;
  std::size_t first = name;
  for (int depth = 0; depth < limits::kEmbeddedDepth; ++depth) {
    const ProgramMacro* macro = program_[first].isWord() ? names_.macro(program_[first].text, name) : nullptr;
    if (macro == nullptr || macro->begin >= macro->end || (macro->parameters && !program_[first + 1].is("("))) break;
    first = macro->begin;
    if (program_[first].isString() || program_[first].is("#")) return true;
  }
  // Only a macro can stand right beside a string, even if another file defines it.
  if (program_[name - 1].isString() && program_[name + 1].isString() && !program_[name].startsLine) return true;
  return isInCapitals(program_[name]) && (program_[name + 1].isString() || program_[name - 1].isString()) &&
         !program_[name - 1].isAny({"ifdef", "ifndef", "if"}) && !program_[name - 2].is("include");
}

// A call such as GLSL(330, void main() { ... }) can only be a macro that makes a string of its argument.
bool StringEvaluator::isStringifierFromHeader(std::size_t name) const {
  if (!program_.isIn(ProgramLanguage::Cpp) || !isInCapitals(program_[name]) || !program_[name + 1].is("(") ||
      !program_[name - 1].isAny({"=", "(", ",", "return"}) || names_.macro(program_[name].text, name) != nullptr) {
    return false;
  }
  const std::size_t close = program_[name + 1].partner;
  return program_[close].is(")") && program_[close - 1].is("}") && !program_[name + 2].isAny({"[", "{"});
}

ProgramValue StringEvaluator::stringified(Tokens tokens) {
  SourcePart text;
  for (std::size_t at = tokens.begin; at < tokens.end; ++at) {
    const ProgramToken& token = program_[at];
    if (at > tokens.begin && program_[at - 1].end < token.begin)
      text.substitute(" ", program_[at - 1].end, token.begin);
    text.copy(program_.text, token.begin, token.end);
  }
  spend(text.code().size());
  return textValue(std::move(text), rangeOf(tokens));
}

ProgramValue StringEvaluator::expandMacro(std::size_t& at) {
  const std::size_t name = at++;
  if (program_[name].is("#")) return stringified(*macroArgument(at++));
  if (const std::optional<Tokens> argument = macroArgument(name)) {
    auto own = std::move(macroCalls_.back());
    macroCalls_.pop_back();
    ProgramValue value = whole(*argument);
    macroCalls_.push_back(std::move(own));
    return value;
  }
  const ProgramMacro* macro = names_.macro(program_[name].text, name);
  if (macro != nullptr ? !macro->parameters : !program_[at].is("(")) return named({name, at});
  const std::size_t open = at;
  if (!program_[open].is("(")) return unknown({name, at});
  at = program_.after(open);
  const std::size_t close = program_[open].partner;

  std::vector<Tokens> given;
  for (std::size_t token = open + 1; token < close; ++token) {
    given.push_back({token, token});
    // Only round brackets keep a comma from ending a macro's argument.
    while (token < close && !program_[token].is(","))
      token = program_[token].is("(") ? program_.after(token) : token + 1;
    given.back().end = std::min(token, close);
    spend(given.back().end - given.back().begin);
  }
  if (macro == nullptr) {
    if (program_[close - 1].is("}") && (given.size() < 2 || program_[open + 1].kind != ProgramToken::Kind::Number))
      return stringified({open + 1, close});
    if (!program_[close - 1].is("}")) return unknown({name, at});
    ProgramValue text = textValue("#version ", rangeOf({name, name + 1}));
    append(text, stringified(given.front()));
    append(text, textValue("\n", rangeOf({given.front().end, given.front().end + 1})));
    append(text, stringified({given[1].begin, close}));
    return text;
  }
  std::map<std::string_view, Tokens> arguments;
  for (std::size_t index = 0; index < std::min(given.size(), macro->parameters->size()); ++index) {
    Tokens tokens = given[index];
    if (index + 1 == macro->parameters->size()) tokens.end = close;
    // An argument that one macro hands to another has been expanded on the way.
    if (const auto outer = tokens.end == tokens.begin + 1 ? macroArgument(tokens.begin) : std::nullopt) {
      const ProgramMacro* constant =
          outer->end == outer->begin + 1 ? names_.macro(program_[outer->begin].text, outer->begin) : nullptr;
      tokens = constant != nullptr && !constant->parameters ? Tokens{constant->begin, constant->end} : *outer;
    }
    arguments[(*macro->parameters)[index]] = tokens;
  }
  macroCalls_.push_back(std::move(arguments));
  ProgramValue value = whole({macro->begin, macro->end});
  macroCalls_.pop_back();
  if (value.isText() && isInlineText(value.text.code())) return textValue(value.text.code(), rangeOf({name, at}));
  return value;
}

// A macro that neither the file nor a fill defines is not defined, as in a build with no options.
std::optional<bool> StringEvaluator::conditionOf(std::size_t directive) {
  const std::size_t end = program_.endOfLine(directive);
  bool negated = program_[directive].is("ifndef");
  bool asksDefined = negated || program_[directive].is("ifdef");
  std::optional<std::size_t> subject;
  for (std::size_t at = directive + 1; at < end; ++at) {
    if (program_[at].is("!")) negated = !negated;
    if (program_[at].is("defined")) asksDefined = true;
    if (program_[at].isAny({"!", "defined", "(", ")"})) continue;
    if (std::exchange(subject, at)) {
      const ProgramValue given = unknown({directive + 1, end});
      return given.isNumber() ? std::optional(given.number != 0) : std::nullopt;
    }
  }
  if (!subject) return std::nullopt;
  const ProgramValue value = whole({*subject, *subject + 1});
  const bool isGiven = fills_.contains(std::string(program_[*subject].text));
  const bool holds =
      asksDefined && !isGiven ? names_.macro(program_[*subject].text, *subject) != nullptr : value.number != 0;
  return holds != negated;
}

// Moves past a conditional directive, and past the branch that it leaves out. False for any other directive.
bool StringEvaluator::skipDirective(std::size_t& at, ProgramValue& text) {
  if (!program_[at + 1].isAny({"if", "ifdef", "ifndef", "elif", "else", "endif"})) return false;
  const bool opens = program_[at + 1].text.starts_with("if");
  for (int nested = opens ? -1 : 0; at < program_.size(); at = program_.endOfLine(at)) {
    spend(program_.endOfLine(at) - at);
    const ProgramToken& word = program_[at + 1];
    if (!program_[at].is("#") || word.isString()) continue;
    if (word.text.starts_with("if")) ++nested;
    if (word.is("endif") && nested-- == 0) break;
    if (nested > 0 || !opens || !word.isAny({"if", "ifdef", "ifndef", "elif", "else"})) continue;
    const std::optional<bool> holds = word.is("else") ? true : conditionOf(at + 1);
    if (!holds) append(text, unknown({at + 2, program_.endOfLine(at)}));
    if (holds.value_or(true)) break;
  }
  at = program_.endOfLine(at);
  return true;
}

}  // namespace fragstep::embedded
