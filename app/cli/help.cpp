#include "app/cli/help.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "app/cli/shader_options.h"
#include "interpreter/scene/samples/samples.h"

namespace fragstep {
namespace {

std::string helpRow(const std::string& left, std::string_view right, std::size_t width) {
  if (left.size() >= width) return fmt::format("  {}\n  {:{}}{}\n", left, "", width, right);
  return fmt::format("  {:{}}{}\n", left, width, right);
}

std::string helpOnOptions(std::string_view heading, std::span<const Option> options) {
  constexpr std::size_t kWidth = 26;
  std::string text = options.empty() ? "" : fmt::format("\n{}:\n", heading);
  for (const Option& option : options) {
    text += helpRow(fmt::format("{} {}", option.spellings(), option.value), option.help, kWidth);
  }
  return text;
}

std::string helpOnShaders() {
  return "\n" + helpOnFiles() + "\n" + helpOnOptions("Options of every command that takes a shader", shaderOptions());
}

}  // namespace

std::string usageOf(const Command& command) {
  return fmt::format("fragstep{}{} {}", command.name.empty() ? "" : " ", command.name, command.usage);
}

std::string helpOnFiles() {
  std::vector<std::string_view> names;
  for (const Sample& sample : samples()) names.push_back(sample.name);
  return fmt::format(
      "FILE is a shader, a SPIR-V module, a Shadertoy JSON file, a scene, - for standard input, or sample:NAME.\n"
      "The samples are {}.",
      fmt::join(names, ", "));
}

std::string programHelp(std::span<const Command* const> commands) {
  constexpr std::size_t kWidth = 36;
  std::string text = "fragstep: a debugger for shaders\n\nUsage:\n";
  for (const Command* command : commands) text += helpRow(usageOf(*command), command->summary, kWidth);
  text += helpRow("fragstep COMMAND --help", "Show a command's own options", kWidth);
  text += helpRow("fragstep --version", "Show the version", kWidth);
  return text + helpOnShaders() + fmt::format("\nExit status: {}\n", kExitStatusHelp);
}

std::string commandHelp(const Command& command) {
  const std::string text =
      fmt::format("Usage: {}\n\n{}.\n", usageOf(command), command.summary) + helpOnOptions("Options", command.options);
  return command.takesShaderOptions() ? text + helpOnShaders() : text;
}

}  // namespace fragstep
