#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "app/cli/shader_options.h"
#include "app/commands/commands.h"
#include "app/commands/reference_check.h"
#include "core/support/stopwatch.h"
#include "interpreter/engine/machine/simd_target.h"
#include "interpreter/scene/display.h"
#include "interpreter/scene/typed_values.h"

#ifdef FRAGSTEP_GUI
#include "ui/gl/gl_runner.h"
#endif

namespace fragstep {
namespace {

constexpr int kMostRepeats = 100'000;

constexpr auto kRenderOptions = std::to_array<Option>({
    {"--out", "OUT", "The picture to write: .png, .exr or .npy; optional with --json or --against", "-o"},
    {"--backend", "cpu|gl", "Run on the interpreter or on the OpenGL driver (cpu)"},
    {"--repeat", "N", "Render N times, for the timings of --json (1)"},
    {"--simd", "NAME", "Use this instruction set, such as AVX2 or SSE4, for timings (the best)"},
    {"--against", "REFERENCE", "Compare with this picture, and exit with status 3 if they differ"},
    {"--tolerance", "D", "How far a channel may be from the reference, such as 0.01 or 4/255 (1/255)"},
    {"--allow", "N[%]", "How many pixels, or what share of them, may be farther (0)"},
    {"--diff", "OUT", "Where the difference is drawn (NAME.diff.png, beside -o or else the reference)"},
});

struct Rendering {
  Frame frame;
  double compileSeconds = 0;
  std::vector<double> frameSeconds;
};

Rendering renderOnCpu(const Player& player, int repeats, PlayOptions options) {
  options.keepsCheckpoints = false;
  const PassRun run = player.chosen();
  Rendering rendering{.frame = Frame(player.sizeOf(run.pass))};
  rendering.compileSeconds = secondsTakenBy([&] {
    for (const CompiledPass& pass : player.compiled()->passes) {
      for (const ir::Stage stage : pass.stages()) pass.stage(stage).executable();
    }
  });
  for (int repeat = 0; repeat < repeats; ++repeat) {
    // A new player has no earlier frames or draws cached.
    const Player fresh =
        repeat > 0 && (player.hasHistory() || run.pass > 0) ? Player(player.scene(), player.compiled()) : player;
    rendering.frameSeconds.push_back(secondsTakenBy([&] {
      if (fresh.showsOwnOutput(run.pass)) {
        renderFrame(fresh.pass(run.pass).executable(), fresh.bindings(run, options), options.run, rendering.frame);
      } else {
        rendering.frame = fresh.render(run, options);
      }
    }));
  }
  return rendering;
}

Rendering renderOnGl([[maybe_unused]] const Player& player, [[maybe_unused]] int repeats,
                     [[maybe_unused]] Report& report) {
#ifdef FRAGSTEP_GUI
  GlRendering rendering = renderWithGl(player, repeats);
  report.result()["driver"] = rendering.driver;
  return {std::move(rendering.frame), rendering.compileSeconds, std::move(rendering.frameSeconds)};
#else
  throw InputError("", "this fragstep was built without OpenGL (FRAGSTEP_GUI=OFF)");
#endif
}

ExitStatus runRender(const Arguments& arguments, Report& report) {
  const std::optional<std::string> path = picturePathOf(arguments, report);
  const std::optional<ReferenceCheck> reference = ReferenceCheck::of(arguments);
  if (!path && !report.wantsJson() && !reference) throw UsageError("-o OUT is required without --json");
  const auto repeats = static_cast<int>(arguments.integer("--repeat", 1, kMostRepeats).value_or(1));
  const std::string backend = arguments.text("--backend", "cpu");
  std::optional<ScopedSimdTarget> target;
  arguments.each("--simd", [&](const std::string& name) {
    const std::vector<std::string> known = simdTargets();
    if (std::ranges::count(known, name) == 0) failToParse(name, fmt::format("one of {}", fmt::join(known, ", ")));
    target.emplace(name);
  });

  Scene scene = sceneOf(arguments, report);
  if (reference && !arguments.has("--size") && scene.path.empty()) scene.inputs.size = reference->size();
  std::shared_ptr<const CompiledScene> compiled;
  const double frontEndSeconds = secondsTakenBy([&] { compiled = compileAndReport(scene, arguments, report); });
  const Player player = makePlayer(std::move(scene), compiled, arguments, report);
  Rendering rendering;
  if (backend == "gl") {
    rendering = renderOnGl(player, repeats, report);
  } else {
    rendering = renderOnCpu(player, repeats, playOptionsOf(arguments, report));
    rendering.compileSeconds += frontEndSeconds;
  }
  if (path) writeFrame(*path, rendering.frame, player.pass(player.chosen().pass));

  Json& result = report.result();
  result["backend"] = backend;
  result["size"] = {rendering.frame.size.width, rendering.frame.size.height};
  result["compile_seconds"] = rendering.compileSeconds;
  result["frame_seconds"] = rendering.frameSeconds;
  return reference ? reference->judge(rendering.frame, player, arguments, report) : ExitStatus::Done;
}

}  // namespace

const Command kRenderCommand{.name = "render",
                             .usage = "FILE -o OUT",
                             .summary = "Write the picture as PNG, EXR or .npy, or compare it with a reference",
                             .options = kRenderOptions,
                             .run = runRender};

}  // namespace fragstep
