#pragma once

#include <map>
#include <string>
#include <vector>

#include "interpreter/scene/embedded/shader_strings.h"
#include "tests/support/catch.h"

namespace fragstep {

// The one shader that `program` builds, with "<name>" after it for each value that is not known.
inline std::string builtShader(ProgramLanguage language, const std::string& program,
                               const std::map<std::string, std::string>& fills = {}) {
  std::vector<ShaderString> strings = findShaderStrings(program, language, fills);
  std::erase_if(strings, [](const ShaderString& string) { return !string.hasEntry() || string.isIngredient; });
  CAPTURE(program);
  REQUIRE(strings.size() == 1);
  std::string text = strings.front().part.code();
  std::erase(text, '\x01');
  for (const SourcePart::Flaw& flaw : strings.front().part.flaws) text += "<" + flaw.problem.parts.name + ">";
  return text;
}

}  // namespace fragstep
