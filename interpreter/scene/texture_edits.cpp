#include "interpreter/scene/texture_edits.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace fragstep {
namespace {

// The name of the system's input picture, if the sampler reads that or what the scene binds in its place.
std::optional<std::string> inputPictureOf(const Scene& scene, std::size_t pass, const std::string& sampler) {
  const TextureInput* supplied = pass < scene.code.passes.size() ? suppliedTextureOf(scene, pass, sampler) : nullptr;
  if (supplied == nullptr || supplied->kind != TextureInput::Kind::Picture) return std::nullopt;
  const auto picture = scene.system->pictures.find(supplied->name);
  if (picture == scene.system->pictures.end() || picture->second.aliases.empty()) return std::nullopt;
  return picture->first;
}

// A system that runs one shader several times has one sampler of each name.
bool repeatsOneShader(const Scene& scene) {
  return scene.system && std::ranges::all_of(scene.code.passes, [&](const Pass& pass) {
           return pass.source == scene.code.passes.front().source || isSupplied(pass.source);
         });
}

}  // namespace

void bindInputPicture(Scene& scene, const std::string& picture, std::vector<std::string> paths) {
  const std::vector<std::string>& aliases = scene.system->pictures.at(picture).aliases;
  for (const std::string& alias : aliases) scene.textures.erase(alias);
  scene.textures[aliases.front()] = {.paths = std::move(paths)};
}

void setPassTexture(Scene& scene, std::size_t pass, const std::string& name, TextureInput input) {
  // All passes of a system filter the same picture, so only the way of reading it is this pass's own.
  if (const std::optional<std::string> picture = inputPictureOf(scene, pass, name)) {
    if (!input.paths.empty()) bindInputPicture(scene, *picture, input.paths);
    scene.code.passes[pass].textures[name] = {
        .kind = TextureInput::Kind::Picture, .name = *picture, .sampler = input.sampler};
    return;
  }
  const TextureInput* supplied = pass < scene.code.passes.size() ? suppliedTextureOf(scene, pass, name) : nullptr;
  if (repeatsOneShader(scene) && (supplied == nullptr || supplied->kind != TextureInput::Kind::Pass)) {
    for (Pass& each : scene.code.passes) each.textures.erase(name);
    scene.textures[name] = std::move(input);
    return;
  }
  if (const auto shared = scene.system ? TextureInputs::node_type() : scene.textures.extract(name)) {
    for (Pass& each : scene.code.passes) each.textures.emplace(name, shared.mapped());
  }
  if (pass < scene.code.passes.size()) scene.code.passes[pass].textures[name] = std::move(input);
}

void bindPicture(Scene& scene, std::size_t pass, const SamplerInfo& sampler, const std::string& path) {
  if (pass >= scene.code.passes.size()) return;
  if (const std::optional<std::string> picture = inputPictureOf(scene, pass, sampler.name))
    return bindInputPicture(scene, *picture, {path});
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
    if (inputPictureOf(scene, pass, sampler.name)) return &sampler;
    const auto found = given.find(sampler.name);
    // A sampler that the scene does not name may still have an input from the host, such as the last frame.
    if (found == given.end() ? !sampler.input : found->second.kind == TextureInput::Kind::Missing) return &sampler;
    if (found != given.end() && found->second.kind == TextureInput::Kind::File) readingFiles.push_back(&sampler);
  }
  return readingFiles.size() == 1 ? readingFiles.front() : nullptr;
}

}  // namespace fragstep
