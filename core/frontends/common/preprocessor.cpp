#include "core/frontends/common/preprocessor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "core/frontends/common/condition.h"
#include "core/frontends/common/includes.h"
#include "core/frontends/common/macros.h"
#include "core/frontends/common/profile.h"
#include "core/frontends/common/symbol_recorder.h"
#include "core/support/limits.h"
#include "core/support/spelling.h"

namespace fragstep {
namespace {

constexpr auto kDirectiveNames =
    std::to_array<std::string_view>({"define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "error",
                                     "warning", "pragma", "extension", "version", "line", "include"});

PreprocessorStop tooManyTokens(Span span) {
  return {span, fmt::format("the shader is past the limit of {} tokens", limits::kTokens)};
}

// Runs `prepare`, then expands all of `source`. After a stop only End is left, so that one cause gives one message.
void collectTokens(const std::function<void()>& prepare, const MacroExpander::Source& source, Macros& macros, Span end,
                   Preprocessed& result, Diagnostics& diagnostics) {
  try {
    prepare();
    MacroExpander expander(macros, source);
    for (Lexeme lexeme = expander.next(); !lexeme.isEnd() && !diagnostics.full(); lexeme = expander.next()) {
      if (result.tokens.size() == limits::kTokens) throw tooManyTokens(lexeme.span);
      if (lexeme.text.size() > limits::kTokenBytes) {
        throw PreprocessorStop{lexeme.span,
                               fmt::format("the token is past the limit of {} bytes", limits::kTokenBytes)};
      }
      result.tokens.push_back({lexeme.kind, lexeme.text, lexeme.span, lexeme.trail});
    }
  } catch (PreprocessorStop& stop) {
    diagnostics.add(stop.span, {.kind = stop.kind, .message = std::move(stop.message)});
    if (!macros.records()) result.tokens.clear();
  }
  result.tokens.push_back({TokenKind::End, {}, end});
}

// Just past the last thing that the user wrote.
Span endOfText(const SourceSet& sources, FileId file) {
  const std::size_t end = sources.file(file).code().find_last_not_of(" \t\n") + 1;
  return sources.file(file).spanOf(file, end, end);
}

// Obeys directives, and gives the tokens between them.
class DirectiveReader {
 public:
  DirectiveReader(SourceSet& sources, std::span<const FileId> files, const PreprocessorOptions& options,
                  const PreprocessorRules& rules, Preprocessed& result, Diagnostics& diagnostics)
      : sources_(sources),
        waiting_(files),
        options_(options),
        rules_(rules),
        result_(result),
        diagnostics_(diagnostics),
        macros_(sources, result.spellings, result.trails, diagnostics, options.recorder),
        includes_(sources, options.resolveInclude) {}

  void run() {
    Span end;
    for (const FileId file : waiting_) {
      if (!end.valid() || !sources_.file(file).hidden) end = endOfText(sources_, file);
    }
    const auto prepare = [this] {
      findVersion();
      predefine();
    };
    collectTokens(prepare, [this] { return next(); }, macros_, end, result_, diagnostics_);
    result_.macros = macros_.table();
  }

 private:
  struct OpenFile {
    FileId id;
    Lexer lexer;
    std::size_t outerConditionals = 0;  // How many open conditionals belong to the files that include this file.
    bool atStart = true;
    std::int64_t lineShift = 0;
    std::int64_t sourceNumber = 0;
  };
  struct Conditional {
    Span span;
    bool active = false;
    bool decided = false;  // No later branch can be taken.
    bool sawElse = false;
  };

  Lexer lexerFor(FileId file) { return {sources_.file(file), file, result_.spellings}; }
  bool active() const { return !inOtherStage_ && (conditionals_.empty() || conditionals_.back().active); }

  // For what the specification forbids but some drivers accept: an error under `#version`, and otherwise a warning.
  void complain(Span span, std::string message) {
    if (namesVersion_) {
      diagnostics_.error(span, std::move(message));
    } else {
      diagnostics_.warning(span, std::move(message));
    }
  }

