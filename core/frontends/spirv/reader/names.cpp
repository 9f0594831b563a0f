#include "core/frontends/spirv/reader/names.h"

#include <algorithm>

namespace fragstep::spirv {

std::string nameIn(std::span<const Enumerant> names, std::uint32_t value) {
  const auto found = std::ranges::find(names, value, &Enumerant::value);
  return found == names.end() ? std::to_string(value) : std::string(found->name);
}

}  // namespace fragstep::spirv
