#include "interpreter/analysis/common/subject.h"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <utility>

#include "interpreter/analysis/common/invocation_run.h"
#include "interpreter/analysis/history/invocation_choice.h"
#include "interpreter/pipeline/run_pixel.h"

namespace fragstep {
namespace {

constexpr std::size_t kExcerptBytes = 100;

void watchDraw(const AnalysedRun& subject, const Executable& executable, std::string_view task,
               const AnalysisOptions& options, std::function<TileObserver*()> makeObserver) {
  if (!makeObserver) return;
  Draw watched = *subject.draw;
  DrawHooks hooks{.onlyVertices = subject.stage == ir::Stage::Vertex};
  (hooks.onlyVertices ? watched.vertex : watched.fragment) = {executable, subject.bindings};
  (hooks.onlyVertices ? hooks.makeVertexObserver : hooks.makeFragmentObserver) = std::move(makeObserver);
  if (options.progress) {
    hooks.progress = [&](std::uint64_t done, std::uint64_t total) {
      options.progress(task, static_cast<int>(100 * done / std::max<std::uint64_t>(total, 1)), 100);
    };
  }
  Targets targets;
  if (!hooks.onlyVertices)
    targets = subject.player.targetsBefore(subject.run, playOptionsFor(options), WhichTargets::DepthAndStencil);
  renderDraw(watched, targets, options.run, hooks);
}

}  // namespace

PlayOptions playOptionsFor(const AnalysisOptions& options) {
  PlayOptions play{.run = options.run};
  if (options.progress) {
    play.progress = [&options](int done, int total) { options.progress("playing earlier frames", done, total); };
  }
  return play;
}

AnalysedRun::AnalysedRun(const Player& scenePlayer, PassRun passRun, const AnalysisOptions& options,
                         ir::Stage shaderStage)
    : player(scenePlayer), run(passRun), stage(shaderStage), size(scenePlayer.sizeOf(passRun.pass)) {
  if (!pass().vertex) {
    if (stage == ir::Stage::Vertex) throw InputError("", "this draw covers the whole picture, and has no vertices");
    bindings = player.bindings(run, playOptionsFor(options));
    return;
  }
  draw = player.draw(run, playOptionsFor(options));
  bindings = stage == ir::Stage::Vertex ? draw->vertex.bindings : draw->fragment.bindings;
}

AnalysedRun AnalysedRun::inStage(ir::Stage other) const {
  AnalysedRun copy = *this;
  copy.stage = other;
  if (other != stage)
    copy.bindings = other == ir::Stage::Vertex ? draw.value().vertex.bindings : draw.value().fragment.bindings;
  return copy;
}

LoweringOptions AnalysedRun::loweringFor(const std::shared_ptr<const bytecode::Program>& lowered) const {
  LoweringOptions lowering = shader().lowering;
  if (bindings.varyings && lowered == bindings.varyings->sharedProgram()) {
    lowering.constantInputs.clear();
  } else {
    lowering.unedited = shader().program;
  }
  return lowering;
}

Executable AnalysedRun::observed(std::shared_ptr<const bytecode::Program> lowered,
                                 std::function<bool(std::uint32_t)> observes, bool findFaults) const {
  LoweringOptions lowering = loweringFor(lowered);
  lowering.observes = std::move(observes);
  lowering.findFaults = findFaults;
  return Executable(std::move(lowered), lowering);
}

void AnalysedRun::watchFrame(const Executable& executable, std::string_view task, const AnalysisOptions& options,
                             FrameHooks hooks, Frame* painted) const {
  if (draw) {
    watchDraw(*this, executable, task, options, std::move(hooks.makeObserver));
    if (painted != nullptr) *painted = player.render(run, playOptionsFor(options));
    return;
  }
  int rows = 0;
  if (options.progress)
    hooks.rows.done = [&](int begin, int end) { options.progress(task, rows += end - begin, size.height); };
  Frame unpainted;
  unpainted.size = size;
  if (painted != nullptr) *painted = Frame(size);
  renderFrame(executable, bindings, options.run, painted != nullptr ? *painted : unpainted, hooks);
}

void AnalysedRun::watchPixel(const Executable& executable, Pixel pixel, const AnalysisOptions& options,
                             Observer& observer) const {
  watchInvocation(executable, fragmentAt(pixel, options), options, observer);
}

QuadResult AnalysedRun::watchInvocation(const Executable& executable, const Invocation& invocation,
                                        const AnalysisOptions& options, Observer& observer) const {
  const QuadInputs inputs = draw ? inputsOfInvocation(*draw, invocation, options.run)
                                 : inputsOfPixel(executable.program(), bindings, size, invocation.pixel);
  return runQuad(executable, bindings, options.run, inputs, &observer);
}

Invocation AnalysedRun::fragmentAt(Pixel pixel, const AnalysisOptions& options) const {
  if (!draw) return Invocation::ofFragment(run.pass, pixel);
  return chooseInvocation(player, run, {.pixel = pixel, .draw = run.pass}, playOptionsFor(options)).invocation;
}

bool isShown(const SourceSet& sources, Span span) { return span.valid() && !sources.file(span.file).hidden; }

Place placeOf(const SourceSet& sources, Span span) { return isShown(sources, span) ? sources.place(span) : Place{}; }

Place placeOfLine(const Player& player, const std::string& file, int line) {
  for (const CompiledPass& pass : player.compiled()->passes) {
    for (const ir::Stage stage : pass.stages()) {
      const SourceSet& sources = pass.stage(stage).module->sources;
      for (FileId id = 0; id < sources.size(); ++id) {
        if (!sources.file(id).hidden && sources.file(id).name == file) return sources.placeOfLine(id, line);
      }
    }
  }
  return {file, line};
}

std::string excerptOf(const SourceSet& sources, Span span) {
  if (!span.valid()) return {};
  std::string excerpt;
  for (const char letter : sources.text(span)) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool startsCharacter = (byte & 0xC0) != 0x80;
    if (excerpt.size() >= kExcerptBytes && startsCharacter) return excerpt + "...";
    if (std::isspace(byte) == 0 && std::iscntrl(byte) == 0) {
      excerpt += letter;
    } else if (!excerpt.empty() && excerpt.back() != ' ') {
      excerpt += ' ';
    }
  }
  if (excerpt.ends_with(' ')) excerpt.pop_back();
  return excerpt;
}

Player playerAt(const Player& player, PassRun run) {
  if (player.chosen() == run) return player;
  Scene scene = player.scene();
  scene.view.pass = player.pass(run.pass).name;
  scene.view.frame = run.frame;
  scene.view.face = run.face;
  return {std::move(scene), player.compiled(), &player};
}

}  // namespace fragstep