  void expectEnd(const Lexeme& directive, const Lexemes& line, std::size_t length) {
    if (line.size() > length) complain(line[length].span, fmt::format("unexpected text after #{}", directive.text));
  }

  // Runs before preprocessing, because a host's prelude stands before `#version` but depends on the version.
  void findVersion() {
    result_.version = options_.assumedVersion;
    for (const FileId file : waiting_) {
      Lexer lexer = lexerFor(file);
      if (!lexer.next().is("#")) continue;
      const Lexemes line = lexer.restOfLine();
      if (line.empty() || !line[0].is("version")) continue;
      const auto version = parseVersion(line[0], {line.begin() + 1, line.end()}, rules_, diagnostics_);
      if (!version) continue;
      result_.version = *version;
      namesVersion_ = !sources_.file(file).hidden;
      if (line.back().is("compatibility")) macros_.define("GL_compatibility_profile 1");
    }
  }

  void predefine() {
    if (rules_.followsC) macros_.followC();
    if (rules_.macros) {
      for (std::string& line : predefinedMacros(result_.version)) {
        if (rules_.glMacros) macros_.define(std::move(line));
      }
      const auto lineOf = [this](Span use) {
        return std::to_string(sources_.locate(use).line + (open_.empty() ? 0 : open_.back().lineShift));
      };
      const auto fileOf = [this](Span) { return std::to_string(open_.empty() ? 0 : open_.back().sourceNumber); };
      macros_.define("__LINE__", {.number = lineOf});
      macros_.define("__FILE__", {.number = fileOf});
    }
    for (const auto& [name, value] : options_.defines) {
      const Lexemes head = lexText(name, result_.spellings);
      if (head.empty() || head[0].kind != TokenKind::Word || (head.size() > 1 && !head[1].is("("))) {
        diagnostics_.error({}, fmt::format("'{}' cannot be the name of a macro", name));
      } else {
        macros_.define(fmt::format("{} {}", name, value));
      }
    }
  }

  Lexeme next() {
    while (!diagnostics_.full()) {
      if (open_.empty()) {
        if (waiting_.empty()) break;
        open_.push_back({waiting_.front(), lexerFor(waiting_.front())});
        waiting_ = waiting_.subspan(1);
      }
      OpenFile& file = open_.back();
      const Lexeme lexeme = file.lexer.next();
      const bool atStart = std::exchange(file.atStart, false);
      if (lexeme.isEnd()) {
        closeFile();
      } else if (lexeme.startsLine && lexeme.is("#")) {
        readDirective(file.lexer.restOfLine(), atStart);
      } else if (options_.recorder != nullptr && options_.recorder->caret && lexeme.is(kCaretWord)) {
        options_.recorder->caret->span = lexeme.span;
        open_.clear();
        waiting_ = {};
        return lexeme;
      } else if (active()) {
        return lexeme;
      }
    }
    return {};
  }

  void closeFile() {
    const OpenFile& file = open_.back();
    if (const auto comment = file.lexer.unclosedComment()) throw PreprocessorStop{*comment, "this comment has no '*/'"};
    if (conditionals_.size() > file.outerConditionals && (open_.size() > 1 || waiting_.empty())) {
      throw PreprocessorStop{conditionals_.back().span, "this conditional has no #endif"};
    }
    open_.pop_back();
  }

  void readDirective(Lexemes line, bool atStart) {
    if (line.empty()) return;
    if (line.size() > limits::kTokens) throw tooManyTokens(line[0].span);
    const Lexeme directive = line[0];
    line.erase(line.begin());
    if (!rules_.macros && !directive.is("version")) {
      diagnostics_.error(directive.span,
                         fmt::format("{} has no preprocessor: its only directive is #version", rules_.title));
    } else if (directive.is("if") || directive.is("ifdef") || directive.is("ifndef")) {
      openConditional(directive, line);
      recordConditional(directive, line);
    } else if (directive.is("elif") || directive.is("else") || directive.is("endif")) {
      continueConditional(directive, line);
      recordConditional(directive, line);
    } else if (directive.is("pragma") && namesStage(line)) {
      inOtherStage_ = !line[1].is(options_.stage);
    } else if (active() || (inOtherStage_ && directive.is("include"))) {
      // An include may hold the next `#pragma stage`.
      obey(directive, line, atStart);
    }
  }

