#include "interpreter/scene/texture_edits.h"

#include <utility>
#include <vector>

namespace fragstep {

void setPassTexture(Scene& scene, std::size_t pass, const std::string& name, TextureInput input) {
  if (const auto shared = scene.textures.extract(name)) {
    for (Pass& each : scene.code.passes) each.textures.emplace(name, shared.mapped());
  }
  if (pass < scene.code.passes.size()) scene.code.passes[pass].textures[name] = std::move(input);
}

void bindPicture(Scene& scene, std::size_t pass, const SamplerInfo& sampler, const std::string& path) {
  if (pass >= scene.code.passes.size()) return;
  const TextureInput replaced = sampler.input.value_or(TextureInput{});
  const SamplerOptions options{.filter = texturesOf(scene, pass)[sampler.name].sampler.filter,
                               .wrap = replaced.sampler.wrap};
  setPassTexture(scene, pass, sampler.name, {.paths = {path}, .sampler = options, .dimension = replaced.dimension});
}

const SamplerInfo* samplerAwaitingPicture(const Scene& scene, std::size_t pass, std::span<const SamplerInfo> samplers) {
  if (pass >= scene.code.passes.size()) return nullptr;
  const TextureInputs given = texturesOf(scene, pass);
  std::vector<const SamplerInfo*> readingFiles;
  for (const SamplerInfo& sampler : samplers) {
    const ir::Opaque::Role role = sampler.type.opaque().role;
    const bool readsPictures = role != ir::Opaque::Role::Sampler && role != ir::Opaque::Role::ChildColourFilter &&
                               role != ir::Opaque::Role::ChildBlender;
    if (!sampler.used || !readsPictures) continue;
    const auto found = given.find(sampler.name);
    // A sampler that the scene does not name may still have an input from the host, such as the last frame.
    if (found == given.end() ? !sampler.input : found->second.kind == TextureInput::Kind::Missing) return &sampler;
    if (found != given.end() && found->second.kind == TextureInput::Kind::File) readingFiles.push_back(&sampler);
  }
  return readingFiles.size() == 1 ? readingFiles.front() : nullptr;
}

}  // namespace fragstep
