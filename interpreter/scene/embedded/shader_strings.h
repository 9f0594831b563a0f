#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/source_part.h"
#include "interpreter/scene/embedded/program_language.h"

namespace fragstep {

// Shader code in one of a program's strings, or in a script element.
struct ShaderString {
  std::string name;  // Its variable's or its element's. "#2" and so on follow a name that is taken.
  int line = 0;      // Where it starts.
  int lastLine = 0;
  SourcePart part;  // Each value that is not known is a flaw.
  bool isFragment = false;
  bool isVertex = false;
  bool isOtherStage = false;
  bool isIngredient = false;          // Another string is built from this one.
  std::optional<std::size_t> vertex;  // Of a fragment shader: the index of the vertex shader that goes with it.
  std::string skippedMethod;          // One that the program calls on the string, but that was not applied.
  std::map<std::string, std::string> arguments;  // Of the function that built it, unless they are fills.

  bool hasEntry() const { return isFragment || isVertex || isOtherStage; }
};

// In the file's order. `fills` gives values by the names in flaws. Throws InputError past a limit.
std::vector<ShaderString> findShaderStrings(std::string_view text, ProgramLanguage language,
                                            const std::map<std::string, std::string>& fills);

}  // namespace fragstep
