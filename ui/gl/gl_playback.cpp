#include "ui/gl/gl_playback.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "core/support/stopwatch.h"
#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/play/host_values.h"
#include "ui/gl/gl_runner.h"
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
  if (stop.stop_requested()) throw Cancelled();
}

}  // namespace

GlPlayback::GlPlayback(const Player& player) : player_(player) {
  if (player.scene().code.options.mediump16)
    throw GlUnavailable("the OpenGL runner does not round mediump values to 16 bits");
  for (const CompiledPass& pass : player.compiled()->passes) stages_.push_back({.program = GlProgram(pass)});
  fitTargets();
}

void GlPlayback::fitTargets() {
  for (std::size_t pass = 0; pass < stages_.size(); ++pass) {
    Stage& stage = stages_[pass];
    stage.channels.resize(player_.samplers(pass).size());
    if (stage.target && stage.target->size() == player_.sizeOf(pass)) continue;
    stage.target.emplace(player_.sizeOf(pass), player_.pass(pass).kind == PassKind::Cubemap, stage.program.discards());
  }
}

bool GlPlayback::keepsHistory(const Player& player) const {
  const Scene& scene = player.scene();
  const Scene& before = player_.scene();
  if (scene.code != before.code || scene.textures != before.textures || scene.inputs != before.inputs) return false;
  // A picture may have been read afresh under the same name.
  for (std::size_t pass = 0; pass < stages_.size(); ++pass) {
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
  Channel& channel = stages_[run.pass].channels[handle];
  if (channel.sampler.name() == 0) channel.sampler = GlSamplerName::madeBy(glGenSamplers);
  glBindTexture(glTargetOf(sampler), 0);

  const bool readsPass = info.input && info.input->kind == TextureInput::Kind::Pass;
  if (const auto writer = readsPass ? findPass(player_.scene().code, info.input->name) : std::nullopt) {
    const Filter filter = info.input->sampler.filter.value_or(Filter::Linear);
    stages_[*writer].target->bindForSampling(filter == Filter::Mipmap);
    configureSampler(channel.sampler, sampler, filter, info.input->sampler.wrap.value_or(Wrap::Clamp));
    return;
  }
  const TextureBinding picture = player_.pictureOf(run, handle);
  if (!picture.texture || picture.texture->dimension() != sampler.dimension) return;
  if (channel.uploaded != picture.texture) {
    channel.texture = uploadTexture(*picture.texture, sampler);
    channel.uploaded = picture.texture;
  }
  glBindTexture(glTargetOf(sampler), channel.texture.name());
  configureSampler(channel.sampler, sampler, picture.filter, picture.wrap);
}

void GlPlayback::bindInputs(PassRun run) {
  Stage& stage = stages_[run.pass];
  std::vector<UniformInfo> uniforms = player_.uniforms(run);
  if (stage.target->faces() > 1) uniforms.push_back(faceUniform(stage.target->size(), run.face));
  stage.program.use(uniforms, stage.target->size());
  GLuint unit = 0;
  for (ir::Word handle = 0; handle < stage.channels.size(); ++handle) {
    const GLint location = stage.program.locationOf(player_.samplers(run.pass)[handle].name);
    if (location < 0) continue;
    glActiveTexture(GL_TEXTURE0 + unit);
    bindChannel(run, handle);
    glBindSampler(unit, stage.channels[handle].sampler.name());
    glUniform1i(location, static_cast<GLint>(unit++));
  }
}

void GlPlayback::draw(std::size_t pass, int frame, const std::stop_token& stop) {
  GlTarget& target = *stages_[pass].target;
  for (int face = 0; face < target.faces(); ++face) {
    bindInputs({pass, frame, face});
    target.beginDrawing(face);
    glViewport(0, 0, target.size().width, target.size().height);
    if (stop.stop_possible()) {
      drawInBands(target.size(), stop);
    } else {
      drawTriangle();
    }
  }
  target.finishDrawing();
  checkDriver();
}

double GlPlayback::secondsToGetReady() {
  double seconds = 0;
  for (std::size_t pass = 0; pass < stages_.size(); ++pass) {
    bindInputs({pass});
    stages_[pass].target->beginDrawing(0);
    glViewport(0, 0, 1, 1);
    glFinish();
    seconds += stages_[pass].program.driverSeconds() + secondsTakenBy([] {
                 drawTriangle();
                 glFinish();
               });
  }
  checkDriver();
  return seconds;
}

void GlPlayback::play(PassRun run, const std::stop_token& stop) {
  const std::size_t passes = stages_.size();
  const std::size_t frameStart = static_cast<std::size_t>(std::max(run.frame, 0)) * passes;
  const std::size_t end = frameStart + run.pass + 1;
  if (!player_.hasHistory()) {
    if (!next_ || *next_ < frameStart || *next_ > frameStart + passes) next_ = frameStart;
  } else if (!next_ || *next_ > end + passes - 1) {  // The run's output has been drawn over.
    for (Stage& stage : stages_) stage.target->clear();
    next_ = 0;
  }
  for (; *next_ < end; ++*next_) draw(*next_ % passes, static_cast<int>(*next_ / passes), stop);
  glFinish();
}

Frame GlPlayback::read(PassRun run) const {
  const GlTarget& target = *stages_.at(run.pass).target;
  Frame frame = target.read(std::clamp(run.face, 0, target.faces() - 1));
  checkDriver();
  return frame;
}

}  // namespace fragstep
