#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "interpreter/pipeline/render_frame.h"
#include "interpreter/scene/player.h"

namespace fragstep {

struct AnalysisOptions {
  RunOptions run;
  // Called from any thread, but one call at a time.
  std::function<void(std::string_view stage, int done, int total)> progress;
};

// One run of one pass with all its inputs: what an analysis looks at. Analyses throw OutOfSteps and Cancelled
// as a render does, and their answers do not depend on the number of threads.
struct AnalysedRun {
  // Plays the passes and frames that come before.
  AnalysedRun(const Player& scenePlayer, PassRun passRun, const AnalysisOptions& options);

  const CompiledPass& pass() const { return player.pass(run.pass); }
  const bytecode::Program& program() const { return *pass().program; }
  const SourceSet& sources() const { return pass().module->sources; }

  // `lowered` is the pass's program, or an edited copy. `observes` picks the ops that the observer sees.
  Executable observed(std::shared_ptr<const bytecode::Program> lowered, std::function<bool(std::uint32_t)> observes,
                      bool findFaults = false) const;
  // The picture goes to `painted`, unless that is null.
  void watchFrame(const Executable& executable, std::string_view stage, const AnalysisOptions& options,
                  FrameHooks hooks, Frame* painted = nullptr) const;
  void watchPixel(const Executable& executable, Pixel pixel, const AnalysisOptions& options, Observer& observer) const;

  Player player;
  PassRun run;
  Size size;
  Bindings bindings;
};

// A step of one pixel's run, as DebugSession::seekStep counts them.
struct StepPlace {
  PassRun run;
  Pixel pixel;
  std::size_t step = 0;

  bool operator==(const StepPlace&) const = default;
};

using TextPlace = Place;

bool isShown(const SourceSet& sources, Span span);
TextPlace placeOf(const SourceSet& sources, Span span);  // None for hidden text.
// A physical line of the file called `file`, in whichever pass shows that file.
Place placeOfLine(const Player& player, const std::string& file, int line);
// The text on one line and of a readable length.
std::string excerptOf(const SourceSet& sources, Span span);

// A player of the same scene whose chosen run is `run`.
Player playerAt(const Player& player, PassRun run);

// Row-major order, from the shader's origin.
inline bool comesBefore(Pixel first, Pixel second) {
  return first.y != second.y ? first.y < second.y : first.x < second.x;
}

}  // namespace fragstep
