#include "interpreter/scene/play/frame_runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "core/support/cancellation.h"
#include "interpreter/pipeline/coarse_targets.h"
#include "interpreter/scene/capture/recorded_inputs.h"
#include "interpreter/scene/capture/recorded_textures.h"
#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/play/preview_spacing.h"

namespace fragstep {
namespace {

constexpr std::size_t kFrameCacheBytes = 512 * limits::kMebibyte;
constexpr std::size_t kMostCachedFrames = 256;
constexpr std::size_t kFewestCachedFrames = 2;
// A checkpoint costs a copy of the draw's targets, so a long frame gets only about this many each time it is played.
constexpr std::size_t kCheckpointsInAFrame = 16;

// Has the colour or the depth of `clear`.
TargetContents blankContents(const TargetInfo& target, const Clear& clear = {}) {
  if (!target.depth)
    return {.colour = std::make_shared<ColourTarget>(target.size, target.colour, clear.colour.value_or(Colour{}),
                                                     target.samples)};
  return {.depth = std::make_shared<DepthTarget>(target.size, *target.depth, clear.depth.value_or(1), target.samples),
          .stencil = target.stencil ? std::make_shared<StencilTarget>(target.size, target.samples) : nullptr};
}

Targets targetsOf(const TargetContents& contents) { return {{contents.colour}, contents.depth, contents.stencil}; }

TargetContents copyForDrawing(const TargetContents& contents) {
  const Targets copy = copyOf(targetsOf(contents));
  return {.colour = copy.colours.front(), .depth = copy.depth, .stencil = copy.stencil};
}

// The output that goes to a location, or ir::kNone.
std::uint32_t outputFor(const bytecode::Program& program, std::size_t location) {
  for (std::uint32_t index = 0; index < program.outputs.size(); ++index) {
    const bytecode::Output& output = program.outputs[index];
    const bool there = output.everyTarget || std::cmp_equal(std::max(output.location, 0), location);
    if (output.role == ir::Output::Role::Colour && output.blendSource == 0 && there) return index;
  }
  return ir::kNone;
}

// One past the last draw before `draw` that has a version in the set; or 0.
std::size_t endOfDrawsBefore(const std::set<TargetVersion>& versions, std::size_t draw) {
  const auto next = versions.lower_bound({draw, 0});
  return next == versions.begin() ? 0 : std::prev(next)->draw + 1;
}

}  // namespace

const TargetContents* EarlierResults::find(const std::optional<TargetOrigin>& origin) const {
  if (!origin) return nullptr;
  const FrameResults& results = origin->lastFrame ? last : current;
  const auto found = results.find(origin->version);
  return found == results.end() ? nullptr : &found->second;
}

FrameRunner::FrameRunner(const BoundScene& scene, const FrameRunner* previous, Detail detail)
    : scene_(scene), detail_(detail) {
  const std::size_t capacity = std::clamp(kFrameCacheBytes / (scene.graph.cachedTexels * sizeof(Colour)),
                                          kFewestCachedFrames, kMostCachedFrames);
  if (previous == nullptr) {
    cache_ = std::make_shared<FrameCache>(capacity);
    checkpoints_ = std::make_unique<Checkpoints>();
    return;
  }
  const std::vector<bool> same = scene.unchangedSince(previous->scene_);
  const auto valid = [&](TargetVersion version) { return version.draw < same.size() && same[version.draw]; };
  const auto cachesOnlyValid = [&](const FrameGraph& graph) {
    for (std::size_t pass = 0; pass < graph.draws.size(); ++pass) {
      const auto isCached = [](const DrawNode::Output& output) { return output.sampled || output.carried; };
      if (std::ranges::any_of(graph.draws[pass].outputs, isCached) && !valid({pass})) return false;
    }
    return true;
  };
  // A shared cache also gains the frames that the previous player is still working on.
  const bool shares =
      detail == Detail::Exact && cachesOnlyValid(scene.graph) && cachesOnlyValid(previous->scene_.graph);
  cache_ = shares ? previous->cache_ : std::make_shared<FrameCache>(capacity, *previous->cache_, valid);
  checkpoints_ = std::make_unique<Checkpoints>(*previous->checkpoints_, valid);
  beforeChanges_ = scene.graph.startsOfChanged(same);
}

int FrameRunner::quadSpacingOf(std::size_t pass) const {
  return detail_ == Detail::Exact ? 1 : quadSpacingOfPreview(scene_.plan, pass, scene_.scene.inputs.size);
}

std::shared_ptr<const Texture> FrameRunner::blank(std::size_t target) const {
  const TargetInfo& info = scene_.plan[target];
  const std::scoped_lock lock(blankMutex_);
  if (info.depth) return blanks_.farDepths(info.size);
  return blanks_.zeros(info.faces > 1 ? ir::Dimension::Cube : ir::Dimension::Two, info.size);
}

std::shared_ptr<const Texture> FrameRunner::assembled(const RecordedTexture& texture,
                                                      const EarlierResults& earlier) const {
  const std::scoped_lock lock(assemblyMutex_);
  std::shared_ptr<const Texture>& known = assembled_[&texture];
  const auto drawn = [&](const RecordedImage& image) {
    return earlier.current.at(versionOf(image, scene_.plan)).texture;
  };
  if (!known) known = std::make_shared<const Texture>(assembleTexture(texture, drawn));
  return known;
}

const RecordedTexture* FrameRunner::recordedStartOf(std::size_t pass, std::size_t target) const {
  const RecordedFrame* capture = scene_.scene.capture.get();
  if (capture == nullptr || scene_.plan.wipes(pass, target)) return nullptr;
  const auto start = capture->starts.find(scene_.plan[target].name);
  return start != capture->starts.end() ? start->second.get() : nullptr;
}

TargetContents FrameRunner::firstContents(std::size_t pass, std::size_t target) const {
  TargetContents contents = blankContents(scene_.plan[target]);
  if (const RecordedTexture* start = recordedStartOf(pass, target)) fillTarget(*start, contents);
  return contents;
}

Bindings FrameRunner::bind(PassRun run, ir::Stage stage, const EarlierResults& earlier) const {
  const PassInputs& inputs = scene_.inputs[run.pass];
  Bindings bindings{inputs.of(stage).uniforms.words(scene_.hostState(run)),
                    {},
                    scene_.compiled->passes[run.pass].stage(stage).varyings};
  for (std::size_t handle = 0; handle < inputs.handles.size(); ++handle) {
    const HandleSource& source = inputs.handles[handle];
    TextureBinding& binding = bindings.textures.emplace_back(source.binding);
    if (run.frame == 0 && source.atFrameZero) binding.texture = source.atFrameZero;
    if (source.assembled) binding.texture = assembled(*source.assembled, earlier);
    if (!source.target) continue;
    const std::optional<TargetOrigin>& origin = scene_.graph.draws[run.pass].reads[handle];
    if (const TargetContents* contents = earlier.find(origin)) binding.texture = contents->texture;
    if (!binding.texture && (origin || inputs.samplers[handle].used)) binding.texture = blank(*source.target);
  }
  return bindings;
}

Draw FrameRunner::drawOf(PassRun run, const EarlierResults& earlier) const {
  const CompiledPass& pass = scene_.runnable(run.pass);
  Geometry geometry = scene_.inputs[run.pass].geometry;
  // The fragment shader counts too, as the vertex shader that is made for one in HLSL or WGSL is in GLSL.
  // A declared draw is Godot's, which runs on Vulkan.
  geometry.firstProvokes = geometry.firstProvokes || pass.declaredDraw ||
                           pass.module->clipSpace == ir::ClipSpace::Direct3d ||
                           pass.vertex->module->clipSpace == ir::ClipSpace::Direct3d;
  return {.vertex = {pass.stage(ir::Stage::Vertex).executable(), bind(run, ir::Stage::Vertex, earlier)},
          .fragment = {pass.executable(), bind(run, ir::Stage::Fragment, earlier)},
          .varyings = pass.linkage.varyings,
          .geometry = std::move(geometry),
          .state = drawInputsOf(scene_.scene, run.pass).state,
          .layout = scene_.plan.layoutOf(run.pass)};
}

// With `mayTake`, contents that no cache holds are drawn on in place.
Targets FrameRunner::gather(std::size_t pass, const EarlierResults& earlier, WhichTargets which, bool mayTake) const {
  const Attachments& attachments = scene_.plan.attachmentsOf(pass);
  Targets targets;
  if (which == WhichTargets::All) targets.colours.resize(attachments.colours.size());
  const Clear& clear = drawInputsOf(scene_.scene, pass).clear;
  for (const DrawNode::Output& output : scene_.graph.draws[pass].outputs) {
    const std::optional<std::size_t> location = attachments.locationOf(output.target);
    if (location && which == WhichTargets::DepthAndStencil) continue;
    const TargetContents* found = earlier.find(output.drawnOver);
    const bool isWiped = scene_.plan.wipes(pass, output.target);
    TargetContents contents;
    if (isWiped) {
      contents = blankContents(scene_.plan[output.target], clear);
    } else if (found == nullptr) {
      contents = firstContents(pass, output.target);
    } else {
      contents = mayTake && !found->cached ? *found : copyForDrawing(*found);
    }
    if (clear != Clear{}) clearTargets(isWiped ? Targets{.stencil = contents.stencil} : targetsOf(contents), clear);
    if (location) {
      targets.colours[*location] = contents.colour;
    } else {
      targets.depth = contents.depth;
      targets.stencil = contents.stencil;
    }
  }
  return targets;
}

Targets FrameRunner::startOf(std::size_t pass, const EarlierResults& earlier, WhichTargets which) const {
  return gather(pass, earlier, which, false);
}

void FrameRunner::coverTargets(const Targets& targets, PassRun run, const EarlierResults& earlier,
                               const RunOptions& options, const RowHooks& rows) const {
  const CompiledPass& pass = scene_.runnable(run.pass);
  const bool picturesOnly = !drawInputsOf(scene_.scene, run.pass).colourTargets;
  Frame picture(scene_.plan.sizeOf(run.pass));
  std::vector<Frame> others(targets.colours.size());
  std::vector<const Frame*> sources(targets.colours.size());
  FrameHooks hooks{.quadSpacing = quadSpacingOf(run.pass)};
  for (std::size_t location = 0; location < sources.size(); ++location) {
    const std::uint32_t output = picturesOnly ? pass.program->pictureOutput : outputFor(*pass.program, location);
    if (!targets.colours[location] || output == ir::kNone) continue;
    sources[location] = &picture;
    if (output == pass.program->pictureOutput) continue;
    sources[location] = &(others[location] = Frame(picture.size));
    hooks.otherTargets.push_back({output, &others[location]});
  }
  hooks.rows.rowOfInterest = rows.rowOfInterest;
  hooks.rows.done = [&](int begin, int end) {
    for (std::size_t location = 0; location < sources.size(); ++location) {
      if (sources[location] == nullptr) continue;
      ColourTarget& target = *targets.colours[location];
      for (std::size_t at = picture.indexOf({0, begin}); at < picture.indexOf({0, end}); ++at) {
        if (picture.discarded[at] == 0)
          target.frame.colours[at] = storedAs(target.format, sources[location]->colours[at]);
      }
    }
    if (rows.done) rows.done(begin, end);
  };
  renderFrame(hooks.otherTargets.empty() ? pass.executable() : pass.executableOfAllOutputs(),
              bind(run, ir::Stage::Fragment, earlier), options, picture, hooks);
}

void FrameRunner::drawOn(const Targets& targets, PassRun run, const EarlierResults& earlier, const RunOptions& options,
                         const RowHooks& rows) const {
  if (!scene_.runnable(run.pass).vertex) return coverTargets(targets, run, earlier, options, rows);
  renderDraw(drawOf(run, earlier), targets, options, {.rows = rows, .quadSpacing = quadSpacingOf(run.pass)});
}

Targets FrameRunner::targetsAfter(PassRun run, const PlayOptions& options) const {
  const EarlierResults earlier = runUpTo(run, Need::TexturesAndTargets, options);
  Targets after = startOf(run.pass, earlier);
  drawOn(after, run, earlier, options.run);
  fillBlocks(after, quadSpacingOf(run.pass));
  return after;
}

std::shared_ptr<const Texture> FrameRunner::runAlone(PassRun run, const EarlierResults& earlier,
                                                     const RunOptions& options) const {
  const DrawNode::Output& own = scene_.graph.draws[run.pass].outputs.front();
  const TargetInfo& target = scene_.plan[own.target];
  const TargetContents* last = earlier.find(TargetOrigin{{run.pass, own.target}, true});
  TextureLevel level{target.size.width, target.size.height, target.faces, {}};
  for (run.face = 0; run.face < level.depth; ++run.face) {
    Frame output(target.size);
    renderFrame(scene_.runnable(run.pass).executable(), bind(run, ir::Stage::Fragment, earlier), options, output,
                {.quadSpacing = quadSpacingOf(run.pass)});
    for (std::size_t at = 0; last != nullptr && at < output.colours.size(); ++at) {
      if (output.discarded[at] != 0)
        output.colours[at] = last->texture->levels().front().texels[level.texels.size() + at];
    }
    if (run.face == 0) {
      level.texels = std::move(output.colours);
    } else {
      level.texels.insert(level.texels.end(), output.colours.begin(), output.colours.end());
    }
  }
  // The Image is read back from the screen, which holds eight bits a channel.
  if (scene_.scene.code.passes[run.pass].kind == PassKind::Image) {
    for (Colour& texel : level.texels) {
      for (float& channel : texel) channel = static_cast<float>(toByte(channel)) / 255;
    }
  }
  const ir::Dimension dimension = level.depth > 1 ? ir::Dimension::Cube : ir::Dimension::Two;
  return std::make_shared<const Texture>(dimension, std::move(level), own.mipmaps);
}

void FrameRunner::runDraw(PassRun run, const Wanted& wanted, bool checkpoint, EarlierResults& results,
                          const RunOptions& options) const {
  const DrawNode& node = scene_.graph.draws[run.pass];
  if (node.alone) {
    const TargetVersion version{run.pass, node.outputs.front().target};
    const TargetContents contents{.texture = runAlone(run, results, options)};
    cache_->store(run.frame, version, results.current[version] = contents);
    return;
  }
  const Targets targets = gather(run.pass, results, WhichTargets::All, true);
  drawOn(targets, run, results, options);
  if (std::ranges::any_of(node.outputs, &DrawNode::Output::sampled)) fillBlocks(targets, quadSpacingOf(run.pass));
  for (const DrawNode::Output& output : node.outputs) {
    // Only the next draw on a target draws over a version, and that was this draw.
    if (output.drawnOver && !output.drawnOver->lastFrame) {
      TargetContents& spent = results.current[output.drawnOver->version];
      spent = {.texture = spent.texture};
    }
    const TargetVersion version{run.pass, output.target};
    const std::optional<std::size_t> location = scene_.plan.attachmentsOf(run.pass).locationOf(output.target);
    TargetContents contents = location ? TargetContents{.colour = targets.colours[*location]}
                                       : TargetContents{.depth = targets.depth, .stencil = targets.stencil};
    contents.cached = checkpoint || output.carried;
    if (checkpoint) checkpoints_->store(run.frame, version, contents);
    // A target that nothing will draw on gives its memory to its texture, or back.
    const bool isSpent = !contents.cached && !wanted.targets.contains(version);
    if (output.sampled) {
      contents.texture = !location ? textureOf(*contents.depth)
                         : isSpent ? textureOf(std::move(*contents.colour), output.mipmaps)
                                   : textureOf(*contents.colour, output.mipmaps);
    }
    if (isSpent) contents = {.texture = contents.texture};
    if (output.sampled || output.carried) {
      cache_->store(run.frame, version, output.carried ? contents : TargetContents{.texture = contents.texture});
    }
    results.current[version] = std::move(contents);
  }
}

void FrameRunner::addNeedsOf(std::size_t pass, Need need, Wanted& wanted) const {
  const DrawNode& node = scene_.graph.draws[pass];
  for (const std::optional<TargetOrigin>& origin : node.reads) {
    if (origin && !origin->lastFrame) wanted.textures.insert(origin->version);
  }
  if (need == Need::Textures) return;
  for (const DrawNode::Output& output : node.outputs) {
    if (output.drawnOver && !output.drawnOver->lastFrame) wanted.targets.insert(output.drawnOver->version);
  }
}

// Adds to `results.current` what is wanted of the frame.
void FrameRunner::complete(int frame, Wanted wanted, EarlierResults& results, const PlayOptions& options) const {
  results.current = cache_->at(frame);
  for (auto& [version, kept] : checkpoints_->at(frame)) {
    kept.texture = results.current[version].texture;
    results.current[version] = std::move(kept);
  }
  std::set<TargetVersion> askedFor = wanted.targets;
  askedFor.insert(beforeChanges_.begin(), beforeChanges_.end());
  std::vector<std::size_t> missing;  // From the last draw to the first.
  // Only wanted draws are visited, since a pixel's history comes here for each of a frame's thousands.
  const auto endOfWantedBefore = [&](std::size_t draw) {
    return std::max(endOfDrawsBefore(wanted.textures, draw), endOfDrawsBefore(wanted.targets, draw));
  };
  for (std::size_t end = endOfWantedBefore(scene_.graph.draws.size()); end > 0; end = endOfWantedBefore(end - 1)) {
    const std::size_t pass = end - 1;
    const auto isMissing = [&](const DrawNode::Output& output) {
      const TargetVersion version{pass, output.target};
      const TargetContents* known = results.find(TargetOrigin{version});
      return (wanted.textures.contains(version) && (known == nullptr || !known->texture)) ||
             (wanted.targets.contains(version) && (known == nullptr || !known->canBeDrawnOn()));
    };
    if (std::ranges::none_of(scene_.graph.draws[pass].outputs, isMissing)) continue;
    missing.push_back(pass);
    addNeedsOf(pass, Need::TexturesAndTargets, wanted);
  }
  const std::size_t spacing = missing.size() / kCheckpointsInAFrame + 1;
  const auto report = [&](std::size_t left) {
    if (options.drawsDone) options.drawsDone(static_cast<int>(missing.size() - left), static_cast<int>(missing.size()));
  };
  report(missing.size());
  for (std::size_t left = missing.size(); left-- > 0;) {
    throwIfCancelled(options.run.stop);
    const std::size_t pass = missing[left];
    const auto next = askedFor.lower_bound({pass, 0});
    const bool isKept = left % spacing == 0 || (next != askedFor.end() && next->draw == pass);
    runDraw({pass, frame}, wanted, options.keepsCheckpoints && isKept, results, options.run);
    report(left);
  }
}

FrameResults FrameRunner::playUpTo(int frame, const PlayOptions& options) const {
  const std::set<TargetVersion>& carried = scene_.graph.carried;
  if (carried.empty()) return {};
  Wanted wanted;
  for (const TargetVersion version : carried) {
    const DrawNode::Output& output = scene_.graph.outputOf(version);
    if (output.sampled) wanted.textures.insert(version);
    if (output.carried) wanted.targets.insert(version);
  }
  auto [known, last] = cache_->wholeBefore(frame, carried);
  for (int next = known + 1; next < frame; ++next) {
    if (options.progress) options.progress(next - known - 1, frame - known - 1);
    EarlierResults results{.last = std::move(last)};
    complete(next, wanted, results, {.run = options.run, .keepsCheckpoints = false});
    last = std::move(results.current);
  }
  return last;
}

EarlierResults FrameRunner::runWanted(int frame, Wanted wanted, const PlayOptions& options) const {
  if (scene_.graph.texels > limits::kSceneTexels) {
    throw InputError(
        "", fmt::format("at this size the buffers are past the limit of {} texels in all", limits::kSceneTexels));
  }
  EarlierResults results{.last = playUpTo(frame, options)};
  complete(frame, std::move(wanted), results, options);
  return results;
}

EarlierResults FrameRunner::runUpTo(PassRun run, Need need, const PlayOptions& options) const {
  scene_.runnable(run.pass);
  Wanted wanted;
  addNeedsOf(run.pass, need, wanted);
  return runWanted(run.frame, std::move(wanted), options);
}

void FrameRunner::keep(std::set<TargetVersion> targets, int frame, const PlayOptions& options) const {
  if (!targets.empty()) runWanted(frame, {.targets = std::move(targets)}, options);
}

}  // namespace fragstep
