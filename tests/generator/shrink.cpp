#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "tests/generator/random_program.h"

namespace fragstep::testing {
namespace {

// Past the line on which the braces opened from `begin` on are closed; nothing if the first line closes one itself.
std::optional<std::size_t> endOfStatement(std::string_view program, std::size_t begin) {
  int open = 0;
  for (std::size_t at = begin; at < program.size(); ++at) {
    if (program[at] == '{') ++open;
    if (program[at] == '}' && --open < 0) break;
    if (program[at] == '\n' && open == 0) return at + 1;
  }
  return std::nullopt;
}

}  // namespace

std::string shrinkProgram(const std::string& program, const std::function<bool(const std::string&)>& stillFails) {
  std::string smallest = program;
  for (std::size_t before = 0; before != smallest.size();) {
    before = smallest.size();
    // The first line is #version.
    for (std::size_t begin = smallest.find('\n') + 1; begin < smallest.size();) {
      const std::optional<std::size_t> end = endOfStatement(smallest, begin);
      std::string smaller = end ? smallest.substr(0, begin) + smallest.substr(*end) : "";
      if (end && stillFails(smaller)) {
        smallest = std::move(smaller);
      } else {
        begin = std::min(smallest.find('\n', begin), smallest.size()) + 1;
      }
    }
  }
  return smallest;
}

}  // namespace fragstep::testing
