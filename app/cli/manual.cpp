#include "app/cli/manual.h"

#include <fmt/format.h>

#include "app/cli/help.h"
#include "app/cli/shader_options.h"
#include "core/frontends/common/compile_request.h"

namespace fragstep {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) {
    escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : letter == '\'' ? "\\(aq" : std::string(1, letter);
    if (letter == '\n') escaped += "\\&";
  }
  return escaped;
}

std::string manualEntry(std::string_view term, std::string_view value, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fP \\fI{}\\fP\n{}\n", roff(term), roff(value), roff(meaning));
}

std::string manualOptions(std::span<const Option> options) {
  std::string text;
  for (const Option& option : options) text += manualEntry(option.spellings(), option.value, option.help);
  return text;
}

}  // namespace

std::string manualPage(std::span<const Command* const> commands) {
  std::string text = ".TH FRAGSTEP 1 \"\" \"fragstep " FRAGSTEP_VERSION "\"\n.ad l\n.nh\n";
  text += ".SH NAME\nfragstep \\- a debugger for shaders\n.SH SYNOPSIS\n.nf\n";
  for (const Command* command : commands) text += roff(usageOf(*command)) + "\n";
  text +=
      fmt::format(".fi\n.SH DESCRIPTION\n{}\n.PP\n{}\n.SH COMMANDS\n",
                  roff("fragstep steps through one pixel of a GLSL, HLSL, WGSL, SkSL or SPIR-V shader, forwards and "
                       "backwards. It runs the shader in its own interpreter, so it needs no GPU. Pixels are named "
                       "as the shader sees them: 3,4 has the coordinate (3.5, 4.5)."),
                  roff(helpOnFiles()));
  for (const Command* command : commands) {
    text += fmt::format(".SS \"{}\"\n{}.\n{}", roff(usageOf(*command)), roff(command->summary),
                        manualOptions(command->options));
  }
  text += ".SH OPTIONS\nEvery command that takes a shader accepts these. Defaults are in brackets.\n";
  text += manualOptions(shaderOptions());
  text += fmt::format(".SH EXIT STATUS\n{}\n.SH ENVIRONMENT\n", roff(kExitStatusHelp));
  text +=
      manualEntry(kCompilerVariable, "", "An outside compiler for HLSL, Slang or WGSL, unless --compiler names one.");
  return text + ".SH SEE ALSO\nThe full manual is in \\fIshare/doc/fragstep\\fP, under the prefix of the program.\n";
}

}  // namespace fragstep
