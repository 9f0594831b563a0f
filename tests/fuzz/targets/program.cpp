#include <cstddef>
#include <stdexcept>
#include <string>

#include "core/source/encoding.h"
#include "core/support/error.h"
#include "interpreter/scene/embedded/shader_strings.h"
#include "tests/fuzz/targets/targets.h"

namespace fragstep::fuzz {

Reach program(std::string_view bytes) try {
  const std::string text = decodeText(bytes).text;
  Reach reach = Reach::Read;
  for (const ProgramLanguageInfo& row : kProgramLanguages) {
    for (const ShaderString& found : findShaderStrings(text, row.language, {{"given", "1"}})) {
      for (std::size_t at = 0; at < found.part.code().size(); ++at) {
        const TextRange range = found.part.rangeInFile(at, at + 1);
        if (range.begin > range.end || range.end > text.size()) throw std::logic_error("code lies outside its file");
      }
      if (found.isFragment && found.part.flaws.empty()) reach = Reach::Ran;
    }
  }
  return reach;
} catch (const InputError&) {
  return Reach::Refused;
}

}  // namespace fragstep::fuzz
