#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/source/shader_parameter.h"

// What a shader in `folder` gets from the Godot project that it is part of.
namespace fragstep {

inline constexpr std::string_view kGodotResourcePrefix = "res://";

// The file that "res://NAME" means: below the nearest folder that has a project.godot, or with no project, below the
// nearest folder that has such a file.
std::optional<std::string> findGodotResource(std::string_view name, const std::string& folder);

// Gives each `global uniform` of numbers its value from project.godot.
void readGodotGlobals(const std::string& folder, std::span<ShaderParameter> parameters);

}  // namespace fragstep
