#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace fragstep {

enum class Language : std::uint8_t { Glsl, Sksl, Spirv };

struct Version {
  int number = 0;  // 100, 300, 450 and so on; 0 where the text names none and is read leniently.
  bool es = false;
};

struct Macro {
  bool functionLike = false;
  std::vector<std::string> parameters;
  std::string body;
};
using MacroTable = std::map<std::string, Macro, std::less<>>;

}  // namespace fragstep
