#include "interpreter/scene/embedded/builder_run.h"

#include <algorithm>
#include <string>

#include "interpreter/scene/embedded/embedded_limits.h"

namespace fragstep::embedded {

std::optional<BuiltString> BuilderRun::stringAt(Tokens expression) {
  if (spent_ >= limits::kBuilderWork) return std::nullopt;
  // Runs have a limit of their own, so that one which goes on and on does not end the search.
  const std::size_t searchWork = std::exchange(evaluator_.work_, 0);
  workLimit_ = limits::kBuilderWork - spent_;
  const std::optional<NameWrite> addition = names_.lastAdditionTo(expression.begin);
  const Goal goal = addition ? Goal{addition->name, names_.scopeAt(expression.begin)} : Goal{expression.begin, {}};
  std::optional<BuiltString> built;
  const bool isInOneFunction = names_.functionAround(expression.begin).begin == names_.functionAround(goal.token).begin;
  if (Fills arguments; isInOneFunction && runTo(goal, limits::kBuilderCalls, arguments)) {
    const Tokens read = addition ? Tokens{addition->name, addition->name + 1} : expression;
    built = {.value = evaluator_.whole(read), .arguments = std::move(arguments)};
    for (std::size_t at = read.begin; at < read.end && built->value.isUnknown() && !built->isCause; ++at) {
      const auto local = locals_.find(program_[at].text);
      built->isCause = local != locals_.end() && local->second.isUnknown() && !local->second.spelling.empty();
      if (built->isCause) built->value = local->second;
    }
  }
  locals_.clear();
  spent_ += std::exchange(evaluator_.work_, searchWork);
  return built;
}

bool BuilderRun::runTo(Goal goal, int calls, Fills& arguments) {
  const FunctionBody function = names_.functionAround(goal.token);
  locals_ = argumentsOf(function, calls);
  for (const auto& [name, value] : locals_) {
    const bool isShort = value.isNumber() || (value.isText() && isInlineText(value.text.code()));
    if (isShort && !evaluator_.fills_.contains(std::string(name)))
      arguments.emplace(name, evaluator_.asText(value).code());
  }
  function_ = function;
  goal_ = goal;
  hidden_.clear();
  return runAll(function) == Flow::Arrived;
}

StringEvaluator::Locals BuilderRun::argumentsOf(const FunctionBody& function, int calls) {
  locals_.clear();
  if (!function.parameters) return {};
  std::optional<std::size_t> call;
  // A method's first parameter may be its object, and its name may be any class's.
  if (function.name && calls > 0 && !program_[*function.name - 1].isAny({".", ":", "::"})) {
    evaluator_.spend(program_.size());
    for (std::size_t at = 0; at < program_.size() && !call; ++at) {
      const ProgramToken& before = program_[at - 1];
      const bool isDeclared = before.isAny({"function", "def"}) ||
                              (program_.isIn(ProgramLanguage::Cpp) && before.isWord() && !before.is("return"));
      if (program_[at].is(program_[*function.name].text) && program_[at + 1].is("(") && at != *function.name &&
          !isDeclared && !before.isAny({".", ":", "->"}) && !function.holds(at))
        call = at + 1;
    }
  }
  if (Fills ignored; call && !runTo({*call, {}}, calls - 1, ignored)) locals_.clear();
  evaluator_.takesFallbacks_ = true;
  StringEvaluator::Locals values;
  if (call) values = evaluator_.parametersOf(*function.parameters, *call).value_or(values);
  evaluator_.takesFallbacks_ = false;
  // An argument that is not known is asked for by its parameter's name.
  locals_.clear();
  std::erase_if(values, [](const auto& parameter) { return parameter.second.isUnknown(); });
  for (std::size_t at = *function.parameters; at < program_.after(*function.parameters); ++at) {
    if (program_[at].isWord() && names_.isWrittenAmong(program_[at].text, {*function.parameters, function.begin}))
      values.try_emplace(program_[at].text, evaluator_.unknown({at, at + 1}));
  }
  return values;
}

BuilderRun::Flow BuilderRun::runAll(Tokens statements) {
  if (depth_ >= limits::kEmbeddedDepth) return Flow::Stopped;
  ++depth_;
  Flow flow = Flow::Next;
  while (flow == Flow::Next && statements.begin < statements.end) {
    const ProgramStatement statement = firstStatement(program_, names_, statements);
    evaluator_.spend(statement.all.end - statement.all.begin);
    statements.begin = statement.all.end;
    const bool hasGoal = statement.all.holds(goal_.token);
    const bool endsRun = hasGoal && goal_.scope == names_.scopeAt(statement.all.begin);
    if (endsRun) goal_.token = program_.size();
    flow = evaluator_.work_ > workLimit_ ? Flow::Stopped : hasGoal && !endsRun ? arriveIn(statement) : run(statement);
    if (endsRun && flow == Flow::Next) flow = Flow::Arrived;
  }
  --depth_;
  return flow;
}

BuilderRun::Flow BuilderRun::runBlock(Tokens statements) {
  const std::size_t kept = hidden_.size();
  const Flow flow = runAll(statements);
  if (flow != Flow::Arrived) restoreHidden(kept);
  return flow;
}

void BuilderRun::restoreHidden(std::size_t kept) {
  for (; hidden_.size() > kept; hidden_.pop_back()) {
    auto& [name, value] = hidden_.back();
    if (value) {
      locals_[name] = std::move(*value);
    } else {
      locals_.erase(name);
    }
  }
}

// The goal is taken to be reached, so the branch that holds it is entered whatever its condition.
BuilderRun::Flow BuilderRun::arriveIn(const ProgramStatement& statement) {
  using enum ProgramStatement::Kind;
  if (statement.kind == Plain) {
    // Only an inner block, such as that of `try`, has statements which may run before the goal.
    const bool isNested =
        findMark(program_, statement.all, {"try", "do", "switch", "with", "repeat", "else"}) < statement.all.end;
    if (isNested) skip(statement.all);
    return goal_.scope ? Flow::Stopped : Flow::Arrived;
  }
  // In a loop, the turn is not known.
  skip(statement.kind == For || statement.kind == While ? statement.all : statement.head);
  if (statement.head.holds(goal_.token)) return Flow::Arrived;
  const Flow flow = runBlock(statement.body.holds(goal_.token) ? statement.body : statement.otherwise);
  return flow == Flow::Arrived ? flow : Flow::Stopped;
}

BuilderRun::Flow BuilderRun::run(const ProgramStatement& statement) {
  using enum ProgramStatement::Kind;
  if (statement.kind == Block) return runBlock(statement.body);
  if (statement.kind == If) {
    const ProgramValue condition = valueOf(statement.head);
    const std::optional<bool> holds = truthOf(condition, program_.language);
    return holds ? runBlock(*holds ? statement.body : statement.otherwise) : skip(statement.all, condition);
  }
  if (statement.kind != Plain) {
    const std::size_t kept = hidden_.size();
    ++loops_;
    const Flow flow = runLoop(statement);
    --loops_;
    restoreHidden(kept);
    return flow == Flow::Stopped ? flow : Flow::Next;
  }
  const ProgramToken& first = program_[statement.head.begin];
  // A conditional directive may remove any of the statements after it.
  const bool isConditional = first.is("#") && program_[statement.head.begin + 1].isAny({"if", "ifdef", "ifndef"});
  if (first.isAny({"return", "goto"}) || (isConditional && function_.parameters)) return Flow::Stopped;
  if (first.isAny({"break", "continue"})) {
    const bool hasLabel = statement.head.end > statement.head.begin + 1;
    return hasLabel ? Flow::Stopped : first.is("break") ? Flow::Break : Flow::Continue;
  }
  return runPlain(statement.head) ? Flow::Next : skip(statement.all);
}

// `nextTurn` readies a turn, and gives the loop's condition.
template <typename NextTurn>
BuilderRun::Flow BuilderRun::repeat(const ProgramStatement& loop, NextTurn nextTurn) {
  constexpr std::size_t kWorkOfTurn = 256;
  for (std::size_t turn = 0; evaluator_.work_ <= workLimit_; ++turn) {
    evaluator_.spend(kWorkOfTurn);
    const ProgramValue condition = nextTurn(turn);
    const std::optional<bool> goesOn = truthOf(condition, program_.language);
    if (!goesOn) return skip(loop.all, condition);
    const Flow flow = *goesOn ? runBlock(loop.body) : Flow::Break;
    if (flow == Flow::MayLeaveLoop) return skip(loop.all);
    if (flow != Flow::Next && flow != Flow::Continue) return flow;
  }
  return Flow::Stopped;
}

BuilderRun::Flow BuilderRun::runLoop(const ProgramStatement& loop) {
  const Tokens head = loop.head;
  if (loop.kind == ProgramStatement::Kind::While) return repeat(loop, [&](std::size_t) { return valueOf(head); });
  if (const std::vector<Tokens> parts = splitAt(program_, head, ";"); parts.size() == 3) {
    return repeat(loop, [&](std::size_t turn) {
      return runPlain(parts[turn == 0 ? 0 : 2]) ? valueOf(parts[1]) : ProgramValue{};
    });
  }
  if (program_.isIn(ProgramLanguage::Lua) && program_[head.begin + 1].is("="))
    return runCount(loop, head.begin, {head.begin + 2, head.end});
  const std::size_t range = head.begin + 2;
  if (program_.isIn(ProgramLanguage::Python) && program_[range].is("range") && program_.after(range + 1) == head.end)
    return runCount(loop, head.begin, {range + 2, head.end - 1});
  return runEach(loop, findMark(program_, head, {program_.isIn(ProgramLanguage::JavaScript) ? "of" : "in", ":"}));
}

// Lua's `for i = first, last, step`, and Python's `for i in range(first, end, step)`.
BuilderRun::Flow BuilderRun::runCount(const ProgramStatement& loop, std::size_t name, Tokens bounds) {
  const bool lua = program_.isIn(ProgramLanguage::Lua);
  std::vector<ProgramValue> numbers;
  for (const Tokens bound : splitAt(program_, bounds, ",")) {
    numbers.push_back(valueOf(bound));
    if (!numbers.back().isNumber()) return skip(loop.all, numbers.back());
  }
  const double first = numbers.size() > 1 ? numbers[0].number : 0;
  const double last = numbers[numbers.size() > 1 ? 1 : 0].number;
  const double step = numbers.size() > 2 ? numbers[2].number : 1;
  double next = first;
  return repeat(loop, [&](std::size_t) {
    const bool goesOn = next == last ? lua : (next < last) == (step > 0);
    if (goesOn) declare(name, numberValue(next, true, {}));
    next += step;
    return truthValue(goesOn, program_.language, {});
  });
}

// `for (x of list)`, `for (T x : list)`, `for x in list`, and the same with `ipairs` or `enumerate`.
BuilderRun::Flow BuilderRun::runEach(const ProgramStatement& loop, std::size_t in) {
  if (in >= loop.head.end) return skip(loop.all);
  const bool isNumbered = program_[in + 1].isAny({"ipairs", "enumerate"});
  const std::size_t variables = splitAt(program_, {loop.head.begin, in}, ",").size();
  const ProgramValue list = valueOf({in + (isNumbered ? 2 : 1), loop.head.end});
  if (!list.isList() || variables != (isNumbered ? 2U : 1U) || !program_[in - 1].isWord() || program_[in - 2].is("&") ||
      names_.isWrittenAmong(program_[loop.head.end - (isNumbered ? 2 : 1)].text, loop.body))
    return skip(loop.all);
  return repeat(loop, [&](std::size_t turn) {
    const bool goesOn = turn < list.items.size();
    const auto index = static_cast<double>(turn + (program_.isIn(ProgramLanguage::Lua) ? 1 : 0));
    if (goesOn && isNumbered) declare(loop.head.begin, numberValue(index, true, {}));
    if (goesOn) declare(in - 1, list.items[turn]);
    return truthValue(goesOn, program_.language, {});
  });
}

// Forgets what the tokens could change. An unknown `cause` is then the value to ask for.
BuilderRun::Flow BuilderRun::skip(Tokens tokens, const ProgramValue& cause) {
  bool leaves = false;
  for (std::size_t at = tokens.begin; at < tokens.end; ++at) {
    leaves = leaves || program_[at].isAny({"break", "continue"});
    const auto local = program_[at].isWord() ? locals_.find(program_[at].text) : locals_.end();
    if (local == locals_.end() || (!local->second.isList() && !mayChange(at))) continue;
    if (!local->second.isUnknown()) local->second = cause.isUnknown() ? cause : ProgramValue{};
  }
  forgetShared();
  // A `break` in a loop among these tokens does not reach the loop around them.
  const bool isLoop = program_[tokens.begin].isAny({"for", "while"});
  return leaves && !isLoop && loops_ > 0 ? Flow::MayLeaveLoop : Flow::Next;
}

}  // namespace fragstep::embedded
