#pragma once

#include <string>
#include <string_view>

namespace fragstep {

// "1 pixel", "2 pixels".
template <class Count>
std::string counted(Count count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace fragstep
