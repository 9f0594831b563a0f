#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/intrinsics/expansion.h"

// Messages about operations are written once, in GLSL's words, and shown in those of the shader's own language.
namespace fragstep {

std::string_view spellingOf(Intrinsic intrinsic, ir::Notation notation);

// Such as "1 / 0" or "lerp(0, 1, 0.5)", in the notation of the signature's types. `values` are the operands' texts.
std::string describeApplication(const Signature& signature, std::span<const std::string> values);

// Replaces the GLSL functions and types that advice names. The text must hold none of the user's own names.
std::string reworded(std::string_view advice, ir::Notation notation);

}  // namespace fragstep
