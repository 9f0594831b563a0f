#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/ir/module.h"

// The IR as text, for tests and for finding faults in a front end. Nothing parses this text.
namespace fragstep::ir {

std::string print(const Module& module);
std::string print(const Expr& expr, const Module& module);

std::string printConstant(const Type& type, std::span<const Word> words);  // Such as "1.5" or "ivec2(1, -1)".
std::string printTextureOp(const TextureOp& op);                           // Such as "sample.bias sampler2D".

std::string_view qualifierOf(Interpolation interpolation);  // As GLSL spells it.

}  // namespace fragstep::ir
