#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/pipeline/draw.h"
#include "interpreter/pipeline/render_frame.h"
#include "interpreter/scene/compiled_scene.h"
#include "interpreter/scene/meshes/attributes.h"
#include "interpreter/scene/meshes/camera_values.h"
#include "interpreter/scene/scene.h"
#include "interpreter/scene/target_plan.h"

namespace fragstep {

// One run of one pass. `pass` is the index of a draw in its frame.
struct PassRun {
  std::size_t pass = 0;
  int frame = 0;
  int face = 0;  // 0 to 5 for a cubemap pass.

  bool operator==(const PassRun&) const = default;
};

struct PlayOptions {
  RunOptions run;
  // Called before each earlier frame that has to be run, on the calling thread.
  std::function<void(int done, int total)> progress;
  // Copies of the targets in mid-frame let a later run start there. They are wasted if there is no later run.
  bool keepsCheckpoints = true;
  // Called on the calling thread before the first of the frame's earlier draws that have to be run, and after each.
  std::function<void(int done, int total)> drawsDone;
};

// As RowHooks, for the picture of the last draw.
struct ShownRows {
  std::function<void(const Frame& picture, int begin, int end)> done;
  std::function<int()> rowOfInterest;
};

using PixelAfterDraws = std::map<std::size_t, PixelState>;  // One pixel of one frame, by draw.

enum class WhichTargets : std::uint8_t { All, DepthAndStencil };

enum class UniformDetail : std::uint8_t { Elements, WholeArrays };

// A scalar, vector or matrix among a pass's uniforms; or an array, if whole arrays were asked for.
struct UniformInfo {
  enum class Source : std::uint8_t { Zero, Initialiser, Host, Scene, StandIn };

  std::string name;  // The key in SceneInputs::uniforms, such as "lights[1].gain".
  ir::VariableId variable = 0;
  ir::Type type;
  std::vector<ir::Word> value;
  Source source = Source::Zero;
  bool partlyUnset = false;  // Some words are zero for lack of a value, and others come from `source`.
  bool knownToHost = false;  // The host supplies a value unless the scene does.
  bool used = false;         // Some code reads the value.
  bool colour = false;
  ir::Stage stage = ir::Stage::Fragment;  // Whose `variable` it is. The fragment's, if both stages declare it.
  std::optional<ShaderParameter> parameter;
};

// A uniform, or a member of a block or struct, that has words to which nothing gives a value.
struct UnsetUniform {
  struct Word {
    std::uint32_t slot = 0;  // In Bindings::uniforms.
    ir::Scalar scalar = ir::Scalar::Float;
  };

  std::string name;  // If the uniform is partly set, the first part that is not, such as "lights[1].gain".
  ir::VariableId variable = 0;
  std::vector<Word> words;
};

// A sampler or SkSL child among a pass's uniforms. In both stages, a sampler's handle is its index in the pass's list.
struct SamplerInfo {
  std::string name;  // The key in Scene::textures.
  ir::VariableId variable = 0;
  ir::Type type;
  bool used = false;
  std::optional<TextureInput> input;  // With the default options filled in; empty for an unbound sampler.
  std::string description;            // Such as "wood.png", "Buffer A" or "unbound".
  Size size;
  ir::Stage stage = ir::Stage::Fragment;  // As in UniformInfo.
  bool standIn = false;                   // Reads a picture that fragstep made up.
};

// Gives a compiled scene its inputs and plays its passes. Safe to share between threads; only the functions that take
// PlayOptions take long, and they throw Cancelled, OutOfSteps, or an InputError if a pass has errors.
class Player {
 public:
  // Reads the pictures; an unreadable picture is an error in `notes` and gets a stand-in. Pictures and earlier frames
  // of `previous` are reused where still valid, so a new Player after each change is cheap.
  Player(Scene scene, std::shared_ptr<const CompiledScene> compiled, const Player* previous = nullptr);

  const Scene& scene() const;
  const std::shared_ptr<const CompiledScene>& compiled() const;
  const CompiledPass& pass(std::size_t index) const { return compiled()->passes.at(index); }

  PassRun chosen() const;  // The scene's pass, frame and face; the last pass if the scene has no such pass.
  Size sizeOf(std::size_t pass) const;
  // Whether a frame depends on earlier frames. If so, animate `frame` and leave `time` alone.
  bool hasHistory() const;
  double timeAt(int frame) const;

