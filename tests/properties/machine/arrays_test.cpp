#include <fmt/format.h>

#include <random>
#include <string>

#include "tests/properties/harness/property.h"
#include "tests/support/catch.h"
#include "tests/support/run_shader.h"

// The random programs' arrays are too short to live in memory, so these programs use little else.
namespace fragstep::testing {
namespace {

class ArrayProgramWriter {
 public:
  explicit ArrayProgramWriter(unsigned seed) : dice_(seed) {}

  std::string program() {
    std::string text = "int a[6]; int x; void f() {" + statements(1);
    mayCall_ = true;
    text += "} void main() { x = int(gl_FragCoord.x + 3.0 * gl_FragCoord.y); a[x % 6] = x;" + statements(3);
    return text + "color = vec4(x, " + element() + ", 0, 1); }";
  }

 private:
  std::string element() { return dice_() % 6 == 0 ? "a[(x & 255) % 6]" : fmt::format("a[{}]", dice_() % 3); }

  std::string statement(int depth) {
    switch (dice_() % (depth > 0 ? 10 : 6)) {
      case 0:
      case 1: return "x = (x * 3 + " + element() + ") & 0xffff;";
      case 2: return mayCall_ ? "f();" : "++x;";
      case 6: return "if ((x & 2) == 0) {" + statements(depth - 1) + "}";
      case 7: return "for (int j = 0; j < 3; ++j) {" + statements(depth - 1) + "if ((x & 7) == 0) break; }";
      case 8: return "a = int[](x, 1, 2, 3, 4, 5);";
      case 9: return "if ((x & 15) == 3) { color = vec4(x); return; }";
      default: break;
    }
    const std::string target = element();
    return target + " = " + element() + " + x + 1;";
  }

  std::string statements(int depth) {
    std::string text;
    for (unsigned count = 2 + dice_() % 6; count > 0; --count) text += statement(depth);
    return text;
  }

  std::mt19937 dice_;
  bool mayCall_ = false;
};

}  // namespace

TEST_CASE("keeping an array's elements out of memory changes no bit", "[property][optimisations]") {
  const std::string text = withPreamble(ArrayProgramWriter(GENERATE(range(0U, 40U))).program());
  CAPTURE(text);
  const Subject subject{text, programOf(text)};
  const Frame expected = subject.render({.optimisations = {.forwarding = false}});
  CHECK(differenceOf(expected, subject.render()).empty());
  CHECK(differenceOf(expected, subject.render({.optimisations = {.inlining = false}})).empty());
}

}  // namespace fragstep::testing
