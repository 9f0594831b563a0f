#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "interpreter/analysis/diff/diff.h"
#include "interpreter/analysis/probe/probe.h"
#include "interpreter/analysis/profile/profile.h"
#include "interpreter/analysis/scan/scan.h"
#include "interpreter/analysis/why/why.h"
#include "interpreter/debugger/pixel_trace.h"
#include "tests/support/analysed_shader.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

using BudgetedRun = std::function<void(const AnalysisOptions&)>;

// The line that is blamed, or 0 if the run ends.
int lineOutOfSteps(const AnalysedRun& subject, const BudgetedRun& run, std::uint64_t budget) {
  try {
    run({.run = {.threads = 1, .maxSteps = budget}});
  } catch (const OutOfSteps& error) {
    return subject.sources().locate(error.span()).line;
  }
  return 0;
}

}  // namespace

TEST_CASE("every command runs out of steps at the same budget and line", "[analysis][budget]") {
  // The pixels of a tile take different loops, so a tile runs more turns than any of its pixels does.
  Scene scene = sceneOfMain(R"(float s = 0.0, unused = 0.0;
    if (x < 2.0) for (int i = 0; i < 40; ++i) s += f(s);
    else for (int i = 0; i < 50; ++i) {
      if (v > 0.1) unused += 1.0;
      s += f(s);
    }
    color.r = s;)",
                            "in float v; float f(float t) { return sin(t) + 1.0; }");
  scene.code.options.varyings["v"] = "uv.x";
  const auto subject = std::make_shared<const AnalysedRun>(analysed(scene));
  const Pixel pixel{3, 1};
  const ProbeRequest probe{.place = {.file = "a.frag", .line = 7}, .expression = "f(s) + f(f(s))"};
  const std::map<std::string, BudgetedRun> runs{
      {"render", [&](const AnalysisOptions& options) { subject->player.render(subject->run, {options.run}); }},
      {"trace", [&](const AnalysisOptions& options) { tracePixel(subject->player, pixel, {options.run}); }},
      {"why", [&](const AnalysisOptions& options) { Explanation(subject, pixel, {}, options); }},
      {"scan", [&](const AnalysisOptions& options) { scanRun(*subject, {}, options); }},
      {"probe", [&](const AnalysisOptions& options) { probeFrame(*subject, probe, options); }},
      {"profile", [&](const AnalysisOptions& options) { profileFrame(*subject, options); }},
      {"diff", [&](const AnalysisOptions& options) { PixelDiff(*subject, {pixel, {2, 1}}, options); }}};

  // A turn is `<`, `>`, three float additions, `++`, a call, a sine and the turn itself.
  const std::uint64_t needed = 50 * (8 + static_cast<std::uint64_t>(info(Primitive::Sin).cost));
  std::uint64_t least = needed;
  while (lineOutOfSteps(*subject, runs.at("render"), least) != 0 && least < 2 * needed) ++least;
  CHECK(least < needed + 10);  // A few steps come before the loop.
  for (const auto& [name, run] : runs) {
    CAPTURE(name);
    CHECK(lineOutOfSteps(*subject, run, least) == 0);
    CHECK(lineOutOfSteps(*subject, run, least - 1) == 5);
  }
}

TEST_CASE("a probe's own endless loop is refused", "[analysis][budget]") {
  const AnalysedRun subject = analysed(sceneOfMain("color.r = x;", R"(uniform sampler2D t;
    float spin() { while (true) { vec4 unused = texture(t, vec2(0)) + texture(t, vec2(1)); } return 0.0; })",
                                                   {2, 2}));
  CHECK_THROWS_AS(probeFrame(subject, {.place = {.file = "a.frag", .line = 4}, .expression = "spin()"},
                             {.run = {.maxSteps = 1000}}),
                  OutOfSteps);
}

}  // namespace fragstep::testing
