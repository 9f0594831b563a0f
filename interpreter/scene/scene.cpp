#include "interpreter/scene/scene.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "core/support/error.h"

namespace fragstep {
namespace {

std::string lettersOf(std::string_view name) {
  std::string letters;
  for (const unsigned char byte : name) {
    if (std::isalnum(byte) != 0 || byte > 127) letters += static_cast<char>(std::tolower(byte));
  }
  return letters;
}

}  // namespace

std::optional<std::size_t> findPass(const Scene& scene, std::string_view name) {
  if (scene.passes.empty()) return std::nullopt;
  if (name.empty()) return scene.passes.size() - 1;
  for (std::size_t index = 0; index < scene.passes.size(); ++index) {
    if (scene.passes[index].name == name) return index;
  }
  const std::string wanted = lettersOf(name);
  for (const std::string& spelling :
       {wanted, "buffer" + wanted, "buffer" + wanted.substr(wanted.starts_with("buf") ? 3 : 0)}) {
    for (std::size_t index = 0; index < scene.passes.size(); ++index) {
      if (lettersOf(scene.passes[index].name) == spelling) return index;
    }
  }
  return std::nullopt;
}

std::size_t passIndex(const Scene& scene, std::string_view name) {
  if (const std::optional<std::size_t> index = findPass(scene, name)) return *index;
  std::vector<std::string_view> names;
  names.reserve(scene.passes.size());
  for (const Pass& pass : scene.passes) names.emplace_back(pass.name);
  throw InputError("", fmt::format("there is no pass '{}'; the passes are: {}", name, fmt::join(names, ", ")));
}

bool isInlineSource(const Scene& scene, std::string_view name) {
  const auto isIt = [&](const SceneSource& source) { return source.text && source.name == name; };
  return std::ranges::any_of(scene.passes, isIt, &Pass::source) || (scene.common && isIt(*scene.common));
}

TextureInput replaceInput(const TextureInput& replaced, TextureInput input) {
  if (!input.filter) input.filter = replaced.filter;
  if (!input.wrap) input.wrap = replaced.wrap;
  if (!input.srgb) input.srgb = replaced.srgb;
  if (!input.vflip) input.vflip = replaced.vflip;
  if (!input.dimension) input.dimension = replaced.dimension;
  return input;
}

TextureInputs texturesOf(const Scene& scene, std::size_t pass) {
  TextureInputs inputs = scene.passes.at(pass).textures;
  for (const auto& [name, input] : scene.textures) {
    const auto [own, added] = inputs.emplace(name, input);
    const TextureInput::Kind kind = own->second.kind;
    if (!added && (kind == TextureInput::Kind::File || kind == TextureInput::Kind::Missing)) {
      own->second = replaceInput(own->second, input);
    }
  }
  return inputs;
}

}  // namespace fragstep
