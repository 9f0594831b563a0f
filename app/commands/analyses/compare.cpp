#include "interpreter/analysis/compare/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "app/commands/analyses/analysis_output.h"
#include "app/commands/commands.h"
#include "app/commands/reference_check.h"
#include "core/support/counted.h"
#include "interpreter/scene/capture/recorded_picture.h"

#ifdef FRAGSTEP_GUI
#include "ui/gl/gl_runner.h"
#endif

namespace fragstep {
namespace {

constexpr std::size_t kPrintedCauses = 5;

constexpr auto kCompareOptions = std::to_array<Option>({
    {"--out", "OUT", "The differences: .png as a heat map, or .exr or .npy as numbers", "-o"},
    {"--fail-above", "D", "Exit with status 3 if any channel differs by more than D, where 1 is full scale"},
    {"--tolerance", "D", "The difference above which a pixel is counted and explained (1/255)"},
    {"--raw", "", "Compare the untouched output, and not the picture as its host shows it"},
});

// The frame, and the driver's name.
std::pair<Frame, std::string> driverFrameOf(const Player& player) {
  if (player.scene().capture) return {recordedPictureOf(player), "the captured program's own"};
#ifdef FRAGSTEP_GUI
  GlRendering rendering = renderWithGl(player);
  return {std::move(rendering.frame), std::move(rendering.driver)};
#else
  throw InputError("", "this fragstep was built without OpenGL (FRAGSTEP_GUI=OFF)");
#endif
}

Json comparisonJson(const FrameComparison& comparison, const Player& player) {
  Json worst = Json::array();
  for (const FrameComparison::WorstPixel& one : comparison.worst) {
    worst.push_back({{"pixel", pixelJson(one.pixel)},
                     {"difference", floatToJson(one.difference)},
                     {"interpreter", colourJson(one.ours)},
                     {"driver", colourJson(one.theirs)},
                     {"causes", one.causes}});
  }
  Json causes = Json::array();
  for (const FrameComparison::Cause& cause : comparison.causes) {
    causes.push_back(findingJson(cause.finding, player));
    causes.back()["differing"] = cause.differing;
  }
  return {{"max_difference", floatToJson(comparison.greatest)},
          {"mean_difference", comparison.mean},
          {"differing", comparison.differing},
          {"worst", std::move(worst)},
          {"causes", std::move(causes)}};
}

std::string comparisonText(const FrameComparison& comparison, float tolerance) {
  std::string text =
      fmt::format("{} of {} ({}) differ by more than {:.3g}; the greatest difference is {:.3g} and the mean {:.3g}\n",
                  comparison.differing, counted(comparison.size.pixels(), "pixel"),
                  percentText(static_cast<double>(comparison.differing), static_cast<double>(comparison.size.pixels())),
                  tolerance, comparison.greatest, comparison.mean);
  for (const FrameComparison::WorstPixel& one : comparison.worst) {
    text += fmt::format("  {},{}: by {:.3g}; interpreter {}, driver {}{}\n", one.pixel.x, one.pixel.y, one.difference,
                        colourText(one.ours), colourText(one.theirs),
                        one.causes.empty() ? "" : "; see " + comparison.causes[one.causes[0]].finding.place.lineText());
  }
  if (comparison.differing == 0) return text;
  if (comparison.causes.empty()) {
    return text + "no finding lies in those pixels; drivers also round differently, which hashes and edges magnify\n";
  }
  text += "likely causes:\n";
  for (const FrameComparison::Cause& cause :
       std::span(comparison.causes).first(std::min(comparison.causes.size(), kPrintedCauses))) {
    text += fmt::format("  {}: {} ({} of its {} differ)\n", cause.finding.place.lineText(), cause.finding.message(),
                        cause.differing, counted(cause.finding.pixels, "pixel"));
  }
  return text;
}

ExitStatus runCompare(const Arguments& arguments, Report& report) {
  const std::optional<std::string> path = picturePathOf(arguments, report);
  const std::optional<float> failAbove = differenceOption(arguments, "--fail-above");
  CompareRequest request{.raw = arguments.has("--raw")};
  request.tolerance =
      differenceOption(arguments, "--tolerance").value_or(std::min(request.tolerance, failAbove.value_or(1)));
  const Player player = openPlayer(arguments, report);
  const AnalysisOptions options = analysisOptionsOf(arguments, report);
  std::string driver;
  const FrameComparison comparison = compareWithRenderer(
      {player, player.chosen(), options},
      [&] {
        auto [frame, name] = driverFrameOf(player);
        driver = std::move(name);
        return std::move(frame);
      },
      request, options);
  if (path) {
    writeAnalysisPicture(
        *path, player.pass(player.chosen().pass), [&] { return paintDifferences(comparison); },
        [&] { return rawDifferences(comparison); });
  }
  report.result() = comparisonJson(comparison, player);
  report.result()["driver"] = driver;
  if (!path || !isStandardOutput(*path))
    report.print(fmt::format("driver: {}\n{}", driver, comparisonText(comparison, request.tolerance)));
  return failAbove && comparison.greatest > *failAbove ? ExitStatus::Tripped : ExitStatus::Done;
}

}  // namespace

const Command kCompareCommand{
    .name = "compare",
    .usage = "FILE [-o OUT]",
    .summary = "Compare the interpreter's picture with the OpenGL driver's, or a capture's own",
    .options = kCompareOptions,
    .run = runCompare};

}  // namespace fragstep
