#include <fmt/format.h>

#include <cstdint>
#include <set>
#include <string>

#include "core/support/error.h"
#include "interpreter/scene/systems/mpv/mpv.h"
#include "interpreter/scene/systems/mpv/textures.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep {
namespace mpv {
namespace {

// Shaders test for these names with #ifdef, so each is a macro, even where it is a variable too.
std::string macrosOfTexture(std::string_view name, std::string_view bound, bool aligned) {
  return fmt::format(
      "#define {0}_raw {1}_raw\n#define {0}_pos {2}\n#define {0}_size {1}_size\n#define {0}_pt {1}_pt\n"
      "#define {0}_mul 1.0\n#define {0}_rot mat2(1.0)\n#define {0}_off vec2(0.0)\n"
      "#define {0}_tex(pos) texture({1}_raw, pos)\n"
      "#define {0}_texOff(off) texture({1}_raw, {2} + {1}_pt * vec2(off))\n"
      "#define {0}_gather(pos, c) textureGather({1}_raw, pos, c)\n",
      name, bound, aligned ? "(hook_position + HOOKED_shift * HOOKED_pt)" : "hook_position");
}

std::string declarationOfBind(std::string_view name, bool aligned, const Blocks& blocks) {
  if (const Block* texture = blocks.textureNamed(name)) {
    return fmt::format("uniform sampler{}D {};\n", static_cast<int>(dimensionOf(*texture, blocks)) + 1, name);
  }
  return fmt::format("uniform sampler2D {0}_raw;\nuniform vec2 {0}_size, {0}_pt;\n{1}", name,
                     aligned ? "uniform vec2 HOOKED_shift;\n" : "") +
         macrosOfTexture(name, name, aligned);
}

// A macro's uniform is never read. It gives the parameter its place among the uniforms.
std::string declarationOfParameter(const Parameter& parameter, const CompileOptions& options) {
  const ShaderParameter& described = parameter.described;
  std::string code;
  for (const ShaderParameter::Choice& choice : described.choices)
    code += fmt::format("#define {} {}\n", choice.label, choice.value);
  code += fmt::format("uniform {} {};\n", parameter.type, described.name);
  if (!parameter.isMacro) return code;
  const auto given = options.defines.find(macroOfParameter(described.name));
  const double value =
      (given == options.defines.end() ? std::nullopt : readNumber(given->second)).value_or(described.initial.front());
  const std::string literal = parameter.type == "float"
                                  ? fmt::format("{:#}", value)
                                  : fmt::format("{:.0f}{}", value, parameter.type == "uint" ? "u" : "");
  return code + fmt::format("#define {} ({})\n", described.name, literal);
}

}  // namespace
}  // namespace mpv

SourcePart cutMpvHook(std::string_view text, std::string_view argument, const CompileOptions& options) {
  const mpv::Blocks blocks = mpv::readBlocks(text, "");
  const std::optional<std::int64_t> index = readWholeNumber(takeWord(argument), 0, std::ssize(blocks.hooks) - 1);
  if (!index) throw InputError("", "the file has no such hook");
  const mpv::Block& hook = blocks.hooks[static_cast<std::size_t>(*index)];

  SourcePart part;
  for (const mpv::Parameter& parameter : blocks.parameters) {
    part.substitute(mpv::declarationOfParameter(parameter, options), parameter.line.begin, parameter.line.end());
  }
  const bool aligns = hook.find("OFFSET") != nullptr && hook.find("OFFSET")->value == "ALIGN";
  std::set<std::string_view> bound;
  const std::vector<mpv::Command> binds = hook.all("BIND");
  for (const mpv::Command& bind : binds) {
    if (bound.insert(bind.value).second)
      part.substitute(mpv::declarationOfBind(bind.value, aligns && bind.value == "HOOKED", blocks), bind.line.begin,
                      bind.line.end());
  }
  // The hooked texture also goes by its own name.
  if (bound.contains("HOOKED") && !bound.contains(argument)) {
    part.substitute(mpv::macrosOfTexture(argument, "HOOKED", aligns), binds.back().line.begin, binds.back().line.end());
  }
  part.copy(text, hook.bodyBegin, hook.bodyBegin + hook.body.size());
  return part;
}

}  // namespace fragstep
