#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace fragstep::spirv {

struct Enumerant {
  std::uint32_t value;
  std::string_view name;
};

// The build generates these tables from the SPIR-V headers.
extern const std::span<const Enumerant> kOpNames;
extern const std::span<const Enumerant> kCapabilityNames;
extern const std::span<const Enumerant> kBuiltInNames;
extern const std::span<const Enumerant> kStorageClassNames;
extern const std::span<const Enumerant> kExecutionModelNames;
extern const std::span<const Enumerant> kGLSLstd450Names;

// Gives the number as text where the headers are too old to have a name.
std::string nameIn(std::span<const Enumerant> names, std::uint32_t value);

}  // namespace fragstep::spirv
