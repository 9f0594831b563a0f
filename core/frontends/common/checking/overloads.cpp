#include "core/frontends/common/checking/overloads.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace fragstep {

OverloadChoice chooseAmong(std::span<const ViableOverload> viable) {
  if (viable.empty()) return {};
  const auto noWorse = [](const ViableOverload& one, const ViableOverload& other) {
    return std::ranges::equal(one.costs, other.costs, std::less_equal{});
  };
  const ViableOverload* best = &viable.front();
  for (const ViableOverload& candidate : viable) {
    if (noWorse(candidate, *best)) best = &candidate;
  }
  const auto rivals = [&](const ViableOverload& other) {
    return &other != best && (!noWorse(*best, other) || best->costs == other.costs);
  };
  return {best, std::ranges::any_of(viable, rivals)};
}

std::string explainNoOverload(const ir::Module& module, std::string_view name, std::string_view arguments,
                              std::span<const Overload> overloads) {
  constexpr std::size_t kListed = 4;
  std::string forms;
  for (const Overload& overload : overloads.first(std::min(kListed, overloads.size()))) {
    forms += fmt::format("{}'{}'", forms.empty() ? "" : ", ", module.functions[overload.id].declaration);
  }
  return fmt::format("'{}' cannot take {}; it is declared as {}{}", name, arguments, forms,
                     overloads.size() > kListed ? " and more" : "");
}

ir::FunctionId likeliestOverload(const ir::Module& module, std::span<const Overload> overloads, std::size_t arguments) {
  if (overloads.empty()) return ir::kNone;
  const auto fitting = std::ranges::find_if(overloads, [&](const Overload& overload) {
    return module.functions[overload.id].parameters.size() == arguments;
  });
  return (fitting != overloads.end() ? *fitting : overloads.front()).id;
}

}  // namespace fragstep
