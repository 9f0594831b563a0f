#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace fragstep {

class Arguments;
class Report;

enum class ExitStatus : std::uint8_t { Done = 0, BadInput = 1, BadUsage = 2, Tripped = 3 };

class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Option {
  std::string_view name;   // Such as "--size"; also the option's key in Arguments.
  std::string_view value;  // Such as "WxH"; empty for a flag. Lower-case words between '|' are the only choices.
  std::string_view help;
  std::string_view letter;  // Such as "-o".

  std::vector<std::string_view> choices() const;
  std::string spellings() const;  // Such as "-o, --out".
};

enum class FileArgument : std::uint8_t { None, PageOrProgram, Optional, Required, Several };

// Describes a command, for both the parser and the help.
struct Command {
  std::string_view name;   // Empty for the window.
  std::string_view usage;  // What follows the name.
  std::string_view summary;
  FileArgument file = FileArgument::Required;
  std::span<const Option> options;
  // Throws InputError or UsageError; main reports them.
  ExitStatus (*run)(const Arguments& arguments, Report& report) = nullptr;

  bool takesShaderOptions() const { return file >= FileArgument::Optional; }
};

}  // namespace fragstep
