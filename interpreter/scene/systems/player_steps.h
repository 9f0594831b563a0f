#pragma once

#include <string>
#include <string_view>

#include "interpreter/scene/scene.h"

// The passes that a player runs by itself, before, between and after the user's.
namespace fragstep {

inline constexpr std::string_view kInputPicture = "the input";  // Its name in PassSystem::pictures.

// What reads a pass's target, or the input picture, by its name.
TextureInput inputNamed(std::string_view name, const SamplerOptions& options);

std::string sizeFormulaOf(std::string_view texture);  // Its width and height.

// `wanted`, or with a number after it if a pass has that name. It can stand in a formula and before the colon of
// "PASS:NAME".
std::string freePassName(const Scene& scene, std::string_view wanted);

// Appends a pass with the code of assets/hosts/steps/FILE.glsl, whose sampler `picture` reads `input`. The pass draws
// on a target of its own name, which is the name that this returns.
std::string addPlayerStep(Scene& scene, std::string_view name, std::string_view file, const TextureInput& input,
                          std::string size);

}  // namespace fragstep
