#include "interpreter/scene/scene.h"

namespace fragstep {

const DrawInputs& drawInputsOf(const Scene& scene, std::size_t pass) {
  static const DrawInputs kDefaults;
  const auto found = scene.inputs.draws.find(scene.code.passes.at(pass).name);
  return found == scene.inputs.draws.end() ? kDefaults : found->second;
}

DrawInputs& editDrawInputs(Scene& scene, std::size_t pass) {
  return scene.inputs.draws[scene.code.passes.at(pass).name];
}

TextureInputs texturesOf(const Scene& scene, std::size_t pass) {
  TextureInputs inputs = scene.code.passes.at(pass).textures;
  for (const auto& [name, input] : scene.textures) {
    const auto [own, added] = inputs.emplace(name, input);
    const TextureInput::Kind kind = own->second.kind;
    if (!added && (kind == TextureInput::Kind::File || kind == TextureInput::Kind::Missing)) {
      own->second = replaceInput(own->second, input);
    }
  }
  return inputs;
}

SceneCode codeToCompile(const Scene& scene) {
  SceneCode code = scene.code;
  for (std::size_t pass = 0; pass < code.passes.size(); ++pass) {
    code.passes[pass].textures = texturesOf(scene, pass);
    for (auto& [name, input] : code.passes[pass].textures) input.sampler = {};
    if (!code.passes[pass].vertex) continue;
    std::erase_if(code.passes[pass].textures, [](const auto& bound) { return !bound.first.starts_with("iChannel"); });
  }
  return code;
}

}  // namespace fragstep
