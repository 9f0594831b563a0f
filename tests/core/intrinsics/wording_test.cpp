#include "core/intrinsics/wording.h"

#include <string>
#include <vector>

#include "tests/core/intrinsics/operations.h"
#include "tests/support/catch.h"

namespace fragstep {

TEST_CASE("a type is named as its language names it", "[notation]") {
  using ir::Notation, ir::Scalar, ir::Type;
  const Type matrix = Type::matrix(Scalar::Float, 2, 3);
  CHECK(matrix.name() == "mat2x3");
  CHECK(matrix.name(Notation::Hlsl) == "float2x3");
  CHECK(matrix.in(Notation::Hlsl).element().name() == "float3");
  CHECK(Type::matrix(Scalar::Uint, 1, 3).name(Notation::Hlsl) == "uint1x3");
  CHECK(Type::array(matrix.spelled({.width = ir::Spelling::Width::Sixteen}), 4).name(Notation::Wgsl) ==
        "array<mat2x3h, 4>");
  CHECK(Type::vector(Scalar::Bool, 2).name(Notation::Wgsl) == "vec2<bool>");
  const Type depths(ir::Opaque{.role = ir::Opaque::Role::Texture, .arrayed = true, .shadow = true});
  CHECK(depths.name(Notation::Wgsl) == "texture_depth_2d_array");
  CHECK(depths.name(Notation::Hlsl) == "Texture2DArray");
}

TEST_CASE("advice and operations are worded in the shader's language", "[notation]") {
  using ir::Notation;
  CHECK(reworded("use textureLod; equal modes mix(a)", Notation::Hlsl) == "use SampleLevel; equal modes lerp(a)");
  CHECK(reworded("through int: uint(int(x))", Notation::Wgsl) == "through int: u32(i32(x))");
  const std::vector<std::string> values{"a", "b", "c"};
  const auto described = [&](Intrinsic intrinsic, Notation notation, std::size_t count) {
    return describeApplication({intrinsic, {}, ir::Type::scalar(ir::Scalar::Uint).in(notation)},
                               std::span(values).first(count));
  };
  CHECK(described(Intrinsic::MatrixMultiply, Notation::Hlsl, 2) == "mul(b, a)");
  CHECK(described(Intrinsic::MatrixMultiply, Notation::Wgsl, 2) == "a * b");
  CHECK(described(Intrinsic::Select, Notation::Hlsl, 3) == "select(c, b, a)");
  CHECK(described(Intrinsic::DxCoarse, Notation::Hlsl, 1) == "ddx(a)");
  CHECK(described(Intrinsic::DyFine, Notation::Hlsl, 1) == "ddy_fine(a)");
  CHECK(described(Intrinsic::Bitcast, Notation::Hlsl, 1) == "asuint(a)");
}

TEST_CASE("WGSL's integer results are those that it defines", "[notation]") {
  using testing::floats, testing::ints, testing::uints;
  const auto gives = [](Intrinsic intrinsic, const std::vector<testing::Operand>& operands,
                        const testing::Operand& wanted) {
    const testing::Application applied(intrinsic, operands, wanted.type);
    return evaluate(applied.signature, applied.words) == wanted.words;
  };
  constexpr int kLeast = -2147483647 - 1;
  CHECK(gives(Intrinsic::DivideOrKeep, {ints({-7, 5, kLeast}), ints({2, 0, -1})}, ints({-3, 5, kLeast})));
  CHECK(gives(Intrinsic::RemainderOrZero, {ints({-7, 5, kLeast}), ints({2, 0, -1})}, ints({-1, 0, 0})));
  CHECK(gives(Intrinsic::ConvertSaturating, {floats({-3.5F, 1e20F})}, uints({0, 4294967040U})));
  CHECK(gives(Intrinsic::ConvertSaturating, {floats({-1e20F, 1e20F})}, ints({kLeast, 2147483520})));
  CHECK(gives(Intrinsic::ExtractBits, {uints({0xF0000000U}), uints({28}), uints({9})}, uints({15})));
  CHECK(gives(Intrinsic::InsertBits, {uints({1}), uints({3}), uints({40}), uints({2})}, uints({1})));
  CHECK(gives(Intrinsic::LeadingZeros, {ints({0, 1, -1})}, ints({32, 31, 0})));
  CHECK(gives(Intrinsic::TrailingZeros, {uints({0, 8})}, uints({32, 3})));
}

}  // namespace fragstep
