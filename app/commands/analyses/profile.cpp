#include "interpreter/analysis/profile/profile.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "app/commands/analyses/analysis_output.h"
#include "app/commands/commands.h"

namespace fragstep {
namespace {

constexpr auto kProfileOptions = std::to_array<Option>({
    {"--out", "OUT", "The cost of each pixel: .png as a heat map, or .exr or .npy as numbers", "-o"},
});

Json stageJson(ir::Stage stage) { return stage == ir::Stage::Vertex ? "vertex" : "fragment"; }

Json lineProfileJson(const LineProfile& line) {
  Json entry{{"file", line.place.file}, {"line", line.place.line}, {"hits", line.hits},
             {"cost", line.cost},       {"pixels", line.pixels},   {"stage", stageJson(line.stage)}};
  for (const BranchProfile& branch : line.branches) {
    entry["branches"].push_back({{"column", branch.column},
                                 {"condition", branch.condition},
                                 {"tests", branch.tests},
                                 {"taken", branch.taken},
                                 {"pixels", branch.pixels},
                                 {"pixels_taking", branch.pixelsTaking}});
  }
  return withMappedLine(std::move(entry), line.place);
}

Json functionProfileJson(const FunctionProfile& function) {
  return withMappedLine({{"name", function.name},
                         {"declaration", function.declaration},
                         {"file", function.place.file},
                         {"line", function.place.line},
                         {"calls", function.calls},
                         {"own_cost", function.ownCost},
                         {"total_cost", function.totalCost},
                         {"estimated", function.estimated},
                         {"stage", stageJson(function.stage)}},
                        function.place);
}

std::string functionCostsText(const Profile& profile) {
  constexpr std::string_view kRow = "{:>12} {:>14} {:>6} {:>14} {:>6}  {}\n";
  const auto share = [&](std::uint64_t cost) {
    return percentText(static_cast<double>(cost), static_cast<double>(profile.cost));
  };
  std::string text = "functions\n" + fmt::format(kRow, "calls", "own cost", "share", "with callees", "share", "name");
  for (const FunctionProfile& function : profile.functions) {
    text += fmt::format(kRow, function.calls, function.ownCost, share(function.ownCost),
                        fmt::format("{}{}", function.estimated ? "~" : "", function.totalCost),
                        share(function.totalCost), function.declaration.empty() ? function.name : function.declaration);
  }
  return text;
}

std::string profileText(const Profile& profile) {
  const auto pixels = static_cast<double>(profile.size.pixels());
  std::string text;
  const int width = profile.vertices > 0 ? 9 : 7;  // Of the last column.
  std::pair<std::string, ir::Stage> part;
  for (const LineProfile& line : profile.lines) {
    const MappedLine shown = line.place.reported();
    const std::string_view lanes = line.stage == ir::Stage::Vertex ? "vertices"
                                   : profile.vertices > 0          ? "fragments"
                                                                   : "pixels";
    if (std::exchange(part, {shown.file, line.stage}) != std::pair(shown.file, line.stage)) {
      text += fmt::format("{}\n{:>6} {:>12} {:>14} {:>6} {:>{}}\n", shown.file, "line", "hits", "cost", "share", lanes,
                          width);
    }
    text += fmt::format(
        "{:>6} {:>12} {:>14} {:>6} {:>{}}  {}\n", shown.line, line.hits, line.cost,
        percentText(static_cast<double>(line.cost), static_cast<double>(profile.cost)),
        percentText(static_cast<double>(line.pixels), static_cast<double>(profile.invocationsOf(line.stage))), width,
        line.text);
    for (const BranchProfile& branch : line.branches) {
      if (branch.tests == 0) continue;
      text += fmt::format("{:53}{}: true in {} of the {} that test it, and {} of the tests\n", "", branch.condition,
                          percentText(static_cast<double>(branch.pixelsTaking), static_cast<double>(branch.pixels)),
                          lanes, percentText(static_cast<double>(branch.taken), static_cast<double>(branch.tests)));
    }
  }
  text += functionCostsText(profile);
  if (profile.vertices > 0) {
    text += fmt::format("vertices: {}, which cost {}; fragments: {}, hidden ones included, which cost {}\n",
                        profile.vertices, profile.vertexCost, profile.fragments, profile.cost - profile.vertexCost);
  }
  return text + fmt::format("cost per pixel: least {}, mean {:.1f}, most {} at {},{}\n", profile.leastCost,
                            static_cast<double>(profile.cost - profile.vertexCost) / pixels, profile.mostCost,
                            profile.costliest.x, profile.costliest.y);
}

ExitStatus runProfile(const Arguments& arguments, Report& report) {
  const std::optional<std::string> path = picturePathOf(arguments, report);
  const Player player = openPlayer(arguments, report);
  const AnalysisOptions options = analysisOptionsOf(arguments, report);
  const Profile profile = profileFrame({player, player.chosen(), options}, options);
  if (path) {
    writeAnalysisPicture(
        *path, player.pass(player.chosen().pass), [&] { return heatMapOf(profile); },
        [&] { return rawCostsOf(profile); });
  }

  Json lines = Json::array();
  for (const LineProfile& line : profile.lines) lines.push_back(lineProfileJson(line));
  Json functions = Json::array();
  for (const FunctionProfile& function : profile.functions) functions.push_back(functionProfileJson(function));
  report.result() = {{"cost", profile.cost},
                     {"vertex_cost", profile.vertexCost},
                     {"vertices", profile.vertices},
                     {"fragments", profile.fragments},
                     {"least_pixel_cost", profile.leastCost},
                     {"most_pixel_cost", profile.mostCost},
                     {"costliest_pixel", pixelJson(profile.costliest)},
                     {"lines", std::move(lines)},
                     {"functions", std::move(functions)}};
  if (!path || !isStandardOutput(*path)) report.print(profileText(profile));
  return ExitStatus::Done;
}

}  // namespace

const Command kProfileCommand{.name = "profile",
                              .usage = "FILE [-o OUT]",
                              .summary = "Count hits and cost for each line, and cost for each function and pixel",
                              .options = kProfileOptions,
                              .run = runProfile};

}  // namespace fragstep
