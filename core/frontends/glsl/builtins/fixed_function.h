#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/types/type.h"

namespace fragstep::check {

// A uniform through which OpenGL's compatibility profile shows its state, such as gl_LightSource.
struct StateUniform {
  std::string name;
  ir::Type type;
  std::vector<ir::Word> words;  // OpenGL's initial state.
};

std::span<const StateUniform> stateUniforms();
std::optional<ir::Type> findStateStruct(std::string_view name);  // Such as gl_LightSourceParameters.

}  // namespace fragstep::check
