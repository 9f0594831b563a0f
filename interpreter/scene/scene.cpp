#include "interpreter/scene/scene.h"

#include <fmt/format.h>

#include <utility>

namespace fragstep {
namespace {

void addTextures(const Scene& scene, std::size_t pass, const TextureInputs& named, TextureInputs& inputs) {
  for (const auto& [name, input] : named) inputs.emplace(name, textureOf(scene, pass, name).value_or(input));
}

TextureInputs texturesGivenTo(const Scene& scene, std::size_t pass) {
  TextureInputs inputs;
  addTextures(scene, pass, scene.code.passes.at(pass).textures, inputs);
  addTextures(scene, pass, scene.textures, inputs);
  return inputs;
}

}  // namespace

const DrawInputs& drawInputsOf(const Scene& scene, std::size_t pass) {
  static const DrawInputs kDefaults;
  const auto found = scene.inputs.draws.find(scene.code.passes.at(pass).name);
  return found == scene.inputs.draws.end() ? kDefaults : found->second;
}

DrawInputs& editDrawInputs(Scene& scene, std::size_t pass) {
  return scene.inputs.draws[scene.code.passes.at(pass).name];
}

const TextureInput* suppliedTextureOf(const Scene& scene, std::size_t pass, const std::string& name) {
  if (!scene.system) return nullptr;
  const SystemDraw& draw = scene.system->drawOf(scene.code.passes.at(pass).name);
  for (const Supplies* offered : {&draw.supplies, &scene.system->supplies}) {
    if (const auto found = offered->textures.find(name); found != offered->textures.end()) return &found->second;
  }
  return nullptr;
}

TextureInput withBoundPicture(const Scene& scene, TextureInput input) {
  if (input.kind != TextureInput::Kind::Picture || !scene.system) return input;
  const auto picture = scene.system->pictures.find(input.name);
  if (picture == scene.system->pictures.end()) return input;
  for (const std::string& alias : picture->second.aliases) {
    const auto bound = scene.textures.find(alias);
    if (bound != scene.textures.end()) return replaceInput(input, bound->second);
  }
  return input;
}

std::optional<TextureInput> textureOf(const Scene& scene, std::size_t pass, const std::string& name) {
  std::optional<TextureInput> input;
  const auto layOver = [&](const TextureInput& over) { input = input ? replaceInput(*input, over) : over; };
  if (const TextureInput* supplied = suppliedTextureOf(scene, pass, name)) input = *supplied;
  const TextureInputs& own = scene.code.passes.at(pass).textures;
  if (const auto found = own.find(name); found != own.end()) layOver(found->second);
  const bool readsPicture =
      !input || (input->kind != TextureInput::Kind::Pass && input->kind != TextureInput::Kind::Keyboard);
  if (const auto found = scene.textures.find(name); found != scene.textures.end() && readsPicture)
    layOver(found->second);
  return input ? std::optional(withBoundPicture(scene, std::move(*input))) : std::nullopt;
}

TextureInputs texturesOf(const Scene& scene, std::size_t pass) {
  TextureInputs inputs = texturesGivenTo(scene, pass);
  if (!scene.system) return inputs;
  addTextures(scene, pass, scene.system->supplies.textures, inputs);
  addTextures(scene, pass, scene.system->drawOf(scene.code.passes[pass].name).supplies.textures, inputs);
  return inputs;
}

SceneCode codeToCompile(const Scene& scene) {
  SceneCode code = scene.code;
  for (const auto& [name, values] : scene.inputs.uniforms) {
    if (!scene.system || !scene.system->macroParameters.contains(name) || values.empty()) continue;
    code.options.defines[macroOfParameter(name)] = fmt::format("{}", values.front());
  }
  for (std::size_t pass = 0; pass < code.passes.size(); ++pass) {
    code.passes[pass].textures = texturesGivenTo(scene, pass);
    for (auto& [name, input] : code.passes[pass].textures) input.sampler = {};
    if (!code.passes[pass].vertex) continue;
    std::erase_if(code.passes[pass].textures, [](const auto& bound) { return !bound.first.starts_with("iChannel"); });
  }
  return code;
}

}  // namespace fragstep
