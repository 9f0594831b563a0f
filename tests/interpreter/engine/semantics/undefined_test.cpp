#include <cmath>

#include "tests/support/catch.h"
#include "tests/support/run_shader.h"

namespace fragstep::testing {

TEST_CASE("pow of a negative base has a value only for the constant exponents that drivers multiply out",
          "[semantics]") {
  const Colour colour = colourOf(R"(void main() {
      float x = -4.0 * gl_FragCoord.x, two = 2.0;
      color = vec4(pow(vec2(x), vec2(2, 3)), pow(x, 4.0), pow(x, two));
    })");
  CHECK(colour[0] == 4);
  CHECK(colour[1] == -8);
  CHECK(colour[2] == 16);
  CHECK(std::isnan(colour[3]));
}

}  // namespace fragstep::testing
