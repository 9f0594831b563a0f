#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/language_traits.h"
#include "core/frontends/glsl/context/context.h"

// The words of Godot's language, and what became of Godot 3's.
namespace fragstep::check::godot {

const Vocabulary& vocabulary();

bool declaresShaderType(std::string_view text);  // Outside comments and strings.

std::vector<std::string_view> renderModesOf(bool spatial);
std::vector<std::string_view> stencilModes();
bool isBuiltInName(std::string_view name);  // In some function of some type of shader.

// Why a name of Godot 3 or of GLSL cannot be used, and what takes its place; empty for any other.
std::string explainForeignName(std::string_view name);

// Whether `word` is one of `known`, and otherwise reports it. At an editor's caret, offers `known`.
bool checkWordAmong(Context& context, const syntax::Name& word, std::string_view what,
                    const std::vector<std::string_view>& known);

}  // namespace fragstep::check::godot
