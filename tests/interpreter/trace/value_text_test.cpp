#include "interpreter/trace/value_text.h"

#include <bit>
#include <limits>
#include <vector>

#include "tests/support/catch.h"

namespace fragstep {
namespace {

template <class... Numbers>
std::vector<ir::Word> wordsFrom(Numbers... numbers) {
  return {std::bit_cast<ir::Word>(numbers)...};
}

}  // namespace

TEST_CASE("scalars show in decimal, hex and bits", "[trace]") {
  using enum ir::Scalar;
  CHECK(formatScalar(Float, std::bit_cast<ir::Word>(0.1F)) == "0.1");
  CHECK(formatScalar(Float, 0x80000000) == "-0");
  CHECK(formatScalar(Float, 0xffc00000) == "nan");
  CHECK(formatScalar(Float, 0x3f800000, Radix::Hex) == "0x3f800000");
  CHECK(formatScalar(Float, 0xc0200000, Radix::Bits) == "1 10000000 01000000000000000000000");
  CHECK(formatScalar(Int, 0xffffffff) == "-1");
  CHECK(formatScalar(Uint, 0xffffffff) == "4294967295");
  CHECK(formatScalar(Int, 258, Radix::Bits) == "00000000 00000000 00000001 00000010");
}

TEST_CASE("compound values show as text and as GLSL", "[trace]") {
  const ir::Type light = ir::Type::structure(
      "Light", {{"turn", ir::Type::matrix(2, 2)}, {"ids", ir::Type::array(ir::Type::scalar(ir::Scalar::Uint), 2)}});
  const std::vector<ir::Word> words = wordsFrom(1.0F, 0.5F, std::numeric_limits<float>::infinity(), -2.0F, 7, 8);
  CHECK(formatValue(light, words) == "{turn: ((1, 0.5), (inf, -2)), ids: [7, 8]}");
  CHECK(formatLiteral(light, words) == "Light(mat2(1.0, 0.5, uintBitsToFloat(0x7f800000u), -2.0), uint[2](7u, 8u))");
  const ir::Type many = ir::Type::array(ir::Type::scalar(ir::Scalar::Int), 1000);
  CHECK(formatValue(many, std::vector<ir::Word>(1000), Radix::Decimal, 8) == "[0, 0, 0, ...]");
}

TEST_CASE("printf follows C, with vectors added", "[trace]") {
  const ir::Type real = ir::Type::scalar(ir::Scalar::Float);
  const ir::Type whole = ir::Type::scalar(ir::Scalar::Int);
  CHECK(formatPrintf("%f|%6.2f|%-4d|%04x|%+d|100%%", std::vector{real, real, whole, whole, whole},
                     wordsFrom(1.5F, -0.125F, -3, 255, 2)) == "1.500000| -0.12|-3  |00ff|+2|100%");
  CHECK(formatPrintf("{%.1v2f}", std::vector{ir::Type::vector(ir::Scalar::Float, 2)}, wordsFrom(1.0F, 2.0F)) ==
        "{1.0, 2.0}");
  CHECK(formatPrintf("%n %d %d %", std::vector{whole}, wordsFrom(1)) == "%n 1 %d %");
}

}  // namespace fragstep
