#include <algorithm>
#include <string>
#include <utility>

#include "core/source/characters.h"
#include "core/support/typed_text.h"
#include "interpreter/scene/embedded/embedded_limits.h"
#include "interpreter/scene/embedded/string_evaluator.h"

// The gaps of a template that the program fills in some way which cannot be followed.
namespace fragstep::embedded {
namespace {

struct Placeholder {
  std::size_t length = 0;  // 0 if there is none.
  std::string_view name;   // Empty for printf's, which go by their order.
  std::string_view conversion;
};

std::size_t endOfName(std::string_view code, std::size_t at) {
  while (at < code.size() && (isWordByte(code[at]) || code[at] == '.')) ++at;
  return at;
}

Placeholder bracketedPlaceholder(std::string_view rest, std::string_view open, std::string_view close) {
  if (!rest.starts_with(open)) return {};
  const std::size_t begin = std::min(rest.find_first_not_of(' ', open.size()), rest.size());
  const std::size_t end = endOfName(rest, begin);
  const std::size_t closer = std::min(rest.find_first_not_of(' ', end), rest.size());
  const bool isName = end > begin && rest[begin] > '9';
  if (!isName || !rest.substr(closer).starts_with(close)) return {};
  return {closer + close.size(), rest.substr(begin, end - begin)};
}

// Whether a '%' after this much of its line may be the remainder operator.
bool endsInOperand(std::string_view line) {
  line = trimmed(line);
  if (line.empty() || (!isWordByte(line.back()) && line.back() != ')' && line.back() != ']' && line.back() != '.'))
    return false;
  if (line.starts_with("#define") && trimmed(line.substr(7)).find_first_of(" \t") == std::string_view::npos)
    return false;
  const std::string_view word = line.substr(line.find_last_of(" \t;{}(,") + 1);
  return std::ranges::none_of(std::initializer_list<std::string_view>{"#version", "return", "in", "out", "uniform",
                                                                      "varying", "attribute", "precision", "const"},
                              [&](std::string_view keyword) { return word == keyword; });
}

Placeholder printfPlaceholder(std::string_view code, std::size_t at) {
  constexpr std::size_t kLongestLook = 80;
  const std::string_view rest = code.substr(at);
  Placeholder found = bracketedPlaceholder(rest, "%(", ")");
  const std::size_t flags = std::max<std::size_t>(found.length, 1);
  const std::size_t letter = rest.find_first_not_of("0123456789.", flags);
  if (letter >= rest.size() || std::string_view("sdiufg").find(rest[letter]) == std::string_view::npos ||
      (letter + 1 < rest.size() && isWordByte(rest[letter + 1]))) {
    return {};
  }
  const std::string_view before = code.substr(0, at).substr(at - std::min(at, kLongestLook));
  if (found.length == 0 && endsInOperand(before.substr(before.rfind('\n') + 1))) return {};
  return {letter + 1, found.name, rest.substr(flags, letter + 1 - flags)};
}

Placeholder placeholderAt(std::string_view code, std::size_t at, bool hasMustaches) {
  const std::string_view rest = code.substr(at);
  if (rest.starts_with('%')) return printfPlaceholder(code, at);
  if (rest.starts_with('{')) return hasMustaches ? bracketedPlaceholder(rest, "{{", "}}") : Placeholder{};
  if (!rest.starts_with('$')) return {};
  for (const auto& [open, close] : {std::pair("${", "}"), std::pair("$(", ")s"), std::pair("$(", ")")}) {
    if (const Placeholder found = bracketedPlaceholder(rest, open, close); found.length > 0) return found;
  }
  std::size_t end = 1;
  while (end < rest.size() && isWordByte(rest[end])) ++end;
  return end > 1 ? Placeholder{end, rest.substr(1, end - 1)} : Placeholder{};
}

// For Python's `format` and std::format, the braces of a function's body are doubled.
bool hasDoubledBraces(std::string_view code) {
  const std::size_t main = code.find("main");
  const std::size_t brace = main == std::string_view::npos ? main : code.find('{', main);
  return brace != std::string_view::npos && code.substr(brace).starts_with("{{") && trimmed(code).ends_with("}}");
}

}  // namespace

// The text that the program registers for the `#include` at the start of `code`, whose bytes `length` then counts.
std::optional<ProgramValue> StringEvaluator::includedAt(std::string_view code, std::size_t& length) {
  constexpr std::string_view kDirective = "#include";
  if (!code.starts_with(kDirective)) return std::nullopt;
  const std::size_t open = code.find_first_not_of(" \t", kDirective.size());
  const std::size_t close = open < code.size() ? code.find_first_of("\">\n", open + 1) : open;
  if (close >= code.size()) return std::nullopt;
  const std::optional<std::size_t> at = names_.keyedValue(code.substr(open + 1, close - open - 1));
  if (!at || std::ssize(entered_) > limits::kEmbeddedDepth || !entered_.insert(*at).second) return std::nullopt;
  std::optional<ProgramValue> included;
  if (const ProgramValue value = statementValue(*at); value.isText()) {
    included = textValue(withPlaceholdersFilled(value.text), value.where);
    length = close + 1;
  }
  entered_.erase(*at);
  return included;
}

SourcePart StringEvaluator::withPlaceholdersFilled(const SourcePart& text) {
  const std::string_view code = text.code();
  const bool hasMustaches = program_.isIn(ProgramLanguage::JavaScript);
  if (!hasMustaches && hasDoubledBraces(code)) return bracesFilled(textValue(text, {}), {}).text;
  spend(code.size());
  ProgramValue result = textValue("", {});
  std::size_t from = 0;
  std::size_t unnamed = 0;
  for (std::size_t at = pastComments(code, 0); at < code.size(); at = pastComments(code, at + 1)) {
    if (std::string_view("#$%{\"").find(code[at]) == std::string_view::npos) continue;
    // A shader's own printf has its format in quotes.
    if (code[at] == '"') at = std::min(code.find_first_of("\"\n", at + 1), code.size() - 1);
    Placeholder found = placeholderAt(code, at, hasMustaches);
    std::optional<ProgramValue> value = includedAt(code.substr(at), found.length);
    if (found.length == 0) continue;
    if (!value)
      value =
          converted(argumentFor(found.name, unnamed, {}, text.rangeInFile(at, at + found.length)), found.conversion);
    append(result, textValue(sliceOf(text, program_.text, from, at), {}));
    append(result, *value);
    from = at + found.length;
    at = from - 1;
  }
  if (from == 0) return text;
  append(result, textValue(sliceOf(text, program_.text, from, code.size()), {}));
  return std::move(result.text);
}

}  // namespace fragstep::embedded
