#include "interpreter/scene/player.h"

#include <algorithm>
#include <set>
#include <utility>

#include "interpreter/scene/capture/recorded_inputs.h"
#include "interpreter/scene/play/bound_scene.h"
#include "interpreter/scene/play/frame_runner.h"

namespace fragstep {
namespace {

Frame frameOfDepths(const DepthTarget& target) {
  Frame frame(target.size);
  std::ranges::transform(target.resolved(), frame.colours.begin(),
                         [](float depth) { return Colour{depth, depth, depth, 1}; });
  return frame;
}

// Nothing if a depth is shown.
std::optional<std::size_t> shownLocation(const Player& player, std::size_t pass) {
  return player.targets().attachmentsOf(pass).locationOf(player.shownTarget(pass));
}

Frame takeShownFrame(const Player& player, std::size_t pass, const Targets& after) {
  const std::optional<std::size_t> location = shownLocation(player, pass);
  return location ? std::move(after.colours[*location]->frame) : frameOfDepths(*after.depth);
}

bool isCompiledFrom(const CompiledPass& pass, const std::string& file) {
  return std::ranges::any_of(pass.stages(), [&](ir::Stage stage) {
    const SourceSet& sources = pass.stage(stage).module->sources;
    for (FileId id = 0; id < sources.size(); ++id) {
      if (sources.file(id).name == file) return true;
    }
    return false;
  });
}

}  // namespace

struct Player::State {
  State(Scene scene, std::shared_ptr<const CompiledScene> compiled, const State* previous)
      : bound(std::move(scene), std::move(compiled), previous != nullptr ? &previous->bound : nullptr),
        runner(bound, previous != nullptr ? &previous->runner : nullptr) {}

  const PassInputs& inputs(std::size_t pass) const { return bound.inputs.at(pass); }

  BoundScene bound;
  FrameRunner runner;
};

Player::Player(Scene scene, std::shared_ptr<const CompiledScene> compiled, const Player* previous)
    : state_(std::make_shared<const State>(std::move(scene), std::move(compiled),
                                           previous != nullptr ? previous->state_.get() : nullptr)) {}

const Scene& Player::scene() const { return state_->bound.scene; }
const std::shared_ptr<const CompiledScene>& Player::compiled() const { return state_->bound.compiled; }
const TargetPlan& Player::targets() const { return state_->bound.plan; }

PassRun Player::chosen() const {
  const SceneView& view = scene().view;
  const std::size_t index = targets().passShownBy(scene());
  return {index, std::max(view.frame, 0), std::clamp(view.face, 0, targets()[shownTarget(index)].faces - 1)};
}

Size Player::sizeOf(std::size_t pass) const { return targets().sizeOf(pass); }
bool Player::hasHistory() const { return state_->bound.hasHistory(); }
double Player::timeAt(int frame) const { return state_->bound.timeAt(frame); }

Bindings Player::bindings(PassRun run, const PlayOptions& options) const {
  return bindings(run, ir::Stage::Fragment, options);
}

Bindings Player::bindings(PassRun run, ir::Stage stage, const PlayOptions& options) const {
  return state_->runner.bind(run, stage, state_->runner.runUpTo(run, FrameRunner::Need::Textures, options));
}

Draw Player::draw(PassRun run, const PlayOptions& options) const {
  return state_->runner.drawOf(run, state_->runner.runUpTo(run, FrameRunner::Need::Textures, options));
}

Targets Player::targetsBefore(PassRun run, const PlayOptions& options, WhichTargets which) const {
  const EarlierResults earlier = state_->runner.runUpTo(run, FrameRunner::Need::TexturesAndTargets, options);
  return state_->runner.startOf(run.pass, earlier, which);
}

void Player::prepareForEditOf(const std::string& file, PassRun shown, const PlayOptions& options) const {
  std::vector<bool> same(compiled()->passes.size());
  for (std::size_t index = 0; index < same.size(); ++index) same[index] = !isCompiledFrom(pass(index), file);
  state_->bound.graph.spreadChanges(same);
  same.resize(shown.pass + 1);
  state_->runner.keep(state_->bound.graph.startsOfChanged(same), shown.frame, options);
}

PixelState Player::pixelBefore(PassRun run, Pixel pixel, const PixelAfterDraws& known,
                               const PlayOptions& options) const {
  return state_->runner.pixelBefore(run, pixel, known, options);
}

Targets Player::targetsAfter(PassRun run, const PlayOptions& options) const {
  return state_->runner.targetsAfter(run, options);
}

Frame Player::render(PassRun run, const PlayOptions& options, const ShownRows& rows) const {
  const Frame* picture = nullptr;
  RowHooks hooks{.rowOfInterest = rows.rowOfInterest};
  if (rows.done) hooks.done = [&](int begin, int end) { rows.done(*picture, begin, end); };
  if (showsOwnOutput(run.pass)) {
    const Bindings bound = bindings(run, options);
    Frame frame(sizeOf(run.pass));
    picture = &frame;
    renderFrame(pass(run.pass).executable(), bound, options.run, frame, {.rows = hooks});
    return frame;
  }
  const EarlierResults earlier = state_->runner.runUpTo(run, FrameRunner::Need::TexturesAndTargets, options);
  const Targets drawn = state_->runner.startOf(run.pass, earlier);
  if (const std::optional<std::size_t> location = shownLocation(*this, run.pass))
    picture = &drawn.colours[*location]->frame;
  state_->runner.drawOn(drawn, run, earlier, options.run, picture != nullptr ? hooks : RowHooks{});
  return takeShownFrame(*this, run.pass, drawn);
}

Frame Player::preview(PassRun run, const RunOptions& options) const {
  const FrameRunner coarse(state_->bound, &state_->runner, FrameRunner::Detail::Coarse);
  return takeShownFrame(*this, run.pass, coarse.targetsAfter(run, {.run = options, .keepsCheckpoints = false}));
}

bool Player::showsOwnOutput(std::size_t pass) const { return state_->bound.graph.draws.at(pass).alone; }

std::size_t Player::shownTarget(std::size_t pass) const {
  const std::vector<std::size_t> own = targets().attachmentsOf(pass).all();
  const std::optional<std::size_t> viewed = targets().find(scene().view.target);
  return viewed && std::ranges::count(own, *viewed) > 0 ? *viewed : own.front();
}

std::vector<std::size_t> Player::writersOfShown(std::size_t pass) const {
  return targets().writersUpTo(pass, shownTarget(pass));
}

std::optional<std::size_t> Player::targetReadBy(std::size_t pass, ir::Word handle, int layer) const {
  const std::vector<HandleSource>& handles = state_->inputs(pass).handles;
  if (handle >= handles.size()) return std::nullopt;
  if (!handles[handle].assembled) return handles[handle].target;
  const std::vector<SharedImage>& layers = handles[handle].assembled->levels.front();
  const SharedImage& image =
      layers[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(layer, 0, std::ssize(layers) - 1))];
  if (!image || image->origin != RecordedImage::Origin::Draw) return std::nullopt;
  return versionOf(*image, targets()).target;
}

