#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <utility>

#include "core/source/characters.h"
#include "interpreter/scene/embedded/string_evaluator.h"

// The library functions that programs build shaders with.
namespace fragstep::embedded {
namespace {

// These change only white space or the string's type.
bool keepsString(const ProgramToken& name) {
  return name.isAny({"trim",   "trimStart",   "trimEnd",  "strip",    "lstrip",         "rstrip",   "c_str",
                     "data",   "str",         "encode",   "toString", "dedent",         "cleandoc", "String",
                     "string", "string_view", "tostring", "QString",  "QStringLiteral", "SkString"});
}

}  // namespace

bool StringEvaluator::isMethod(const ProgramToken& name) {
  return (keepsString(name) && !name.isAny({"dedent", "cleandoc", "string", "string_view"})) ||
         name.isAny({"join", "concat", "format", "replace", "replaceAll", "gsub", "toFixed"});
}

bool StringEvaluator::isFunction(const ProgramToken& name) {
  return keepsString(name) || name.isAny({"concat", "format", "to_string", "float", "int", "getElementById",
                                          "querySelector", "sprintf", "snprintf", "TextFormat"});
}

std::optional<ProgramValue> StringEvaluator::joined(const ProgramValue& list, const ProgramValue& separator) {
  if (!list.isList() || !separator.isText()) return std::nullopt;
  ProgramValue text = textValue("", list.where);
  for (const ProgramValue& item : list.items) {
    append(text, item);
    // The separator stands at the end of the item's own line, so that `#line` and the end of the code stay in order.
    const std::size_t end = item.where.end;
    if (&item != &list.items.back()) append(text, textValue(separator.text.code(), {end - (end > 0 ? 1 : 0), end}));
  }
  return text;
}

std::optional<ProgramValue> StringEvaluator::replaced(const ProgramValue& text, const Arguments& arguments,
                                                      bool everywhere) {
  if (!text.isText() || arguments.size() != 2) return std::nullopt;
  const ProgramValue old = whole(arguments[0].tokens);
  const std::string& wanted = old.text.code();
  const bool isPattern =
      program_.isIn(ProgramLanguage::Lua) && wanted.find_first_of("^$%.[]*+-?()") != std::string::npos;
  if (wanted.empty() || isPattern || wanted.find(kUnknownMark) != std::string::npos) return std::nullopt;
  const ProgramValue replacement = whole(arguments[1].tokens);
  const std::string& code = text.text.code();
  ProgramValue result = textValue("", text.where);
  std::size_t from = 0;
  for (std::size_t at = code.find(wanted); at != std::string::npos; at = code.find(wanted, from)) {
    append(result, textValue(sliceOf(text.text, program_.text, from, at), {}));
    from = at + wanted.size();
    const SourcePart added = asText(replacement);
    const bool isWord = isInlineText(added.code());
    append(result, isWord ? textValue(added.code(), text.text.rangeInFile(at, from)) : replacement);
    if (!everywhere) break;
  }
  append(result, textValue(sliceOf(text.text, program_.text, from, code.size()), {}));
  return result;
}

ProgramValue StringEvaluator::converted(const ProgramValue& value, std::string_view conversion) {
  const std::optional<std::string> digits = value.isNumber() ? formatNumber(value, conversion) : std::nullopt;
  return digits ? textValue(*digits, value.where) : value;
}

// The argument of a format's field, which `key` names or numbers; for an empty key, the next.
ProgramValue StringEvaluator::argumentFor(std::string_view key, std::size_t& next, const Arguments& arguments,
                                          TextRange field) {
  std::size_t index = key.empty() ? next++ : arguments.size();
  if (!key.empty() && std::from_chars(key.data(), key.data() + key.size(), index).ec != std::errc())
    index = static_cast<std::size_t>(std::ranges::find(arguments, key, &Argument::name) - arguments.begin());
  if (index >= arguments.size())
    return unknownNamed(key.empty() ? "field" + std::to_string(next) : std::string(key), field);
  ProgramValue value = whole(arguments[index].tokens);
  if (value.isText() && isInlineText(value.text.code())) return textValue(value.text.code(), field);
  value.where = field;
  return value;
}

ProgramValue StringEvaluator::printed(const ProgramValue& format, const Arguments& arguments, Tokens call) {
  const std::string& code = format.text.code();
  ProgramValue result = textValue("", {format.where.begin, rangeOf(call).end});
  std::size_t from = 0;
  std::size_t next = 0;
  for (std::size_t at = code.find('%'); at != std::string::npos; at = code.find('%', from)) {
    const bool keyed = code.compare(at, 2, "%(") == 0;
    const std::size_t flags = keyed ? code.find(')', at) : at;
    const std::size_t letter =
        flags == std::string::npos ? flags : code.find_first_not_of("0123456789.+-#l", flags + 1);
    if (letter == std::string::npos) break;
    append(result, textValue(sliceOf(format.text, program_.text, from, at), {}));
    from = letter + 1;
    const TextRange field = format.text.rangeInFile(at, from);
    const std::string_view key = keyed ? std::string_view(code).substr(at + 2, flags - at - 2) : "";
    append(result, code[letter] == '%' ? textValue("%", field)
                                       : converted(argumentFor(key, next, arguments, field),
                                                   std::string_view(code).substr(flags + 1, letter - flags)));
  }
  append(result, textValue(sliceOf(format.text, program_.text, from, code.size()), {}));
  return result;
}

ProgramValue StringEvaluator::bracesFilled(const ProgramValue& format, const Arguments& arguments) {
  const std::string& code = format.text.code();
  ProgramValue result = textValue("", format.where);
  std::size_t from = 0;
  std::size_t next = 0;
  for (std::size_t at = code.find_first_of("{}"); at != std::string::npos; at = code.find_first_of("{}", from)) {
    const bool doubled = code[at + 1] == code[at];
    const std::size_t close = doubled ? at + 1 : code.find('}', at);
    if (close == std::string::npos) break;
    append(result, textValue(sliceOf(format.text, program_.text, from, doubled || close == at ? at + 1 : at), {}));
    from = close + 1;
    if (doubled || close == at) continue;
    const std::string_view field = std::string_view(code).substr(at + 1, close - at - 1);
    const std::size_t colon = std::min(field.find(':'), field.size());
    append(result, converted(argumentFor(field.substr(0, colon), next, arguments, format.text.rangeInFile(at, from)),
                             field.substr(colon)));
  }
  append(result, textValue(sliceOf(format.text, program_.text, from, code.size()), {}));
  return result;
}

std::optional<ProgramValue> StringEvaluator::callMethod(const ProgramValue& self, std::size_t name) {
  const ProgramToken& method = program_[name];
  if (!isMethod(method)) return std::nullopt;
  const Arguments arguments = argumentsOf(name + 1);
  const auto first = [&](std::string_view otherwise) {
    return arguments.empty() ? textValue(otherwise, self.where) : whole(arguments.front().tokens);
  };
  const bool javaScript = program_.isIn(ProgramLanguage::JavaScript);
  if (keepsString(method)) return arguments.empty() || method.is("encode") ? std::optional(self) : std::nullopt;
  if (method.is("join")) return javaScript ? joined(self, first(",")) : joined(first(""), self);
  if (method.is("toFixed")) return converted(self, "." + asText(first("0")).code() + "f");
  if (!self.isText()) return std::nullopt;
  if (method.is("format")) {
    return program_.isIn(ProgramLanguage::Lua) ? printed(self, arguments, {name, program_.after(name + 1)})
                                               : bracesFilled(self, arguments);
  }
  if (!method.is("concat")) return replaced(self, arguments, !javaScript || method.is("replaceAll"));
  ProgramValue text = self;
  for (const Argument& argument : arguments) append(text, whole(argument.tokens));
  return text;
}

std::optional<ProgramValue> StringEvaluator::callFunction(std::size_t name) {
  const ProgramToken& function = program_[name];
  Arguments arguments = isFunction(function) ? argumentsOf(name + 1) : Arguments{};
  // The buffer, and its size, come before the format.
  const std::size_t skipped = function.is("snprintf") ? 2 : function.is("sprintf") ? 1 : 0;
  if (arguments.size() <= skipped) return std::nullopt;
  arguments.erase(arguments.begin(), arguments.begin() + static_cast<std::ptrdiff_t>(skipped));
  ProgramValue first = whole(arguments.front().tokens);
  arguments.erase(arguments.begin());
  if (function.is("concat")) return joined(first, arguments.empty() ? textValue("", {}) : whole(arguments[0].tokens));
  if (function.isAny({"format", "sprintf", "snprintf", "TextFormat"})) {
    if (!first.isText()) return std::nullopt;
    return program_.isIn(ProgramLanguage::Lua) || !function.is("format")
               ? printed(first, arguments, {name, program_.after(name + 1)})
               : bracesFilled(first, arguments);
  }
  if (!arguments.empty()) return std::nullopt;
  if (function.isAny({"getElementById", "querySelector"})) {
    const std::string_view id = std::string_view(first.text.code()).substr(first.text.code().starts_with('#') ? 1 : 0);
    const auto block = std::ranges::find(program_.blocks, id, &ScriptBlock::id);
    if (block == program_.blocks.end() || id.empty()) return std::nullopt;
    SourcePart body;
    body.copy(program_.text, block->body.begin, block->body.end);
    spend(body.code().size());
    return textValue(std::move(body), first.where);
  }
  if (!first.isNumber()) return first;
  if (function.is("float")) return numberValue(first.number, false, first.where);
  if (function.is("int")) return numberValue(std::trunc(first.number), true, first.where);
  return function.is("to_string") ? converted(first, first.whole ? "d" : "f") : textValue(asText(first), first.where);
}

}  // namespace fragstep::embedded
