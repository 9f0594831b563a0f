#include "app/dap/finding_requests.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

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

}  // namespace

Json FindingRequests::filters() {
  Json all = Json::array();
  for (const FindingFilter& filter : kFindingFilters) {
    all.push_back({{"filter", std::string(nameOf(filter.severity))},
                   {"label", filter.label},
                   {"description", filter.description},
                   {"default", filter.severity == Severity::Error},
                   {"supportsCondition", true},
                   {"conditionDescription", "Only these kinds, such as: domain, division-by-zero"}});
  }
  return all;
}

void FindingRequests::setExceptionBreakpoints(Request& request) {
  std::vector<std::pair<std::string, std::string>> asked;
  for (const JsonNode& id : itemsIn(request.arguments(), "filters")) asked.emplace_back(id.string(), "");
  for (const JsonNode& option : itemsIn(request.arguments(), "filterOptions")) {
    asked.emplace_back(option.at("filterId").string(), textIn(option, "condition"));
  }
  stopsFor_.clear();
  Json states = Json::array();
  for (const auto& [id, kinds] : asked) {
    try {
      addFindingFilter(id, kinds, stopsFor_);
      states.push_back(Json{{"verified", true}});
    } catch (const InputError& error) {
      states.push_back({{"verified", false}, {"message", error.what()}});
    }
  }
  request.reply({{"breakpoints", std::move(states)}});
}

std::vector<const StepFinding*> FindingRequests::between(Position first, Position last) {
  if (stopsFor_.empty() || debuggee_.options()->noDebug || debuggee_.debugger()->program().player() == nullptr)
    return {};
  if (!findings_) {
    findings_ = findingsOfQuad(*debuggee_.debugger()->program().player(), debuggee_.debugger()->steppedRun(),
                               debuggee_.session().trace().invocation, debuggee_.debugger()->runOptions());
  }
  const std::span<const Position> steps = debuggee_.session().cursor().index().steps();
  std::vector<const StepFinding*> found;
  for (const StepFinding& finding : (*findings_)[debuggee_.session().cursor().lane()]) {
    const bool isBetween = finding.step < steps.size() && first <= steps[finding.step] && steps[finding.step] <= last;
    if (isBetween && stopsFor_.contains({finding.severity, finding.check})) found.push_back(&finding);
  }
  return found;
}

void FindingRequests::exceptionInfo(Request& request) {
  if (debuggee_.laneOfThread(request.arguments()) != debuggee_.session().cursor().lane() || stoppedFor_.empty()) {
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

void FindingRequests::forgetTrace() {
  stoppedFor_.clear();
  findings_.reset();
}

}  // namespace fragstep::dap