std::optional<PassRun> Player::writerOf(PassRun run, ir::Word handle, int layer) const {
  const std::optional<std::size_t> target = targetReadBy(run.pass, handle, layer);
  if (!target) return std::nullopt;
  const bool lastFrame = state_->inputs(run.pass).handles[handle].lastFrame;
  const std::optional<TargetOrigin> origin = originOfRead(targets(), run.pass, *target, lastFrame);
  if (!origin || (origin->lastFrame && run.frame < 1)) return std::nullopt;
  return PassRun{origin->version.draw, origin->lastFrame ? run.frame - 1 : run.frame};
}

std::shared_ptr<const Mesh> Player::mesh(std::size_t pass) const { return state_->inputs(pass).mesh; }
const std::string& Player::meshName(std::size_t pass) const { return state_->inputs(pass).meshName; }
const Geometry& Player::geometry(std::size_t pass) const { return state_->inputs(pass).geometry; }
const std::vector<AttributeMatch>& Player::attributes(std::size_t pass) const {
  return state_->inputs(pass).attributes;
}
const CameraView& Player::cameraView(std::size_t pass) const { return state_->inputs(pass).camera; }

std::vector<std::string> Player::dependencies() const {
  std::set<std::string> paths(compiled()->dependencies.begin(), compiled()->dependencies.end());
  for (std::size_t pass = 0; pass < scene().code.passes.size(); ++pass) {
    for (const auto& [name, input] : texturesOf(scene(), pass)) paths.insert(input.paths.begin(), input.paths.end());
    if (!meshName(pass).empty() && !isBuiltInMesh(meshName(pass))) paths.insert(meshName(pass));
    if (mesh(pass)) paths.insert(mesh(pass)->files.begin(), mesh(pass)->files.end());
  }
  return {paths.begin(), paths.end()};
}

TextureBinding Player::pictureOf(PassRun run, ir::Word handle) const {
  const std::vector<HandleSource>& handles = state_->inputs(run.pass).handles;
  if (handle >= handles.size()) return {};
  TextureBinding binding = handles[handle].binding;
  if (run.frame == 0 && handles[handle].atFrameZero) binding.texture = handles[handle].atFrameZero;
  return binding;
}

std::vector<UniformInfo> Player::uniforms(PassRun run, UniformDetail detail) const {
  const HostState host = state_->bound.hostState(run);
  const PassInputs& inputs = state_->inputs(run.pass);
  return mergeStages(inputs.of(ir::Stage::Fragment).uniforms.list(host, detail),
                     inputs.of(ir::Stage::Vertex).uniforms.list(host, detail));
}

std::vector<UnsetUniform> Player::unsetUniforms(std::size_t pass, const std::vector<bool>& slots,
                                                ir::Stage stage) const {
  return state_->inputs(pass).of(stage).uniforms.unsetAmong(slots);
}

const std::vector<SamplerInfo>& Player::samplers(std::size_t pass) const { return state_->inputs(pass).samplers; }

const Diagnostics& Player::notes(std::size_t pass, ir::Stage stage) const {
  return state_->inputs(pass).of(stage).notes;
}

const Diagnostics& Player::unsetUniformNotes(std::size_t pass, ir::Stage stage) const {
  return state_->inputs(pass).of(stage).unsetNotes;
}

std::vector<Problem> Player::problems(Notes which) const {
  std::vector<Problem> found;
  for (std::size_t index = 0; index < compiled()->passes.size(); ++index) {
    for (const ir::Stage stage : pass(index).stages()) {
      const Diagnostics& own = which == Notes::OnInputs ? notes(index, stage) : unsetUniformNotes(index, stage);
      for (const Diagnostic& note : own.all()) found.push_back(locate(note, pass(index).stage(stage).module->sources));
    }
  }
  return found;
}

}  // namespace fragstep
