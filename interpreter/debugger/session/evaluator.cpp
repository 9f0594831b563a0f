#include "interpreter/debugger/session/evaluator.h"

#include <algorithm>
#include <cctype>
#include <utility>
#include <variant>

#include "core/frontends/front_ends.h"
#include "interpreter/debugger/session/watch_program.h"
#include "interpreter/trace/replay/variables.h"

namespace fragstep {
namespace {

constexpr std::size_t kMostCachedWatches = 128;

using CompiledWatch = std::variant<std::string, WatchProgram>;  // Or the reason why there is none.

std::string_view trimmedExpression(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r\n;") + 1);
}

bool namesACall(std::string_view text, std::string_view function) {
  if (function.empty()) return false;
  for (std::size_t at = text.find(function); at != std::string_view::npos; at = text.find(function, at + 1)) {
    const bool startsWord =
        at == 0 || (std::isalnum(static_cast<unsigned char>(text[at - 1])) == 0 && text[at - 1] != '_');
    const std::size_t next = text.find_first_not_of(" \t", at + function.size());
    if (startsWord && next != std::string_view::npos && text[next] == '(') return true;
  }
  return false;
}

// Inside an SkSL child, its global `child.gain` is plain `gain`. So is HLSL's `lights::gain` in its namespace.
std::string_view shortNameOf(const ir::Variable& variable) {
  return std::string_view(variable.name).substr(variable.name.find_last_of(".:") + 1);
}

ir::Module moduleOfVariables(const Trace& trace) {
  ir::Module module{.language = trace.language,
                    .stage = trace.invocation.stage,
                    .origin = trace.origin,
                    .variables = trace.variables};
  for (ir::Variable& variable : module.variables) variable.span = {};
  return module;
}

CompiledWatch compileWatch(std::string_view text, std::span<const ir::VariableId> visible, const Replay& replay,
                           const TracedRun* run) {
  const Trace& trace = replay.trace();
  for (const TraceFunction& function : run == nullptr ? trace.functions : std::span<const TraceFunction>()) {
    if (namesACall(text, function.name)) {
      return "a trace does not hold the program; open the shader to call '" + function.name + "'";
    }
  }
  try {
    ir::Module module = run != nullptr ? *run->program->module : moduleOfVariables(trace);
    Diagnostics diagnostics;
    std::optional<ir::Expr> expr = compileExpression(module, text, visible, diagnostics);
    const auto error = std::ranges::find(diagnostics.all(), Severity::Error, &Diagnostic::severity);
    if (error != diagnostics.all().end()) return error->message;
    if (!expr) return "this is not an expression";
    return WatchProgram(std::move(module), std::move(*expr), replay, run);
  } catch (const InputError& refusal) {
    return refusal.what();
  }
}

Evaluation runWatch(CompiledWatch& watch, std::string_view text, const Replay& replay, int lane,
                    const std::stop_token& stop) {
  if (const std::string* reason = std::get_if<std::string>(&watch)) return {.error = *reason};
  try {
    NamedValue value = std::get<WatchProgram>(watch).evaluate(replay, lane, stop);
    value.name = text;
    if (value.path.empty()) value.path = "(" + value.name + ")";
    return {.value = std::move(value)};
  } catch (const InputError& refusal) {
    return {.error = refusal.what()};
  }
}

}  // namespace

struct Evaluator::Cache {
  // Keyed by the expression's text and the visible variables that the text may name.
  std::map<std::pair<std::string, std::vector<ir::VariableId>>, CompiledWatch> watches;
  std::map<const ir::Expr*, CompiledWatch> parts;
  std::vector<bool> inMacros;  // By variable.
};

Evaluator::Evaluator(std::shared_ptr<const Trace> trace, std::shared_ptr<const TracedRun> run)
    : trace_(std::move(trace)), run_(std::move(run)), cache_(std::make_unique<Cache>()) {
  std::string bodies;
  if (run_ != nullptr) {
    for (const auto& [name, macro] : run_->program->module->macros) bodies += macro.body + " ";
  }
  const bool pastes = bodies.find("##") != std::string::npos;
  for (const ir::Variable& variable : trace_->variables) {
    cache_->inMacros.push_back(pastes || (!variable.hidden && bodies.find(variable.name) != std::string::npos));
  }
}

Evaluator::~Evaluator() = default;

Evaluation Evaluator::evaluate(std::string_view text, const Replay& replay, int lane, int frame, int valuesLane) {
  text = trimmedExpression(text);
  if (text.empty()) return {.error = "there is no expression"};
  if (valuesLane < 0) valuesLane = lane;
  if (!trace_->lanes[valuesLane].recorded) return {.error = "this trace does not hold that lane"};

  const std::vector<ir::VariableId> visible = visibleVariables(replay, lane, frame);
  std::vector<ir::VariableId> meant;
  ir::VariableId named = ir::kNone;
  // In a method or a namespace, a name may mean a member.
  const CallState* call = callAt(replay, lane, frame);
  const bool seesMembers = call != nullptr && trace_->functions[call->call->id].name.find("::") != std::string::npos;
  bool isPlain = true;
  bool dependsOnFrame = seesMembers;
  for (const ir::VariableId id : visible) {
    const ir::Variable& variable = trace_->variables[id];
    const std::string_view name = shortNameOf(variable);
    if (variable.name == text) named = id;
    isPlain = isPlain && (name != text || name == variable.name);
    if (!cache_->inMacros[id] && text.find(name) == std::string_view::npos) continue;
    meant.push_back(id);
    dependsOnFrame = dependsOnFrame || variable.name.find("::") != std::string::npos;
  }
  if (dependsOnFrame && !visible.empty()) meant.push_back(visible.back());
  if (seesMembers && named != ir::kNone && isGlobal(trace_->variables[named])) isPlain = false;
  // With child effects, the file of the last variable also says whose functions and globals are meant.
  if (traitsOf(trace_->language).childEffects && !visible.empty())
    meant.push_back(trace_->variables[visible.back()].span.file);
  if (named != ir::kNone && isPlain && (valuesLane == lane || replay.lane(valuesLane).live[named] != 0)) {
    return {.value = valueOf(replay, valuesLane, named)};
  }

  std::pair key(std::string(text), std::move(meant));
  auto watch = cache_->watches.find(key);
  if (watch == cache_->watches.end()) {
    if (cache_->watches.size() == kMostCachedWatches) cache_->watches.clear();
    watch = cache_->watches.emplace(std::move(key), compileWatch(text, visible, replay, run_.get())).first;
  }
  return runWatch(watch->second, text, replay, valuesLane, stop_);
}

Evaluation Evaluator::evaluate(const ir::Expr& expr, const Replay& replay, int lane) {
  auto watch = cache_->parts.find(&expr);
  if (watch == cache_->parts.end()) {
    if (cache_->parts.size() == kMostCachedWatches) cache_->parts.clear();
    try {
      watch = cache_->parts.emplace(&expr, WatchProgram(*run_->program->module, expr, replay, run_.get())).first;
    } catch (const InputError& refusal) {
      watch = cache_->parts.emplace(&expr, std::string(refusal.what())).first;
    }
  }
  return runWatch(watch->second, trace_->sources.text(expr.span), replay, lane, stop_);
}

}  // namespace fragstep
