#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "interpreter/scene/embedded/program_statements.h"
#include "interpreter/scene/embedded/string_evaluator.h"

namespace fragstep::embedded {

// A string as a function builds it.
struct BuiltString {
  ProgramValue value;
  bool isCause = false;  // The value is an unknown one, on which the string depends.
  Fills arguments;       // Those that the program chose, which could be others.
};

// Follows the assignments, branches and loops of the function that builds a string, as for a blur with a line for each
// tap. The function's arguments are those of its first call in the file. A statement that cannot be followed makes
// unknown all that it could change.
class BuilderRun {
 public:
  explicit BuilderRun(StringEvaluator& evaluator)
      : evaluator_(evaluator), program_(evaluator.program_), names_(evaluator.names_), locals_(evaluator.locals_) {}

  // The value of this expression, with all that the program then adds to it.
  std::optional<BuiltString> stringAt(Tokens expression);

 private:
  enum class Flow : std::uint8_t {
    Next,
    Break,
    Continue,
    MayLeaveLoop,  // A statement that was not followed holds `break` or `continue`.
    Arrived,
    Stopped  // By a return or a limit, short of the goal.
  };
  struct Goal {
    std::size_t token = 0;
    std::optional<std::size_t>
        scope;  // With this, the run goes on past the statement of this scope that has the token.
  };
  using Hidden = std::vector<std::pair<std::string_view, std::optional<ProgramValue>>>;

  // builder_run.cpp
  bool runTo(Goal goal, int calls, Fills& arguments);
  StringEvaluator::Locals argumentsOf(const FunctionBody& function, int calls);
  Flow runAll(Tokens statements);
  Flow runBlock(Tokens statements);
  Flow run(const ProgramStatement& statement);
  Flow arriveIn(const ProgramStatement& statement);
  Flow runLoop(const ProgramStatement& loop);
  template <typename NextTurn>
  Flow repeat(const ProgramStatement& loop, NextTurn nextTurn);
  Flow runCount(const ProgramStatement& loop, std::size_t name, Tokens bounds);
  Flow runEach(const ProgramStatement& loop, std::size_t in);
  Flow skip(Tokens tokens, const ProgramValue& cause = {});
  void restoreHidden(std::size_t kept);

  // builder_assignments.cpp
  bool runPlain(Tokens statement);
  bool runCall(Tokens call);
  bool runAssignments(Tokens targets, Tokens values);
  bool runDeclarations(Tokens statement);
  bool assign(Tokens target, ProgramValue value, Tokens type);
  bool update(std::size_t name, std::string_view mark, const ProgramValue& operand, Tokens all);
  ProgramValue valueOf(Tokens expression);
  void declare(std::size_t name, ProgramValue value);
  bool mayChange(std::size_t name) const;
  void forgetShared();

  StringEvaluator& evaluator_;
  const ProgramText& program_;
  const ProgramNames& names_;
  StringEvaluator::Locals& locals_;
  FunctionBody function_;
  Goal goal_;
  Hidden hidden_;                                                    // What the declarations of the open blocks hide.
  std::map<std::pair<std::size_t, std::string_view>, bool> shared_;  // isWrittenOutside, by function and name.
  int depth_ = 0;
  int loops_ = 0;          // That are running.
  std::size_t spent_ = 0;  // By earlier runs.
  std::size_t workLimit_ = 0;
};

}  // namespace fragstep::embedded
