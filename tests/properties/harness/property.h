#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "interpreter/engine/machine/run.h"
#include "tests/generator/random_program.h"

namespace fragstep::testing {

// More than one tile each way, with an odd edge so that some lanes are only helpers.
inline constexpr Size kPropertySize{19, 9};

inline constexpr Behaviours kEveryBehaviour{true, true, true, true, true};

// A random program that has compiled.
struct Subject {
  std::string source;
  std::shared_ptr<const bytecode::Program> program;
  Bindings bindings;

  Frame render(const LoweringOptions& options = {}, int threads = 1,
               MachineCode machineCode = MachineCode::Never) const;
};

// Gives what is wrong, or nothing.
using Property = std::function<std::string(const Subject&)>;

// Fails the test with a shrunken program if one of `count` seeds breaks the property. For a longer hunt, the
// environment variables FRAGSTEP_FIRST_SEED and FRAGSTEP_SEEDS choose the seeds.
void checkProperty(Semantics semantics, std::uint32_t count, const Property& property);

// These compare bits, and give the first difference or nothing.
std::string differenceOf(const Colour& expected, const Colour& found);
std::string differenceOf(const Frame& expected, const Frame& found);

}  // namespace fragstep::testing
