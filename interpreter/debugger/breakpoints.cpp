#include "interpreter/debugger/breakpoints.h"

#include <algorithm>
#include <charconv>

namespace fragstep {

std::optional<HitRule> HitRule::parse(std::string_view text) {
  std::string compact(text);
  std::erase(compact, ' ');
  if (compact.empty()) return HitRule();
  const std::size_t digits = std::min(compact.find_first_of("0123456789"), compact.size());
  const char* const end = compact.data() + compact.size();
  std::uint32_t count = 0;
  if (const auto read = std::from_chars(compact.data() + digits, end, count);
      read.ec != std::errc() || read.ptr != end) {
    return std::nullopt;
  }
  const std::string_view sign = std::string_view(compact).substr(0, digits);
  if (sign == ">") return HitRule{Test::AtLeast, std::uint64_t{count} + 1};
  if (sign == ">=") return HitRule{Test::AtLeast, count};
  if (count == 0) return std::nullopt;
  if (sign.empty() || sign == "=" || sign == "==") return HitRule{Test::Equal, count};
  if (sign == "<") return HitRule{Test::AtMost, count - 1};
  if (sign == "<=") return HitRule{Test::AtMost, count};
  if (sign == "%") return HitRule{Test::Every, count};
  return std::nullopt;
}

bool HitRule::holds(std::uint64_t hit) const {
  switch (test) {
    case Test::Always: break;
    case Test::Equal: return hit == count;
    case Test::AtLeast: return hit >= count;
    case Test::AtMost: return hit <= count;
    case Test::Every: return hit % count == 0;
  }
  return true;
}

}  // namespace fragstep
