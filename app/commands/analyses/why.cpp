#include "interpreter/analysis/why/why.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "app/cli/invocation_options.h"
#include "app/commands/analyses/analysis_output.h"
#include "app/commands/commands.h"
#include "interpreter/analysis/common/invocation_run.h"
#include "interpreter/analysis/probe/statement_sites.h"
#include "interpreter/trace/replay/sample_footprint.h"

namespace fragstep {
namespace {

constexpr int kDeepestTree = 100;  // Keeps the tree's JSON within the nesting that JSON readers allow.
constexpr int kMostNodes = 1'000'000;

constexpr auto kWhyOptions = std::to_array<Option>({
    {"--pixel", "X,Y", "The pixel to explain"},
    kFragmentOption,
    kCornerOption,
    kVertexIdOption,
    kInstanceOption,
    {"--line", "[FILE:]N", "With --var: explain it as it is after this statement, and not the output"},
    {"--column", "N", "Choose among several statements on the line"},
    {"--var", "NAME", "A variable, a part of one, or any expression"},
    {"--hit", "first|last|true|K", "Which run of the statement counts (last)"},
    {"--depth", "N", "How deep the tree goes (12)"},
    {"--nodes", "N", "About how many values it holds (120)"},
    {"--texels", "N", "How many samples it follows into the passes that wrote them (4)"},
});

bool isCutShort(const WhyNode& node) {
  return (node.mayHaveOperands && !node.expanded && !node.sameAs) || node.operandsLeftOut > 0;
}

Json stepJson(const StepPlace& step, const Player& player) {
  const CompiledPass& pass = player.pass(step.run.pass);
  Json json{{"pass", pass.name},
            {"frame", step.run.frame},
            {"pixel", step.invocation.isVertex() ? Json() : pixelJson(step.invocation.pixel)}};
  json.update(invocationJson(step.invocation, pass.vertex != nullptr));
  return json;
}

Json whyNodeJson(const Explanation& explanation, std::size_t index, const Player& player) {
  const WhyNode& node = explanation.nodes()[index];
  Json entry{{"id", index}, {"kind", std::string(nameOf(node.kind))}, {"name", node.name}, {"value", node.value}};
  if (!node.place.file.empty()) {
    entry.update({{"file", node.place.file},
                  {"line", node.place.line},
                  {"statement", node.statement},
                  {"step", node.step.step}});
    entry = withMappedLine(std::move(entry), node.place);
  }
  entry.update(stepJson(node.step, player));
  if (!node.remark.empty()) entry["remark"] = node.remark;
  if (node.weight) entry["weight"] = floatToJson(*node.weight);
  if (node.footprint) {
    entry["level"] = node.footprint->level;
    for (const SampleFootprint::Texel& texel : node.footprint->texels) {
      entry["texels"].push_back(
          {{"level", texel.level}, {"x", texel.x}, {"y", texel.y}, {"slice", texel.slice}, {"weight", texel.weight}});
    }
  }
  if (node.sameAs) entry["same_as"] = *node.sameAs;
  if (isCutShort(node)) entry["truncated"] = true;
  Json& operands = entry["operands"] = Json::array();
  for (const std::size_t operand : node.operands) operands.push_back(whyNodeJson(explanation, operand, player));
  return entry;
}

void appendWhyText(const Explanation& explanation, std::size_t index, const std::string& file, std::string& text) {
  using enum WhyNode::Kind;
  const WhyNode& node = explanation.nodes()[index];
  std::string line = std::string(2 * node.depth, ' ');
  if (node.kind == Branch || node.kind == Discard) {
    line += fmt::format("{}{} is {}", node.kind == Branch ? "because " : "", node.name, node.value);
  } else if (node.kind == Skipped) {
    line += fmt::format("{}: {}", node.value, node.name);
  } else {
    line += fmt::format("{} = {}", node.name, node.value);
  }
  if (!node.remark.empty()) line += fmt::format("  ({})", node.remark);
  if (!node.place.file.empty()) {
    const MappedLine shown = node.place.reported();
    line += "    " + (shown.file == file ? fmt::format("line {}", shown.line) : node.place.lineText());
    if (!node.statement.empty() && !node.sameAs) line += ": " + node.statement;
  }
  if (!node.writer.empty()) {
    line += ", from " + node.writer;
  } else if (node.footprint) {
    line += ", from " + summaryOf(*node.footprint);
  }
  text += line + (node.sameAs ? "  (explained elsewhere)\n" : isCutShort(node) ? "  [...]\n" : "\n");
  for (const std::size_t operand : node.operands) appendWhyText(explanation, operand, file, text);
}

void reportNanOrigin(const NanOrigin& origin, const Player& player, Report& report) {
  const std::string& pass = player.pass(origin.step.run.pass).name;
  report.result()["nan_origin"] = withMappedLine({{"value", origin.isNan ? "nan" : "inf"},
                                                  {"hidden", !origin.reachesTarget},
                                                  {"file", origin.place.file},
                                                  {"line", origin.place.line},
                                                  {"column", origin.place.column},
                                                  {"operation", origin.text},
                                                  {"operands", origin.operands},
                                                  {"step", origin.step.step}},
                                                 origin.place);
  report.result()["nan_origin"].update(stepJson(origin.step, player));
  report.print(fmt::format("{}{} begins at {} in {}{}: {}{}\n", origin.reachesTarget ? "the " : "on the way, a hidden ",
                           origin.isNan ? "NaN" : "infinity", origin.place.lineText(), origin.step.invocation.text(),
                           player.hasHistory() || player.scene().code.passes.size() > 1
                               ? fmt::format(" of {}, frame {}", pass, origin.step.run.frame)
                               : "",
                           origin.text, origin.operands.empty() ? "" : ", which is " + origin.operands));
}

void reportExplanation(const Explanation& explanation, const std::string& file, const Player& player, Report& report) {
  const auto own = explanation.ownLines().find(file);
  report.result()["lines"] = own != explanation.ownLines().end() ? Json(own->second) : Json::array();
  report.result()["lines_by_file"] = Json::object();
  report.result()["tree"] = whyNodeJson(explanation, 0, player);
  // A bare "line N" must mean the same when it is given back as --line.
  const std::string mainFile = mainFileOf(player, player.chosen().pass);
  std::string text;
  appendWhyText(explanation, 0, mainFile, text);
  std::map<std::string, std::set<std::int64_t>> reportedLines;
  bool anyMapped = false;
  for (const auto& [name, lines] : explanation.lines()) {
    report.result()["lines_by_file"][name] = lines;
    for (const int line : lines) {
      const Place place = placeOfLine(player, name, line);
      reportedLines[place.reported().file].insert(place.reported().line);
      anyMapped = anyMapped || place.mapped;
    }
  }
  if (anyMapped) report.result()["mapped_lines_by_file"] = reportedLines;
  for (const auto& [name, lines] : reportedLines) {
    text += fmt::format("lines that mattered in {}: {}\n", name, fmt::join(lines, ", "));
  }
  report.print(text);
}

// An empty pixel is explained by the position of a vertex that is to blame.
Invocation invocationToExplain(const Player& player, const ChosenLine& line, InvocationChoice choice,
                               const Arguments& arguments, Report& report) {
  const bool namesVertex = choice.corner || choice.vertex;
  if (arguments.has("--line") && line.stage == ir::Stage::Fragment && namesVertex) {
    throw UsageError("--line is in the fragment shader, which no vertex runs");
  }
  if (line.stage == ir::Stage::Vertex && !namesVertex) choice.corner = 0;
  try {
    return chooseAndReport(player, line.run, choice, arguments, report);
  } catch (const EmptyPixel& empty) {
    const bool mayBeVertex = !arguments.has("--line") || line.stage == ir::Stage::Vertex;
    if (!mayBeVertex || !empty.example()) throw;
    report.result()["empty"] = empty.what();
    report.print(fmt::format("{}\n", empty.what()));
    if (empty.example()->isVertex()) return *empty.example();
    choice.corner = 0;
    return chooseAndReport(player, line.run, choice, arguments, report);
  }
}

ExitStatus runWhy(const Arguments& arguments, Report& report) {
  if (arguments.has("--line") != arguments.has("--var")) throw UsageError("--line and --var go together");
  Hit hit;
  arguments.each("--hit", [&](const std::string& text) { hit = parseHit(text); });
  Explanation::Bounds bounds;
  const auto bound = [&](std::string_view option, int least, int most, std::size_t& value) {
    if (const auto given = arguments.integer(option, least, most)) value = static_cast<std::size_t>(*given);
  };
  bound("--depth", 1, kDeepestTree, bounds.depth);
  bound("--nodes", 1, kMostNodes, bounds.nodes);
  bound("--texels", 0, kMostNodes, bounds.texels);

  const Player player = openPlayer(arguments, report);
  InvocationChoice choice = invocationChoiceOf(arguments, player.scene());
  const ChosenLine line = arguments.has("--line") ? lineOf(arguments, player, report) : ChosenLine{player.chosen()};
  WhyTarget target;
  if (arguments.has("--var")) {
    target.expression = {line.place, arguments.text("--var"), hit};
    choice.pixel = pixelOf(arguments, playerAt(player, line.run).scene());
    choice.draw = line.run.pass;
  }
  const Invocation invocation = invocationToExplain(player, line, choice, arguments, report);

  const AnalysisOptions options = analysisOptionsOf(arguments, report);
  const PassRun run = runOfDraw(line.run, invocation.draw);
  Explanation explanation(std::make_shared<const AnalysedRun>(player, run, options, invocation.stage), invocation,
                          target, options);
  explanation.grow(bounds, options);
  report.result()["pixel"] = choice.pixel ? pixelJson(*choice.pixel) : Json();
  report.result().update(invocationJson(invocation, player.pass(run.pass).vertex != nullptr));
  if (invocation.isVertex()) report.print(fmt::format("in {}:\n", invocation.text()));
  reportExplanation(explanation,
                    target.expression ? line.place.file : mainFileOf(player, invocation.draw, invocation.stage), player,
                    report);
  report.result()["nan_origin"] = nullptr;
  if (const std::optional<NanOrigin> origin = explanation.followNan(options)) reportNanOrigin(*origin, player, report);
  return ExitStatus::Done;
}

}  // namespace

const Command kWhyCommand{.name = "why",
                          .usage = "FILE --pixel X,Y [--line N --var NAME]",
                          .summary = "Explain a pixel's output or a variable by the statements behind it",
                          .options = kWhyOptions,
                          .run = runWhy};

}  // namespace fragstep
