#include "app/cli/arguments.h"

#include <fmt/format.h>

#include <utility>

#include "core/support/error.h"
#include "interpreter/scene/typed_values.h"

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
  const std::string& digits = required(option);
  const std::optional<std::int64_t> value = readWholeNumber(digits, least, most);
  if (!value) {
    throw UsageError(
        fmt::format("{}: expected a whole number from {} to {}, but found '{}'", option, least, most, digits));
  }
  return value;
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
