#include <climits>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>
#include <set>

#include "core/intrinsics/signature.h"
#include "tests/core/intrinsics/operations.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

struct WorkedExample {
  Intrinsic intrinsic;
  std::vector<Operand> operands;
  Operand result;
};

constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();
constexpr float kEndless = std::numeric_limits<float>::infinity();
constexpr float kHalfTurn = std::numbers::pi_v<float>;
constexpr float kLogOfTwo = std::numbers::ln2_v<float>;

// clang-format off
std::vector<WorkedExample> operatorExamples() {
  using enum Intrinsic;
  return {
      {Add, {floats({1, 2}), floats({10})}, floats({11, 12})},
      {Add, {ints({INT_MAX}), ints({1})}, ints({INT_MIN})},
      {Subtract, {floats({10}), matrixOf(2, {1, 2, 3, 4})}, matrixOf(2, {9, 8, 7, 6})},
      {Multiply, {uints({3, 0x80000001}), uints({2})}, uints({6, 2})},
      {Divide, {ints({-7, 1, INT_MIN}), ints({2, 0, -1})}, ints({-3, -1, INT_MIN})},
      {Remainder, {ints({-7, 1, INT_MIN}), ints({2, 0, -1})}, ints({-1, -1, 0})},
      {DivideOrKeep, {ints({-7, 5, INT_MIN}), ints({2, 0, -1})}, ints({-3, 5, INT_MIN})},
      {RemainderOrZero, {ints({-7, 5, INT_MIN}), ints({2, 0, -1})}, ints({-1, 0, 0})},
      {RemainderOfBits, {ints({-1, 7, 1}), ints({5, 4, 0})}, ints({0, 3, -1})},
      {Mod, {floats({-1, 5.5f}), floats({4})}, floats({3, 1.5f})},
      {Mod, {ints({-1, 5, -4, 5}), ints({4, -4, 4, 4})}, ints({3, -3, 0, 1})},
      {Fmod, {floats({-5}), floats({4})}, floats({-1})},
      {Negate, {ints({3})}, ints({-3})},
      {BitAnd, {uints({6}), uints({3})}, uints({2})},
      {BitOr, {bools({0, 1}), bools({0})}, bools({0, 1})},
      {BitXor, {ints({6}), ints({3})}, ints({5})},
      {BitNot, {bools({0, 1})}, bools({1, 0})},
      {ShiftLeft, {ints({1, 1}), uints({4, 33})}, ints({16, 2})},
      {ShiftRight, {ints({-8}), ints({1})}, ints({-4})},
      {ShiftRight, {uints({0x80000000}), ints({31})}, uints({1})},
      {Less, {uints({1, 0xFFFFFFFF}), uints({2})}, bools({1, 0})},
      {LessEqual, {ints({-1, 2, 3}), ints({2})}, bools({1, 1, 0})},
      {Greater, {floats({3, kNotANumber}), floats({2})}, bools({1, 0})},
      {GreaterEqual, {floats({2, kNotANumber}), floats({2})}, bools({1, 0})},
      {Equal, {floats({0, kNotANumber}), floats({-0.0f, kNotANumber})}, bools({1, 0})},
      {NotEqual, {bools({0, 1}), bools({1, 1})}, bools({1, 0})},
      {Any, {bools({0, 1})}, bools({1})},
      {All, {bools({0, 1})}, bools({0})},
      {Same, {floats({0, 1}), floats({-0.0f, 1})}, bools({1})},
      {Different, {ints({0, 1}), ints({0, 2})}, bools({1})},
      {Select, {floats({1, kNotANumber}), floats({kNotANumber, 4}), bools({0, 1})}, floats({1, 4})},
      {Convert, {floats({-1.9f, 3e9f, kNotANumber})}, ints({-1, INT_MAX, 0})},
      {Convert, {floats({3e9f, -1})}, uints({3'000'000'000, 0xFFFFFFFF})},
      {Convert, {bools({0, 1})}, floats({0, 1})},
      {Convert, {floats({-0.0f, 0.5f})}, bools({0, 1})},
      {Bitcast, {floats({1})}, uints({0x3F800000})},
  };
}

std::vector<WorkedExample> mathsExamples() {
  using enum Intrinsic;
  std::vector<WorkedExample> examples{
      {Atan2, {floats({1}), floats({-1})}, floats({0.75f * kHalfTurn})},
      {SmallPow, {floats({-2, -2, -2, -2}), floats({1, 2, 3, 4})}, floats({-2, 4, -8, 16})},
 {Pow, {floats({2, -2, -2}), floats({10, 2, 0})}, floats({1024, kNotANumber, kNotANumber})},
      {Abs, {ints({-3, 3})}, ints({3, 3})},
      {Sign, {floats({-3, 0, 0.1f})}, floats({-1, 0, 1})},
      {Sign, {ints({-3, 0, 7})}, ints({-1, 0, 1})},
      {Modf, {floats({-2.25f, kEndless})}, pairOf(floats({-0.25f, 0}), floats({-2, kEndless}))},
      {Min, {floats({kNotANumber, 1, 3}), floats({2, kNotANumber, 2})}, floats({2, 1, 2})},
      {Max, {floats({kNotANumber, 1, 3}), floats({2, kNotANumber, 2})}, floats({2, 1, 3})},
      {Clamp, {floats({kNotANumber, 5, 1.5f}), floats({1}), floats({2})}, floats({1, 2, 1.5f})},
      {Mix, {floats({0, 1e20f}), floats({8, 3}), floats({0.25f, 1})}, floats({2, 3})},
      {Step, {floats({1}), floats({0, 1})}, floats({0, 1})},
      {SmoothStep, {floats({0, 4}), floats({4, 0}), floats({1})}, floats({0.15625f, 0.84375f})},
      {IsNan, {floats({kNotANumber, kEndless})}, bools({1, 0})},
      {IsInf, {floats({kNotANumber, -kEndless})}, bools({0, 1})},
      {Fma, {floats({4097}), floats({4097}), floats({-16785408})}, floats({0})},  // Rounding once gives 1.
      {Unpremultiply, {floats({0.25f, 0.5f, 0, 0.5f})}, floats({0.5f, 1, 0, 0.5f})},
  };
  struct Unary { Intrinsic intrinsic; float operand; float result; };
  for (const Unary unary : std::initializer_list<Unary>{
           {Radians, 180, kHalfTurn}, {Degrees, kHalfTurn, 180}, {Sin, kHalfTurn / 6, 0.5f}, {Cos, kHalfTurn / 3, 0.5f},
           {Tan, kHalfTurn / 4, 1}, {Asin, 1, kHalfTurn / 2}, {Acos, -1, kHalfTurn}, {Atan, 1, kHalfTurn / 4},
           {Sinh, kLogOfTwo, 0.75f}, {Cosh, kLogOfTwo, 1.25f}, {Tanh, kLogOfTwo, 0.6f}, {Asinh, 0.75f, kLogOfTwo},
           {Acosh, 1.25f, kLogOfTwo}, {Atanh, 0.6f, kLogOfTwo}, {Exp, kLogOfTwo, 2}, {Log, 2, kLogOfTwo}, {Exp2, 3, 8},
           {Log2, 8, 3}, {Sqrt, 9, 3}, {InverseSqrt, 4, 0.5f}, {Floor, -1.5f, -2}, {Ceil, 1.5f, 2}, {Trunc, -1.5f, -1},
           {Round, 2.5f, 2}, {RoundEven, 3.5f, 4}, {Fract, -0.25f, 0.75f}, {Saturate, 2, 1},
           {QuantizeToHalf, 2049, 2048}, {QuantizeToHalf, 1e-5f, 0}, {QuantizeToHalf, 65520, kEndless},
           {DxFine, 1, 0}, {DyFine, 1, 0}, {WidthFine, 1, 0}, {DxCoarse, 1, 0}, {DyCoarse, 1, 0}, {WidthCoarse, 1, 0},
           {ToLinearSrgb, 0.5f, 0.214041f}, {FromLinearSrgb, -0.214041f, -0.5f}}) {
    examples.push_back({unary.intrinsic, {floats({unary.operand})}, floats({unary.result})});
  }
  return examples;
}

std::vector<WorkedExample> geometryAndBitExamples() {
  using enum Intrinsic;
  const Operand wide = matrixOf(3, {1, 2, 3, 4, 5, 6});
  const Operand moved = matrixOf(4, {0, 2, 0, 0, 1, 0, 0, 0, 0, 0, 4, 0, 3, 2, 4, 1});
  return {
      {Length, {floats({3, -4})}, floats({5})},
      {Distance, {floats({1e30f}), floats({3e30f})}, floats({2e30f})},
      {Dot, {floats({1, 2, 3}), floats({4, 5, 6})}, floats({32})},
      {Cross, {floats({1, 2, 3}), floats({4, 5, 6})}, floats({-3, 6, -3})},
      {Normalize, {floats({3, -4})}, floats({0.6f, -0.8f})},
      {FaceForward, {floats({1, 2}), floats({1, 0}), floats({1, 0})}, floats({-1, -2})},
      {Reflect, {floats({1, -1}), floats({0, 1})}, floats({1, 1})},
      {Refract, {floats({0.8f, -0.6f}), floats({0, 1}), floats({0.75f})}, floats({0.6f, -0.8f})},
      {Refract, {floats({0.8f, -0.6f}), floats({0, 1}), floats({2})}, floats({0, 0})},
      {MatrixMultiply, {wide, floats({1, 10, 100})}, floats({531, 642})},
      {MatrixMultiply, {floats({1, 10}), wide}, floats({21, 43, 65})},
      {MatrixMultiply, {matrixOf(2, {0, 1, 1, 0}), wide}, matrixOf(3, {2, 1, 4, 3, 6, 5})},
      {OuterProduct, {floats({1, 2}), floats({1, 10, 100})}, matrixOf(3, {1, 2, 10, 20, 100, 200})},
      {Transpose, {wide}, matrixOf(2, {1, 3, 5, 2, 4, 6})},
      {Determinant, {moved}, floats({-8})},
      {Inverse, {matrixOf(2, {1, 2, 3, 4})}, matrixOf(2, {-2, 1, 1.5f, -0.5f})},
      {Inverse, {moved}, matrixOf(4, {0, 1, 0, 0, 0.5f, 0, 0, 0, 0, 0, 0.25f, 0, -1, -3, -1, 1})},
      {Frexp, {floats({-12, 0, 0x1p-140f})}, pairOf(floats({-0.75f, 0, 0.5f}), ints({4, 0, -139}))},
      {Ldexp, {floats({3, 0x1p-149f, 0x1p127f}), ints({2, 276, INT_MIN})}, floats({12, 0x1p127f, 0})},
      {Ldexp, {floats({1, 0.5f, -0.5f}), ints({-126, -126, -126})}, floats({0x1p-126f, 0, -0.0f})},
      {PackUnorm2x16, {floats({0.5f, 2})}, uints({0xFFFF8000})},
      {PackSnorm2x16, {floats({-1, 1})}, uints({0x7FFF8001})},
      {PackHalf2x16, {floats({0x1p-24f, -2})}, uints({0xC0000001})},
      {PackUnorm4x8, {floats({1, 0, 0.2f, -1})}, uints({0x003300FF})},
      {PackSnorm4x8, {floats({-2, 0, 1, 0})}, uints({0x007F0081})},
      {UnpackUnorm2x16, {uints({0xFFFF0000})}, floats({0, 1})},
      {UnpackSnorm2x16, {uints({0x7FFF8000})}, floats({-1, 1})},
      {UnpackHalf2x16, {uints({0xFC003C00})}, floats({1, -kEndless})},
      {UnpackUnorm4x8, {uints({0x003300FF})}, floats({1, 0, 0.2f, 0})},
      {UnpackSnorm4x8, {uints({0x007F0081})}, floats({-1, 0, 1, 0})},
      {AddCarry, {uints({0xFFFFFFFF, 1}), uints({2, 2})}, pairOf(uints({1, 3}), uints({1, 0}))},
      {SubtractBorrow, {uints({1, 2}), uints({2, 2})}, pairOf(uints({0xFFFFFFFF, 0}), uints({1, 0}))},
      {MultiplyExtended, {ints({-2}), ints({3})}, pairOf(ints({-1}), ints({-6}))},
      {BitfieldExtract, {ints({0xF0, 0x70}), ints({4}), ints({4})}, ints({-1, 7})},
      {BitfieldExtract, {uints({0xFFFFFFF0}), ints({0}), ints({32})}, uints({0xFFFFFFF0})},
      {BitfieldExtract, {ints({-1}), ints({3}), ints({0})}, ints({0})},
      {BitfieldInsert, {uints({0xFFF}), uints({0x12}), ints({4}), ints({4})}, uints({0xF2F})},
      {BitfieldInsert, {uints({1}), uints({2}), ints({0}), ints({32})}, uints({2})},
      {BitfieldInsert, {uints({1}), uints({2}), ints({0}), ints({0})}, uints({1})},
      {BitfieldReverse, {uints({0x12345678})}, uints({0x1E6A2C48})},
      {BitCount, {ints({-1, 0})}, ints({32, 0})},
      {ConvertSaturating, {floats({-1.5f, 1e20f, -1e20f})}, ints({-1, 2147483520, INT_MIN})},
      {ExtractBits, {uints({0xabcd1234}), uints({24}), uints({16})}, uints({0xab})},
      {InsertBits, {uints({0x11111111}), uints({0xfff}), uints({28}), uints({12})}, uints({0xf1111111})},
      {LeadingZeros, {uints({0, 1, 0x80000000})}, uints({32, 31, 0})},
      {TrailingZeros, {uints({0, 12})}, uints({32, 2})},
      {FindLsb, {ints({0, 12, INT_MIN})}, ints({-1, 2, 31})},
      {FindMsb, {ints({0, -1, -5, INT_MAX})}, ints({-1, -1, 2, 30})},
  };
}
// clang-format on

void checkExample(const WorkedExample& example) {
  const Application application(example.intrinsic, example.operands, example.result.type);
  INFO(describe(application.signature));
  REQUIRE(isWellFormed(application.signature));
  const std::vector<ir::Word> found = evaluate(application.signature, application.words);
  const std::vector<ir::Scalar> scalars = ir::scalarsOf(example.result.type);
  REQUIRE(found.size() == scalars.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto expected = std::bit_cast<float>(example.result.words[i]);
    if (scalars[i] != ir::Scalar::Float) {
      CHECK(found[i] == example.result.words[i]);
    } else if (std::isnan(expected)) {
      CHECK(std::isnan(std::bit_cast<float>(found[i])));
    } else {
      CHECK(std::bit_cast<float>(found[i]) == Approx(expected).epsilon(2e-6));
    }
  }
}

}  // namespace

TEST_CASE("every intrinsic gives the results that its definition does", "[intrinsics]") {
  std::set<Intrinsic> covered;
  for (const auto& examples : {operatorExamples(), mathsExamples(), geometryAndBitExamples()}) {
    for (const WorkedExample& example : examples) {
      checkExample(example);
      covered.insert(example.intrinsic);
    }
  }
  CHECK(covered.size() == kIntrinsics.size());
}

TEST_CASE("bit tricks agree with the standard library", "[intrinsics]") {
  std::mt19937 random(2);
  for (int round = 0; round < 100; ++round) {
    const auto x = static_cast<ir::Word>(random()) >> (round % 32);
    const auto y = static_cast<ir::Word>(random());
    const std::uint64_t product = std::uint64_t{x} * y;
    const ir::Word ones = ir::kTrue >> (round % 32);
    checkExample({Intrinsic::BitCount, {uints({x})}, ints({std::popcount(x)})});
    checkExample({Intrinsic::FindMsb, {uints({x, ones})}, ints({31 - std::countl_zero(x), 31 - round % 32})});
    checkExample({Intrinsic::FindLsb, {uints({y})}, ints({std::countr_zero(y)})});
    checkExample({Intrinsic::MultiplyExtended,
                  {uints({x}), uints({y})},
                  pairOf(uints({static_cast<ir::Word>(product >> 32U)}), uints({static_cast<ir::Word>(product)}))});
  }
}

TEST_CASE("every half survives a round trip through float", "[intrinsics]") {
  int changed = 0;
  for (ir::Word half = 0; half <= 0xFFFF; ++half) {
    const ir::Word wide = evaluate(Primitive::HalfToFloat, std::array{half});
    if (!std::isnan(std::bit_cast<float>(wide)) && evaluate(Primitive::FloatToHalf, std::array{wide}) != half)
      ++changed;
  }
  CHECK(changed == 0);
}

TEST_CASE("an operation costs the sum of its distinct primitives", "[intrinsics]") {
  const ir::Type scalar = ir::Type::scalar(ir::Scalar::Float);
  const ir::Type vec3 = ir::Type::vector(ir::Scalar::Float, 3);
  CHECK(costOf({Intrinsic::Dot, {vec3, vec3}, scalar}) == 5);
  CHECK(costOf({Intrinsic::Normalize, {vec3}, vec3}) ==
        5 + info(Primitive::Sqrt).cost + info(Primitive::Divide).cost + 3);
  CHECK(costOf({Intrinsic::Mix, {vec3, vec3, scalar}, vec3}) == 1 + 3 * 3);
}

TEST_CASE("a signature whose types disagree is ill formed", "[intrinsics]") {
  const ir::Type real = floats({0}).type;
  const ir::Type vec2 = floats({0, 0}).type;
  const ir::Type whole = ints({0}).type;
  CHECK_FALSE(isWellFormed({Intrinsic::Add, {real, whole}, real}));
  CHECK_FALSE(isWellFormed({Intrinsic::Add, {vec2, floats({0, 0, 0}).type}, vec2}));
  CHECK_FALSE(isWellFormed({Intrinsic::Add, {vec2, real}, real}));
  CHECK_FALSE(isWellFormed({Intrinsic::Sin, {whole}, whole}));
  CHECK_FALSE(isWellFormed({Intrinsic::Pow, {real}, real}));
  CHECK_FALSE(isWellFormed({Intrinsic::Cross, {vec2, vec2}, vec2}));
  CHECK_FALSE(isWellFormed({Intrinsic::MatrixMultiply, {ir::Type::matrix(3, 2), vec2}, vec2}));
}

}  // namespace fragstep::testing
