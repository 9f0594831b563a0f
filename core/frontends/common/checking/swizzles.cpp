#include "core/frontends/common/checking/swizzles.h"

#include <algorithm>
#include <array>
#include <span>

namespace fragstep {
namespace {

constexpr std::array<std::string_view, 4> kComponentSets{"xyzw", "rgba", "stpq", "LTRB"};

}  // namespace

std::optional<std::vector<ir::Word>> readSwizzle(Checker& checker, const WrittenName& name, std::uint32_t size,
                                                 std::string_view typeName, SwizzleRules rules) {
  const auto sets = std::span(kComponentSets).first(rules.sets);
  std::vector<ir::Word> components;
  std::string_view usedSet;
  for (const char letter : name.text) {
    if (rules.constants && (letter == '0' || letter == '1')) {
      components.push_back(size + (letter - '0'));
      continue;
    }
    const auto set = std::ranges::find_if(sets, [&](auto letters) { return letters.find(letter) != letters.npos; });
    if (set == sets.end() || set->find(letter) >= size) {
      checker.error(name.span, "'{}' has no component '{}'", typeName,
                    set == sets.end() ? name.text : std::string_view(&letter, 1));
      return std::nullopt;
    }
    if (!usedSet.empty() && usedSet != *set) {
      checker.error(name.span, "a swizzle cannot mix letters from '{}' and '{}'", usedSet, *set);
      return std::nullopt;
    }
    usedSet = *set;
    components.push_back(static_cast<ir::Word>(set->find(letter)));
  }
  if (components.size() <= 4 && !usedSet.empty()) return components;
  checker.report(name.span, usedSet.empty() ? "a swizzle must name at least one component of its vector"
                                            : "a swizzle can have at most four components");
  return std::nullopt;
}

bool repeatsComponent(const std::vector<ir::Word>& components) {
  return std::ranges::any_of(components, [&](ir::Word one) { return std::ranges::count(components, one) > 1; });
}

std::vector<std::string_view> usualSwizzles(std::uint32_t size, SwizzleRules rules) {
  // Each start of a swizzle here is also here, so that none is completed to a longer one by mistake.
  std::vector<std::string_view> swizzles{"x", "y", "z", "w", "xy", "xz",  "yx",   "yz", "zw", "xyz", "xyzw",
                                         "r", "g", "b", "a", "rg", "rgb", "rgba", "s",  "t",  "st"};
  const auto fits = [&](char letter) {
    const std::size_t place = std::string_view("xyzwrgbastpq").find(letter);
    return place / 4 < rules.sets && place % 4 < size;
  };
  std::erase_if(swizzles, [&](std::string_view swizzle) { return !std::ranges::all_of(swizzle, fits); });
  return swizzles;
}

}  // namespace fragstep
