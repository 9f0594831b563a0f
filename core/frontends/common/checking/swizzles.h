#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/frontends/common/checking/checker.h"

namespace fragstep {

struct SwizzleRules {
  unsigned sets = 2;       // How many of xyzw, rgba, stpq and LTRB the language has.
  bool constants = false;  // SkSL's 0 and 1, which count as the two slots after the vector's own.
};

// The slots that a swizzle picks from a vector of `size` components. Reports a name that is no such swizzle.
std::optional<std::vector<ir::Word>> readSwizzle(Checker& checker, const WrittenName& name, std::uint32_t size,
                                                 std::string_view typeName, SwizzleRules rules = {});
bool repeatsComponent(const std::vector<ir::Word>& components);

// The swizzles that are worth offering for completion.
std::vector<std::string_view> usualSwizzles(std::uint32_t size, SwizzleRules rules = {});

}  // namespace fragstep
