// write_programs COUNT: writes the property tests' first programs of each kind into the working folder.
#include <fmt/format.h>

#include <string>

#include "core/system/write_file.h"
#include "tests/generator/random_program.h"

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape): an exception fails the test, as it should.
  using namespace fragstep;
  if (count != 2) return 2;
  for (std::uint32_t seed = 0; seed < std::stoul(words[1]); ++seed) {
    writeFile(fmt::format("exact-{}.frag", seed), testing::randomProgram(seed, testing::Semantics::Exact));
    writeFile(fmt::format("wild-{}.frag", seed), testing::randomProgram(seed, testing::Semantics::Wild));
  }
}
