#include "core/frontends/common/condition.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "core/support/limits.h"

namespace fragstep {
namespace {

struct ConditionOperator {
  std::string_view spelling;
  int precedence;
};

// clang-format off
constexpr auto kConditionOperators = std::to_array<ConditionOperator>({
    {"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4}, {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7}, {">", 7}, {"<=", 7}, {">=", 7},
    {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10}});
// clang-format on

// Arithmetic is in 64 bits and wraps. `live` is false in an operand that && or || skips, where only syntax counts.
class ConditionReader {
 public:
  struct Malformed {
    Token token;
    std::string message;
  };

  ConditionReader(const Lexeme& directive, const Lexemes& line, bool namesMustBeDefined, Macros& macros)
      : macros_(macros),
        expander_(macros, line),
        lastSpan_(line.empty() ? directive.span : line.back().span),
        namesMustBeDefined_(namesMustBeDefined) {}

  bool read() {
    advance();
    const std::int64_t value = choice(true, 0);
    if (!current_.isEnd()) expected("an operator");
    return value != 0;
  }

 private:
  void advance() { current_ = expander_.next(); }

  [[noreturn]] void expected(std::string_view what) const {
    if (current_.isEnd())
      throw Malformed{{.span = lastSpan_}, fmt::format("expected {} at the end of the condition", what)};
    throw Malformed{current_, fmt::format("expected {} in the condition, but found '{}'", what, current_.text)};
  }

  static std::int64_t combine(const Lexeme& operation, std::int64_t a, std::int64_t b, bool live) {
    const auto x = static_cast<std::uint64_t>(a);
    const auto y = static_cast<std::uint64_t>(b);
    if (operation.is("||")) return a != 0 || b != 0;
    if (operation.is("&&")) return a != 0 && b != 0;
    if (operation.is("|")) return a | b;
    if (operation.is("^")) return a ^ b;
    if (operation.is("&")) return a & b;
    if (operation.is("==")) return a == b;
    if (operation.is("!=")) return a != b;
    if (operation.is("<")) return a < b;
    if (operation.is(">")) return a > b;
    if (operation.is("<=")) return a <= b;
    if (operation.is(">=")) return a >= b;
    if (operation.is("<<")) return a << (y & 63U);
    if (operation.is(">>")) return a >> (y & 63U);
    if (operation.is("+")) return static_cast<std::int64_t>(x + y);
    if (operation.is("-")) return static_cast<std::int64_t>(x - y);
    if (operation.is("*")) return static_cast<std::int64_t>(x * y);
    if (b == 0 && live) throw Malformed{operation, "division by zero in the condition"};
    if (b == 0 || b == -1) return operation.is("/") ? static_cast<std::int64_t>(0 - x) : 0;
    return operation.is("/") ? a / b : a % b;
  }

  std::int64_t choice(bool live, int depth) {
    const std::int64_t test = binary(1, live, depth);
    if (!macros_.followsC() || !current_.is("?")) return test;
    advance();
    const std::int64_t ifTrue = choice(live && test != 0, depth + 1);
    if (!current_.is(":")) expected("':'");
    advance();
    const std::int64_t ifFalse = choice(live && test == 0, depth + 1);
    return test != 0 ? ifTrue : ifFalse;
  }

  std::int64_t binary(int leastPrecedence, bool live, int depth) {
    std::int64_t left = unary(live, depth);
    for (;;) {
      const auto found = std::ranges::find(kConditionOperators, current_.text, &ConditionOperator::spelling);
      if (found == kConditionOperators.end() || found->precedence < leastPrecedence) return left;
      const Lexeme operation = current_;
      advance();
      const bool decided = (operation.is("&&") && left == 0) || (operation.is("||") && left != 0);
      left = combine(operation, left, binary(found->precedence + 1, live && !decided, depth), live);
    }
  }

  std::int64_t unary(bool live, int depth) {
    if (depth > limits::kNesting) {
      throw Malformed{current_, fmt::format("the condition nests past the limit of {} levels", limits::kNesting)};
    }
    const Lexeme first = current_;
    if (first.is("+") || first.is("-") || first.is("~") || first.is("!")) {
      advance();
      const std::int64_t value = unary(live, depth + 1);
      if (first.is("!")) return value == 0;
      return first.is("~") ? ~value : combine(first, 0, value, live);
    }
    const std::int64_t value = primary(live, depth);
    advance();
    return value;
  }

  // Stops on the operand's last token.
  std::int64_t primary(bool live, int depth) {
    if (current_.is("(")) {
      advance();
      const std::int64_t value = choice(live, depth + 1);
      if (!current_.is(")")) expected("')'");
      return value;
    }
    if (current_.is("defined")) return isDefined();
    if (current_.kind == TokenKind::Word) {
      if (live && namesMustBeDefined_) {
        throw Malformed{current_, fmt::format("'{0}' is not a macro; GLSL ES needs defined({0})", current_.text)};
      }
      return 0;
    }
    const std::optional<std::int64_t> value = directiveInteger(current_);
    if (!value) expected("an integer");
    return *value;
  }

  bool isDefined() {
    current_ = expander_.nextUnexpanded();
    const bool bracketed = current_.is("(");
    if (bracketed) current_ = expander_.nextUnexpanded();
    if (current_.kind != TokenKind::Word) expected("a macro's name");
    const bool defined = macros_.findUsed(current_) != nullptr;
    if (bracketed) current_ = expander_.nextUnexpanded();
    if (bracketed && !current_.is(")")) expected("')'");
    return defined;
  }

  Macros& macros_;
  MacroExpander expander_;
  Lexeme current_;
  Span lastSpan_;
  bool namesMustBeDefined_;
};

}  // namespace

std::optional<std::int64_t> directiveInteger(const Lexeme& lexeme) {
  if (lexeme.kind != TokenKind::Number) return std::nullopt;
  std::string_view digits = lexeme.text;
  if (digits.ends_with('u') || digits.ends_with('U')) digits.remove_suffix(1);
  const int base = digits.starts_with("0x") || digits.starts_with("0X") ? 16 : digits.starts_with('0') ? 8 : 10;
  if (base == 16) digits.remove_prefix(2);
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (error != std::errc{} || end != digits.data() + digits.size()) return std::nullopt;
  return static_cast<std::int64_t>(value);
}

bool evaluateCondition(const Lexeme& directive, const Lexemes& line, bool namesMustBeDefined, Macros& macros,
                       Diagnostics& diagnostics) {
  try {
    return ConditionReader(directive, line, namesMustBeDefined, macros).read();
  } catch (ConditionReader::Malformed& malformed) {
    diagnostics.error(malformed.token.span, std::move(malformed.message));
    macros.addNotes(malformed.token);
    return false;
  }
}

}  // namespace fragstep
