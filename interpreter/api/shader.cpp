#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/system/read_file.h"
#include "interpreter/analysis/common/invocation_run.h"
#include "interpreter/api/state.h"
#include "interpreter/debugger/pixel_trace.h"
#include "interpreter/scene/display.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/settings.h"

namespace fragstep::api {

struct Image::State {
  Frame frame;
  CompiledPass pass;

  std::size_t indexOf(Pixel pixel) const {
    guarded([&] { checkPixel(pixel, frame.size); });
    return frame.indexOf(pixel);
  }
};

struct Shader::State {
  Player player;                            // Players for other inputs share this player's loaded pictures.
  std::vector<std::string> includeFolders;  // From CompileOptions.
  std::shared_ptr<Executor> executor = std::make_shared<Executor>();
};

namespace {

std::vector<std::string> notesOf(const Player& player) {
  std::vector<std::string> notes;
  for (const Problem& note : player.problems(Player::Notes::OnInputs)) {
    notes.push_back(problemLine(note, libraryRemedy) + "\n" + note.excerpt);
  }
  return notes;
}

Player checked(Player player) {
  if (std::ranges::count(player.problems(Player::Notes::OnInputs), Severity::Error, &Problem::severity) > 0) {
    throw Error(fmt::to_string(fmt::join(notesOf(player), "")));
  }
  return player;
}

std::shared_ptr<const CompiledScene> compileOrThrow(const Scene& scene) {
  std::shared_ptr<const CompiledScene> compiled = compileScene(scene);
  if (!compiled->ok()) throw Error(fmt::to_string(fmt::join(compiled->messages(libraryRemedy), "")));
  return compiled;
}

Player compileWith(Scene scene, const CompileOptions& options) {
  scene.code.options.includeFolders.insert(scene.code.options.includeFolders.begin(), options.includeFolders.begin(),
                                           options.includeFolders.end());
  for (const auto& [name, value] : options.defines) setDefine(scene, fmt::format("{}={}", name, value));
  for (const auto& [name, source] : options.textures) setTexture(scene, fmt::format("{}={}", name, source));
  for (const auto& [name, expression] : options.varyings) scene.code.options.varyings[name] = expression;
  if (!options.entry.empty()) scene.code.options.entry = options.entry;
  scene.code.options.mediump16 = scene.code.options.mediump16 || options.mediump16;
  std::shared_ptr<const CompiledScene> compiled = compileOrThrow(scene);
  return checked({std::move(scene), std::move(compiled)});
}

Player withInputs(const Player& player, const Inputs& inputs) {
  Scene scene = player.scene();
  scene.inputs.size = {inputs.width.value_or(scene.inputs.size.width),
                       inputs.height.value_or(scene.inputs.size.height)};
  checkPictureSize(scene.inputs.size, "");
  scene.inputs.time = inputs.time.value_or(scene.inputs.time);
  scene.view.frame = inputs.frame.value_or(scene.view.frame);
  if (scene.view.frame < 0 || scene.view.frame > limits::kFrames) {
    throw InputError("",
                     fmt::format("frame {} is not between 0 and the limit of {}", scene.view.frame, limits::kFrames));
  }
  scene.inputs.mouse = inputs.mouse.value_or(scene.inputs.mouse);
  if (!inputs.pass.empty()) scene.view.pass = scene.code.passes[passIndex(scene.code, inputs.pass)].name;
  for (const auto& [name, values] : inputs.uniforms) setUniform(scene, name, values);
  std::shared_ptr<const CompiledScene> compiled = player.compiled();
  if (!compiled->fitsUniformsOf(scene)) compiled = compileOrThrow(scene);
  return checked({std::move(scene), std::move(compiled), &player});
}

PlayOptions playOptionsOf(const Inputs& inputs, const std::shared_ptr<Executor>& executor) {
  return {.run = {.threads = inputs.threads,
                  .maxSteps = inputs.maxSteps.value_or(limits::kDefaultSteps),
                  .executor = executor}};
}

}  // namespace

std::string version() { return FRAGSTEP_VERSION; }

int Image::width() const { return state_->frame.size.width; }
int Image::height() const { return state_->frame.size.height; }
Colour Image::colour(int x, int y) const { return state_->frame.colours[state_->indexOf({x, y})]; }
bool Image::discarded(int x, int y) const { return state_->frame.discarded[state_->indexOf({x, y})] != 0; }

void Image::save(const std::string& path) const {
  guarded([&] { writeFrame(path, state_->frame, state_->pass); });
}

Shader Shader::compileFile(const std::string& path, const CompileOptions& options) {
  allowPipe(path);
  Shader shader;
  shader.state_ = guarded([&] {
    return std::make_shared<const State>(State{compileWith(loadScene(path), options), options.includeFolders});
  });
  return shader;
}

Shader Shader::compileText(const std::string& text, const std::string& name, const CompileOptions& options) {
  Shader shader;
  shader.state_ = guarded([&] {
    return std::make_shared<const State>(
        State{compileWith(sceneFromText(text, name), options), options.includeFolders});
  });
  return shader;
}

std::vector<std::string> Shader::warnings(const Inputs& inputs) const {
  std::vector<std::string> warnings = state_->player.compiled()->messages(libraryRemedy);
  for (std::string& note : notesOf(guarded([&] { return withInputs(state_->player, inputs); }))) {
    warnings.push_back(std::move(note));
  }
  return warnings;
}

Image Shader::render(const Inputs& inputs) const {
  return guarded([&] {
    const Player player = withInputs(state_->player, inputs);
    Image image;
    image.state_ = std::make_shared<const Image::State>(Image::State{
        player.render(player.chosen(), playOptionsOf(inputs, state_->executor)), player.pass(player.chosen().pass)});
    return image;
  });
}

Trace Shader::trace(int x, int y, const Inputs& inputs) const {
  return guarded([&] {
    PixelTrace recorded =
        tracePixel(withInputs(state_->player, inputs), {x, y}, playOptionsOf(inputs, state_->executor));
    Trace trace;
    trace.state_ = std::make_shared<const Trace::State>(Trace::State{std::move(recorded.trace), std::move(recorded.run),
                                                                     state_->player.scene(), state_->includeFolders});
    return trace;
  });
}

}  // namespace fragstep::api
