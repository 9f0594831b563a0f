#include <fmt/format.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "interpreter/engine/lowering/passes.h"
#include "tests/support/catch.h"
#include "tests/support/run_shader.h"

namespace fragstep::testing {
namespace {

std::string numberedLines(int count, std::string_view line) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(line), i);
  return text;
}

std::size_t graphSizeOf(const std::string& text) {
  const lowering::Graph graph = lowering::buildGraph(*programOf(withPreamble(text)), {});
  std::size_t size = graph.nodes.size() + graph.operandPool.size();
  for (const lowering::Label& label : graph.labels) size += label.crossed.size();
  return size;
}

std::string switchOfConstants(int cases) {
  return "void main() { float r = -1.0; switch (int(gl_FragCoord.x) * 97) {" +
         numberedLines(cases, "case {0}: r = {0}.5; break;\n") + "} color = vec4(r); }";
}

// Case N sets variable N and falls through, so pixel x adds up the numbers from 97x on.
std::string switchOverVariables(int cases) {
  return "void main() {" + numberedLines(cases, "int v{0} = 0;\n") + "switch (int(gl_FragCoord.x) * 97) {" +
         numberedLines(cases, "case {0}: v{0} = {0};\n") + "} int sum = 0;" + numberedLines(cases, "sum += v{0};\n") +
         "color = vec4(sum); }";
}

// Pixel x sets the first 97x + 1 globals.
std::string returnsAmongGlobals(int returns) {
  return numberedLines(returns, "int g{0} = 0;\n") + "void f(int n) {" +
         numberedLines(returns, "g{0} = 1; if (n == {0}) return;\n") +
         "} void main() { f(int(gl_FragCoord.x) * 97); int sum = 0;" + numberedLines(returns, "sum += g{0};\n") +
         "color = vec4(sum); }";
}

}  // namespace

TEST_CASE("the graph of a long switch, or of many jumps among many variables, is not quadratic", "[lowering]") {
  constexpr int kCount = 2000;
  // A quadratic graph has kCount * kCount / 2 entries or more.
  CHECK(graphSizeOf(switchOfConstants(kCount)) < 400 * kCount);
  CHECK(graphSizeOf(switchOverVariables(kCount)) < 400 * kCount);
  CHECK(graphSizeOf(returnsAmongGlobals(kCount)) < 400 * kCount);
}

TEST_CASE("lanes take their own ways through very many jumps", "[lowering]") {
  constexpr int kCount = 900;
  const Size size{10, 1};
  const Frame constants = renderShader(withPreamble(switchOfConstants(kCount)), size);
  const Frame variables = renderShader(withPreamble(switchOverVariables(kCount)), size);
  const Frame globals = renderShader(withPreamble(returnsAmongGlobals(kCount)), size);
  for (int x = 0; x < size.width; ++x) {
    const int chosen = 97 * x;
    const int sumFromChosen = (chosen + kCount - 1) * (kCount - chosen) / 2;
    CHECK(constants.at({x, 0})[0] == static_cast<float>(chosen) + 0.5f);
    CHECK(variables.at({x, 0})[0] == static_cast<float>(sumFromChosen));
    CHECK(globals.at({x, 0})[0] == static_cast<float>(chosen + 1));
  }
}

}  // namespace fragstep::testing