  bool namesStage(const Lexemes& line) const {
    return !options_.stage.empty() && line.size() == 2 && line[0].is("stage") &&
           (line[1].is("vertex") || line[1].is("fragment"));
  }

  void recordConditional(const Lexeme& directive, const Lexemes& line) {
    if (options_.recorder == nullptr) return;
    options_.recorder->conditional(sources_, directive, line.empty() ? directive.span : line.back().span, active());
  }

  void obey(const Lexeme& directive, const Lexemes& line, bool atStart) {
    if (directive.is("define")) {
      define(directive, line);
    } else if (directive.is("undef")) {
      if (!namesMacro(directive, line)) return;
      expectEnd(directive, line, 1);
      if (mayChange(line[0]) && macros_.findUsed(line[0]) != nullptr) macros_.remove(line[0].text);
    } else if (directive.is("include")) {
      include(directive, line);
    } else if (directive.is("pragma")) {
      if (line.size() == 2 && line[0].is("include_optional")) includeIfThere(directive, line[1]);
      if (line.size() == 1 && line[0].is("once")) includes_.readOnlyOnce(open_.back().id);
      Pragma& pragma = result_.pragmas.emplace_back(Pragma{result_.tokens.size()});
      for (const Lexeme& word : line) pragma.words.push_back(word.text);
    } else if (directive.is("extension")) {
      switchExtension(directive, line);
    } else if (directive.is("line")) {
      renumber(directive, MacroExpander(macros_, line).rest());
    } else if (directive.is("error")) {
      diagnostics_.error(directive.span, line.empty() ? "#error" : "#error " + spell(line));
    } else if (directive.is("warning")) {
      diagnostics_.warning(directive.span, "#warning " + spell(line));
    } else if (directive.is("version")) {
      if (!atStart) diagnostics_.error(directive.span, "#version must come before everything but comments");
      if (atStart && open_.size() > 1)
        diagnostics_.warning(directive.span, "#version has no effect in an included file");
    } else {
      const std::string_view closest = closestName(directive.text, kDirectiveNames);
      diagnostics_.error(directive.span,
                         fmt::format("unknown directive '#{}'{}", directive.text,
                                     closest.empty() ? "" : fmt::format("; did you mean '#{}'?", closest)));
    }
  }

  bool namesMacro(const Lexeme& directive, const Lexemes& line) {
    if (!line.empty() && line[0].kind == TokenKind::Word) return true;
    diagnostics_.error(line.empty() ? directive.span : line[0].span,
                       fmt::format("expected a macro's name after #{}", directive.text));
    return false;
  }

  bool holds(const Lexeme& directive, const Lexemes& line) {
    if (directive.is("if") || directive.is("elif")) {
      return evaluateCondition(directive, line, namesVersion_ && result_.version.es, macros_, diagnostics_);
    }
    if (!namesMacro(directive, line)) return false;
    expectEnd(directive, line, 1);
    return (macros_.findUsed(line[0]) != nullptr) == directive.is("ifdef");
  }

  void openConditional(const Lexeme& directive, const Lexemes& line) {
    if (conditionals_.size() == limits::kNesting) {
      throw PreprocessorStop{directive.span,
                             fmt::format("conditionals nest past the limit of {} levels", limits::kNesting)};
    }
    const bool taken = active() && holds(directive, line);
    conditionals_.push_back({.span = directive.span, .active = taken, .decided = taken || !active()});
  }

