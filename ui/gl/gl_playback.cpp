#include "ui/gl/gl_playback.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "core/support/cancellation.h"
#include "core/support/stopwatch.h"
#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/play/host_values.h"
#include "ui/gl/gl_runner.h"
#include "ui/gl/gl_state.h"
#include "ui/gl/gl_texture.h"

namespace fragstep {
namespace {

void checkDriver() {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY) throw GlUnavailable("the OpenGL driver ran out of memory");
  if (error != GL_NO_ERROR)
    throw GlUnavailable(fmt::format("the OpenGL driver cannot run this scene (error {:#x})", error));
}

// The matrix that turns a cubemap pass's pixel into a direction. The player does not list this hidden uniform.
UniformInfo faceUniform(Size size, int face) {
  UniformInfo uniform{.name = std::string(kFaceUniform), .type = ir::Type::matrix(3, 3)};
  for (const double number : hostNumbers({.value = HostValue::CubeFace}, uniform.type, {.size = size, .face = face})) {
    uniform.value.push_back(std::bit_cast<ir::Word>(static_cast<float>(number)));
  }
  return uniform;
}

// The player lists a pass system's parameter by its bare name, and the driver knows it as a member of its block.
void addBlockMembers(const CompiledPass& pass, std::vector<UniformInfo>& uniforms) {
  for (std::size_t index = uniforms.size(); index-- > 0;) {
    const ir::Variable& block = pass.stage(uniforms[index].stage).module->variables.at(uniforms[index].variable);
    if (!uniforms[index].parameter || !block.type.isStruct()) continue;
    UniformInfo member = uniforms[index];
    member.name = block.name + "." + member.name;
    uniforms.push_back(std::move(member));
  }
}

// A target holds one frame, so the last one is lost as soon as its pass has run again.
void refuseOverwrittenFeedback(const Player& player, std::size_t pass) {
  const std::vector<SamplerInfo>& samplers = player.samplers(pass);
  for (ir::Word handle = 0; handle < samplers.size(); ++handle) {
    const SamplerInfo& sampler = samplers[handle];
    const std::optional<std::size_t> target = player.targetReadBy(pass, handle);
    if (target && sampler.used && sampler.input && sampler.input->lastFrame &&
        player.targets().writerBefore(pass, *target)) {
      throw GlUnavailable("the OpenGL runner cannot read the last frame of a pass that has run again since");
    }
  }
}

void drawTriangle() { glDrawArrays(GL_TRIANGLES, 0, 3); }

// A draw call cannot be interrupted, so a draw that may be cancelled is split into bands of rows.
void drawInBands(Size size, const std::stop_token& stop) {
  constexpr int kBands = 4;
  constexpr int kBandAlignment = 64;  // llvmpipe's tiles.
  const int rows = (size.height / kBands / kBandAlignment + 1) * kBandAlignment;
  glEnable(GL_SCISSOR_TEST);
  for (int y = 0; y < size.height && !stop.stop_requested(); y += rows) {
    glScissor(0, y, size.width, rows);
    drawTriangle();
    glFinish();
  }
  glDisable(GL_SCISSOR_TEST);
  throwIfCancelled(stop);
}

}  // namespace

GlPlayback::GlPlayback(const Player& player) : player_(player) {
  if (player.scene().code.options.mediump16)
    throw GlUnavailable("the OpenGL runner does not round mediump values to 16 bits");
  if (player.scene().code.options.behaviours.any())
    throw GlUnavailable("the OpenGL driver cannot be told to behave as another GPU");
  for (std::size_t pass = 0; pass < player.compiled()->passes.size(); ++pass) {
    refuseOverwrittenFeedback(player, pass);
    passes_.push_back({.program = GlProgram(player.pass(pass), player.showsOwnOutput(pass))});
  }
  fitTargets();
}

bool GlPlayback::hasCompiled(const Player& player) const {
  if (player.compiled() != player_.compiled()) return false;
  for (std::size_t pass = 0; pass < passes_.size(); ++pass) {
    if (player.showsOwnOutput(pass) != player_.showsOwnOutput(pass)) return false;
  }
  return true;
}

void GlPlayback::fitTargets() {
  for (std::size_t pass = 0; pass < passes_.size(); ++pass)
    passes_[pass].channels.resize(player_.samplers(pass).size());
  const std::vector<TargetInfo>& planned = player_.targets().all();
  if (std::ranges::equal(targets_, planned, &GlTarget::fits)) return;
  targets_.clear();
  for (const TargetInfo& info : planned) targets_.emplace_back(info);
}

