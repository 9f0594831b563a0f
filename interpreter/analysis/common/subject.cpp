#include "interpreter/analysis/common/subject.h"

#include <cctype>
#include <utility>

#include "interpreter/pipeline/run_pixel.h"

namespace fragstep {
namespace {

constexpr std::size_t kExcerptBytes = 100;

PlayOptions playOptionsFor(const AnalysisOptions& options) {
  PlayOptions play{.run = options.run};
  if (options.progress) {
    play.progress = [&options](int done, int total) { options.progress("playing earlier frames", done, total); };
  }
  return play;
}

}  // namespace

AnalysedRun::AnalysedRun(const Player& scenePlayer, PassRun passRun, const AnalysisOptions& options)
    : player(scenePlayer),
      run(passRun),
      size(scenePlayer.sizeOf(passRun.pass)),
      bindings(scenePlayer.bindings(passRun, playOptionsFor(options))) {}

Executable AnalysedRun::observed(std::shared_ptr<const bytecode::Program> lowered,
                                 std::function<bool(std::uint32_t)> observes, bool findFaults) const {
  LoweringOptions lowering = pass().lowering;
  lowering.observes = std::move(observes);
  lowering.findFaults = findFaults;
  if (bindings.varyings && lowered == bindings.varyings->sharedProgram()) {
    lowering.constantInputs.clear();
  } else {
    lowering.unedited = pass().program;
  }
  return Executable(std::move(lowered), lowering);
}

void AnalysedRun::watchFrame(const Executable& executable, std::string_view stage, const AnalysisOptions& options,
                             FrameHooks hooks, Frame* painted) const {
  int rows = 0;
  if (options.progress)
    hooks.rowsDone = [&](int begin, int end) { options.progress(stage, rows += end - begin, size.height); };
  Frame unpainted;
  unpainted.size = size;
  if (painted != nullptr) *painted = Frame(size);
  renderFrame(executable, bindings, options.run, painted != nullptr ? *painted : unpainted, hooks);
}

void AnalysedRun::watchPixel(const Executable& executable, Pixel pixel, const AnalysisOptions& options,
                             Observer& observer) const {
  runPixel(executable, bindings, options.run, size, pixel, &observer);
}

bool isShown(const SourceSet& sources, Span span) { return span.valid() && !sources.file(span.file).hidden; }

Place placeOf(const SourceSet& sources, Span span) { return isShown(sources, span) ? sources.place(span) : Place{}; }

Place placeOfLine(const Player& player, const std::string& file, int line) {
  for (const CompiledPass& pass : player.compiled()->passes) {
    const SourceSet& sources = pass.module->sources;
    for (FileId id = 0; id < sources.size(); ++id) {
      if (!sources.file(id).hidden && sources.file(id).name == file) return sources.placeOfLine(id, line);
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