  void continueConditional(const Lexeme& directive, const Lexemes& line) {
    if (conditionals_.size() == open_.back().outerConditionals) {
      diagnostics_.error(directive.span, fmt::format("#{} without #if", directive.text));
      return;
    }
    const bool inActiveText = conditionals_.size() == 1 || conditionals_[conditionals_.size() - 2].active;
    if (inActiveText && !directive.is("elif")) expectEnd(directive, line, 0);
    if (directive.is("endif")) {
      conditionals_.pop_back();
      return;
    }
    Conditional& conditional = conditionals_.back();
    if (conditional.sawElse) diagnostics_.error(directive.span, fmt::format("#{} after #else", directive.text));
    conditional.sawElse |= directive.is("else");
    conditional.active = !conditional.decided && (directive.is("else") || holds(directive, line));
    conditional.decided |= conditional.active;
  }

  bool mayChange(const Lexeme& name) {
    if (name.is("defined") || name.is("__LINE__") || name.is("__FILE__")) {
      diagnostics_.error(name.span, fmt::format("'{}' is built in and cannot be changed", name.text));
      return false;
    }
    if (rules_.glMacros && (name.text.starts_with("GL_") || name.is("__VERSION__")) &&
        !sources_.file(name.span.file).hidden) {
      complain(name.span, fmt::format("the macro name '{}' is reserved", name.text));
    }
    return true;
  }

  void define(const Lexeme& directive, const Lexemes& line) {
    if (!namesMacro(directive, line) || !mayChange(line[0])) return;
    const Lexeme& name = line[0];
    std::optional<MacroDefinition> definition = macros_.parse(line);
    if (!definition) return;
    const MacroDefinition* earlier = macros_.find(name.text);
    if (earlier != nullptr &&
        (earlier->functionLike != definition->functionLike || earlier->parameters != definition->parameters ||
         !std::ranges::equal(earlier->body, definition->body, {}, &Token::text, &Token::text))) {
      if (!earlier->span.valid()) {
        diagnostics_.warning(name.span, fmt::format("this replaces the given value of macro '{}'", name.text));
      } else if (!sources_.file(earlier->span.file).hidden && !sources_.file(name.span.file).hidden) {
        complain(name.span, fmt::format("macro '{}' is already defined differently, at {}", name.text,
                                        sources_.describe(earlier->span)));
      }
    }
    if (options_.recorder != nullptr) options_.recorder->defineMacro(sources_, line, *definition);
    macros_.define(name.text, std::move(*definition));
  }

  void include(const Lexeme& directive, const Lexemes& line) {
    const bool computed = !line.empty() && line[0].kind == TokenKind::Word;
    std::optional<FileId> file;
    try {
      file = includes_.open(directive, computed ? MacroExpander(macros_, line).rest() : line, open_.size());
    } catch (PreprocessorStop& stop) {
      if (options_.recorder == nullptr || directive.is("pragma")) throw;
      diagnostics_.error(stop.span, std::move(stop.message));
    }
    if (options_.recorder != nullptr && includes_.lastNamed() != kNoFile && !line.empty()) {
      options_.recorder->include(sources_, join(line.front().span, line.back().span), includes_.lastNamed());
    }
    if (file && rules_.includesOnce) includes_.readOnlyOnce(*file);
    if (file) open_.push_back({*file, lexerFor(*file), conditionals_.size()});
  }

  void includeIfThere(const Lexeme& directive, const Lexeme& name) try {
    include(directive, {name});
  } catch (const PreprocessorStop& stop) {
    if (stop.kind != ProblemKind::MissingInclude) throw;
  }

