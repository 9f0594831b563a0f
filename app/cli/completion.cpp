#include "app/cli/completion.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "app/cli/shader_options.h"
#include "interpreter/scene/draw_settings.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/meshes/mesh.h"
#include "interpreter/scene/samples/samples.h"

namespace fragstep {
namespace {

class Choices {
 public:
  explicit Choices(std::string_view typed) : typed_(typed) {}

  void offer(std::string_view word, std::string_view meaning = {}) {
    if (word.starts_with(typed_)) text += fmt::format("{}{}{}\n", word, meaning.empty() ? "" : "\t", meaning);
  }

  void offerValues(const Option& option) {
    for (const std::string_view choice : option.choices()) offer(choice);
    if (option.value == "DIR") text += ":folders\n";
    if (option.name == "--mesh") {
      for (const std::string_view shape : builtInMeshNames()) offer(shape);
    }
    if (option.name == "--topology") {
      for (const std::string_view topology : kTopologyNames) offer(topology);
    }
    if (option.value == "OUT" || option.value.ends_with("FILE") || option.value == "PROGRAM" ||
        option.value.find("=PATH") != std::string_view::npos) {
      text += ":files\n";
    }
  }

  void offerFiles() {
    // Samples would crowd out the files until they are asked for.
    if (typed_.starts_with("sa")) {
      for (const Sample& sample : samples()) offer(fmt::format("{}{}", kSamplePrefix, sample.name), sample.title);
    }
    if (!typed_.starts_with(kSamplePrefix)) text += ":files\n";
  }

  std::string text;

 private:
  std::string_view typed_;
};

const Command& commandNamedOrWindow(std::span<const Command* const> commands, std::string_view name) {
  const auto found = std::ranges::find(commands, name, &Command::name);
  return found != commands.end() ? **found : commandNamedOrWindow(commands, "");
}

}  // namespace

std::string completions(std::span<const Command* const> commands, std::span<const std::string> words) {
  if (words.empty()) return "";
  const Command& command = commandNamedOrWindow(commands, words.size() > 1 ? std::string_view(words.front()) : "");
  std::vector<Option> options = optionsOf(command);
  options.push_back({"--help", "", "Show the options"});

  Choices choices(words.back());
  const std::string_view before = words.size() > 1 ? std::string_view(words[words.size() - 2]) : "";
  const auto valued = std::ranges::find_if(options, [&](const Option& option) {
    return !before.empty() && !option.value.empty() && (option.name == before || option.letter == before);
  });
  if (valued != options.end()) {
    choices.offerValues(*valued);
  } else if (words.back().starts_with('-')) {
    for (const Option& option : options) choices.offer(option.name, option.help);
    if (words.size() == 1) choices.offer("--version", "Show the version");
  } else {
    for (const Command* other : commands) {
      if (words.size() == 1 && !other->name.empty()) choices.offer(other->name, other->summary);
    }
    if (command.file != FileArgument::None) choices.offerFiles();
  }
  return choices.text;
}

}  // namespace fragstep
