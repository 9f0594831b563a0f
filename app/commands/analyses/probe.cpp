#include "interpreter/analysis/probe/probe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/cli/invocation_options.h"
#include "app/commands/analyses/analysis_output.h"
#include "app/commands/commands.h"
#include "core/support/counted.h"
#include "core/support/typed_text.h"
#include "interpreter/analysis/probe/histogram.h"
#include "interpreter/analysis/probe/probe_picture.h"
#include "interpreter/scene/settings.h"

namespace fragstep {
namespace {

constexpr std::size_t kHistogramBins = 10;
constexpr std::size_t kLongestBar = 40;

constexpr auto kProbeOptions = std::to_array<Option>({
    {"--line", "[FILE:]N", "The statement after which E is evaluated; before it, for a jump or a branch's head"},
    {"--column", "N", "Choose among several statements on the line"},
    {"--stage", "fragment|vertex", "Whose line it is, if no file is named or both stages have the line (fragment)"},
    {"--expr", "E", "Any expression that could stand there"},
    {"--hit", "first|last|true|K", "Which run of the statement counts; true is the first at which a bool is (last)"},
    {"--range", "auto|signed|LOW,HIGH", "The values that the picture's colours span (auto)"},
    {"--component", "N", "Show only this component, from 0, on a colour scale"},
    {"--out", "OUT", "A picture: .png in colours, or .exr or .npy with the values", "-o"},
});

ProbeLook probeLookOf(const Arguments& arguments) {
  ProbeLook look;
  arguments.each("--range", [&](const std::string& text) {
    look.range = sameIgnoringCase(text, "auto")     ? ProbeLook::Range::Automatic
                 : sameIgnoringCase(text, "signed") ? ProbeLook::Range::Signed
                                                    : ProbeLook::Range::Fixed;
    if (look.range != ProbeLook::Range::Fixed) return;
    const std::vector<double> ends = parseNumbers(text);
    if (ends.size() != 2 || !(ends[0] < ends[1]) || !std::isfinite(ends[1] - ends[0])) {
      throw InputError("", fmt::format("expected auto, signed or LOW,HIGH with LOW the less, but found '{}'", text));
    }
    look.fixed = {ends[0], ends[1]};
  });
  if (const auto component = arguments.integer("--component", 0, 15))
    look.component = static_cast<std::size_t>(*component);
  return look;
}

Json probedNumbers(const Probe& probe, const ProbeSummary& summary, double ValueRange::* end) {
  Json list = Json::array();
  for (const ValueRange& range : summary.extremes) {
    const bool isFloat = probe.type.shape().scalar == ir::Scalar::Float;
    list.push_back(isFloat ? floatToJson(static_cast<float>(range.*end)) : Json(static_cast<std::int64_t>(range.*end)));
  }
  return list;
}

std::string numbersText(const Json& list) {
  std::vector<std::string> texts;
  for (const Json& number : list) texts.push_back(number.is_string() ? number.get<std::string>() : compactJson(number));
  return texts.size() == 1 ? texts[0] : fmt::format("({})", fmt::join(texts, ", "));
}

std::string histogramText(const Histogram& histogram) {
  const std::vector<std::size_t>& counts = histogram.counts;
  const std::size_t most = std::max<std::size_t>(std::ranges::max(counts), 1);
  std::size_t labelWidth = 16;
  for (std::size_t bin = 0; bin < counts.size(); ++bin) labelWidth = std::max(labelWidth, histogram.label(bin).size());
  std::string text;
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    text += fmt::format("  {:<{}} {:>9} {}\n", histogram.label(bin), labelWidth, counts[bin],
                        std::string((counts[bin] * kLongestBar + most - 1) / most, '#'));
  }
  return text;
}

std::string probeText(const Probe& probe, const ProbeSummary& summary, const Json& result) {
  const auto share = [&](std::string_view label, std::size_t count, std::optional<Pixel> first) {
    return fmt::format("{:<9}{} ({}){}\n", label, probe.counted(count),
                       percentText(static_cast<double>(count), static_cast<double>(probe.size.pixels())),
                       first ? ", such as " + probe.nameOf(*first) : "");
  };
  std::string text =
      fmt::format("{}: {} {}\n", probe.statement.lineText(), probe.type.name(), probe.request.expression);
  text += share("reached", summary.reached, {});
  if (summary.mostHits > 1)
    text += fmt::format("hits     up to {} in a {}\n", summary.mostHits, probe.origin.isVertex() ? "vertex" : "pixel");
  if (summary.reached == 0) return text;
  if (probe.type.shape().scalar == ir::Scalar::Bool) return text + share("true", summary.isTrue, summary.firstTrue);
  text += fmt::format("min      {}\nmax      {}\n", numbersText(result["min"]), numbersText(result["max"]));
  if (summary.nan > 0) text += share("NaN", summary.nan, summary.firstNan);
  if (summary.infinite > 0) text += share("infinite", summary.infinite, {});
  return text;
}

ExitStatus runProbe(const Arguments& arguments, Report& report) {
  arguments.required("--line");
  ProbeRequest request{.expression = arguments.required("--expr")};
  arguments.each("--hit", [&](const std::string& text) { request.hit = parseHit(text); });
  const ProbeLook look = probeLookOf(arguments);
  const std::optional<std::string> path = picturePathOf(arguments, report);
  const Player player = openPlayer(arguments, report);
  const ChosenLine line = lineOf(arguments, player, report);
  request.place = line.place;
  const AnalysisOptions options = analysisOptionsOf(arguments, report);
  const Probe probe = probeFrame({player, line.run, options, line.stage}, request, options);
  if (look.component && *look.component >= probe.type.slots()) {
    throw UsageError(
        fmt::format("--component: '{}' has only {}", request.expression, counted(probe.type.slots(), "component")));
  }

  const ProbeSummary summary = summarise(probe);
  const ProbeLegend legend = legendOf(probe, summary, look);
  const Histogram histogram = histogramOf(probe, legend, kHistogramBins);
  if (path) {
    writeAnalysisPicture(
        *path, player.pass(line.run.pass), [&] { return paintProbe(probe, legend); }, [&] { return rawProbe(probe); });
  }
  const bool isBool = probe.type.shape().scalar == ir::Scalar::Bool;
  Json& result = report.result();
  result = {{"file", probe.statement.file},
            {"line", probe.statement.line},
            {"type", probe.type.name()},
            {"reached", summary.reached},
            {"min", probedNumbers(probe, summary, &ValueRange::low)},
            {"max", probedNumbers(probe, summary, &ValueRange::high)},
            {"nan", summary.nan},
            {"infinite", summary.infinite},
            {"most_hits", summary.mostHits},
            {"range", Json::array({legend.range.low, legend.range.high})},
            {"histogram", histogram.counts},
            {"histogram_start", histogram.start},
            {"histogram_width", histogram.width}};
  result = withMappedLine(std::move(result), probe.statement);
  if (isBool) result["true"] = summary.isTrue;
  result["stage"] = probe.origin.isVertex() ? "vertex" : "fragment";
  const auto placeJson = [&](Pixel pixel) {
    return probe.origin.isVertex() ? invocationJson(probe.vertexAt(pixel), true) : pixelJson(pixel);
  };
  if (summary.firstTrue) result["first_true"] = placeJson(*summary.firstTrue);
  if (summary.firstNan) result["first_nan"] = placeJson(*summary.firstNan);
  if (path && isStandardOutput(*path)) return ExitStatus::Done;
  report.print(probeText(probe, summary, result));
  if (!isBool && summary.reached > summary.nan && legend.range.high > legend.range.low)
    report.print(histogramText(histogram));
  return ExitStatus::Done;
}

}  // namespace

const Command kProbeCommand{.name = "probe",
                            .usage = "FILE --line N --expr E",
                            .summary = "Show an expression's value at a line, in every pixel or vertex",
                            .options = kProbeOptions,
                            .run = runProbe};

}  // namespace fragstep
