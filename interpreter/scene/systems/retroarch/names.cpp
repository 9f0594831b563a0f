#include "interpreter/scene/systems/retroarch/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>

#include "interpreter/scene/systems/player_steps.h"

namespace fragstep::retroarch {
namespace {

// The input is a still picture, so each of these earlier frames is that picture too.
constexpr int kGlslHistory = 7;
constexpr int kSlangHistory = 16;

// From the square of 0 to 1, where y = 0 is the top, to clip space.
constexpr std::string_view kProjection = "2, 0, 0, 0,  0, -2, 0, 0,  0, 0, -1, 0,  -1, 1, 0, 1";
// Likewise where y = 0 is the bottom.
constexpr std::string_view kUpwardProjection = "2, 0, 0, 0,  0, 2, 0, 0,  0, 0, -1, 0,  -1, -1, 0, 1";

// The picture that pass `reader` gets from the one before it. Whichever pass reads it, it keeps the options of
// `reader`.
TextureInput inputOfPass(const Preset& preset, const Scene& scene, std::size_t reader) {
  return inputNamed(reader == 0 ? std::string(kInputPicture) : scene.code.passes[reader - 1].name,
                    reader < preset.passes.size() ? preset.passes[reader].input : PresetPass().input);
}

TextureInput feedbackOfPass(const Preset& preset, const Scene& scene, std::size_t writer) {
  TextureInput input = inputOfPass(preset, scene, writer + 1);
  input.lastFrame = true;
  return input;
}

Supplies& ownSupplies(Scene& scene, std::size_t pass) {
  return scene.system->draws[scene.code.passes[pass].name].supplies;
}

void supplySharedNames(const Preset& preset, Scene& scene) {
  Supplies& all = scene.system->supplies;
  const std::string aspect = fmt::format("width('{0}') / height('{0}')", kInputPicture);
  all.uniforms = {
      {"FrameCount", "frame"}, {"FrameDirection", "1"},    {"FrameTimeDelta", "16667"},       {"OriginalFPS", "60"},
      {"Rotation", "0"},       {"OriginalAspect", aspect}, {"OriginalAspectRotated", aspect}, {"TotalSubFrames", "1"},
      {"CurrentSubFrame", "1"}};
  // An ordinary screen, on a device with no sensors.
  all.uniforms["HDRMode"] = "0";
  for (const char* sensor : {"Gyroscope", "Accelerometer", "AccelerometerRest"}) all.uniforms[sensor] = "0, 0, 0";
  all.textures.insert(preset.textures.begin(), preset.textures.end());
  for (std::size_t pass = 0; pass < preset.passes.size(); ++pass) {
    const int modulus = preset.passes[pass].frameCountModulus;
    if (modulus > 0) ownSupplies(scene, pass).uniforms["FrameCount"] = fmt::format("frame % {}", modulus);
  }
}

// RetroArch pads a texture to a power of two, and we do not, so its two sizes are the same.
void addGlslTexture(Supplies& supplies, const std::string& prefix, const TextureInput& input) {
  const std::string sampler = prefix + "Texture";
  supplies.textures[sampler] = input;
  supplies.uniforms[prefix + "TextureSize"] = supplies.uniforms[prefix + "InputSize"] = sizeFormulaOf(sampler);
  supplies.attributes[prefix + "TexCoord"] = "uv";
}

// The size of "PassOutput3" is "PassOutputSize3".
void addSlangTexture(Supplies& supplies, const std::string& stem, const std::string& number,
                     const TextureInput& input) {
  supplies.textures[stem + number] = input;
  supplies.uniforms[stem + "Size" + number] =
      fmt::format("width('{0}'), height('{0}'), 1 / width('{0}'), 1 / height('{0}')", stem + number);
}

}  // namespace

void supplyGlslNames(const Preset& preset, Scene& scene) {
  supplySharedNames(preset, scene);
  Supplies& all = scene.system->supplies;
  for (const std::string prefix : {"", "ruby"}) {
    all.uniforms[prefix + "OutputSize"] = "width(), height()";
    all.attributes[prefix + "LUTTexCoord"] = "uv";
  }
  all.uniforms["rubyFrameCount"] = "frame";
  all.uniforms["FinalViewportSize"] = "$WIDTH, $HEIGHT";
  // RetroArch feeds "Color", so the "COLOR" that most shaders declare keeps OpenGL's default.
  all.attributes["Color"] = "1,1,1,1";
  all.attributes["COLOR"] = "0,0,0,1";

  const TextureInput original = inputOfPass(preset, scene, 0);
  addGlslTexture(all, "Orig", original);
  for (int age = 0; age < kGlslHistory; ++age)
    addGlslTexture(all, age == 0 ? "Prev" : fmt::format("Prev{}", age), original);
  const int feedback = preset.feedbackPass.value_or(-1);
  if (feedback >= 0 && feedback < std::ssize(preset.passes)) {
    addGlslTexture(all, "Feedback", feedbackOfPass(preset, scene, static_cast<std::size_t>(feedback)));
  }
  for (std::size_t pass = 0; pass < preset.passes.size(); ++pass) {
    Supplies& own = ownSupplies(scene, pass);
    const bool runsDown = scene.code.passes[pass].topLeftOrigin;
    for (const std::string prefix : {"", "ruby"}) {
      addGlslTexture(own, prefix, inputOfPass(preset, scene, pass));
      own.uniforms[prefix + "MVPMatrix"] = runsDown ? kProjection : kUpwardProjection;
      own.attributes[prefix + "VertexCoord"] = runsDown ? "uv" : "flipped-uv";
    }
    for (std::size_t back = 0; back <= pass; ++back) {
      addGlslTexture(own, fmt::format("PassPrev{}", back + 1), inputOfPass(preset, scene, pass - back));
    }
    const TextureInput output = inputOfPass(preset, scene, pass + 1);
    addGlslTexture(all, fmt::format("Pass{}", pass + 1), output);
    if (!preset.passes[pass].alias.empty()) addGlslTexture(all, preset.passes[pass].alias, output);
  }
}

void supplyUnknownSamplers(const Preset& preset, std::size_t pass, const std::vector<std::string>& samplers,
                           Scene& scene) {
  bool hasInput =
      std::ranges::any_of(samplers, [](const std::string& name) { return name == "Texture" || name == "rubyTexture"; });
  const bool isAlone = preset.passes[pass].place.line == 0;
  for (const std::string& name : samplers) {
    // Without its preset, a shader's further samplers are lookup textures that the user has yet to bind.
    if (suppliedTextureOf(scene, pass, name) != nullptr || (isAlone && hasInput)) continue;
    ownSupplies(scene, pass).textures[name] = inputOfPass(preset, scene, pass);
    if (pass == 0 && !hasInput) scene.system->pictures.at(std::string(kInputPicture)).aliases.push_back(name);
    hasInput = true;
  }
}

void supplySlangNames(const Preset& preset, Scene& scene) {
  supplySharedNames(preset, scene);
  Supplies& all = scene.system->supplies;
  all.uniforms["MVP"] = kProjection;
  all.uniforms["OutputSize"] = "width(), height(), 1 / width(), 1 / height()";
  all.uniforms["FinalViewportSize"] = "$WIDTH, $HEIGHT, 1 / $WIDTH, 1 / $HEIGHT";
  all.attributes = {{"0", "uv"}, {"1", "uv"}};

  const TextureInput original = inputOfPass(preset, scene, 0);
  addSlangTexture(all, "Original", "", original);
  for (int age = 0; age <= kSlangHistory; ++age) addSlangTexture(all, "OriginalHistory", std::to_string(age), original);
  for (std::size_t index = 0; index < preset.textures.size(); ++index) {
    addSlangTexture(all, preset.textures[index].first, "", preset.textures[index].second);
    addSlangTexture(all, "User", std::to_string(index), preset.textures[index].second);
  }
  for (std::size_t pass = 0; pass < preset.passes.size(); ++pass) {
    addSlangTexture(ownSupplies(scene, pass), "Source", "", inputOfPass(preset, scene, pass));
    const TextureInput output = inputOfPass(preset, scene, pass + 1);
    const TextureInput feedback = feedbackOfPass(preset, scene, pass);
    addSlangTexture(all, "PassOutput", std::to_string(pass), output);
    addSlangTexture(all, "PassFeedback", std::to_string(pass), feedback);
    const std::string& alias = preset.passes[pass].alias;
    if (alias.empty()) continue;
    addSlangTexture(all, alias, "", output);
    addSlangTexture(all, alias + "Feedback", "", feedback);
  }
}

}  // namespace fragstep::retroarch
