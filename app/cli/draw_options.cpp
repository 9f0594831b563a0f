#include "app/cli/draw_options.h"

#include <fmt/format.h>

#include <array>
#include <cstdint>

#include "core/support/error.h"
#include "core/system/read_file.h"
#include "interpreter/pipeline/draw_limits.h"
#include "interpreter/scene/draw_settings.h"
#include "interpreter/scene/scene_limits.h"
#include "interpreter/scene/target_plan.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep {
namespace {

constexpr auto kOptionsOfMeshes =
    std::to_array<std::string_view>({"--attribute", "--instances", "--vertices", "--topology", "--depth-test", "--cull",
                                     "--blend", "--clear", "--clear-depth"});

void chooseDraw(const Arguments& arguments, Scene& scene) {
  if (arguments.has("--pass") && arguments.has("--draw"))
    throw UsageError("--pass and --draw both choose a draw; give one");
  // A file with a mistake has none of its passes, and the mistake says why.
  if (scene.system && scene.system->failure && (arguments.has("--pass") || arguments.has("--draw")))
    throw InputError(*scene.system->failure);
  arguments.each("--pass", [&](const std::string& text) {
    scene.view.pass = scene.code.passes[passIndex(scene.code, text)].name;
  });
  if (const auto index = arguments.integer("--draw", 0, std::ssize(scene.code.passes) - 1)) {
    scene.view.pass = scene.code.passes[static_cast<std::size_t>(*index)].name;
  }
  if (!arguments.has("--pass") && !arguments.has("--draw") && arguments.has("--target")) scene.view.pass.clear();
}

void applyVertexOptions(const Arguments& arguments, Scene& scene, std::size_t index) {
  for (const std::string_view option : {"--vertex", "--vertex-entry", "--mesh"}) {
    if (arguments.has(option) && arguments.text(option).empty())
      throw UsageError(fmt::format("{} needs a value", option));
  }
  if (arguments.has("--vertex")) {
    allowPipe(arguments.text("--vertex"));
    setVertexShader(scene, index, arguments.text("--vertex"));
  }
  if (arguments.has("--mesh")) setMesh(scene, index, arguments.text("--mesh"));
  if (!arguments.has("--vertex-entry")) return;
  Pass& pass = scene.code.passes[index];
  pass.vertex = {pass.vertex && pass.vertex->source ? pass.vertex->source : pass.source,
                 arguments.text("--vertex-entry")};
}

void applyStateOptions(const Arguments& arguments, Scene& scene, std::size_t index) {
  const auto draw = [&]() -> DrawInputs& { return editDrawInputs(scene, index); };
  arguments.each("--attribute", [&](const std::string& text) { setAttribute(scene, index, text); });
  arguments.each("--topology", [&](const std::string& text) { draw().topology = parseTopology(text); });
  arguments.each("--depth-test", [&](const std::string& text) { setDepthTest(draw().state.depth, text); });
  arguments.each("--cull", [&](const std::string& text) { draw().state.cull = parseCull(text); });
  arguments.each("--blend", [&](const std::string& text) { draw().state.blend = parseBlend(text); });
  arguments.each("--clear", [&](const std::string& text) {
    // A clear just before a later draw would wipe out the draws that the frame has made so far.
    const TargetPlan plan(scene);
    editDrawInputs(scene, plan.writersUpTo(index, plan.attachmentsOf(index).all().front()).front()).clear.colour =
        parseColour(text);
  });
  arguments.each("--clear-depth", [&](const std::string& text) {
    const double depth = parseNumber(text);
    if (!(depth >= 0 && depth <= 1)) failToParse(text, "a depth from 0 to 1");
    draw().clear.depth = static_cast<float>(depth);
  });
  if (const auto instances = arguments.integer("--instances", 0, limits::kDrawInstances)) {
    draw().instances = static_cast<std::uint32_t>(*instances);
  }
  if (const auto vertices = arguments.integer("--vertices", 0, limits::kDrawVertices)) {
    draw().vertices = static_cast<std::uint32_t>(*vertices);
  }
}

void warnOfNoMesh(const Arguments& arguments, Scene& scene) {
  for (const std::string_view option : kOptionsOfMeshes) {
    if (!arguments.has(option)) continue;
    scene.notes.push_back(
        {.severity = Severity::Warning, .message = fmt::format("{} does nothing without --mesh or --vertex", option)});
  }
}

}  // namespace

void applyDrawOptions(const Arguments& arguments, Scene& scene) {
  chooseDraw(arguments, scene);
  applyVertexOptions(arguments, scene, passIndex(scene.code, scene.view.pass));
  arguments.each("--target", [&](const std::string& text) { setViewedTarget(scene, text); });
  const std::size_t index = passIndex(scene.code, scene.view.pass);
  if (scene.code.passes[index].vertex) {
    applyStateOptions(arguments, scene, index);
  } else {
    Scene unused = scene;  // A bad value is bad usage all the same.
    applyStateOptions(arguments, unused, index);
    warnOfNoMesh(arguments, scene);
  }
  arguments.each("--camera", [&](const std::string& text) { scene.inputs.camera = parseCamera(text); });
  arguments.each("--target-format", [&](const std::string& text) {
    SceneTarget& screen = scene.inputs.targets[std::string(kScreenTarget)];
    setFormat(screen, text);
    if (screen.depth) failToParse(text, "a format for colours");
  });
  if (arguments.has("--stand-ins")) scene.inputs.standIns = true;
}

}  // namespace fragstep
