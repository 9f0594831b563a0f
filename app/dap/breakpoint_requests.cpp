#include "app/dap/breakpoint_requests.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace fragstep::dap {
namespace {

bool hasFileNamed(const SourceSet& sources, const std::string& name) {
  for (FileId id = 0; id < sources.size(); ++id) {
    if (sources.file(id).name == name) return true;
  }
  return false;
}

bool belongsToSteppedDraw(const Debugger& debugger, const std::string& file) {
  if (!debugger.hasScene()) return hasFileNamed(debugger.session()->trace().sources, file);
  const CompiledPass& pass = debugger.program().player()->pass(debugger.steppedRun().pass);
  return hasFileNamed(pass.module->sources, file) || (pass.vertex && hasFileNamed(pass.vertex->module->sources, file));
}

}  // namespace

void BreakpointRequests::setBreakpoints(Request& request) {
  const JsonNode& arguments = request.arguments();
  const SourceKey key = client_.sources().keyOf(arguments.at("source"));
  std::vector<Breakpoint> asked;
  for (const JsonNode& item : itemsIn(arguments, "breakpoints")) {
    asked.push_back({.line = numberOf(item.at("line")),
                     .condition = textIn(item, "condition"),
                     .hitCount = textIn(item, "hitCondition"),
                     .log = textIn(item, "logMessage")});
  }
  if (!arguments.find("breakpoints")) {
    for (const JsonNode& line : itemsIn(arguments, "lines")) asked.push_back({.line = numberOf(line)});
  }

  const auto isReplaced = [&](const AskedBreakpoint& old) { return old.source == key; };
  const std::size_t kept =
      breakpoints_.size() - static_cast<std::size_t>(std::ranges::count_if(breakpoints_, isReplaced));
  if (kept + asked.size() > limits::kJsonItems) {
    throw UsageError(fmt::format("more breakpoints than the limit of {}", limits::kJsonItems));
  }
  std::erase_if(breakpoints_, isReplaced);
  for (Breakpoint& one : asked) {
    one.line = client_.sources().lineFromClient(one.line);
    one.id = ++lastBreakpointId_;
    breakpoints_.push_back({key, std::move(one), Json()});
  }
  apply();

  Json states = Json::array();
  for (std::size_t index = kept; index < breakpoints_.size(); ++index) states.push_back(breakpoints_[index].state);
  request.reply({{"breakpoints", std::move(states)}});
}

void BreakpointRequests::apply() {
  std::map<int, const Breakpoint*> placed;
  if (debuggee_.debugger() != nullptr && !debuggee_.options()->noDebug) {
    std::vector<Breakpoint> all;
    for (const AskedBreakpoint& breakpoint : breakpoints_) {
      for (const SourceFile* file : client_.sources().filesOf(breakpoint.source)) {
        all.emplace_back(breakpoint.asked).file = file->name;
      }
    }
    debuggee_.debugger()->breakpoints().replace(std::move(all));
    for (const Breakpoint& breakpoint : debuggee_.debugger()->breakpoints().all())
      placed.emplace(breakpoint.id, &breakpoint);
  }
  for (AskedBreakpoint& breakpoint : breakpoints_) {
    Json state = stateOf(breakpoint, placed[breakpoint.asked.id]);
    if (!breakpoint.state.is_null() && state != breakpoint.state) {
      client_.notify("breakpoint", {{"reason", "changed"}, {"breakpoint", state}});
    }
    breakpoint.state = std::move(state);
  }
}

Json BreakpointRequests::stateOf(const AskedBreakpoint& breakpoint, const Breakpoint* placed) const {
  std::string problem;
  if (debuggee_.debugger() == nullptr) {
    problem = "the shader has not been launched";
  } else if (placed == nullptr) {
    problem =
        debuggee_.options()->noDebug ? "the shader runs without debugging" : "this file is not part of the shader";
  } else if (!belongsToSteppedDraw(*debuggee_.debugger(), placed->file)) {
    problem = "this belongs to another pass; choose it with the attribute 'pass'";
  } else {
    problem = placed->problem;
  }
  Json state{{"id", breakpoint.asked.id},
             {"verified", problem.empty()},
             {"line", client_.sources().lineToClient(placed != nullptr ? placed->line : breakpoint.asked.line)}};
  if (placed != nullptr) state["source"] = client_.sources().source(placed->file);
  if (!problem.empty())
    state.update(Json{{"message", problem}, {"reason", debuggee_.debugger() != nullptr ? "failed" : "pending"}});
  return state;
}

}  // namespace fragstep::dap
