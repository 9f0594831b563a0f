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

PlayOptions playOptionsFor(const AnalysisOptions& options);  // Must not outlive `options`.

// One stage of one run of a pass, with all its inputs: what an analysis looks at. Analyses throw OutOfSteps and
// Cancelled as a render does, and their answers do not depend on the number of threads.
struct AnalysedRun {
  // Plays the passes and frames that come before.
  AnalysedRun(const Player& scenePlayer, PassRun passRun, const AnalysisOptions& options,
              ir::Stage shaderStage = ir::Stage::Fragment);

  AnalysedRun inStage(ir::Stage other) const;  // The draw must have that stage.

  const CompiledPass& pass() const { return player.pass(run.pass); }
  const CompiledStage& shader() const { return pass().stage(stage); }
  const bytecode::Program& program() const { return *shader().program; }
  const SourceSet& sources() const { return shader().module->sources; }

  // `lowered` is the stage's program, or an edited copy. `observes` picks the ops that the observer sees.
  LoweringOptions loweringFor(const std::shared_ptr<const bytecode::Program>& lowered) const;
  Executable observed(std::shared_ptr<const bytecode::Program> lowered, std::function<bool(std::uint32_t)> observes,
                      bool findFaults = false) const;
  // Runs every invocation of the stage. On a mesh those include the hidden fragments, and a preview is no quicker.
  // The picture goes to `painted`, unless that is null.
  void watchFrame(const Executable& executable, std::string_view task, const AnalysisOptions& options, FrameHooks hooks,
                  Frame* painted = nullptr) const;
  void watchPixel(const Executable& executable, Pixel pixel, const AnalysisOptions& options, Observer& observer) const;
  // Runs the quad that holds the invocation, which must be of this draw and stage.
  QuadResult watchInvocation(const Executable& executable, const Invocation& invocation, const AnalysisOptions& options,
                             Observer& observer) const;
  // This draw's fragment that shows at the pixel, or else its last that ran there. Throws EmptyPixel.
  Invocation fragmentAt(Pixel pixel, const AnalysisOptions& options) const;

  Player player;
  PassRun run;
  ir::Stage stage;
  Size size;
  std::optional<Draw> draw;  // Absent for a draw that covers its target.
  Bindings bindings;         // The stage's.
};

// A step of one invocation, as DebugSession::seekStep counts them.
struct StepPlace {
  PassRun run;
  Invocation invocation;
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

// No lane of the tile comes before this invocation, though none need be it: a mesh's quads come in no order.
inline Invocation earliestIn(const Tile& tile, std::size_t draw) {
  return tile.vertices != nullptr ? Invocation::ofVertex(draw, 0)
                                  : Invocation::ofFragment(draw, tile.quads != nullptr ? Pixel{} : tile.corner);
}

// Row-major order, from the shader's origin.
inline bool comesBefore(Pixel first, Pixel second) {
  return first.y != second.y ? first.y < second.y : first.x < second.x;
}

}  // namespace fragstep
