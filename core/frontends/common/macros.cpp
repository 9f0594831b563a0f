#include "core/frontends/common/macros.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/frontends/common/symbol_recorder.h"
#include "core/support/counted.h"
#include "core/support/limits.h"

namespace fragstep {

// Returns where the body starts.
std::optional<std::size_t> Macros::parseParameters(const Lexemes& line, MacroDefinition& definition) {
  const auto fail = [&](std::size_t at, std::string message) {
    diagnostics_.error(line[std::min(at, line.size() - 1)].span, std::move(message));
    return std::nullopt;
  };
  if (line.size() > 2 && line[2].is(")")) return 3;
  const auto isPoint = [](const Lexeme& lexeme) { return lexeme.is("."); };
  for (std::size_t at = 2;; at += 2) {
    if (followsC_ && at + 3 < line.size() && std::ranges::all_of(std::span(line).subspan(at, 3), isPoint)) {
      if (!line[at + 3].is(")")) return fail(at + 3, "expected ')' after '...'");
      definition.parameters.push_back(kVariadicParameter);
      return at + 4;
    }
    if (at >= line.size() || line[at].kind != TokenKind::Word)
      return fail(at, "expected the name of a macro parameter");
    if (std::ranges::count(definition.parameters, line[at].text) > 0) {
      return fail(at, fmt::format("the macro has two parameters named '{}'", line[at].text));
    }
    if (definition.parameters.size() == limits::kMacroParameters) {
      return fail(at, fmt::format("the macro is past the limit of {} parameters", limits::kMacroParameters));
    }
    definition.parameters.push_back(line[at].text);
    if (at + 1 < line.size() && line[at + 1].is(")")) return at + 2;
    if (at + 1 >= line.size() || !line[at + 1].is(","))
      return fail(at + 1, "expected ',' or ')' after a macro parameter");
  }
}

std::optional<MacroDefinition> Macros::parse(const Lexemes& line) {
  MacroDefinition definition{.span = line.at(0).span};
  definition.functionLike = line.size() > 1 && line[1].is("(") && !line[1].afterSpace;
  const std::optional<std::size_t> start = definition.functionLike ? parseParameters(line, definition) : 1;
  if (!start) return std::nullopt;

  definition.body.assign(line.begin() + static_cast<std::ptrdiff_t>(*start), line.end());
  const Lexemes& body = definition.body;
  if (!body.empty() && (body.front().is("##") || body.back().is("##"))) {
    diagnostics_.error(body.front().is("##") ? body.front().span : body.back().span, "'##' needs a token on each side");
    return std::nullopt;
  }
  const std::vector<std::string_view>& parameters = definition.parameters;
  for (const Lexeme& lexeme : body) {
    const auto found = std::ranges::find(parameters, lexeme.text);
    definition.parameterAt.push_back(found == parameters.end() ? -1 : static_cast<int>(found - parameters.begin()));
  }
  return definition;
}

void Macros::define(std::string_view name, MacroDefinition definition) {
  definitions_[name] = std::make_shared<MacroDefinition>(std::move(definition));
}

void Macros::define(std::string line) {
  const Lexemes lexemes = lexText(std::move(line), spellings_);
  if (std::optional<MacroDefinition> definition = parse(lexemes)) define(lexemes[0].text, std::move(*definition));
}

const MacroDefinition* Macros::find(std::string_view name) const {
  const auto found = definitions_.find(name);
  return found == definitions_.end() ? nullptr : found->second.get();
}

const MacroDefinition* Macros::findUsed(const Token& name) const {
  const MacroDefinition* macro = find(name.text);
  if (recorder_ != nullptr) recorder_->useMacro(sources_, name, macro);
  return macro;
}

MacroTable Macros::table() const {
  MacroTable table;
  for (const auto& [name, definition] : definitions_) {
    if (definition->number) continue;
    table.emplace(name, Macro{.functionLike = definition->functionLike,
                              .parameters = {definition->parameters.begin(), definition->parameters.end()},
                              .body = spell(definition->body)});
  }
  return table;
}

MacroExpander::MacroExpander(Macros& macros, Source source) : macros_(macros), source_(std::move(source)) {}

MacroExpander::MacroExpander(Macros& macros, std::span<const Lexeme> lexemes)
    : MacroExpander(
          macros, [lexemes, at = std::size_t{0}]() mutable { return at < lexemes.size() ? lexemes[at++] : Lexeme{}; }) {
}

MacroExpander::~MacroExpander() {
  while (!replacements_.empty()) popReplacement();
}

void MacroExpander::popReplacement() {
  replacements_.back().macro->expanding = false;
  replacements_.pop_back();
  --macros_.depth_;
}

void MacroExpander::descend(Span use) {
  if (++macros_.depth_ <= limits::kMacroDepth) return;
  throw PreprocessorStop{use, fmt::format("macros nest past the limit of {} levels", limits::kMacroDepth)};
}

// Every copied token counts towards the limit, because macros can do exponential work and still produce no tokens.
void MacroExpander::charge(const Lexeme& lexeme, Span use) {
  macros_.work_ += 1 + lexeme.text.size() / 64;
  if (macros_.work_ <= limits::kTokens) return;
  throw PreprocessorStop{use, fmt::format("macro expansion is past the limit of {} tokens", limits::kTokens)};
}

Lexeme MacroExpander::nextUnexpanded() {
  if (lookahead_) return *std::exchange(lookahead_, std::nullopt);
  for (; !replacements_.empty(); popReplacement()) {
    Replacement& top = replacements_.back();
    if (top.position < top.lexemes.size()) return top.lexemes[top.position++];
  }
  return source_();
}

Lexeme MacroExpander::next() {
  for (;;) {
    Lexeme lexeme = nextUnexpanded();
    if (lexeme.kind != TokenKind::Word || lexeme.frozen) return lexeme;
    const auto found = macros_.definitions_.find(lexeme.text);
    if (found == macros_.definitions_.end()) return lexeme;
    lexeme.frozen = found->second->expanding;
    if (lexeme.frozen || !replace(lexeme, found->second)) return lexeme;
  }
}

Lexemes MacroExpander::rest() {
  Lexemes lexemes;
  for (Lexeme lexeme = next(); !lexeme.isEnd(); lexeme = next()) lexemes.push_back(lexeme);
  return lexemes;
}

// Returns false where the name is not a use of the macro.
bool MacroExpander::replace(const Lexeme& name, std::shared_ptr<MacroDefinition> macro) {
  Span use = name.span;
  std::vector<Lexemes> arguments;
  if (macro->functionLike) {
    const Lexeme following = nextUnexpanded();
    if (!following.is("(")) {
      lookahead_ = following;
      return false;
    }
    std::optional<std::vector<Lexemes>> given = readArguments(name, *macro, use);
    if (!given) return false;
    arguments = std::move(*given);
  }
  if (macros_.records()) macros_.recorder_->useMacro(macros_.sources_, name, macro.get());
  descend(use);
  Lexemes lexemes = substitute(name, *macro, arguments, use);
  macro->expanding = true;
  replacements_.push_back({std::move(macro), std::move(lexemes)});
  return true;
}

// Extends `use` to the closing bracket.
std::optional<std::vector<Lexemes>> MacroExpander::readArguments(const Lexeme& name, const MacroDefinition& macro,
                                                                 Span& use) {
  std::vector<Lexemes> arguments(1);
  for (int depth = 0;;) {
    Lexeme lexeme = nextUnexpanded();
    if (lexeme.isEnd() && macros_.records()) break;  // The arguments are still being typed.
    if (lexeme.isEnd()) throw PreprocessorStop{use, fmt::format("the arguments of macro '{}' have no ')'", name.text)};
    charge(lexeme, use);
    if (lexeme.is("(")) ++depth;
    if (lexeme.is(")") && depth-- == 0) {
      use = join(use, lexeme.span);
      break;
    }
    if (lexeme.is(",") && depth == 0 && !(macro.isVariadic() && arguments.size() == macro.parameters.size())) {
      arguments.emplace_back();
      continue;
    }
    const MacroDefinition* named = lexeme.kind == TokenKind::Word ? macros_.find(lexeme.text) : nullptr;
    if (named != nullptr && named->expanding) lexeme.frozen = true;
    arguments.back().push_back(lexeme);
  }
  if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
  if (macro.isVariadic() && arguments.size() + 1 == macro.parameters.size()) arguments.emplace_back();
  if (macros_.records()) arguments.resize(macro.parameters.size());
  if (arguments.size() == macro.parameters.size()) return arguments;
  macros_.diagnostics_.error(use, fmt::format("macro '{}' takes {}, not {}", name.text,
                                              counted(macro.parameters.size(), "argument"), arguments.size()));
  if (macro.span.valid() && !macros_.sources_.file(macro.span.file).hidden) {
    macros_.diagnostics_.note(macro.span, fmt::format("macro '{}' is defined here", name.text));
  }
  macros_.addNotes(name);
  return std::nullopt;
}

Lexeme MacroExpander::quote(const Lexemes& argument, const Token& place) {
  std::string text = "\"";
  for (const Lexeme& lexeme : argument) charge(lexeme, place.span);
  for (const char letter : spell(argument)) {
    if (letter == '"' || letter == '\\') text += '\\';
    text += letter;
  }
  return {{TokenKind::String, macros_.spellings_.emplace_back(text + '"'), place.span, place.trail}};
}

// The joined token takes the span and the trail of `place`.
void MacroExpander::paste(Lexemes& result, const Lexeme& right, const Token& place) {
  const Span use = place.span;
  Lexeme& left = result.back();
  if (left.text.size() + right.text.size() > limits::kTokenBytes) {
    throw PreprocessorStop{use, fmt::format("'##' makes a token past the limit of {} bytes", limits::kTokenBytes)};
  }
  const Lexemes joined = lexText(std::string(left.text).append(right.text), macros_.spellings_);
  if (joined.size() != 1) {
    macros_.diagnostics_.error(use,
                               fmt::format("'##' cannot join '{}' and '{}' into one token", left.text, right.text));
    macros_.addNotes(place);
    result.push_back(right);
    return;
  }
  left = {{joined[0].kind, joined[0].text, use, place.trail}};
  charge(left, use);
}

Lexemes MacroExpander::substitute(const Lexeme& name, const MacroDefinition& macro,
                                  const std::vector<Lexemes>& arguments, Span use) {
  if (macro.number)
    return {Lexeme{{TokenKind::Number, macros_.spellings_.emplace_back(macro.number(use)), use, name.trail}}};

  const bool placeAtDefinition = macro.span.valid() && use.valid() && macros_.sources_.file(use.file).hidden;
  MacroTrails& trails = macros_.trails_;
  const MacroTrails::ExpansionId expansion = trails.addExpansion(name.text);
  std::vector<std::optional<Lexemes>> expanded(arguments.size());
  Lexemes result;
  std::size_t chainStart = 0;  // Where the operands that `##` is joining began in `result`.
  for (std::size_t at = 0; at < macro.body.size(); ++at) {
    Lexeme own = macro.body[at];
    charge(own, use);
    if (own.is("##")) continue;
    own.trail = trails.throughBody(expansion, own.span, name.trail);
    if (!placeAtDefinition) own.span = use;
    const bool joinsLeft = at > 0 && macro.body[at - 1].is("##");
    const bool joinsRight = at + 1 < macro.body.size() && macro.body[at + 1].is("##");

    std::span<const Lexeme> piece(&own, 1);
    if (macros_.followsC_ && own.is("#") && at + 1 < macro.body.size() && macro.parameterAt[at + 1] >= 0) {
      own = quote(arguments[static_cast<std::size_t>(macro.parameterAt[++at])], own);
    } else if (macro.parameterAt[at] >= 0) {
      const auto index = static_cast<std::size_t>(macro.parameterAt[at]);
      piece = arguments[index];
      if (!joinsLeft && !joinsRight) {
        if (!expanded[index]) expanded[index] = MacroExpander(macros_, piece).rest();
        piece = *expanded[index];
      }
      for (const Lexeme& lexeme : piece) charge(lexeme, use);
    }
    if (!joinsLeft) chainStart = result.size();
    if (result.size() > chainStart && !piece.empty()) {
      paste(result, piece.front(), own);
      piece = piece.subspan(1);
    }
    for (const Lexeme& lexeme : piece) {
      result.push_back(lexeme);
      if (macro.parameterAt[at] >= 0) result.back().trail = trails.throughArgument(expansion, lexeme.trail);
    }
  }
  return result;
}

}  // namespace fragstep
