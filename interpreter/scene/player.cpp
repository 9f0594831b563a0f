#include "interpreter/scene/player.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/play/frame_cache.h"
#include "interpreter/scene/play/host_values.h"
#include "interpreter/scene/play/pass_inputs.h"

namespace fragstep {
namespace {

constexpr std::size_t kFrameCacheBytes = 512 * limits::kMebibyte;
constexpr std::size_t kMostCachedFrames = 256;
constexpr std::size_t kFewestCachedFrames = 2;

int facesOf(const Pass& pass) { return pass.kind == PassKind::Cubemap ? 6 : 1; }

bool canDiscard(const bytecode::Program& program) {
  return std::ranges::any_of(program.code, [](const bytecode::Instruction& instruction) {
    return instruction.op == bytecode::Op::Discard || instruction.op == bytecode::Op::Demote;
  });
}

bool sameSources(const CompiledPass& first, const CompiledPass& second) {
  const SourceSet& firsts = first.module->sources;
  const SourceSet& seconds = second.module->sources;
  if (first.module == second.module) return true;
  if (firsts.size() != seconds.size() || first.request.files.empty()) return false;
  for (FileId file = 0; file < firsts.size(); ++file) {
    if (firsts.file(file).text != seconds.file(file).text) return false;
  }
  return true;
}

bool sameHandle(const HandleSource& first, const HandleSource& second) {
  const auto parts = [](const HandleSource& source) {
    return std::tie(source.binding.texture, source.binding.filter, source.binding.wrap, source.writer);
  };
  return parts(first) == parts(second);
}

}  // namespace

struct Player::State {
  struct Use {
    bool read = false;
    bool mipmaps = false;
    bool operator==(const Use&) const = default;
  };

  Scene scene;
  std::shared_ptr<const CompiledScene> compiled;
  TextureStore store;
  std::vector<PassInputs> inputs;
  std::vector<Use> uses;  // How each pass's output is read.
  bool feedback = false;  // Some pass reads an earlier frame.
  std::shared_ptr<FrameCache> cache;
  mutable std::mutex blankMutex;
  mutable TextureStore blanks{nullptr};

  State(Scene ownScene, std::shared_ptr<const CompiledScene> ownCompiled, const State* previous)
      : scene(std::move(ownScene)),
        compiled(std::move(ownCompiled)),
        store(previous != nullptr ? &previous->store : nullptr) {
    if (scene.code.passes.empty() || scene.code.passes.size() != compiled->passes.size()) {
      throw std::logic_error("a player needs the compiled form of its own scene");
    }
    checkPictureSize(scene.inputs.size, "");
    inputs = bindInputs(scene, *compiled, store);
    store.forgetPrevious();
    findUses();
    cache = previous != nullptr && sameHistory(*previous) ? previous->cache : makeCache();
  }

  void findUses() {
    uses.resize(inputs.size());
    for (std::size_t pass = 0; pass < inputs.size(); ++pass) {
      for (std::size_t handle = 0; handle < inputs[pass].handles.size(); ++handle) {
        const HandleSource& source = inputs[pass].handles[handle];
        if (!source.writer || !inputs[pass].samplers[handle].used) continue;
        uses[*source.writer].read = true;
        if (source.binding.filter == Filter::Mipmap) uses[*source.writer].mipmaps = true;
        if (*source.writer >= pass) feedback = true;
      }
    }
    for (std::size_t pass = 0; pass < inputs.size(); ++pass) {
      if (uses[pass].read && compiled->passes[pass].ok() && canDiscard(*compiled->passes[pass].program))
        feedback = true;
    }
  }

  std::size_t texelsInFrame() const {
    std::size_t texels = 1;
    for (std::size_t pass = 0; pass < uses.size(); ++pass) {
      if (uses[pass].read) texels += sizeOfPass(scene, pass).pixels() * facesOf(scene.code.passes[pass]);
    }
    return texels;
  }

  std::shared_ptr<FrameCache> makeCache() const {
    const std::size_t frames = kFrameCacheBytes / (texelsInFrame() * sizeof(Colour));
    return std::make_shared<FrameCache>(uses.size(), std::clamp(frames, kFewestCachedFrames, kMostCachedFrames));
  }

