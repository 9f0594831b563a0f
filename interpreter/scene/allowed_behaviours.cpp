#include "interpreter/scene/allowed_behaviours.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "interpreter/scene/named_choice.h"

namespace fragstep {
namespace {

void addBehaviour(CompileOptions& options, std::string_view item) {
  std::vector<std::string_view> names;
  names.reserve(kAllowedBehaviours.size() + 1);
  for (const AllowedBehaviour& behaviour : kAllowedBehaviours) names.push_back(behaviour.name);
  names.emplace_back("none");
  const std::size_t equals = item.find('=');
  const auto index = parseChoice<std::size_t>(item.substr(0, equals), names);
  if (index < kAllowedBehaviours.size()) {
    kAllowedBehaviours[index].set(options, true);
  } else {
    options.behaviours = {};
    options.mediump16 = false;
  }
  if (equals == std::string_view::npos) return;

  const std::string digits(trimmed(item.substr(equals + 1)));
  std::uint32_t seed = 0;
  const char* const end = std::from_chars(digits.data(), digits.data() + digits.size(), seed).ptr;
  if (names[index] != "rounding" || seed == 0 || end != digits.data() + digits.size())
    failToParse(item, "a name alone, or rounding=SEED with a whole number from 1");
  options.behaviours.seed = seed;
}

}  // namespace

void addBehaviours(CompileOptions& options, std::string_view list) {
  for (std::size_t begin = 0; begin <= list.size();) {
    const std::size_t end = std::min(list.find(',', begin), list.size());
    addBehaviour(options, list.substr(begin, end - begin));
    begin = end + 1;
  }
}

std::vector<std::string> namesOf(const Behaviours& behaviours) {
  std::vector<std::string> names;
  for (const AllowedBehaviour& behaviour : kAllowedBehaviours) {
    if (behaviour.flag != nullptr && behaviours.*behaviour.flag) names.emplace_back(behaviour.name);
  }
  if (behaviours.otherRounding && behaviours.seed != 1) names.front() += fmt::format("={}", behaviours.seed);
  return names;
}

std::string titlesOf(const Behaviours& behaviours) {
  std::vector<std::string_view> titles;
  for (const AllowedBehaviour& behaviour : kAllowedBehaviours) {
    if (behaviour.flag != nullptr && behaviours.*behaviour.flag) titles.push_back(behaviour.title);
  }
  return fmt::format("{}", fmt::join(titles, " + "));
}

}  // namespace fragstep
