#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>

#include "app/dap/adapter.h"

namespace fragstep::dap {
namespace {

struct FindingFilter {
  Severity severity;
  const char* label;
  const char* description;
};

// A filter's id is its severity's name.
constexpr auto kFindingFilters = std::to_array<FindingFilter>({
    {Severity::Error, "Findings: errors", "Operations that give NaN or garbage on any GPU, and failed assertions"},
    {Severity::Warning, "Findings: warnings", "Operations that give an infinity, or whose result depends on the GPU"},
    {Severity::Note, "Findings: notes", "Operations that are undefined in the language but usually harmless"},
});

// `kinds` is a list such as "domain, overflow"; empty for all.
void addFindingFilter(const std::string& id, std::string kinds, std::set<std::pair<Severity, FaultKind>>& stopsFor) {
  const auto filter =
      std::ranges::find(kFindingFilters, id, [](const FindingFilter& known) { return nameOf(known.severity); });
  if (filter == kFindingFilters.end()) throw InputError("", fmt::format("there is no filter '{:.60}'", id));
  std::ranges::replace(kinds, ',', ' ');
  std::istringstream words(kinds);
  std::set<FaultKind> checks;
  for (std::string word; words >> word;) checks.merge(checksNamed(word));
  for (std::size_t index = 0; index < kChecks.size(); ++index) {
    const auto check = static_cast<FaultKind>(index);
    if (checks.empty() || checks.contains(check)) stopsFor.emplace(filter->severity, check);
  }
}

bool hasFileNamed(const SourceSet& sources, const std::string& name) {
  for (FileId id = 0; id < sources.size(); ++id) {
    if (sources.file(id).name == name) return true;
  }
  return false;
}

}  // namespace

void Adapter::setBreakpoints(Request& request) {
  const JsonNode& arguments = request.arguments();
  const SourceKey key = sources_.keyOf(arguments.at("source"));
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
    one.line = sources_.lineFromClient(one.line);
    one.id = ++lastBreakpointId_;
    breakpoints_.push_back({key, std::move(one), Json()});
  }
  applyBreakpoints();

  Json states = Json::array();
  for (std::size_t index = kept; index < breakpoints_.size(); ++index) states.push_back(breakpoints_[index].state);
  request.reply({{"breakpoints", std::move(states)}});
}

// Hands them to the debugger, and tells the client of those that it knew to be otherwise.
void Adapter::applyBreakpoints() {
  std::map<int, const Breakpoint*> placed;
  if (debugger_ && !launched_->noDebug) {
    std::vector<Breakpoint> all;
    for (const AskedBreakpoint& breakpoint : breakpoints_) {
      for (const SourceFile* file : sources_.filesOf(breakpoint.source)) {
        all.emplace_back(breakpoint.asked).file = file->name;
      }
    }
    debugger_->setBreakpoints(std::move(all));
    for (const Breakpoint& breakpoint : debugger_->breakpoints()) placed.emplace(breakpoint.id, &breakpoint);
  }
  for (AskedBreakpoint& breakpoint : breakpoints_) {
    Json state = stateOf(breakpoint, placed[breakpoint.asked.id]);
    if (!breakpoint.state.is_null() && state != breakpoint.state) {
      connection_.notify("breakpoint", {{"reason", "changed"}, {"breakpoint", state}});
    }
    breakpoint.state = std::move(state);
  }
}

Json Adapter::stateOf(const AskedBreakpoint& breakpoint, const Breakpoint* placed) const {
  std::string problem;
  if (!debugger_) {
    problem = "the shader has not been launched";
  } else if (placed == nullptr) {
    problem = launched_->noDebug ? "the shader runs without debugging" : "this file is not part of the shader";
  } else if (!hasFileNamed(debugger_->session()->trace().sources, placed->file)) {
    problem = "this belongs to another pass; choose it with the attribute 'pass'";
  } else {
    problem = placed->problem;
  }
  Json state{{"id", breakpoint.asked.id},
             {"verified", problem.empty()},
             {"line", sources_.lineToClient(placed != nullptr ? placed->line : breakpoint.asked.line)}};
  if (placed != nullptr) state["source"] = sources_.source(placed->file);
  if (!problem.empty()) state.update(Json{{"message", problem}, {"reason", debugger_ ? "failed" : "pending"}});
  return state;
}

Json Adapter::findingFilters() {
  Json filters = Json::array();
  for (const FindingFilter& filter : kFindingFilters) {
    filters.push_back({{"filter", std::string(nameOf(filter.severity))},
                       {"label", filter.label},
                       {"description", filter.description},
                       {"default", filter.severity == Severity::Error},
                       {"supportsCondition", true},
                       {"conditionDescription", "Only these kinds, such as: domain, division-by-zero"}});
  }
  return filters;
}

void Adapter::setExceptionBreakpoints(Request& request) {
  std::vector<std::pair<std::string, std::string>> filters;
  for (const JsonNode& id : itemsIn(request.arguments(), "filters")) filters.emplace_back(id.string(), "");
  for (const JsonNode& option : itemsIn(request.arguments(), "filterOptions")) {
    filters.emplace_back(option.at("filterId").string(), textIn(option, "condition"));
  }
  stopsFor_.clear();
  Json states = Json::array();
  for (const auto& [id, kinds] : filters) {
    try {
      addFindingFilter(id, kinds, stopsFor_);
      states.push_back(Json{{"verified", true}});
    } catch (const InputError& error) {
      states.push_back({{"verified", false}, {"message", error.what()}});
    }
  }
  request.reply({{"breakpoints", std::move(states)}});
}

std::vector<const StepFinding*> Adapter::findingsBetween(Position first, Position last) {
  if (stopsFor_.empty() || launched_->noDebug || debugger_->player() == nullptr) return {};
  if (!findings_) {
    findings_ = findingsOfQuad(*debugger_->player(), debugger_->run(), session().pixel(), debugger_->runOptions());
  }
  const std::span<const Position> steps = session().index().steps();
  std::vector<const StepFinding*> found;
  for (const StepFinding& finding : (*findings_)[session().lane()]) {
    const bool isBetween = finding.step < steps.size() && first <= steps[finding.step] && steps[finding.step] <= last;
    if (isBetween && stopsFor_.contains({finding.severity, finding.check})) found.push_back(&finding);
  }
  return found;
}

void Adapter::exceptionInfo(Request& request) {
  if (laneOfThread(request.arguments()) != session().lane() || stoppedFor_.empty()) {
    throw UsageError("this pixel has not stopped for a finding");
  }
  std::string description;
  for (const StepFinding* finding : stoppedFor_) {
    description += (description.empty() ? "" : "\n") + finding->message;
    if (!finding->cure.empty()) description += "\n" + finding->cure;
  }
  const StepFinding& first = *stoppedFor_.front();
  const std::string kind(info(first.check).kind);
  request.reply({{"exceptionId", kind},
                 {"description", description},
                 {"breakMode", "always"},
                 {"details", {{"message", first.message}, {"typeName", kind}}}});
}

}  // namespace fragstep::dap
