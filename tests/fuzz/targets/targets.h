#pragma once

#include <cstdint>
#include <string_view>

// What the fuzzers do with their bytes. Refusing them is fine; any exception out of these is a fault.
namespace fragstep::fuzz {

// How far an input got.
enum class Reach : std::uint8_t { Refused, Read, Ran };

Reach shader(std::string_view bytes);  // GLSL or SkSL, through to a render, a trace and the analyses.
Reach spirv(std::string_view bytes);   // Likewise.
Reach scene(std::string_view bytes);   // Ours, or Shadertoy's JSON.
Reach trace(std::string_view bytes);   // Ours or Skia's, through to stepping and saving.

}  // namespace fragstep::fuzz