bool GlPlayback::keepsHistory(const Player& player) const {
  const Scene& scene = player.scene();
  const Scene& before = player_.scene();
  if (scene.code != before.code || scene.textures != before.textures || scene.inputs != before.inputs) return false;
  // A picture may have been read afresh under the same name.
  for (std::size_t pass = 0; pass < passes_.size(); ++pass) {
    const std::vector<SamplerInfo>& samplers = player.samplers(pass);
    for (ir::Word handle = 0; handle < samplers.size(); ++handle) {
      if (!samplers[handle].input || samplers[handle].input->kind != TextureInput::Kind::File) continue;
      if (player.pictureOf({pass}, handle).texture != player_.pictureOf({pass}, handle).texture) return false;
    }
  }
  return true;
}

void GlPlayback::setPlayer(const Player& player) {
  if (!keepsHistory(player)) rewind();
  player_ = player;
  fitTargets();
}

void GlPlayback::bindChannel(PassRun run, ir::Word handle) {
  const SamplerInfo& info = player_.samplers(run.pass)[handle];
  const ir::Opaque sampler = info.type.opaque();
  Channel& channel = passes_[run.pass].channels[handle];
  if (channel.sampler.name() == 0) channel.sampler = GlSamplerName::madeBy(glGenSamplers);
  glBindTexture(glTargetOf(sampler), 0);

  if (const auto target = player_.targetReadBy(run.pass, handle)) {
    const SamplerOptions& options = info.input->sampler;
    TextureBinding binding{.filter = options.filter.value_or(Filter::Linear),
                           .wrap = options.wrap.value_or(Wrap::Clamp)};
    if (binding.filter == Filter::Mipmap && player_.targets()[*target].depth) binding.filter = Filter::Linear;
    targets_[*target].bindForSampling(usesMipmaps(binding.filter));
    configureSampler(channel.sampler, sampler, binding);
    return;
  }
  const TextureBinding picture = player_.pictureOf(run, handle);
  if (!picture.texture || picture.texture->dimension() != sampler.dimension) return;
  if (channel.uploaded != picture.texture) {
    channel.texture = uploadTexture(*picture.texture, sampler);
    channel.uploaded = picture.texture;
  }
  glBindTexture(glTargetOf(sampler), channel.texture.name());
  configureSampler(channel.sampler, sampler, picture);
}

void GlPlayback::bindInputs(PassRun run) {
  DriverPass& pass = passes_[run.pass];
  const Size size = player_.sizeOf(run.pass);
  std::vector<UniformInfo> uniforms = player_.uniforms(run);
  if (player_.scene().system) addBlockMembers(player_.pass(run.pass), uniforms);
  if (player_.pass(run.pass).kind == PassKind::Cubemap) uniforms.push_back(faceUniform(size, run.face));
  pass.program.use(uniforms, size);
  GLuint unit = 0;
  for (ir::Word handle = 0; handle < pass.channels.size(); ++handle) {
    const SamplerInfo& sampler = player_.samplers(run.pass)[handle];
    const GLint location = pass.program.locationOf(sampler.name, sampler.stage);
    if (location < 0) continue;
    glActiveTexture(GL_TEXTURE0 + unit);
    bindChannel(run, handle);
    glBindSampler(unit, pass.channels[handle].sampler.name());
    glUniform1i(location, static_cast<GLint>(unit++));
  }
  if (const auto& vertex = player_.pass(run.pass).vertex) {
    pass.geometry.bind(player_.geometry(run.pass), attributeColumnsOf(*vertex->program));
  } else {
    pass.geometry.bind({}, {});
  }
}

bool GlPlayback::samples(std::size_t pass, std::size_t target) const {
  for (ir::Word handle = 0; handle < passes_[pass].channels.size(); ++handle) {
    if (player_.targetReadBy(pass, handle) == target) return true;
  }
  return false;
}

void GlPlayback::prepareTargets(std::size_t pass) {
  const TargetPlan& plan = player_.targets();
  // Such a pass may be cancelled halfway, and then must not have harmed its last frame.
  const bool ownOutput = player_.showsOwnOutput(pass);
  for (const std::size_t index : plan.attachmentsOf(pass).all()) {
    const bool keepsContents = !ownOutput && (plan[index].persistent || plan.writerBefore(pass, index));
    if (ownOutput || samples(pass, index)) targets_[index].setAside(keepsContents);
    if (!keepsContents && !ownOutput && !plan.wipes(pass, index)) targets_[index].blank();
  }
}

