#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "interpreter/analysis/common/value_names.h"
#include "interpreter/analysis/diff/diff.h"
#include "interpreter/analysis/probe/probe.h"
#include "interpreter/analysis/profile/profile.h"
#include "interpreter/analysis/why/why.h"
#include "tests/properties/harness/property.h"
#include "tests/support/analysed_shader.h"
#include "tests/support/catch.h"
#include "tests/support/seeds.h"

namespace fragstep::testing {
namespace {

constexpr Pixel kAskedPixel{17, 3};
constexpr std::size_t kProbesInAProgram = 5;

bool sameWords(std::span<const ir::Word> first, std::span<const ir::Word> second, bool floats) {
  return std::ranges::equal(first, second,
                            [&](ir::Word a, ir::Word b) { return a == b || (floats && isNanWord(a) && isNanWord(b)); });
}

// Adds a statement that does nothing before each `if` that starts a line: a probe after it and a watch before it
// then look at the same moment.
std::string withRestingPlaces(const std::string& source, std::vector<int>& lines) {
  std::string marked;
  for (std::size_t begin = 0, line = 1; begin < source.size(); ++line) {
    const std::size_t end = std::min(source.find('\n', begin), source.size() - 1) + 1;
    const std::string_view text = std::string_view(source).substr(begin, end - begin);
    if (text.substr(std::min(text.find_first_not_of(' '), text.size())).starts_with("if (")) {
      marked += "0;\n";
      lines.push_back(static_cast<int>(line++));
    }
    marked += text;
    begin = end;
  }
  return marked;
}

std::string probeAgainstWatch(const AnalysedRun& run, DebugSession& session, int line, std::size_t hit) {
  seekPlace(session.cursor(), {"a.frag", line, hit});
  std::vector<NamedValue> values;
  for (const VariableGroup& group : session.inspector().variables()) {
    for (NamedValue value : group.kind == VariableGroup::Kind::Returned ? std::vector<NamedValue>{} : group.values) {
      while (!value.type.isNumeric() && value.childCount() > 0) value = value.child(value.childCount() - 1);
      if (value.type.isNumeric()) values.push_back(std::move(value));
    }
  }
  const NamedValue& value = values[(static_cast<std::size_t>(line) * 7 + hit) % values.size()];
  const bool isBool = value.type.shape().scalar == ir::Scalar::Bool;
  const std::string expression = isBool ? value.path : fmt::format("{0} * {0} - {0}", value.path);
  const Evaluation watch = session.inspector().evaluate(expression);
  if (!watch.value) return expression + ": " + watch.error;

  const ProbeRequest request{{"a.frag", line}, expression, {Hit::Kind::Numbered, static_cast<std::uint32_t>(hit + 1)}};
  const Probe probe = probeFrame(run, request, {});
  const std::size_t pixel = run.size.indexOf(kAskedPixel);
  if (!probe.reached(pixel) ||
      !sameWords(probe.wordsAt(pixel), watch.value->words, value.type.shape().scalar == ir::Scalar::Float)) {
    return fmt::format("line {}, hit {}: {} is {}, but its probe {}", line, hit + 1, expression, watch.value->text(),
                       formatValue(probe.type, probe.wordsAt(pixel)));
  }
  return stepOfProbe(run, request, kAskedPixel, {})->step == session.cursor().step()
             ? ""
             : "the probe leads to another step";
}

TEST_CASE("a probe's value equals the watch's value at that pixel", "[analysis]") {
  std::size_t compared = 0;
  checkProperty(Semantics::Wild, 10, [&](const Subject& subject) -> std::string {
    std::vector<int> lines;
    const AnalysedRun run = analysed(analysedScene(withRestingPlaces(subject.source, lines), kPropertySize));
    const auto session = sessionAt(run, {.invocation = {.pixel = kAskedPixel}});
    std::size_t probes = 0;
    for (const int line : lines) {
      if (probes == kProbesInAProgram || !seekPlace(session->cursor(), {"a.frag", line, ir::kNone})) continue;
      const std::size_t lastHit = codePlaceOf(session->cursor()).hit;
      ++compared;
      if (std::string problem = probeAgainstWatch(run, *session, line, probes++ % 2 == 0 ? lastHit : lastHit / 2);
          !problem.empty())
        return problem;
    }
    return "";
  });
  CHECK(compared >= seedsOf(10));
}

TEST_CASE("a profile's hits are the steps of the pixels' traces, and its costs add up", "[analysis]") {
  checkProperty(Semantics::Wild, 8, [](const Subject& subject) -> std::string {
    const AnalysedRun run = analysed(analysedScene(subject.source, {5, 3}));
    const Profile profile = profileFrame(run, {});
    std::map<int, std::uint64_t> hits;
    for (std::size_t pixel = 0; pixel < run.size.pixels(); ++pixel) {
      const auto session = sessionAt(run, {.invocation = {.pixel = run.size.pixelAt(pixel)}});
      for (const Position step : session->cursor().index().steps())
        ++hits[session->trace().events.before(step).site->location.line];
    }
    std::uint64_t cost = 0;
    for (const LineProfile& line : profile.lines) {
      if (line.hits != hits[line.place.line])
        return fmt::format("line {} has {} hits, not {}", line.place.line, hits[line.place.line], line.hits);
      cost += line.cost;
    }
    std::uint64_t ownCosts = 0;
    for (const FunctionProfile& function : profile.functions) ownCosts += function.ownCost;
    if (ownCosts != cost || profile.functions.front().totalCost > cost) return "the functions' costs do not add up";
    return cost == profile.cost ? "" : "the lines' costs are not the pixels'";
  });
}

TEST_CASE("in why's graph every value that is loaded or stored is the one that it is said to come from", "[analysis]") {
  checkProperty(Semantics::Wild, 8, [](const Subject& subject) -> std::string {
    const FlowGraph graph(std::make_shared<const AnalysedRun>(analysed(analysedScene(subject.source, kPropertySize))),
                          kAskedPixel, {}, {});
    for (FlowGraph::ValueId value = 0; value < graph.valueCount(); ++value) {
      using enum bytecode::Op;
      const FlowGraph::Event& event = graph.eventOf(value);
      const bytecode::Op op = graph.instructionOf(event).op;
      if ((op != Load && op != Store && op != If && op != Output) || graph.readsNoStore(value)) continue;
      if (graph.word(graph.inputsOf(value)[value - event.firstValue]) != graph.word(value))
        return fmt::format("op {} has a wrong source", event.pc);
    }
    return graph.roots().empty() ? "the output has no explanation" : "";
  });
}

TEST_CASE("a diff shows every step of both runs in order, and pairs only the same statement", "[analysis]") {
  checkProperty(Semantics::Wild, 8, [](const Subject& subject) -> std::string {
    const AnalysedRun run = analysed(analysedScene(subject.source, kPropertySize));
    const PixelDiff diff(run, {Pixel{2, 6}, kAskedPixel}, {});
    for (std::size_t side = 0; side < 2; ++side) {
      const auto session = sessionAt(run, {.invocation = {.pixel = diff.pixels()[side]}});
      const std::span<const Position> steps = session->cursor().index().steps();
      std::size_t next = 0;
      for (const PixelDiff::Row& row : diff.rows()) {
        if (!row.sides[side].present() || run.program().code[row.pc].op != bytecode::Op::TraceLine) continue;
        const std::size_t step = row.sides[side].step;
        if (step > next || session->trace().events.before(steps[step]).site->pc != row.pc)
          return fmt::format("step {} is out of place", step);
        next = std::max(next, step + 1);
      }
      if (next != steps.size()) return "steps are missing";
    }
    return "";
  });
}

}  // namespace
}  // namespace fragstep::testing
