#include "app/cli/arguments.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <utility>

#include "core/support/error.h"

namespace fragstep {

void Arguments::add(std::string_view option, std::string value) {
  values_[std::string(option)].push_back(std::move(value));
}

std::span<const std::string> Arguments::all(std::string_view option) const {
  const auto found = values_.find(option);
  if (found == values_.end()) return {};
  return found->second;
}

std::string Arguments::text(std::string_view option, std::string_view otherwise) const {
  return has(option) ? all(option).back() : std::string(otherwise);
}

const std::string& Arguments::required(std::string_view option) const {
  if (!has(option)) throw UsageError(fmt::format("{} is required", option));
  return all(option).back();
}

std::optional<std::int64_t> Arguments::integer(std::string_view option, std::int64_t least, std::int64_t most) const {
  if (!has(option)) return std::nullopt;
  // Read as a double, so that a budget can be written 1e9.
  const std::string& digits = required(option);
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc{} || end != digits.data() + digits.size() || value != std::trunc(value) ||
      value < static_cast<double>(least) || value > static_cast<double>(most)) {
    throw UsageError(
        fmt::format("{}: expected a whole number from {} to {}, but found '{}'", option, least, most, digits));
  }
  return static_cast<std::int64_t>(value);
}

void Arguments::each(std::string_view option, const std::function<void(const std::string&)>& use) const {
  for (const std::string& value : all(option)) {
    try {
      use(value);
    } catch (const InputError& error) {
      throw UsageError(fmt::format("{}: {}", option, error.what()));
    }
  }
}

}  // namespace fragstep