  // Editing the Image, or looking at another pass or frame, leaves the buffers as they were.
  bool sameHistory(const State& other) const {
    if (uses != other.uses || feedback != other.feedback || scene.inputs != other.scene.inputs ||
        scene.code.options != other.scene.code.options) {
      return false;
    }
    for (std::size_t pass = 0; pass < uses.size(); ++pass) {
      if (!uses[pass].read) continue;
      if (scene.code.passes[pass].kind != other.scene.code.passes[pass].kind ||
          !sameSources(compiled->passes[pass], other.compiled->passes[pass]) ||
          !std::ranges::equal(inputs[pass].handles, other.inputs[pass].handles, sameHandle)) {
        return false;
      }
    }
    return true;
  }

  bool hasHistory() const { return scene.code.passes.size() > 1 || feedback; }
  double timeAt(int frame) const { return scene.inputs.time + (hasHistory() ? frame / kFramesPerSecond : 0); }

  HostState hostState(PassRun run) const {
    const PassInputs& own = inputs.at(run.pass);
    const auto sizeOfSampler = [&own](std::string_view name) -> std::array<int, 3> {
      const auto found = own.handleByName.find(name);
      if (found == own.handleByName.end()) return {};
      const Size size = own.samplers[found->second].size;
      return {size.width, size.height, own.handles[found->second].depth};
    };
    return {sizeOfPass(scene, run.pass), timeAt(run.frame), run.frame, run.face, scene.inputs.mouse, sizeOfSampler};
  }

  const CompiledPass& runnable(std::size_t pass) const {
    const CompiledPass& found = compiled->passes.at(pass);
    if (!found.ok()) throw InputError(scene.code.passes[pass].source.name, "the shader has errors");
    if (found.module->entry == ir::kNone) {
      throw InputError(scene.code.passes[pass].source.name,
                       "there is nothing to run: the shader has no entry point such as 'main' or 'mainImage'");
    }
    return found;
  }

  std::shared_ptr<const Texture> blank(std::size_t pass) const {
    const std::scoped_lock lock(blankMutex);
    return blanks.zeros(facesOf(scene.code.passes[pass]) > 1 ? ir::Dimension::Cube : ir::Dimension::Two,
                        sizeOfPass(scene, pass));
  }

  Bindings bind(PassRun run, const PassOutputs& last, const PassOutputs& current) const {
    Bindings bindings{inputs[run.pass].uniforms.words(hostState(run)), {}, compiled->passes[run.pass].varyings};
    for (const HandleSource& source : inputs[run.pass].handles) {
      TextureBinding& binding = bindings.textures.emplace_back(source.binding);
      if (run.frame == 0 && source.atFrameZero) binding.texture = source.atFrameZero;
      if (!source.writer) continue;
      const PassOutputs& outputs = *source.writer < run.pass ? current : last;
      if (*source.writer < outputs.size()) binding.texture = outputs[*source.writer];
      if (!binding.texture && uses[*source.writer].read) binding.texture = blank(*source.writer);
    }
    return bindings;
  }

  std::shared_ptr<const Texture> runPass(std::size_t pass, int frame, const PassOutputs& last,
                                         const PassOutputs& current, const RunOptions& options) const {
    const Size size = sizeOfPass(scene, pass);
    TextureLevel level{size.width, size.height, facesOf(scene.code.passes[pass]), {}};
    for (int face = 0; face < level.depth; ++face) {
      Frame output(size);
      renderFrame(runnable(pass).executable(), bind({pass, frame, face}, last, current), options, output);
      // Nothing clears a buffer, so a discarded pixel keeps its value.
      for (std::size_t at = 0; pass < last.size() && at < output.colours.size(); ++at) {
        if (output.discarded[at] != 0)
          output.colours[at] = last[pass]->levels().front().texels[level.texels.size() + at];
      }
      if (face == 0) {
        level.texels = std::move(output.colours);
      } else {
        level.texels.insert(level.texels.end(), output.colours.begin(), output.colours.end());
      }
    }
    // The Image is read back from the screen, which holds eight bits a channel.
    if (scene.code.passes[pass].kind == PassKind::Image) {
      for (Colour& texel : level.texels) {
        for (float& channel : texel) channel = static_cast<float>(toByte(channel)) / 255;
      }
    }
    const ir::Dimension dimension = level.depth > 1 ? ir::Dimension::Cube : ir::Dimension::Two;
    return std::make_shared<const Texture>(dimension, std::move(level), uses[pass].mipmaps);
  }