  void switchExtension(const Lexeme& directive, const Lexemes& line) {
    constexpr auto kBehaviours = std::to_array<std::string_view>({"require", "enable", "warn", "disable"});
    if (line.size() < 3 || line[0].kind != TokenKind::Word || !line[1].is(":") ||
        std::ranges::count(kBehaviours, line[2].text) == 0) {
      diagnostics_.error(directive.span, "expected '#extension NAME : require', or enable, warn or disable");
      return;
    }
    expectEnd(directive, line, 3);
    const Lexeme& name = line[0];
    const Lexeme& behaviour = line[2];
    if (name.is("all")) {
      if (behaviour.is("disable")) result_.extensions.clear();
      if (behaviour.is("require") || behaviour.is("enable"))
        complain(behaviour.span, "'all' takes only warn or disable");
    } else if (supportsExtension(name.text)) {
      std::erase(result_.extensions, name.text);
      if (!behaviour.is("disable")) result_.extensions.emplace_back(name.text);
    } else if (behaviour.is("require")) {
      diagnostics_.error(name.span, fmt::format("the required extension '{}' is not supported", name.text));
    } else if (!behaviour.is("disable")) {
      diagnostics_.warning(name.span, fmt::format("the extension '{}' is not supported", name.text));
    }
  }

  void renumber(const Lexeme& directive, const Lexemes& line) {
    const auto numberAt = [&](std::size_t at) {
      const std::int64_t value = at < line.size() ? directiveInteger(line[at]).value_or(-1) : -1;
      return value < std::numeric_limits<int>::max() ? value : -1;
    };
    const bool named = line.size() == 2 && line[1].kind == TokenKind::String;
    if (numberAt(0) < 0 || line.size() > 2 || (line.size() == 2 && !named && numberAt(1) < 0)) {
      diagnostics_.error(directive.span,
                         "expected a line number after #line, then perhaps a source number or \"name\"");
      return;
    }
    OpenFile& file = open_.back();
    // Before GLSL 3.30 the number is that of the directive's own line.
    const bool numbersItself = namesVersion_ && !result_.version.es && result_.version.number < 330;
    const int reported = static_cast<int>(numberAt(0)) + (numbersItself ? 1 : 0);
    const int following = sources_.locate(file.lexer.here()).line + 1;
    file.lineShift = std::int64_t{reported} - following;
    if (numberAt(1) >= 0) file.sourceNumber = numberAt(1);
    sources_.renumber(file.id, following, reported,
                      named ? std::string(line[1].text.substr(1, line[1].text.size() - 2)) : "");
  }

  SourceSet& sources_;
  std::span<const FileId> waiting_;
  const PreprocessorOptions& options_;
  const PreprocessorRules& rules_;
  Preprocessed& result_;
  Diagnostics& diagnostics_;
  Macros macros_;
  Includes includes_;
  std::vector<OpenFile> open_;
  std::vector<Conditional> conditionals_;
  bool namesVersion_ = false;
  bool inOtherStage_ = false;
};

}  // namespace

Preprocessed preprocess(SourceSet& sources, std::span<const FileId> files, const PreprocessorOptions& options,
                        const PreprocessorRules& rules, Diagnostics& diagnostics) {
  Preprocessed result;
  DirectiveReader(sources, files, options, rules, result, diagnostics).run();
  return result;
}

Preprocessed preprocessExpression(const SourceSet& sources, FileId file, const MacroTable& macros,
                                  Diagnostics& diagnostics, SymbolRecorder* recorder) {
  Preprocessed result;
  Macros definitions(sources, result.spellings, result.trails, diagnostics, recorder);
  definitions.followC();
  const auto prepare = [&] {
    for (const auto& [name, macro] : macros) {
      const std::string parameters = macro.functionLike ? fmt::format("({})", fmt::join(macro.parameters, ",")) : "";
      definitions.define(fmt::format("{}{} {}", name, parameters, macro.body));
    }
  };
  Lexer lexer(sources.file(file).text, file, result.spellings);
  collectTokens(prepare, [&] { return lexer.next(); }, definitions, endOfText(sources, file), result, diagnostics);
  if (const auto comment = lexer.unclosedComment()) diagnostics.error(*comment, "this comment has no '*/'");
  return result;
}

}  // namespace fragstep
