#pragma once

#include <cstddef>
#include <cstdint>

namespace fragstep::limits {

inline constexpr int kTemplateDepth = 32;                 // Instances that need one another's.
inline constexpr std::size_t kHlslExpansion = 4'000'000;  // Tokens of templates' instances, and numbers of casts.
inline constexpr std::size_t kUsedNamespaces = 64;        // That `using namespace` names in one scope.
inline constexpr int kInheritanceDepth = 32;
inline constexpr std::size_t kStageValues = 1024;        // Numbers in the inputs and outputs of an entry point.
inline constexpr std::uint32_t kUnboundedTextures = 16;  // In `Texture2D textures[]`.

}  // namespace fragstep::limits