  // Runs the first `count` passes of `frame`. The result also has any later passes that are cached.
  PassOutputs advance(int frame, std::size_t count, const PassOutputs& last, const RunOptions& options) const {
    PassOutputs current = cache->at(frame);
    while (current.size() < count) {
      if (options.stop.stop_requested()) throw Cancelled();
      const std::size_t pass = current.size();
      current.push_back(uses[pass].read ? runPass(pass, frame, last, current, options) : nullptr);
      cache->store(frame, current);
    }
    return current;
  }

  PassOutputs playUpTo(int frame, const PlayOptions& options) const {
    if (!feedback) return {};
    auto [known, last] = cache->wholeBefore(frame);
    for (int next = known + 1; next < frame; ++next) {
      if (options.progress) options.progress(next - known - 1, frame - known - 1);
      last = advance(next, uses.size(), last, options.run);
    }
    return last;
  }
};

Player::Player(Scene scene, std::shared_ptr<const CompiledScene> compiled, const Player* previous)
    : state_(std::make_shared<const State>(std::move(scene), std::move(compiled),
                                           previous != nullptr ? previous->state_.get() : nullptr)) {}

const Scene& Player::scene() const { return state_->scene; }
const std::shared_ptr<const CompiledScene>& Player::compiled() const { return state_->compiled; }

PassRun Player::chosen() const {
  const std::size_t index = findPass(scene().code, scene().view.pass).value_or(scene().code.passes.size() - 1);
  return {index, std::max(scene().view.frame, 0),
          std::clamp(scene().view.face, 0, facesOf(scene().code.passes[index]) - 1)};
}

Size Player::sizeOf(std::size_t pass) const { return sizeOfPass(scene(), pass); }
bool Player::hasHistory() const { return state_->hasHistory(); }
double Player::timeAt(int frame) const { return state_->timeAt(frame); }

Bindings Player::bindings(PassRun run, const PlayOptions& options) const {
  state_->runnable(run.pass);
  if (state_->texelsInFrame() > limits::kSceneTexels) {
    throw InputError(
        "", fmt::format("at this size the buffers are past the limit of {} texels in all", limits::kSceneTexels));
  }
  const PassOutputs last = state_->playUpTo(run.frame, options);
  return state_->bind(run, last, state_->advance(run.frame, run.pass, last, options.run));
}

bool Player::showsOwnOutput(std::size_t pass) const { return this->pass(pass).vertex == nullptr; }

Frame Player::render(PassRun run, const PlayOptions& options) const {
  const Bindings bound = bindings(run, options);
  Frame frame(sizeOf(run.pass));
  renderFrame(pass(run.pass).executable(), bound, options.run, frame);
  return frame;
}

std::optional<PassRun> Player::writerOf(PassRun run, ir::Word handle) const {
  const std::vector<HandleSource>& handles = state_->inputs.at(run.pass).handles;
  if (handle >= handles.size() || !handles[handle].writer) return std::nullopt;
  const std::size_t writer = *handles[handle].writer;
  const int frame = writer < run.pass ? run.frame : run.frame - 1;
  if (frame < 0) return std::nullopt;
  return PassRun{writer, frame};
}

TextureBinding Player::pictureOf(PassRun run, ir::Word handle) const {
  const std::vector<HandleSource>& handles = state_->inputs.at(run.pass).handles;
  if (handle >= handles.size()) return {};
  TextureBinding binding = handles[handle].binding;
  if (run.frame == 0 && handles[handle].atFrameZero) binding.texture = handles[handle].atFrameZero;
  return binding;
}

std::vector<UniformInfo> Player::uniforms(PassRun run, UniformDetail detail) const {
  return state_->inputs.at(run.pass).uniforms.list(state_->hostState(run), detail);
}

std::vector<UnsetUniform> Player::unsetUniforms(std::size_t pass, const std::vector<bool>& slots,
                                                ir::Stage /*stage*/) const {
  return state_->inputs.at(pass).uniforms.unsetAmong(slots);
}

const std::vector<SamplerInfo>& Player::samplers(std::size_t pass) const { return state_->inputs.at(pass).samplers; }
const Diagnostics& Player::notes(std::size_t pass, ir::Stage /*stage*/) const { return state_->inputs.at(pass).notes; }
const Diagnostics& Player::unsetUniformNotes(std::size_t pass, ir::Stage /*stage*/) const {
  return state_->inputs.at(pass).unsetNotes;
}

}  // namespace fragstep
