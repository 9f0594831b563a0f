#include "interpreter/scene/embedded/string_evaluator.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

#include "core/source/characters.h"
#include "core/support/error.h"
#include "interpreter/scene/embedded/embedded_limits.h"

namespace fragstep::embedded {
namespace {

constexpr std::size_t kWorkOfToken = 8;
constexpr std::size_t kLongestFillName = 40;

// The expression without its spaces, where that is short and safe to type; else its first name and a checksum, which
// stay the same when other lines are edited.
std::string fillNameOf(std::string_view expression) {
  std::string name(expression.substr(0, 1024));
  std::erase_if(name, [](char c) { return static_cast<unsigned char>(c) <= ' '; });
  if (!name.empty() && name.size() <= kLongestFillName && name.find_first_of("='\"`\\<>|&?") == std::string::npos)
    return name;
  std::uint32_t checksum = 0;
  for (const char c : name) checksum = (checksum * 31 + static_cast<unsigned char>(c)) % 9973;
  const auto word = std::ranges::find_if(name, isWordByte);
  const std::string first(word, std::find_if_not(word, name.end(), isWordByte));
  return fmt::format("{}#{}", first.substr(0, kLongestFillName), checksum);
}

// NAME in `THREE.ShaderChunk.NAME` or `ShaderChunk['NAME']`; empty for any other expression.
std::string_view threeChunkIn(const ProgramText& program, Tokens tokens) {
  const std::size_t at =
      tokens.begin + (program[tokens.begin + 1].is(".") && program[tokens.begin + 2].is("ShaderChunk") ? 2 : 0);
  const bool isMember = tokens.end == at + 3 && program[at + 1].is(".");
  const bool isItem = tokens.end == at + 4 && program[at + 1].is("[") && program[at + 2].isString();
  return program[at].is("ShaderChunk") && (isMember || isItem) ? program[at + 2].text : "";
}

}  // namespace

void StringEvaluator::spend(std::size_t work) {
  work_ += work;
  if (work_ <= limits::kEmbeddedWork) return;
  throw InputError("", fmt::format("the program's strings are past the limit of {} MiB in all",
                                   limits::kEmbeddedWork / limits::kMebibyte));
}

TextRange StringEvaluator::rangeOf(Tokens tokens) const {
  const std::size_t begin = program_[tokens.begin].begin;
  return {begin, tokens.end > tokens.begin ? std::max<std::size_t>(begin, program_[tokens.end - 1].end) : begin};
}

ProgramValue StringEvaluator::unknownNamed(std::string name, TextRange where) {
  const auto given = fills_.find(name);
  if (given == fills_.end()) return {.where = where, .spelling = std::move(name)};
  std::optional<ProgramValue> number = readNumber(given->second, where);
  if (!number) return textValue(given->second, where);
  number->spelling = given->second;
  return *number;
}

ProgramValue StringEvaluator::unknown(Tokens tokens) {
  const TextRange where = rangeOf(tokens);
  ProgramValue value = unknownNamed(fillNameOf(program_.text.substr(where.begin, where.end - where.begin)), where);
  const std::string_view chunk = threeChunkIn(program_, tokens);
  return value.isUnknown() && !chunk.empty() ? textValue(fmt::format("\n#include <{}>\n", chunk), where) : value;
}

const StringEvaluator::Unknown* StringEvaluator::unknownAt(std::size_t fileOffset) const {
  const auto found = unknowns_.find(fileOffset);
  return found == unknowns_.end() ? nullptr : &found->second;
}

SourcePart StringEvaluator::asText(const ProgramValue& value) {
  if (value.isText()) return value.text;
  if (value.isNumber()) return textValue(spellNumber(value, program_.language), value.where).text;
  if (!value.isUnknown())
    return joined(value, textValue(program_.isIn(ProgramLanguage::Cpp) ? "" : ",", value.where))->text;
  unknowns_.try_emplace(value.where.begin, Unknown{value.where, value.spelling});
  return textValue(std::string(1, kUnknownMark), value.where).text;
}

void StringEvaluator::append(ProgramValue& text, const ProgramValue& added) {
  if (!text.isText()) text = textValue(asText(text), text.where);
  const SourcePart more = asText(added);
  spend(more.code().size());
  text.text.append(more);
  text.where.end = std::max(text.where.end, added.where.end);
}

bool StringEvaluator::mayStartString(std::size_t at) const {
  const ProgramToken& token = program_[at];
  const ProgramToken& next = program_[program_.after(at)];
  if (token.isString() || token.is(kTemplateOpen)) return !program_[at - 1].isAny({kTemplateOpen, kFieldClose});
  if (token.is("[")) return next.is(".");
  if (token.is("(")) return !program_[at - 1].isWord() || program_[at - 1].is("return");
  if (token.is("{"))
    return program_.isIn(ProgramLanguage::Cpp) && program_[at - 1].is("=") && program_[at + 1].isString();
  if (!token.isWord() || program_[at - 1].isAny({".", "::"})) return false;
  if (next.is("(")) {
    return isFunction(token) || callsStringMaker(at) || isStringMacro(at) || isStringifierFromHeader(at) ||
           program_[program_.after(at + 1)].isAny({"+", ".."});
  }
  return next.isAny({"+", "..", ".", "::", "%", ":"}) || isStringMacro(at);
}

ProgramValue StringEvaluator::whole(Tokens tokens) {
  if (std::optional<ProgramValue> branch = chosenBranch(tokens)) return std::move(*branch);
  std::size_t at = tokens.begin;
  ProgramValue value = either(at, tokens.end);
  return at >= tokens.end ? value : unknown(tokens);
}

ProgramValue StringEvaluator::valueUpToStatementEnd(std::size_t at) {
  ProgramValue value = sum(at, program_.size());
  const ProgramToken& next = program_[at];
  const bool ends =
      next.closes() || next.isAny({";", ",", "as", "end"}) || (next.startsLine && !next.isAny({"?", "||", "&&"}));
  return ends ? value : ProgramValue{};
}

ProgramValue StringEvaluator::statementValue(std::size_t at) {
  if (at == 0) return textValue("", {});
  // The entry is unknown until it is worked out, which ends a definition that goes round in a circle.
  const auto [entry, isNew] = statements_.try_emplace(at);
  if (isNew) entry->second = valueUpToStatementEnd(at);
  spend(entry->second.text.code().size() + entry->second.items.size() * kWorkOfToken);
  return entry->second;
}

ProgramValue StringEvaluator::valueOf(const NameHistory& history) {
  ProgramValue value = statementValue(history.assignment->value);
  for (const NameWrite* write : history.appends) {
    if (value.isUnknown() || value.isNumber()) return {};
    ProgramValue added = history.isCertain(*write) ? statementValue(write->value) : ProgramValue{};
    if (added.isUnknown()) {
      std::size_t end = write->value;
      sum(end, program_.size());
      added = unknown({write->name, end});
      if (added.isUnknown()) unknowns_[added.where.begin] = {added.where, added.spelling, true};
    }
    if (value.isText()) {
      append(value, added);
    } else {
      value.items.push_back(std::move(added));
    }
  }
  return value;
}

// A primary with the calls, indexes and members that follow it.
ProgramValue StringEvaluator::postfixed(std::size_t& at, std::size_t end) {
  const std::size_t first = at;
  ProgramValue value = primary(at, end);
  const bool lua = program_.isIn(ProgramLanguage::Lua);
  while (at < end) {
    const ProgramToken& token = program_[at];
    const bool isMember = (token.isAny({".", "->"}) || (lua && token.is(":"))) && program_[at + 1].isWord();
    if (!isMember && (!token.isAny({"(", "["}) || token.startsLine)) break;
    const std::size_t name = at + 1;
    const bool called = isMember && program_[name + 1].is("(");
    at = called ? program_.after(name + 1) : isMember ? name + 1 : program_.after(at);
    std::optional<ProgramValue> result = called ? callMethod(value, name) : std::nullopt;
    if (token.is("[")) result = itemOf(value, name - 1);
    if (isMember && program_[name].isAny({"length", "size"}) && value.isList())
      result = numberValue(static_cast<double>(value.items.size()), true, rangeOf({first, at}));
    if (isMember && value.isText() && program_[name].isAny({"text", "textContent", "innerHTML", "innerText"})) continue;
    const bool rewrites = program_[name].isAny({"replace", "replaceAll", "gsub", "substitute", "arg"});
    if (!result && called && rewrites && value.isText() && value.text.code().find('{') != std::string::npos) {
      // A shader is of more use with a warning than as one unknown value.
      skippedMethods_[value.text.rangeInFile(0, 1).begin] = name;
      continue;
    }
    value = result ? std::move(*result) : unknown({first, at});
  }
  return value;
}

std::optional<ProgramValue> StringEvaluator::itemOf(const ProgramValue& list, std::size_t open) {
  if (!list.isList()) return std::nullopt;
  ProgramValue index = whole({open + 1, program_[open].partner});
  if (index.isUnknown()) return index;
  const double place = index.number - (program_.isIn(ProgramLanguage::Lua) ? 1 : 0);
  if (!index.isNumber() || place < 0 || place >= static_cast<double>(list.items.size()) || place != std::floor(place))
    return std::nullopt;
  return list.items[static_cast<std::size_t>(place)];
}

ProgramValue StringEvaluator::primary(std::size_t& at, std::size_t end) {
  spend(kWorkOfToken);
  const std::size_t first = at;
  const ProgramToken& token = program_[at];
  if (at >= end || token.closes()) return unknown({first, first});
  if (token.isString() || token.is(kTemplateOpen) || isStringMacro(at) || isStringifierFromHeader(at))
    return literals(at, end);
  at = program_.after(at);
  if (token.is("(")) {
    const bool isTuple = program_.isIn(ProgramLanguage::Python) && argumentsOf(first).size() > 1;
    return isTuple ? listOf(first) : whole({first + 1, token.partner});
  }
  const bool bracesList = program_.isIn(ProgramLanguage::Lua) || program_.isIn(ProgramLanguage::Cpp);
  if (token.is(bracesList ? "{" : "[")) return listOf(first);
  if (std::optional<ProgramValue> number = readNumber(token.text, rangeOf({first, at}))) return std::move(*number);
  if (!token.isWord()) return unknown({first, at});

  const auto endsName = [&](std::size_t word) {
    return program_[word].is("length") || (program_[word].is("size") && program_[word + 1].is("(")) ||
           (isMethod(program_[word]) && program_[word + 1].is("(") &&
            !program_[word - 2].isAny({"table", "string", "std", "fmt"}));
  };
  while (at + 1 < end && program_[at].isAny({".", "::"}) && program_[at + 1].isWord() && !endsName(at + 1)) at += 2;
  // A tag such as glsl`...` is there for editors.
  if (at < end && program_[at].is(kTemplateOpen) && program_.isIn(ProgramLanguage::JavaScript))
    return literals(at, end);
  if (at >= end || !program_[at].is("(")) return named({first, at});
  std::optional<ProgramValue> result =
      at == first + 1 && callsStringMaker(first) ? callOwnFunction(first) : callFunction(at - 1);
  if (!result) result = callMaths(at - 1);
  at = program_.after(at);
  return result ? std::move(*result) : unknown({first, at});
}

// Strings that stand side by side, which C++ and Python join. In C++ some may be macros.
ProgramValue StringEvaluator::literals(std::size_t& at, std::size_t end) {
  const bool cpp = program_.isIn(ProgramLanguage::Cpp);
  const bool bracketed = program_[at - 1].opens() || program_[at - 1].isAny({",", "=", "+"});
  ProgramValue text = textValue("", rangeOf({at, at}));
  for (const std::size_t first = at; at < end;) {
    const ProgramToken& token = program_[at];
    if (at != first && !cpp && (!program_.isIn(ProgramLanguage::Python) || (token.startsLine && !bracketed))) break;
    if (cpp && token.is("#") && token.startsLine && skipDirective(at, text)) continue;
    spend(kWorkOfToken);
    if (token.isString()) {
      append(text, textValue(program_.decode(token), rangeOf({at, at + 1})));
      // The suffixes of std::string and std::string_view.
      at += cpp && program_[at + 1].isAny({"s", "sv"}) ? 2 : 1;
    } else if (token.is(kTemplateOpen)) {
      append(text, templateValue(at));
      at = program_.after(at);
    } else if (cpp && (isStringMacro(at) || isStringifierFromHeader(at))) {
      append(text, expandMacro(at));
    } else {
      break;
    }
  }
  return text;
}

ProgramValue StringEvaluator::templateValue(std::size_t open) {
  ProgramValue text = textValue("", rangeOf({open, open + 1}));
  for (std::size_t at = open + 1; at < program_[open].partner; at = program_.after(at)) {
    const ProgramToken& token = program_[at];
    if (token.isString()) append(text, textValue(program_.decode(token), rangeOf({at, at + 1})));
    if (!token.is(kFieldOpen)) continue;
    const bool formatted = program_[token.partner - 2].is(kFieldFormat);
    ProgramValue field = whole({at + 1, token.partner - (formatted ? 2U : 0U)});
    if (field.isNumber()) field.where = rangeOf({at, program_.after(at)});
    append(text, formatted ? converted(field, program_[token.partner - 1].text) : field);
  }
  return text;
}

// The member of an object literal, as in `settings.steps`, or of a class.
std::optional<ProgramValue> StringEvaluator::member(Tokens name) {
  if (name.end != name.begin + 3) return std::nullopt;
  const std::string_view key = program_[name.end - 1].text;
  if (const std::optional<std::size_t> assigned = names_.memberValue(program_[name.begin].text, key)) {
    // Other files may well set an object's numbers and words, but hardly its code.
    ProgramValue code = statementValue(*assigned);
    return code.isText() && !isInlineText(code.text.code()) ? std::optional(std::move(code)) : std::nullopt;
  }
  const std::optional<NameHistory> object = names_.historyAt(program_[name.begin].text, name.begin);
  if (!object || !program_[object->assignment->value].is("{")) return std::nullopt;
  if (names_.isMemberWritten(program_[name.begin].text, key)) return std::nullopt;
  for (const Argument& field : argumentsOf(object->assignment->value)) {
    if (field.name == key) return whole(field.tokens);
  }
  return std::nullopt;
}

std::optional<ProgramValue> StringEvaluator::definedValue(Tokens name) {
  const std::size_t last = name.end - 1;
  const ProgramToken& word = program_[last];
  if (word.is("endl")) return textValue("\n", rangeOf(name));
  if (const ProgramMacro* macro = names_.macro(word.text, last); macro != nullptr && !macro->parameters)
    return whole({macro->begin, macro->end});
  if (word.is("M_PI") || (last == name.begin + 2 && word.isAny({"PI", "pi"}) &&
                          program_[name.begin].isAny({"Math", "math", "np", "numpy"})))
    return numberValue(std::numbers::pi, false, rangeOf(name));
  if (last != name.begin) return member(name);
  const std::optional<NameHistory> history = names_.historyAt(word.text, last);
  if (!history) return std::nullopt;
  spend(history->appends.size() * kWorkOfToken);
  return valueOf(*history);
}

ProgramValue StringEvaluator::named(Tokens name) {
  ProgramValue given = unknown(name);
  std::optional<ProgramValue> value;
  if (const auto local = locals_.find(program_[name.begin].text);
      local != locals_.end() && name.end == name.begin + 1) {
    if (local->second.isUnknown() && !local->second.spelling.empty()) return local->second;
    value = local->second;
    spend(value->text.code().size() + value->items.size() * sizeof(ProgramValue) / kWorkOfToken);
  } else if (given.isUnknown()) {
    // A definition elsewhere does not see the function's variables.
    Locals locals = std::exchange(locals_, {});
    const bool tookFallbacks = std::exchange(takesFallbacks_, false);
    value = definedValue(name);
    takesFallbacks_ = tookFallbacks;
    locals_ = std::move(locals);
  }
  if (!value || value->isUnknown()) return given;
  const std::string& code = value->text.code();
  if (value->isText() && isInlineText(code)) return textValue(code, given.where);
  value->where = given.where;
  return std::move(*value);
}

StringEvaluator::Arguments StringEvaluator::argumentsOf(std::size_t open) {
  Arguments arguments;
  const std::size_t close = program_[open].partner;
  for (std::size_t at = open + 1; at < close; ++at) {
    Argument argument{.tokens = {at, at}};
    if (program_[at + 1].isAny({"=", ":"}) && !program_[at].opens() &&
        !(program_[at + 1].is(":") && program_.isIn(ProgramLanguage::Lua)))
      argument = {program_[at].text, {at + 2, at + 2}};
    for (; at < close && !program_[at].is(","); at = program_.after(at)) spend(1);
    argument.tokens.end = std::max(argument.tokens.begin, std::min(at, close));
    arguments.push_back(argument);
  }
  return arguments;
}

ProgramValue StringEvaluator::listOf(std::size_t open) {
  ProgramValue list{.kind = ProgramValue::Kind::List, .where = rangeOf({open, program_.after(open)})};
  for (const Argument& item : argumentsOf(open)) {
    // In Lua a table with keys is no list.
    if (!item.name.empty() && program_.isIn(ProgramLanguage::Lua)) return unknown({open, program_.after(open)});
    ProgramValue value = whole(item.tokens);
    list.items.push_back(value.isList() ? unknown(item.tokens) : std::move(value));
    spend(sizeof(ProgramValue) / kWorkOfToken);
  }
  return list;
}

}  // namespace fragstep::embedded
