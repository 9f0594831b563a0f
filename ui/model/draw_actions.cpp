#include "ui/model/draw_actions.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "core/frontends/front_ends.h"
#include "core/source/encoding.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/compile/vertex_beside.h"
#include "interpreter/scene/draw_settings.h"
#include "interpreter/scene/load.h"

namespace fragstep {
namespace {

void useMeshFile(Workbench& bench, const std::string& path) {
  changeDraw(bench, [path](DrawInputs& draw) { draw.mesh = path; });
}

std::string folderOfShader(const Workbench& bench) {
  return folderOf(bench.debugger.scene().code.passes[shownPass(bench)].source.path);
}

}  // namespace

std::size_t shownPass(const Workbench& bench) {
  const Scene& scene = bench.debugger.scene();
  const std::shared_ptr<const Player>& player = bench.debugger.program().player();
  // Which of a system's passes runs last is known only from the sizes of its pictures.
  if (scene.system && scene.view.pass.empty() && player)
    return std::min(player->chosen().pass, scene.code.passes.size() - 1);
  if (!scene.view.target.empty()) return TargetPlan(scene).passShownBy(scene);
  return findPass(scene.code, scene.view.pass).value_or(scene.code.passes.size() - 1);
}

bool showsMesh(const Workbench& bench) { return bench.debugger.draws().meshDraw().has_value(); }

bool showsCapture(const Workbench& bench) { return bench.debugger.scene().capture != nullptr; }

PassRun inspectedRun(const Debugger& debugger) {
  const std::shared_ptr<const Player>& player = debugger.program().player();
  const bool followsSession =
      debugger.scene().capture && player && debugger.steppedRun().pass < player->compiled()->passes.size();
  return followsSession ? debugger.steppedRun() : debugger.program().run();
}

void showDraw(Workbench& bench, std::size_t pass, std::string target) {
  bench.later([&bench] { bench.debugger.stop(); });
  bench.changeScene([pass, target = std::move(target)](Scene& scene) {
    if (pass < scene.code.passes.size()) scene.view = {.pass = scene.code.passes[pass].name, .target = target};
  });
}

bool isSuggested(const Workbench& bench, ProblemKind kind) {
  const std::shared_ptr<const Player>& player = bench.debugger.program().player();
  return player && !showsCapture(bench) &&
         std::ranges::count(player->unsetUniformNotes(bench.debugger.program().run().pass).all(), kind,
                            &Problem::kind) > 0;
}

std::optional<std::string> vertexShaderToOffer(const Workbench& bench) {
  const std::string& path = bench.debugger.scene().code.passes[shownPass(bench)].source.path;
  return path.empty() ? std::nullopt : vertexShaderBeside(path);
}

void changeDraw(Workbench& bench, std::function<void(DrawInputs&)> change) {
  bench.changeScene([&bench, change = std::move(change)](Scene& scene) {
    const std::size_t pass = shownPass(bench);
    if (!scene.code.passes[pass].vertex) setVertexShader(scene, pass, vertexShaderToOffer(bench).value_or(""));
    change(editDrawInputs(scene, pass));
  });
}

void useVertexShader(Workbench& bench, const std::string& path) {
  bench.changeScene([&bench, path](Scene& scene) { setVertexShader(scene, shownPass(bench), path); });
}

void dropVertexShader(Workbench& bench) {
  bench.changeScene([&bench](Scene& scene) {
    scene.code.passes[shownPass(bench)].vertex.reset();
    DrawInputs& draw = editDrawInputs(scene, shownPass(bench));
    draw = {.uniforms = draw.uniforms, .rgbUniforms = draw.rgbUniforms, .colourTargets = draw.colourTargets};
  });
}

void askForMesh(Workbench& bench) {
  bench.requests.askForFile.post(
      {{.title = "Choose a mesh", .suggestion = folderOfShader(bench), .hint = "A mesh may be OBJ, glTF or GLB."},
       [&bench](const std::string& path) { useMeshFile(bench, path); }});
}

void askForVertexShader(Workbench& bench) {
  bench.requests.askForFile.post({{.title = "Choose a vertex shader", .suggestion = folderOfShader(bench)},
                                  [&bench](const std::string& path) { useVertexShader(bench, path); }});
}

bool takeDrawFile(Workbench& bench, const std::string& path) {
  if (!bench.debugger.hasScene() || !isRegularFile(path)) return false;
  if (showsCapture(bench)) {
    if (hasMeshExtension(path)) throw InputError(path, "a captured frame keeps its own meshes");
    return false;
  }
  if (hasMeshExtension(path)) {
    useMeshFile(bench, path);
  } else if (kindOfFile(path) == FileKind::Shader &&
             looksLikeVertexShader(path, decodeText(readFileStart(path, limits::kMebibyte)).text)) {
    useVertexShader(bench, path);
  } else {
    return false;
  }
  bench.requests.showPanel.post("Mesh");
  return true;
}

void stepInvocation(Workbench& bench, const Invocation& invocation) {
  bench.later([&bench, invocation] {
    bench.playback.pause();
    bench.debugger.select(invocation);
  });
}

void stepCorner(Workbench& bench, std::optional<std::size_t> corner, std::optional<VariablePart> varying) {
  bench.later([&bench, corner, varying = std::move(varying)] {
    const std::shared_ptr<const FragmentCorners> corners = bench.debugger.draws().corners().value;
    std::size_t heaviest = 0;
    if (corners) {
      const auto fed = std::ranges::find_if(corners->varyings, [&](const InterpolatedVarying& each) {
        return varying && each.value.part && each.value.part->variable == varying->variable;
      });
      heaviest = corners->heaviest(fed != corners->varyings.end() ? fed->interpolation : ir::Interpolation::Smooth);
    }
    if (bench.debugger.writers().enterCorner(corner.value_or(heaviest), varying)) return;
    bench.status.notify(bench.debugger.fragment() && corners ? "This primitive has no such corner"
                                                             : "Click a pixel of a mesh first");
  });
}

void stepBackToFragment(Workbench& bench) {
  bench.later([&bench] {
    Debugger& debugger = bench.debugger;
    const std::optional<Invocation> stepped = debugger.invocation();
    if (!stepped || !stepped->isVertex()) return bench.status.notify("No vertex is being stepped");
    if (debugger.writers().canLeave()) return debugger.writers().leave();
    if (!debugger.pixel()) return bench.status.notify("Click a pixel first");
    debugger.selectPixel(*debugger.pixel());
  });
}

std::string emptyPixelText(Workbench& bench) {
  Debugger& debugger = bench.debugger;
  if (!debugger.pixel() || debugger.session() != nullptr || debugger.busy() || !showsMesh(bench)) return {};
  const Answer<std::vector<EmptyReason>> reasons = debugger.draws().emptiness();
  if (reasons.pending)
    return fmt::format("Nothing is drawn at pixel {},{}. Finding out why…", debugger.pixel()->x, debugger.pixel()->y);
  if (!reasons.value || reasons.value->empty()) return {};
  std::string text = describeEmptyPixel(*debugger.pixel(), *reasons.value) + ".";
  text.front() = 'N';
  return text;
}

}  // namespace fragstep
