#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "interpreter/scene/scene.h"
#include "interpreter/scene/typed_values.h"

// Parsers of the settings that the command line, scene files and editors share. All throw InputError for bad text.
namespace fragstep {

// The name and the value of "NAME=VALUE". `form` describes such text in an error.
std::pair<std::string, std::string_view> splitAssignment(std::string_view text, std::string_view form);

int parseKey(std::string_view text);                           // "w", "left" or a key code.
std::optional<Language> parseLanguage(std::string_view text);  // Nothing for "auto".
Filter parseFilter(std::string_view text);
Wrap parseWrap(std::string_view text);
ir::Dimension parseDimension(std::string_view text);

std::string_view nameOf(Filter filter);
std::string_view nameOf(Wrap wrap);
std::string_view nameOfDimension(ir::Dimension dimension);

// Whether the draw has a value of its own for the uniform or a part of it, which hides the scene's. If the viewed draw
// has, setUniform replaces that value.
bool drawSetsUniform(const Scene& scene, std::size_t pass, const std::string& name);

void setMouse(Scene& scene, std::string_view text);    // "X,Y[,Z,W]"
void setUniform(Scene& scene, std::string_view text);  // "[PASS:]NAME=1,2,3", or any form of parseValues.
void setUniform(Scene& scene, const std::string& name, std::vector<double> numbers);
void setTexture(Scene& scene, std::string_view text);  // "[PASS:]NAME=PATH[,filter=nearest]..."
void setInput(Scene& scene, std::string_view text);    // "NAME=EXPR"
void setDefine(Scene& scene, std::string_view text);   // "NAME[=VALUE]"

}  // namespace fragstep
