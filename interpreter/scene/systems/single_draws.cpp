#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "core/frontends/common/survey.h"
#include "core/support/typed_text.h"
#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/hosts/host_files.h"
#include "interpreter/scene/hosts/rows/love_host.h"
#include "interpreter/scene/systems/host_readers.h"
#include "interpreter/scene/systems/player_steps.h"

// Hosts whose shaders are one draw, but may need more targets or stages than a lone shader has.
namespace fragstep {
namespace {

// Nothing unless the text is told to be for that host.
std::optional<Scene> oneDrawFor(std::string_view host, const ReaderInput& input) {
  const Host* told = hostToldBy(input.text, surveyShader({.files = {input.files.read(input.source)}}));
  if (told == nullptr || told->name != host) return std::nullopt;
  Scene scene;
  scene.code.options.host = host;
  scene.code.passes.push_back({.source = input.source});
  scene.system.emplace();
  return scene;
}

// Golfed code has many a `b`, so this looks for one that comes first in a call that reads a texture.
bool readsSamplerNamed(std::string_view text, std::string_view sampler) {
  for (std::size_t at = text.find("tex"); at != std::string_view::npos; at = text.find("tex", at + 1)) {
    constexpr std::size_t kLongestCall = 80;
    const std::string_view call = text.substr(at, kLongestCall);
    const std::string_view start = call.substr(0, call.find(','));
    if (trimmed(start.substr(start.find('(') + 1)) == sampler) return true;
  }
  return false;
}

}  // namespace

std::optional<Scene> readTwiglFeedback(const ReaderInput& input) {
  constexpr std::array<std::string_view, 6> kSamplers{"b", "b0", "b1", "backbuffer", "backbuffer0", "backbuffer1"};
  const auto isRead = [&](std::string_view sampler) { return readsSamplerNamed(input.text, sampler); };
  std::optional<Scene> scene = std::ranges::any_of(kSamplers, isRead) ? oneDrawFor("twigl", input) : std::nullopt;
  if (!scene) return std::nullopt;
  std::vector<std::string> targets{std::string(kScreenTarget)};
  if (isRead("b1") || isRead("backbuffer1")) targets.emplace_back("output 1");
  for (const std::string_view sampler : kSamplers) {
    scene->system->supplies.textures[std::string(sampler)] =
        inputNamed(sampler.ends_with('1') ? targets.back() : targets.front(), {});
  }
  DrawInputs& draw = editDrawInputs(*scene, 0);
  draw.colourTargets = targets;
  draw.clear.colour = Colour{0, 0, 0, 1};
  return scene;
}

std::optional<Scene> readLoveStages(const ReaderInput& input) {
  std::optional<Scene> scene = hasLoveVertexCode(input.text) ? oneDrawFor("love", input) : std::nullopt;
  if (!scene) return std::nullopt;
  Pass& pass = scene->code.passes.front();
  pass.vertex = VertexCode{input.source};
  if (!hasLovePixelCode(input.text))
    pass.source = {.name = "<default effect>", .text = hostFileText("love_default_effect.glsl")};
  editDrawInputs(*scene, 0) = {.mesh = "quad", .state = {}, .depthTarget = ""};
  return scene;
}

}  // namespace fragstep
