#pragma once

#include <cstddef>

namespace fragstep::limits {

inline constexpr int kFormulaDepth = 64;
inline constexpr std::size_t kPresetPasses = 64;
inline constexpr std::size_t kPresetTextures = 64;
inline constexpr std::size_t kPresetSamplers = 1024;  // In one shader file.
inline constexpr int kPresetReferenceDepth = 16;
inline constexpr std::size_t kPresetFiles = 1024;  // Presets, and apart from them shaders with their includes.
inline constexpr std::size_t kSystemParameters = 2048;
inline constexpr std::size_t kHookBlocks = 512;
inline constexpr std::size_t kHookCommands = 64;  // In one block.
inline constexpr std::size_t kHookExpressionWords = 64;

}  // namespace fragstep::limits
