#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/cli/command.h"

namespace fragstep {

// A parsed command line. Where an option takes one value, the last given wins.
class Arguments {
 public:
  std::optional<std::string> file;
  std::vector<std::string> files;    // All that were given; `file` is the first.
  std::vector<std::string> program;  // The words after "--", for a command that runs a program.

  void add(std::string_view option, std::string value);
  void remove(std::string_view option) { values_.erase(std::string(option)); }

  bool has(std::string_view option) const { return !all(option).empty(); }
  std::span<const std::string> all(std::string_view option) const;
  std::string text(std::string_view option, std::string_view otherwise = {}) const;

  // These throw a UsageError that names the option.
  const std::string& required(std::string_view option) const;
  std::optional<std::int64_t> integer(std::string_view option, std::int64_t least, std::int64_t most) const;
  // Calls `use` with each value; an InputError from `use` counts as bad usage.
  void each(std::string_view option, const std::function<void(const std::string&)>& use) const;

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

// `words` are those after the command's name. Throws UsageError.
Arguments parseArguments(const Command& command, std::span<const std::string> words);

}  // namespace fragstep
