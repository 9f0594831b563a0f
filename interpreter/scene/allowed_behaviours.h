#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/scene/scene_code.h"

// The names under which people choose what another GPU may do.
namespace fragstep {

struct AllowedBehaviour {
  std::string_view name;  // As typed, and as stored in a scene.
  std::string_view title;
  std::string_view meaning;
  bool Behaviours::* flag;  // Null for 16 bits, which is CompileOptions::mediump16.

  bool isOnIn(const CompileOptions& options) const { return flag ? options.behaviours.*flag : options.mediump16; }
  void set(CompileOptions& options, bool on) const { (flag ? options.behaviours.*flag : options.mediump16) = on; }
};

inline constexpr auto kAllowedBehaviours = std::to_array<AllowedBehaviour>({
    {"rounding", "Other rounding", "Each inexact result moves within what Vulkan allows", &Behaviours::otherRounding},
    {"fma", "Fused multiply-add", "a * b + c rounds once, not twice", &Behaviours::fusedMultiplyAdd},
    {"flush-denormals", "Denormals flushed", "Floats smaller than 2^-126 count as zero", &Behaviours::flushedDenormals},
    {"unset-not-zero", "Unset variables not zero", "A variable starts as 0.625, -1 or true", &Behaviours::unsetNotZero},
    {"keep-nan", "NaN kept by min and max", "min, max and clamp of a NaN give NaN", &Behaviours::nanKept},
    {"16-bit", "16 bits", "mediump and half values have 16 bits, as on a phone", nullptr},
});

// Takes a list such as "fma,rounding=7", where 7 is the seed; "none" turns off all that came before. Throws InputError.
void addBehaviours(CompileOptions& options, std::string_view list);
// What addBehaviours takes to give `behaviours`, item by item.
std::vector<std::string> namesOf(const Behaviours& behaviours);
std::string titlesOf(const Behaviours& behaviours);  // Such as "Other rounding + Denormals flushed".

}  // namespace fragstep