void GlPlayback::attachTargets(PassRun run) {
  const Attachments& attachments = player_.targets().attachmentsOf(run.pass);
  TargetLayout layout = player_.targets().layoutOf(run.pass);
  Clear clear = drawInputsOf(player_.scene(), run.pass).clear;
  detachTargets();
  if (player_.showsOwnOutput(run.pass)) {
    GlTarget& picture = targets_[player_.shownTarget(run.pass)];
    picture.attach(0, run.face);
    layout.colours.assign(1, picture.info().colour);
    if (passes_[run.pass].program.marksDiscards()) {
      picture.attachDiscardMarks(run.face);
      layout.colours.emplace_back(ColourFormat{});
      clear = {.colour = Colour{}};
    }
  } else {
    for (const std::size_t index : attachments.all()) {
      targets_[index].attach(attachments.locationOf(index).value_or(0), run.face);
    }
  }
  chooseDrawBuffers(layout);
  applyClear(clear, layout);
}

void GlPlayback::beginDraw(PassRun run) {
  attachTargets(run);
  bindInputs(run);
  const CompiledPass& pass = player_.pass(run.pass);
  applyDrawState(pass.vertex ? drawInputsOf(player_.scene(), run.pass).state : DrawState{}, pass,
                 player_.sizeOf(run.pass));
}

void GlPlayback::submit(std::size_t pass) const {
  if (!player_.pass(pass).vertex) return drawTriangle();
  GlGeometry::draw(player_.geometry(pass));
}

void GlPlayback::draw(std::size_t pass, int frame, const std::stop_token& stop) {
  throwIfCancelled(stop);
  const std::vector<std::size_t> attached = player_.targets().attachmentsOf(pass).all();
  prepareTargets(pass);
  for (int face = 0; face < player_.targets()[attached[0]].faces; ++face) {
    beginDraw({pass, frame, face});
    if (stop.stop_possible() && player_.showsOwnOutput(pass)) {
      drawInBands(player_.sizeOf(pass), stop);
    } else {
      submit(pass);
    }
  }
  for (const std::size_t index : attached) targets_[index].endDraw();
  checkDriver();
}

double GlPlayback::secondsToGetReady() {
  double seconds = 0;
  for (std::size_t pass = 0; pass < passes_.size(); ++pass) {
    prepareTargets(pass);
    beginDraw({pass});
    glViewport(0, 0, 1, 1);
    glFinish();
    seconds += passes_[pass].program.driverSeconds() + secondsTakenBy([&] {
                 submit(pass);
                 glFinish();
               });
    for (const std::size_t index : player_.targets().attachmentsOf(pass).all()) targets_[index].endDraw();
  }
  rewind();
  checkDriver();
  return seconds;
}

void GlPlayback::play(PassRun run, const std::stop_token& stop) {
  const std::size_t passes = passes_.size();
  const std::size_t frameStart = static_cast<std::size_t>(std::max(run.frame, 0)) * passes;
  const std::size_t end = frameStart + run.pass + 1;
  // The run's picture lasts until the next draw on its target.
  const std::vector<std::size_t>& writers = player_.targets()[player_.shownTarget(run.pass)].writers;
  const auto later = std::ranges::upper_bound(writers, run.pass);
  const std::size_t drawnOver = frameStart + (later == writers.end() ? passes + writers.front() : *later);
  if (!player_.hasHistory()) {
    if (!next_ || *next_ < frameStart || *next_ > std::min(drawnOver, frameStart + passes)) next_ = frameStart;
  } else if (!next_ || *next_ > drawnOver) {
    for (GlTarget& target : targets_) target.restart();
    next_ = 0;
  }
  for (; *next_ < end; ++*next_) draw(*next_ % passes, static_cast<int>(*next_ / passes), stop);
  glFinish();
}

Frame GlPlayback::read(PassRun run) const {
  const GlTarget& target = targets_.at(player_.shownTarget(run.pass));
  Frame frame = target.read(std::clamp(run.face, 0, target.info().faces - 1));
  checkDriver();
  return frame;
}

}  // namespace fragstep
