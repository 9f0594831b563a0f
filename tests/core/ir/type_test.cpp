#include "core/types/type.h"

#include "tests/support/catch.h"

namespace fragstep::ir {

TEST_CASE("a struct's leaves lie in order without padding", "[ir]") {
  const Type light =
      Type::structure("Light", {{"gain", Type::scalar(Scalar::Float)}, {"axes", Type::array(Type::matrix(2, 3), 2)}});
  const std::vector<Leaf> leaves = leavesOf(Type::array(light, 2));
  REQUIRE(leaves.size() == 6);
  CHECK(leaves[5].path == "[1].axes[1]");
  CHECK(leaves[5].offset == 13 + 1 + 6);
  CHECK(leaves[5].type.name() == "mat2x3");
}

TEST_CASE("arrays of arrays are named from the outside in, and their size saturates", "[ir]") {
  const Type row = Type::array(Type::vector(Scalar::Int, 4), 3);
  CHECK(Type::array(row, 2).name() == "ivec4[2][3]");
  CHECK(Type::array(row, 2'000'000'000).slots() == 0xFFFFFFFF);
}

}  // namespace fragstep::ir
