#include "interpreter/scene/systems/player_steps.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "interpreter/scene/hosts/host_files.h"

namespace fragstep {

TextureInput inputNamed(std::string_view name, const SamplerOptions& options) {
  return {.kind = name == kInputPicture ? TextureInput::Kind::Picture : TextureInput::Kind::Pass,
          .name = std::string(name),
          .sampler = options};
}

std::string sizeFormulaOf(std::string_view texture) { return fmt::format("width('{0}'), height('{0}')", texture); }

std::string freePassName(const Scene& scene, std::string_view wanted) {
  std::string stem = fmt::format("{:.80}", wanted.empty() ? "Pass" : wanted);
  std::ranges::replace_if(stem, [](char letter) { return letter == '\'' || letter == ':' || letter == '='; }, '-');
  const auto isTaken = [&](const std::string& name) {
    return name == kInputPicture || name == kScreenTarget ||
           std::ranges::count(scene.code.passes, name, &Pass::name) > 0;
  };
  std::string name = stem;
  for (int number = 2; isTaken(name); ++number) name = fmt::format("{} {}", stem, number);
  return name;
}

std::string addPlayerStep(Scene& scene, std::string_view name, std::string_view file, const TextureInput& input,
                          std::string size) {
  const std::string text(findHostFile(fmt::format("steps/{}.glsl", file)).value_or(""));
  std::string own = freePassName(scene, name);
  scene.code.passes.push_back({.name = own,
                               .kind = PassKind::Buffer,
                               .source = {.name = fmt::format("<{}>", file), .text = text},
                               .topLeftOrigin = true});
  scene.system->draws[own] = {
      .supplies = {.textures = {{"picture", input}}, .uniforms = {{"size", "width(), height()"}, {"shift", "0, 0"}}},
      .size = std::move(size)};
  return own;
}

}  // namespace fragstep
