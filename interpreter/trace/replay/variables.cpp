#include "interpreter/trace/replay/variables.h"

#include <algorithm>
#include <array>
#include <utility>

namespace fragstep {
namespace {

// Debug information may give a variable a narrower scope than its lifetime.
bool isInScope(const ir::Variable& variable, const CallState& call) {
  if (!variable.scope.valid() || variable.storage == ir::Storage::Parameter) return true;
  if (call.line == nullptr) return false;
  const Span line = call.line->span;
  return line.file == variable.scope.file && line.begin < variable.scope.end && line.end > variable.scope.begin;
}

// Where the frame's previous statement began; or where the current statement began, if that has partly run.
Position comparedPosition(const CallState& call, Position now) {
  const Position line = now == call.lineReached ? call.lineBefore : call.lineReached;
  return std::max(line, call.entered);
}

void markChanges(NamedValue& value, const Replay& before, int lane) {
  const ir::VariableId id = value.part->variable;
  const std::span<const ir::Word> words = before.words(lane, id);
  const std::span<const std::uint8_t> unset = before.unset(lane, id);
  const bool isNew = before.lane(lane).live[id] == 0;
  for (std::size_t i = 0; i < value.words.size(); ++i) {
    value.changed.push_back(value.unset[i] == 0 && (isNew || unset[i] != 0 || words[i] != value.words[i]) ? 1 : 0);
  }
}

VariableGroup::Kind groupOf(const ir::Variable& variable, bool onMesh) {
  using enum VariableGroup::Kind;
  if (variable.storage == ir::Storage::Parameter) return Parameters;
  if (variable.storage == ir::Storage::Uniform) return Uniforms;
  if (onMesh && variable.storage == ir::Storage::Input) return Inputs;
  if (onMesh && variable.storage == ir::Storage::Output) return Outputs;
  return isGlobal(variable) ? Globals : Locals;
}

}  // namespace

std::string_view VariableGroup::title() const {
  constexpr std::array<std::string_view, 7> kTitles{"Returned", "Parameters", "Locals",  "Inputs",
                                                    "Outputs",  "Globals",    "Uniforms"};
  return kTitles[static_cast<std::size_t>(kind)];
}

const CallState* callAt(const Replay& replay, int lane, int frame) {
  const std::vector<CallState>& calls = replay.lane(lane).calls;
  return frame >= 0 && frame < std::ssize(calls) ? &calls.rbegin()[frame] : nullptr;
}

std::vector<ir::VariableId> visibleVariables(const Replay& replay, int lane, int frame) {
  const std::vector<ir::Variable>& variables = replay.trace().variables;
  const std::vector<std::uint8_t>& live = replay.lane(lane).live;
  const CallState* call = callAt(replay, lane, frame);
  std::vector<ir::VariableId> visible;
  std::vector<ir::VariableId> optimisedAway;
  for (ir::VariableId id = 0; id < variables.size(); ++id) {
    const ir::Variable& variable = variables[id];
    if (isGlobal(variable)) {
      if (live[id] != 0 || variable.optimisedAway) visible.push_back(id);
    } else if (variable.optimisedAway && live[id] == 0 && call != nullptr && variable.function == call->call->id) {
      optimisedAway.push_back(id);
    }
  }
  if (call == nullptr) return visible;

  const auto firstLocal = std::ssize(visible);
  const auto add = [&](ir::VariableId id) {
    if (variables[id].storage == ir::Storage::Result || !isInScope(variables[id], *call)) return;
    // With scopes from debug information, the order of first writes does not say which variable is the innermost.
    const auto scopeStart = [&](ir::VariableId other) { return variables[other].scope.begin; };
    visible.insert(
        std::ranges::upper_bound(visible.begin() + firstLocal, visible.end(), scopeStart(id), {}, scopeStart), id);
  };
  for (const LiveVariable& variable : call->variables) add(variable.id);
  std::ranges::for_each(optimisedAway, add);
  return visible;
}

NamedValue valueOf(const Replay& replay, int lane, ir::VariableId id) {
  const ir::Variable& variable = replay.trace().variables[id];
  NamedValue value{.name = variable.name, .path = variable.name, .type = variable.type};
  value.part = VariablePart{id, 0, variable.type};
  if (variable.storage == ir::Storage::Parameter) value.parameter = variable.direction;
  const std::span<const ir::Word> words = replay.words(lane, id);
  value.optimisedAway = variable.optimisedAway || words.empty();
  if (value.optimisedAway) return value;
  const std::span<const std::uint8_t> unset = replay.unset(lane, id);
  value.words.assign(words.begin(), words.end());
  value.unset.assign(unset.begin(), unset.end());
  return value;
}

std::vector<VariableGroup> groupVariables(const Replay& replay, Replay& scratch, int lane, int frame) {
  using enum VariableGroup::Kind;
  std::vector<VariableGroup> groups{{Returned}, {Parameters}, {Locals}, {Inputs}, {Outputs}, {Globals}, {Uniforms}};
  const Trace& trace = replay.trace();
  const CallState* call = callAt(replay, lane, frame);
  scratch.seek(call == nullptr ? replay.position() : comparedPosition(*call, replay.position()));
  const bool atEntry =
      call != nullptr && call->lineBefore == 0 && (call->line == nullptr || call->lineReached == replay.position());

  for (const ir::VariableId id : visibleVariables(replay, lane, frame)) {
    NamedValue value = valueOf(replay, lane, id);
    markChanges(value, scratch, lane);
    value.atEntry = atEntry && value.parameter;
    groups[static_cast<std::size_t>(groupOf(trace.variables[id], trace.onMesh))].values.push_back(std::move(value));
  }
  for (const ReturnedValue& returned : call == nullptr ? std::span<const ReturnedValue>() : call->returned) {
    const ir::Type& type = trace.variables[returned.variable].type;
    groups[0].values.push_back({.name = trace.functions[returned.call->id].name + "()",
                                .type = type,
                                .words = returned.words,
                                .part = VariablePart{returned.variable, 0, type}});
  }
  std::erase_if(groups, [](const VariableGroup& group) { return group.values.empty(); });
  return groups;
}

}  // namespace fragstep
