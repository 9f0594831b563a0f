#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/frontends/common/lexer.h"
#include "core/frontends/common/macro_trails.h"
#include "core/source/diagnostics.h"
#include "core/source/language.h"
#include "core/support/problem.h"

namespace fragstep {

class SymbolRecorder;

// Ends preprocessing, where going on would only repeat the message.
struct PreprocessorStop {
  Span span;
  std::string message;
  ProblemKind kind = ProblemKind::Other;
};

inline constexpr std::string_view kVariadicParameter = "__VA_ARGS__";

struct MacroDefinition {
  Span span;  // Of the macro's name; invalid for a predefined macro or one from the options.
  bool functionLike = false;
  std::vector<std::string_view> parameters;
  Lexemes body;
  std::vector<int> parameterAt;             // For each token of the body, the index of its parameter, or -1.
  std::function<std::string(Span)> number;  // Stands in for the body of __LINE__ and __FILE__.
  bool expanding = false;

  bool isVariadic() const { return !parameters.empty() && parameters.back() == kVariadicParameter; }
};

// The macros of one compile, with what expanding them needs.
class Macros {
 public:
  Macros(const SourceSet& sources, std::deque<std::string>& spellings, MacroTrails& trails, Diagnostics& diagnostics,
         SymbolRecorder* recorder = nullptr)
      : sources_(sources), spellings_(spellings), trails_(trails), diagnostics_(diagnostics), recorder_(recorder) {}

  // Reads what follows `#define`; reports a malformed definition.
  std::optional<MacroDefinition> parse(const Lexemes& line);
  void define(std::string_view name, MacroDefinition definition);
  void define(std::string line);  // Such as "TWICE(x) (2 * x)".
  void remove(std::string_view name) { definitions_.erase(name); }
  const MacroDefinition* find(std::string_view name) const;
  const MacroDefinition* findUsed(const Token& name) const;  // Also records the use.
  bool records() const { return recorder_ != nullptr; }
  MacroTable table() const;
  void followC() { followsC_ = true; }  // See PreprocessorRules::followsC.
  bool followsC() const { return followsC_; }
  // Follows an error at `token` with notes at the definitions of the macros that wrote the token.
  void addNotes(const Token& token) { trails_.addNotes({&token, 1}, sources_, diagnostics_); }

 private:
  friend class MacroExpander;
  std::optional<std::size_t> parseParameters(const Lexemes& line, MacroDefinition& definition);

  const SourceSet& sources_;
  std::deque<std::string>& spellings_;
  MacroTrails& trails_;
  Diagnostics& diagnostics_;
  SymbolRecorder* recorder_;
  // Shared, since a directive among a macro's arguments may remove that macro.
  std::unordered_map<std::string_view, std::shared_ptr<MacroDefinition>> definitions_;
  std::size_t work_ = 0;
  int depth_ = 0;
  bool followsC_ = false;
};

// A stream of tokens with macros replaced and the result rescanned, as in C. Throws PreprocessorStop past a limit.
class MacroExpander {
 public:
  using Source = std::function<Lexeme()>;  // Keeps returning End after the last token.

  MacroExpander(Macros& macros, Source source);
  MacroExpander(Macros& macros, std::span<const Lexeme> lexemes);
  ~MacroExpander();
  MacroExpander(const MacroExpander&) = delete;
  MacroExpander& operator=(const MacroExpander&) = delete;

  Lexeme next();
  Lexeme nextUnexpanded();
  Lexemes rest();

 private:
  struct Replacement {
    std::shared_ptr<MacroDefinition> macro;
    Lexemes lexemes;
    std::size_t position = 0;
  };

  bool replace(const Lexeme& name, std::shared_ptr<MacroDefinition> macro);
  std::optional<std::vector<Lexemes>> readArguments(const Lexeme& name, const MacroDefinition& macro, Span& use);
  Lexemes substitute(const Lexeme& name, const MacroDefinition& macro, const std::vector<Lexemes>& arguments, Span use);
  Lexeme quote(const Lexemes& argument, const Token& place);
  void paste(Lexemes& result, const Lexeme& right, const Token& place);
  void charge(const Lexeme& lexeme, Span use);
  void descend(Span use);
  void popReplacement();

  Macros& macros_;
  Source source_;
  std::vector<Replacement> replacements_;
  std::optional<Lexeme> lookahead_;
};

}  // namespace fragstep