  // These run whichever earlier passes and frames are not cached.
  Bindings bindings(PassRun run, const PlayOptions& options = {}) const;  // The fragment stage's.
  Bindings bindings(PassRun run, ir::Stage stage, const PlayOptions& options = {}) const;
  Draw draw(PassRun run, const PlayOptions& options = {}) const;  // The pass must have a vertex stage.
  // The caller's own copy of the pass's targets: as the draw finds them, after its clear; and as it leaves them.
  Targets targetsBefore(PassRun run, const PlayOptions& options = {}, WhichTargets which = WhichTargets::All) const;
  Targets targetsAfter(PassRun run, const PlayOptions& options = {}) const;
  // Keeps what the draws up to `shown` would start from after an edit to the file, so that no earlier draw runs then.
  void prepareForEditOf(const std::string& file, PassRun shown, const PlayOptions& options) const;
  // One pixel of `targetsBefore`. The draws that are `known` need not be run for it.
  PixelState pixelBefore(PassRun run, Pixel pixel, const PixelAfterDraws& known, const PlayOptions& options) const;
  // The shown target after the run, a depth as (depth, depth, depth, 1); or the shader's own output, if that is shown.
  Frame render(PassRun run, const PlayOptions& options = {}, const ShownRows& rows = {}) const;
  // A coarse `render` of a pass that does not show its own output. It starts from cached draws, and caches none.
  Frame preview(PassRun run, const RunOptions& options) const;

  // Whether the pass's picture is just what renderFrame makes of its executable and bindings.
  bool showsOwnOutput(std::size_t pass) const;
  const TargetPlan& targets() const;
  // An index into TargetPlan::all. The scene's view chooses among the pass's targets.
  std::size_t shownTarget(std::size_t pass) const;
  // The draws that made the run's picture, in order and ending with the run's own.
  std::vector<std::size_t> writersOfShown(std::size_t pass) const;

  // The last run that wrote what `handle` reads; nothing for a picture, or a target that nothing has written yet.
  // In a capture, each layer or face of a texture may be a target of its own.
  std::optional<PassRun> writerOf(PassRun run, ir::Word handle, int layer = 0) const;
  std::optional<std::size_t> targetReadBy(std::size_t pass, ir::Word handle, int layer = 0) const;

  // Null if the pass has no vertex stage or draws no mesh, or if the mesh could not be read.
  std::shared_ptr<const Mesh> mesh(std::size_t pass) const;
  const std::string& meshName(std::size_t pass) const;  // The scene's choice, or else the default that was taken.
  const std::vector<AttributeMatch>& attributes(std::size_t pass) const;
  const CameraView& cameraView(std::size_t pass) const;
  // What `draw` gives, but without running a pass. The streams are those of `previous` while they hold the same.
  const Geometry& geometry(std::size_t pass) const;
  // The compiled scene's dependencies, with the files of meshes and pictures: what to watch on disk.
  std::vector<std::string> dependencies() const;

  // What a sampler that reads no pass is bound to. Never runs a pass.
  TextureBinding pictureOf(PassRun run, ir::Word handle) const;

  // Both stages' in one list, where a name that both declare stands once. So for `samplers`.
  std::vector<UniformInfo> uniforms(PassRun run, UniformDetail detail = UniformDetail::Elements) const;
  // `slots` has a flag for each uniform word of the stage.
  std::vector<UnsetUniform> unsetUniforms(std::size_t pass, const std::vector<bool>& slots,
                                          ir::Stage stage = ir::Stage::Fragment) const;
  const std::vector<SamplerInfo>& samplers(std::size_t pass) const;
  // Unknown uniforms, unbound samplers, missing media and the like. Spans lie in that stage's sources.
  const Diagnostics& notes(std::size_t pass, ir::Stage stage = ir::Stage::Fragment) const;
  // A note for each unset uniform that the pass's picture can depend on.
  const Diagnostics& unsetUniformNotes(std::size_t pass, ir::Stage stage = ir::Stage::Fragment) const;
  // `notes` or `unsetUniformNotes` of every stage of every pass, with their places.
  enum class Notes : std::uint8_t { OnInputs, OnUnsetUniforms };
  std::vector<Problem> problems(Notes which) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace fragstep
