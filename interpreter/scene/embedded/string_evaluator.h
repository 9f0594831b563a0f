#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/scene/embedded/program_names.h"
#include "interpreter/scene/embedded/program_values.h"

namespace fragstep::embedded {

using Fills = std::map<std::string, std::string>;

// Works out the strings that a program builds from literals and constants. A value that needs the
// program to run is unknown, unless `fills` gives it. Throws InputError past limits::kEmbeddedWork.
class StringEvaluator {
 public:
  StringEvaluator(const ProgramText& program, const Fills& fills) : program_(program), names_(program), fills_(fills) {}

  // The value of the expression that starts at the token `at`, which moves past the expression.
  ProgramValue expression(std::size_t& at) { return sum(at, program_.size()); }
  ProgramValue whole(Tokens tokens);  // Unknown unless the tokens are one expression.
  SourcePart asText(const ProgramValue& value);
  ProgramValue valueOf(const NameHistory& history);
  bool mayStartString(std::size_t at) const;
  // Fills what is left for the program to put in, as in "${name}" or "%d", and the includes that the program defines.
  SourcePart withPlaceholdersFilled(const SourcePart& text);
  const ProgramNames& names() const { return names_; }

  struct Unknown {
    TextRange where;
    std::string name;
    bool isAppend = false;  // Code that a loop or a branch adds.
  };
  const Unknown* unknownAt(std::size_t fileOffset) const;  // Where a kUnknownMark came from.

  // The methods that were called on a string but not applied, by the offset at which that string's code starts.
  const std::map<std::size_t, std::size_t>& skippedMethods() const { return skippedMethods_; }

 private:
  friend class BuilderRun;  // It gives `locals_` their values.

  using Locals = std::map<std::string_view, ProgramValue>;
  struct Argument {
    std::string_view name;  // Python's keyword or key.
    Tokens tokens;
  };
  using Arguments = std::vector<Argument>;

  // string_evaluator.cpp
  void spend(std::size_t work);
  TextRange rangeOf(Tokens tokens) const;
  ProgramValue unknown(Tokens tokens);
  void append(ProgramValue& text, const ProgramValue& added);
  ProgramValue statementValue(std::size_t at);
  ProgramValue valueUpToStatementEnd(std::size_t at);
  ProgramValue postfixed(std::size_t& at, std::size_t end);
  std::optional<ProgramValue> itemOf(const ProgramValue& list, std::size_t open);
  ProgramValue primary(std::size_t& at, std::size_t end);
  ProgramValue literals(std::size_t& at, std::size_t end);
  ProgramValue templateValue(std::size_t open);
  ProgramValue named(Tokens name);
  std::optional<ProgramValue> definedValue(Tokens name);
  std::optional<ProgramValue> member(Tokens name);
  ProgramValue listOf(std::size_t open);
  Arguments argumentsOf(std::size_t open);

  // string_operators.cpp
  std::optional<ProgramValue> chosenBranch(Tokens tokens);
  ProgramValue either(std::size_t& at, std::size_t end);
  ProgramValue both(std::size_t& at, std::size_t end);
  ProgramValue comparison(std::size_t& at, std::size_t end);
  ProgramValue sum(std::size_t& at, std::size_t end);
  ProgramValue product(std::size_t& at, std::size_t end);
  ProgramValue operand(std::size_t& at, std::size_t end);
  ProgramValue arithmetic(const ProgramValue& left, std::string_view mark, const ProgramValue& right, Tokens all);

  // string_maths.cpp
  std::optional<ProgramValue> callMaths(std::size_t name);

  // string_functions.cpp
  static bool isMethod(const ProgramToken& name);
  static bool isFunction(const ProgramToken& name);
  std::optional<ProgramValue> callMethod(const ProgramValue& self, std::size_t name);
  std::optional<ProgramValue> callFunction(std::size_t name);
  std::optional<ProgramValue> joined(const ProgramValue& list, const ProgramValue& separator);
  std::optional<ProgramValue> replaced(const ProgramValue& text, const Arguments& arguments, bool everywhere);
  ProgramValue converted(const ProgramValue& value, std::string_view conversion);
  ProgramValue printed(const ProgramValue& format, const Arguments& arguments, Tokens call);
  ProgramValue bracesFilled(const ProgramValue& format, const Arguments& arguments);
  ProgramValue argumentFor(std::string_view key, std::size_t& next, const Arguments& arguments, TextRange field);
  ProgramValue unknownNamed(std::string name, TextRange where);

  // string_calls.cpp
  bool callsStringMaker(std::size_t name) const;
  // The values that the call with this opening bracket gives the parameters.
  std::optional<Locals> parametersOf(std::size_t parameters, std::size_t call);
  std::optional<ProgramValue> callOwnFunction(std::size_t name);

  // string_placeholders.cpp
  std::optional<ProgramValue> includedAt(std::string_view code, std::size_t& length);

  // string_macros.cpp
  bool isStringMacro(std::size_t name) const;
  bool isStringifierFromHeader(std::size_t name) const;
  ProgramValue expandMacro(std::size_t& at);
  ProgramValue stringified(Tokens tokens);
  std::optional<Tokens> macroArgument(std::size_t name) const;
  bool skipDirective(std::size_t& at, ProgramValue& text);
  std::optional<bool> conditionOf(std::size_t directive);

  const ProgramText& program_;
  ProgramNames names_;
  const Fills& fills_;
  std::map<std::size_t, Unknown> unknowns_;
  std::map<std::size_t, std::size_t> skippedMethods_;
  std::map<std::size_t, ProgramValue> statements_;              // By first token.
  std::vector<std::map<std::string_view, Tokens>> macroCalls_;  // The arguments of the macros being expanded.
  Locals locals_;                                               // Of the function that is being worked out.
  bool takesFallbacks_ = false;                                 // `unknown or 1` gives 1.
  std::set<std::size_t> entered_;                               // The functions and includes being worked out.
  int depth_ = 0;
  std::size_t work_ = 0;
};

}  // namespace fragstep::embedded
