#include "interpreter/analysis/scan/scan.h"

#include <fmt/format.h>

#include <array>
#include <ranges>

#include "app/cli/remedies.h"
#include "app/commands/analyses/analysis_output.h"
#include "app/commands/commands.h"

namespace fragstep {
namespace {

constexpr auto kScanOptions = std::to_array<Option>({
    {"--fail-on", "note|warning|error", "Exit with status 3 if a finding is at least this severe"},
    {"--mute", "KIND[,KIND]...", "Leave out these kinds or checks, such as reversed-edges"},
});

std::set<FaultKind> mutedChecks(const Arguments& arguments) {
  std::set<FaultKind> muted;
  arguments.each("--mute", [&](const std::string& list) {
    for (const auto name : std::views::split(list, ','))
      muted.merge(checksNamed(std::string(name.begin(), name.end())));
  });
  return muted;
}

std::string findingText(const Finding& finding, const Player& player) {
  const CompiledPass& pass = player.pass(finding.run.pass);
  const std::string message = fmt::format("{} [{}]", finding.message(), info(finding.check).name);
  std::string text =
      formatDiagnostic({finding.severity, finding.span, message}, pass.stage(finding.first.stage).module->sources);
  text += fmt::format("  in {}{}, such as {}{}\n", finding.extent(),
                      player.scene().code.passes.size() > 1 ? " of " + pass.name : "", finding.example(),
                      pass.kind == PassKind::Cubemap ? fmt::format(" of face {}", finding.run.face) : "");
  if (!finding.unsetUniforms.empty()) {
    text +=
        fmt::format("  only because {}{}\n", finding.cause(),
                    commandLineRemedy({.kind = ProblemKind::UnsetUniform, .parts = {finding.unsetUniforms.front()}}));
  }
  return finding.cure.empty() ? text : text + fmt::format("  cure: {}\n", finding.cure);
}

std::string scanSummary(const Scan& scan) {
  const std::size_t errors = scan.countAtLeast(Severity::Error);
  const std::size_t warnings = scan.countAtLeast(Severity::Warning) - errors;
  std::string text = scan.findings.empty()
                         ? "no findings"
                         : fmt::format("{}, {}, {}", counted(errors, "error"), counted(warnings, "warning"),
                                       counted(scan.findings.size() - errors - warnings, "note"));
  if (scan.nanPixels > 0) text += fmt::format("; the output holds NaN in {}", counted(scan.nanPixels, "pixel"));
  return text + "\n";
}

ExitStatus runScan(const Arguments& arguments, Report& report) {
  const ScanRequest request{.muted = mutedChecks(arguments), .pixelSetBytes = 0};
  const Player player = openPlayer(arguments, report);
  const AnalysisOptions options = analysisOptionsOf(arguments, report);
  const Scan scan = arguments.has("--pass") || arguments.has("--draw")
                        ? scanRun({player, player.chosen(), options}, request, options)
                        : scanPasses(player, request, options);

  Json findings = Json::array();
  for (const Finding& finding : scan.findings) {
    findings.push_back(findingJson(finding, player));
    report.print(findingText(finding, player));
  }
  report.print(scanSummary(scan));
  report.result()["findings"] = std::move(findings);
  report.result()["nan_pixels"] = scan.nanPixels;
  for (const Severity severity : {Severity::Note, Severity::Warning, Severity::Error}) {
    if (arguments.text("--fail-on") == nameOf(severity) && scan.countAtLeast(severity) > 0) return ExitStatus::Tripped;
  }
  return ExitStatus::Done;
}

}  // namespace

const Command kScanCommand{.name = "scan",
                           .usage = "FILE",
                           .summary = "Find where NaNs are born and behaviour is undefined, over the frame",
                           .options = kScanOptions,
                           .run = runScan};

}  // namespace fragstep
