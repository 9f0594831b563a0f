#include "interpreter/analysis/scan/scan.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "app/cli/remedies.h"
#include "app/commands/analyses/analysis_output.h"
#include "app/commands/commands.h"
#include "app/commands/many_files.h"
#include "core/support/counted.h"
#include "interpreter/analysis/scan/mute_comments.h"
#include "interpreter/analysis/scan/time_range.h"

namespace fragstep {
namespace {

constexpr auto kScanOptions = std::to_array<Option>({
    {"--fail-on", "note|warning|error", "Exit with status 3 if a finding is at least this severe"},
    {"--mute", "KIND[,KIND]...", "Leave out these kinds or checks, such as reversed-edges"},
    kFormatOption,
    kExcludeOption,
});

std::set<FaultKind> mutedChecks(const Arguments& arguments) {
  std::set<FaultKind> muted;
  arguments.each("--mute", [&](const std::string& list) {
    for (const auto name : std::views::split(list, ','))
      muted.merge(checksNamed(std::string(name.begin(), name.end())));
  });
  return muted;
}

// The lines under a finding's message.
std::string findingDetails(const Finding& finding, const Player& player, std::string_view when) {
  const CompiledPass& pass = player.pass(finding.run.pass);
  std::string text = fmt::format(
      "  in {}{}, such as {}{}{}\n", finding.extent(), player.scene().code.passes.size() > 1 ? " of " + pass.name : "",
      finding.example(), pass.kind == PassKind::Cubemap ? fmt::format(" of face {}", finding.run.face) : "", when);
  if (!finding.unsetUniforms.empty()) {
    text +=
        fmt::format("  only because {}{}\n", finding.cause(),
                    commandLineRemedy({.kind = ProblemKind::UnsetUniform, .parts = {finding.unsetUniforms.front()}}));
  }
  return finding.cure.empty() ? text : text + fmt::format("  cure: {}\n", finding.cure);
}

const SourceSet& sourcesOfFinding(const Finding& finding, const Player& player) {
  return player.pass(finding.run.pass).stage(finding.first.stage).module->sources;
}

std::string findingText(const Finding& finding, const Player& player, std::string_view when) {
  const std::string message = fmt::format("{} [{}]", finding.message(), info(finding.check).name);
  return formatDiagnostic({finding.severity, finding.span, message}, sourcesOfFinding(finding, player)) +
         findingDetails(finding, player, when);
}

Annotation annotationOf(const Finding& finding, const Player& player, std::string_view when) {
  std::string message = finding.message() + "\n" + findingDetails(finding, player, when);
  message.pop_back();
  return {finding.severity, std::string(info(finding.check).name),
          sourcesOfFinding(finding, player).place(finding.span), std::move(message)};
}

std::string scanSummary(const Scan& scan) {
  const std::size_t errors = scan.countAtLeast(Severity::Error);
  const std::size_t warnings = scan.countAtLeast(Severity::Warning) - errors;
  std::string text = scan.findings.empty()
                         ? "no findings"
                         : fmt::format("{}, {}, {}", counted(errors, "error"), counted(warnings, "warning"),
                                       counted(scan.findings.size() - errors - warnings, "note"));
  if (scan.muted > 0) text += fmt::format("; {} muted by comments", scan.muted);
  if (scan.nanPixels > 0) text += fmt::format("; the output holds NaN in {}", counted(scan.nanPixels, "pixel"));
  return text + "\n";
}

ScanOverTime scanAtTimes(const Player& first, std::span<const double> times, const Arguments& arguments,
                         Report& report) {
  const ScanRequest request{.muted = mutedChecks(arguments), .pixelSetBytes = 0};
  const AnalysisOptions options = analysisOptionsOf(arguments, report);
  ScanOverTime scans;
  for (std::size_t index = 0; index < std::max<std::size_t>(times.size(), 1); ++index) {
    Scene scene = first.scene();
    if (!times.empty()) scene.inputs.time = times[index];
    const Player player = times.empty() ? first : Player(std::move(scene), first.compiled(), &first);
    scans.add(arguments.has("--pass") || arguments.has("--draw")
                  ? scanRun({player, player.chosen(), options}, request, options)
                  : scanPasses(player, request, options),
              player.scene().inputs.time);
    if (!times.empty()) report.progress(static_cast<int>(index) + 1, static_cast<int>(times.size()), "scanning times");
  }
  return scans;
}

// `times` is empty unless a range was given.
ExitStatus scanFile(OpenedFile file, std::span<const double> times, Report& report) {
  const Arguments& arguments = file.arguments;
  reportCompiled(file.scene, file.compiled, arguments, report);
  const Player player = makePlayer(std::move(file.scene), file.compiled, arguments, report);
  for (const CompiledPass& pass : file.compiled->passes) {
    for (const ir::Stage stage : pass.stages()) {
      for (Problem& fault : faultsInMuteComments(pass.stage(stage).module->sources))
        report.say(std::move(fault), *arguments.file);
    }
  }
  const ScanOverTime scans = scanAtTimes(player, times, arguments, report);
  const Scan& scan = scans.scan();

  Json findings = Json::array();
  for (std::size_t index = 0; index < scan.findings.size(); ++index) {
    const Finding& finding = scan.findings[index];
    findings.push_back(findingJson(finding, player));
    std::string when;
    if (!times.empty()) {
      const auto [time, count] = scans.sightingOf(index);
      findings.back().update({{"time", time}, {"times", count}});
      when = fmt::format(", at time {} (found at {} of {} times)", time, count, times.size());
    }
    report.print(findingText(finding, player, when));
    report.annotate(annotationOf(finding, player, when), *arguments.file);
  }
  report.printSummary((file.isOneOfMany ? file.title + ": " : "") + scanSummary(scan));
  report.result()["findings"] = std::move(findings);
  report.result()["nan_pixels"] = scan.nanPixels;
  if (scan.muted > 0) report.result()["muted"] = scan.muted;
  for (const Severity severity : {Severity::Note, Severity::Warning, Severity::Error}) {
    if (arguments.text("--fail-on") == nameOf(severity) && scan.countAtLeast(severity) > 0) return ExitStatus::Tripped;
  }
  return ExitStatus::Done;
}

ExitStatus runScan(const Arguments& given, Report& report) {
  mutedChecks(given);  // Bad usage is said before any file is read.
  std::vector<double> times;
  given.each("--time", [&](const std::string& text) { times = parseTimeRange(text).value_or(std::vector<double>()); });
  Arguments arguments = given;
  if (!times.empty()) arguments.remove("--time");
  const auto run = [&](OpenedFile file, Report& own) { return scanFile(std::move(file), times, own); };
  return runOnFiles(arguments, report, {.run = run});
}

}  // namespace

const Command kScanCommand{.name = "scan",
                           .usage = "FILE|FOLDER... [--time FROM..TO[:STEP]]",
                           .summary = "Find where NaNs are born and behaviour is undefined, over the frame",
                           .file = FileArgument::Several,
                           .options = kScanOptions,
                           .run = runScan};

}  // namespace fragstep
