#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "app/cli/arguments.h"
#include "app/cli/shader_options.h"
#include "core/support/spelling.h"
#include "core/support/typed_text.h"
#include "core/system/read_file.h"

namespace fragstep {
namespace {

CLI::Option* declareOption(CLI::App& app, const Option& option) {
  const std::string names = fmt::format("{}{}{}", option.letter, option.letter.empty() ? "" : ",", option.name);
  if (option.value.empty()) return app.add_flag(names);
  return app.add_option(names)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->allow_extra_args(false);
}

void takeLooseWords(const Command& command, const std::vector<Option>& options, const std::vector<std::string>& words,
                    Arguments& arguments) {
  bool pastOptions = false;
  for (const std::string& word : words) {
    if (!pastOptions && word == "--") {
      pastOptions = true;
    } else if (!pastOptions && word.size() > 1 && word.starts_with('-')) {
      std::vector<std::string_view> names;
      names.reserve(options.size());
      for (const Option& option : options) names.push_back(option.name);
      const std::string name = word.substr(0, word.find('='));
      throw UsageError(fmt::format("unknown option '{}'{}", name, suggestName(name, names)));
    } else if (pastOptions && command.file == FileArgument::PageOrProgram) {
      arguments.program.push_back(word);
    } else if ((arguments.file && command.file != FileArgument::Several) || command.file == FileArgument::None) {
      throw UsageError(fmt::format("unexpected argument '{}'", word));
    } else {
      allowPipe(arguments.files.emplace_back(word == "-" ? "/dev/stdin" : word));
      arguments.file = arguments.files.front();
    }
  }
  if (!arguments.file && command.file >= FileArgument::Required) throw UsageError("FILE is required");
}

}  // namespace

Arguments parseArguments(const Command& command, std::span<const std::string> words) {
  const std::vector<Option> options = optionsOf(command);

  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  app.allow_windows_style_options(false);  // "/shaders/a.frag" is a path there too.
  std::vector<CLI::Option*> declared;
  declared.reserve(options.size());
  for (const Option& option : options) declared.push_back(declareOption(app, option));
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string_view message = error.what();
    throw UsageError(fmt::format("{} needs a value", message.substr(0, message.find(':'))));
  } catch (const CLI::Error& error) {
    throw UsageError(error.what());
  }

  Arguments arguments;
  takeLooseWords(command, options, app.remaining(), arguments);
  for (std::size_t index = 0; index < options.size(); ++index) {
    const std::vector<std::string_view> choices = options[index].choices();
    for (const std::string& value : declared[index]->results()) {
      const std::string word = choices.empty() ? value : lowerCase(value);
      if (!choices.empty() && std::ranges::find(choices, word) == choices.end()) {
        throw UsageError(fmt::format("{}: expected one of {}, but found '{}'", options[index].name,
                                     fmt::join(choices, ", "), value));
      }
      arguments.add(options[index].name, word);
    }
  }
  return arguments;
}

}  // namespace fragstep
