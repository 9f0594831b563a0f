#include <set>
#include <string>

#include "tests/properties/harness/property.h"
#include "tests/support/catch.h"

namespace fragstep::testing {

TEST_CASE("a seed decides a random program", "[generator]") {
  CHECK(randomProgram(7, Semantics::Wild) == randomProgram(7, Semantics::Wild));
  CHECK(randomProgram(7, Semantics::Wild) != randomProgram(8, Semantics::Wild));
}

TEST_CASE("a few random programs cover the language", "[generator]") {
  std::string all;
  for (std::uint32_t seed = 0; seed < 20; ++seed) all += randomProgram(seed, Semantics::Exact);
  for (const char* feature : {"for (", "while (", "do {", "switch (", "default:", "break;", "continue;", "return;",
                              "discard;", "dFdxFine(", "inout ", "ticks++", ".parts[", " ? ", " && ", " += "}) {
    INFO(feature);
    CHECK(all.find(feature) != std::string::npos);
  }
}

TEST_CASE("random programs tell their pixels apart", "[generator]") {
  std::size_t distinct = 0;
  std::size_t pixels = 0;
  checkProperty(Semantics::Exact, 10, [&](const Subject& subject) {
    const Frame frame = subject.render();
    distinct += std::set<Colour>(frame.colours.begin(), frame.colours.end()).size();
    pixels += frame.colours.size();
    return std::string();
  });
  CHECK(distinct > pixels / 2);
}

TEST_CASE("shrinking deletes whole statements that do not matter", "[generator]") {
  const auto hasFault = [](const std::string& text) { return text.find("fault") != std::string::npos; };
  CHECK(shrinkProgram("#version 450\na;\nif (b) {\nc;\n}\nif (d) {\ne;\n} else {\nfault;\nf;\n}\n", hasFault) ==
        "#version 450\nif (d) {\n} else {\nfault;\n}\n");
}

}  // namespace fragstep::testing
