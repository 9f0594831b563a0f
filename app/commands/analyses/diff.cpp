#include "interpreter/analysis/diff/diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "app/cli/invocation_options.h"
#include "app/commands/analyses/analysis_output.h"
#include "app/commands/commands.h"
#include "interpreter/analysis/common/invocation_run.h"
#include "interpreter/analysis/probe/statement_sites.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep {
namespace {

constexpr std::int64_t kDefaultRows = 40;
constexpr std::size_t kRowsBefore = 2;
constexpr std::size_t kWidestColumn = 56;

constexpr auto kDiffOptions = std::to_array<Option>({
    {"--pixel", "X,Y", "A pixel; give two"},
    {"--vertex-id", "N", "A vertex, in place of a pixel; give two"},
    kInstanceOption,
    {"--rows", "N", "How many statements to show side by side, from where the runs part (40)"},
});

Json partingJson(const PixelDiff& diff, const std::optional<PixelDiff::Parting>& parting, const char* nameKey) {
  if (!parting) return nullptr;
  const PixelDiff::Row& row = diff.rows()[parting->row];
  return withMappedLine({{"file", parting->place.file},
                         {"line", parting->place.line},
                         {nameKey, parting->name},
                         {"values", Json::array({parting->values[0], parting->values[1]})},
                         {"steps", Json::array({row.sides[0].step, row.sides[1].step})}},
                        parting->place);
}

std::string partingText(std::string_view what, const std::optional<PixelDiff::Parting>& parting) {
  if (!parting) return fmt::format("no {} differs\n", what);
  return fmt::format("first {} that differs: {}: {}: {} against {}\n", what, parting->place.lineText(), parting->name,
                     parting->values[0], parting->values[1]);
}

// From just before the first branch that differs, since values often differ from the first statement on.
std::span<const PixelDiff::Row> shownRows(const PixelDiff& diff, std::size_t most) {
  const std::optional<PixelDiff::Parting>& parting = diff.firstBranch() ? diff.firstBranch() : diff.firstValue();
  if (!parting) return {};
  const std::size_t count = std::min(most, diff.rows().size());
  return std::span(diff.rows())
      .subspan(std::min(parting->row - std::min(parting->row, kRowsBefore), diff.rows().size() - count), count);
}

void reportRows(const PixelDiff& diff, std::span<const PixelDiff::Row> rows, const std::string& mainFile,
                Report& report) {
  Json list = Json::array();
  std::vector<std::array<std::string, 3>> cells;
  std::array<std::size_t, 2> widths{};
  for (const PixelDiff::Row& row : rows) {
    const Place place = diff.placeOfRow(row);
    const MappedLine shown = place.reported();
    const std::string line =
        shown.file == mainFile || shown.file.empty() ? std::to_string(shown.line) : place.lineText();
    Json sides = Json::array();
    const char mark = row.branchDiffers        ? '!'
                      : row.valueDiffers       ? '*'
                      : !row.differs()         ? ' '
                      : row.sides[0].present() ? '<'
                                               : '>';
    auto& cell = cells.emplace_back();
    cell[0] = fmt::format("{} {:>4} {:{}}{}", mark, line, "", 2 * std::min<int>(row.depth, 8), diff.statementOf(row));
    for (std::size_t side = 0; side < 2; ++side) {
      const bool present = row.sides[side].present();
      cell[1 + side] = present ? diff.effectsOf(row, side) : "-";
      sides.push_back(present ? Json{{"step", row.sides[side].step}, {"effects", cell[1 + side]}} : Json());
      widths[side] = std::clamp(cell[side].size(), widths[side], kWidestColumn);
    }
    list.push_back(withMappedLine(
        {{"file", place.file}, {"line", place.line}, {"differs", row.differs()}, {"sides", std::move(sides)}}, place));
  }
  report.result()["rows"] = std::move(list);
  report.result()["total_rows"] = diff.rows().size();
  if (rows.empty()) return;
  const auto first = static_cast<std::size_t>(rows.data() - diff.rows().data());
  report.print(fmt::format(
      "\nstatements {} to {} of {} (* a value differs, ! a branch, < only the first {} runs it, > only "
      "the second)\n",
      first + 1, first + rows.size(), diff.rows().size(), diff.invocations()[0].isVertex() ? "vertex" : "pixel"));
  for (const auto& cell : cells)
    report.print(fmt::format("{:{}.{}} | {:{}} | {}\n", cell[0], widths[0], widths[0], cell[1],
                             std::max<std::size_t>(widths[1], 1), cell[2]));
}

std::array<Invocation, 2> comparedInvocations(const Arguments& arguments, const Player& player, Report& report) {
  InvocationChoice shared;
  if (arguments.has("--draw") || arguments.has("--pass")) shared.draw = player.chosen().pass;
  if (const auto instance = arguments.integer("--instance", 0, std::numeric_limits<int>::max()))
    shared.instance = static_cast<std::uint32_t>(*instance);
  std::vector<InvocationChoice> choices;
  for (const Pixel pixel : pixelsOf(arguments, player.sizeOf(player.chosen().pass)))
    choices.emplace_back(shared).pixel = pixel;
  arguments.each("--vertex-id", [&](const std::string& text) {
    const std::optional<std::int64_t> vertex = readWholeNumber(text, 0, std::numeric_limits<int>::max());
    if (!vertex) throw InputError("", fmt::format("expected a vertex's number, but found '{}'", text));
    choices.emplace_back(shared).vertex = static_cast<std::uint32_t>(*vertex);
  });
  const std::array invocations{chooseAndReport(player, player.chosen(), choices[0], arguments, report),
                               chooseAndReport(player, player.chosen(), choices[1], arguments, report)};
  if (invocations[0].draw == invocations[1].draw) return invocations;
  throw UsageError(fmt::format("the pixels come from draws {} and {}; choose one draw with --draw", invocations[0].draw,
                               invocations[1].draw));
}

ExitStatus runDiff(const Arguments& arguments, Report& report) {
  const bool ofVertices = arguments.has("--vertex-id");
  if (ofVertices && (arguments.all("--vertex-id").size() != 2 || arguments.has("--pixel")))
    throw UsageError("give --vertex-id N twice, and no --pixel");
  if (!ofVertices && arguments.all("--pixel").size() != 2) throw UsageError("give --pixel X,Y twice");
  const auto rows =
      static_cast<std::size_t>(arguments.integer("--rows", 0, std::numeric_limits<int>::max()).value_or(kDefaultRows));
  const Player player = openPlayer(arguments, report);
  const std::array<Invocation, 2> invocations = comparedInvocations(arguments, player, report);
  const AnalysisOptions options = analysisOptionsOf(arguments, report);
  const AnalysedRun subject(player, runOfDraw(player.chosen(), invocations[0].draw), options, invocations[0].stage);
  const PixelDiff diff(subject, invocations, options);
  Json& result = report.result();
  for (std::size_t side = 0; side < 2; ++side) {
    const Colour& colour = diff.results().colours[side];
    const bool discarded = diff.results().discarded[side];
    Json json = ofVertices ? Json{{"position", colourJson(colour)}}
                           : Json{{"pixel", pixelJson(invocations[side].pixel)},
                                  {"color", colourJson(colour)},
                                  {"discarded", discarded}};
    json.update(invocationJson(invocations[side], subject.draw.has_value()));
    result[ofVertices ? "vertices" : "pixels"].push_back(std::move(json));
    report.print(fmt::format("{}: {}\n", invocations[side].text(subject.draw.has_value()),
                             discarded ? "discarded" : colourText(colour)));
  }
  result["first_branch"] = partingJson(diff, diff.firstBranch(), "condition");
  result["first_value"] = partingJson(diff, diff.firstValue(), "name");
  report.print(partingText("value", diff.firstValue()) + partingText("branch", diff.firstBranch()));
  reportRows(diff, shownRows(diff, rows), mainFileOf(player, subject.run.pass, subject.stage), report);
  return ExitStatus::Done;
}

}  // namespace

const Command kDiffCommand{.name = "diff",
                           .usage = "FILE --pixel X,Y --pixel X,Y",
                           .summary = "Find the first branch and value at which two pixels or vertices part",
                           .options = kDiffOptions,
                           .run = runDiff};

}  // namespace fragstep
