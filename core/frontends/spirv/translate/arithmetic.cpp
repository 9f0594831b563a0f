#include <fmt/format.h>
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/frontends/spirv/reader/names.h"
#include "core/frontends/spirv/translate/operations.h"

namespace fragstep::spirv {
namespace {

// How an instruction reads its integer operands.
enum class Signedness : std::uint8_t { AsTyped, Signed, Unsigned, AsResult, AsFirst };

template <class Code>
struct Row {
  Code code;
  Intrinsic intrinsic;
  Signedness sign = Signedness::AsTyped;
  bool negated = false;
};

// clang-format off
constexpr auto coreRows() {
  using enum Op;
  using I = Intrinsic;
  constexpr auto kS = Signedness::Signed, kU = Signedness::Unsigned, kR = Signedness::AsResult,
                 kF = Signedness::AsFirst, kT = Signedness::AsTyped;
  return std::to_array<Row<Op>>({
      {OpFAdd, I::Add}, {OpFSub, I::Subtract}, {OpFMul, I::Multiply}, {OpFDiv, I::Divide}, {OpFRem, I::Fmod},
      {OpFMod, I::Mod}, {OpFNegate, I::Negate}, {OpIAdd, I::Add, kR}, {OpISub, I::Subtract, kR},
      {OpIMul, I::Multiply, kR}, {OpSNegate, I::Negate, kS}, {OpSDiv, I::Divide, kS}, {OpUDiv, I::Divide, kU},
      {OpSRem, I::Remainder, kS}, {OpSMod, I::Mod, kS}, {OpUMod, I::Remainder, kU}, {OpVectorTimesScalar, I::Multiply},
      {OpMatrixTimesScalar, I::Multiply}, {OpVectorTimesMatrix, I::MatrixMultiply},
      {OpMatrixTimesVector, I::MatrixMultiply}, {OpMatrixTimesMatrix, I::MatrixMultiply},
      {OpOuterProduct, I::OuterProduct}, {OpDot, I::Dot}, {OpTranspose, I::Transpose},
      {OpShiftRightLogical, I::ShiftRight, kU}, {OpShiftRightArithmetic, I::ShiftRight, kS},
      {OpShiftLeftLogical, I::ShiftLeft, kR}, {OpBitwiseOr, I::BitOr, kR}, {OpBitwiseXor, I::BitXor, kR},
      {OpBitwiseAnd, I::BitAnd, kR}, {OpNot, I::BitNot, kR}, {OpBitFieldInsert, I::BitfieldInsert, kR},
      {OpBitFieldSExtract, I::BitfieldExtract, kS}, {OpBitFieldUExtract, I::BitfieldExtract, kU},
      {OpBitReverse, I::BitfieldReverse, kR}, {OpBitCount, I::BitCount, kR}, {OpConvertFToS, I::Convert, kS},
      {OpConvertFToU, I::Convert, kU}, {OpConvertSToF, I::Convert, kS}, {OpConvertUToF, I::Convert, kU},
      {OpBitcast, I::Bitcast}, {OpQuantizeToF16, I::QuantizeToHalf}, {OpAny, I::Any}, {OpAll, I::All},
      {OpIsNan, I::IsNan}, {OpIsInf, I::IsInf}, {OpLogicalEqual, I::Equal}, {OpLogicalNotEqual, I::NotEqual},
      {OpLogicalOr, I::BitOr}, {OpLogicalAnd, I::BitAnd}, {OpLogicalNot, I::BitNot}, {OpIEqual, I::Equal, kF},
      {OpINotEqual, I::NotEqual, kF}, {OpSLessThan, I::Less, kS}, {OpSLessThanEqual, I::LessEqual, kS},
      {OpSGreaterThan, I::Greater, kS}, {OpSGreaterThanEqual, I::GreaterEqual, kS}, {OpULessThan, I::Less, kU},
      {OpULessThanEqual, I::LessEqual, kU}, {OpUGreaterThan, I::Greater, kU},
      {OpUGreaterThanEqual, I::GreaterEqual, kU}, {OpFOrdEqual, I::Equal}, {OpFUnordNotEqual, I::NotEqual},
      {OpFOrdLessThan, I::Less}, {OpFOrdLessThanEqual, I::LessEqual}, {OpFOrdGreaterThan, I::Greater},
      {OpFOrdGreaterThanEqual, I::GreaterEqual}, {OpFUnordLessThan, I::GreaterEqual, kT, true},
      {OpFUnordLessThanEqual, I::Greater, kT, true}, {OpFUnordGreaterThan, I::LessEqual, kT, true},
      {OpFUnordGreaterThanEqual, I::Less, kT, true}, {OpDPdx, I::DxFine}, {OpDPdy, I::DyFine}, {OpFwidth, I::WidthFine},
      {OpDPdxFine, I::DxFine}, {OpDPdyFine, I::DyFine}, {OpFwidthFine, I::WidthFine}, {OpDPdxCoarse, I::DxCoarse},
      {OpDPdyCoarse, I::DyCoarse}, {OpFwidthCoarse, I::WidthCoarse},
  });
}

#define SAME(name) {GLSLstd450##name, name}
constexpr auto extendedRows() {
  using enum Intrinsic;
  constexpr auto kS = Signedness::Signed, kU = Signedness::Unsigned;
  return std::to_array<Row<Word>>({
      SAME(Round), SAME(RoundEven), SAME(Trunc), SAME(Floor), SAME(Ceil), SAME(Fract), SAME(Radians), SAME(Degrees),
      SAME(Sin), SAME(Cos), SAME(Tan), SAME(Asin), SAME(Acos), SAME(Atan), SAME(Sinh), SAME(Cosh), SAME(Tanh),
      SAME(Asinh), SAME(Acosh), SAME(Atanh), SAME(Atan2), SAME(Pow), SAME(Exp), SAME(Log), SAME(Exp2), SAME(Log2),
      SAME(Sqrt), SAME(InverseSqrt), SAME(Determinant), SAME(Step), SAME(SmoothStep), SAME(Fma), SAME(Ldexp),
      SAME(PackSnorm4x8), SAME(PackUnorm4x8), SAME(PackSnorm2x16), SAME(PackUnorm2x16), SAME(PackHalf2x16),
      SAME(UnpackSnorm2x16), SAME(UnpackUnorm2x16), SAME(UnpackHalf2x16), SAME(UnpackSnorm4x8), SAME(UnpackUnorm4x8),
      SAME(Length), SAME(Distance), SAME(Cross), SAME(Normalize), SAME(FaceForward), SAME(Reflect), SAME(Refract),
      {GLSLstd450FAbs, Abs}, {GLSLstd450SAbs, Abs, kS}, {GLSLstd450FSign, Sign},
      {GLSLstd450SSign, Sign, kS},
      {GLSLstd450MatrixInverse, Inverse}, {GLSLstd450ModfStruct, Modf}, {GLSLstd450FrexpStruct, Frexp},
      {GLSLstd450FMin, Min}, {GLSLstd450NMin, Min}, {GLSLstd450SMin, Min, kS}, {GLSLstd450UMin, Min, kU},
      {GLSLstd450FMax, Max}, {GLSLstd450NMax, Max}, {GLSLstd450SMax, Max, kS}, {GLSLstd450UMax, Max, kU},
      {GLSLstd450FClamp, Clamp}, {GLSLstd450NClamp, Clamp}, {GLSLstd450SClamp, Clamp, kS}, {GLSLstd450UClamp, Clamp, kU},
      {GLSLstd450FMix, Mix}, {GLSLstd450FindILsb, FindLsb, kS}, {GLSLstd450FindSMsb, FindMsb, kS},
      {GLSLstd450FindUMsb, FindMsb, kU},
  });
}
#undef SAME
// clang-format on

constexpr auto kCoreRows = coreRows();
constexpr auto kExtendedRows = extendedRows();

ir::Expr negate(const Operation& operation, ir::Expr truth) {
  return operation.apply(Intrinsic::BitNot, operation.type, ir::operandsOf(std::move(truth)));
}

template <class Code>
ir::Expr applyRow(const Operation& operation, const Row<Code>& row, std::vector<ir::Expr> operands) {
  if (row.sign == Signedness::AsTyped || operands.empty()) {
    ir::Expr value = operation.apply(row.intrinsic, operation.type, std::move(operands));
    return row.negated ? negate(operation, std::move(value)) : std::move(value);
  }
  ir::Scalar scalar = row.sign == Signedness::Signed ? ir::Scalar::Int : ir::Scalar::Uint;
  if (row.sign == Signedness::AsResult) scalar = operation.type.shape().scalar;
  if (row.sign == Signedness::AsFirst) scalar = operands[0].type.shape().scalar;
  return operation.applyAs(scalar, row.intrinsic, std::move(operands));
}

ir::Expr lessOrGreater(const Operation& operation) {
  const auto compare = [&](Intrinsic order) {
    return operation.apply(order, operation.type, operation.operandsFrom(0));
  };
  return operation.apply(Intrinsic::BitOr, operation.type,
                         ir::operandsOf(compare(Intrinsic::Less), compare(Intrinsic::Greater)));
}

// Builds an instruction with two results. SPIR-V has the low half of a product first.
ir::Expr applyWide(const Operation& operation, Intrinsic intrinsic, ir::Scalar scalar) {
  const ir::Type given = operation.operand(0).type;
  const ir::Type half = withScalar(given, scalar);
  const ir::Expr both = operation.apply(intrinsic, ir::Type::structure("halves", {{"first", half}, {"second", half}}),
                                        ir::operandsOf(operation.reinterpret(operation.operand(0), scalar),
                                                       operation.reinterpret(operation.operand(1), scalar)));
  const Word low = intrinsic == Intrinsic::MultiplyExtended ? 1 : 0;
  const auto field = [&](Word index) {
    return operation.reinterpret(operation.part(both, index), given.shape().scalar);
  };
  return operation.construct(operation.type, ir::operandsOf(field(low), field(1 - low)));
}

ir::Expr interpolateAtOffset(const Operation& operation) {
  const auto combine = [&](Intrinsic intrinsic, ir::Expr first, ir::Expr second) {
    return operation.apply(intrinsic, operation.type, ir::operandsOf(std::move(first), std::move(second)));
  };
  const auto change = [&](Intrinsic slope, Word axis) {
    return combine(Intrinsic::Multiply, operation.apply(slope, operation.type, ir::operandsOf(operation.operand(2))),
                   operation.part(operation.operand(3), axis));
  };
  return combine(Intrinsic::Add, operation.operand(2),
                 combine(Intrinsic::Add, change(Intrinsic::DxFine, 0), change(Intrinsic::DyFine, 1)));
}

}  // namespace

std::optional<ir::Expr> translateArithmetic(const Operation& operation) {
  const auto row = std::ranges::find(kCoreRows, operation.instruction.op, &Row<Op>::code);
  if (row != kCoreRows.end()) return applyRow(operation, *row, operation.operandsFrom(0));
  switch (operation.instruction.op) {
    case Op::OpFOrdNotEqual: return lessOrGreater(operation);
    case Op::OpFUnordEqual: return negate(operation, lessOrGreater(operation));
    case Op::OpIAddCarry: return applyWide(operation, Intrinsic::AddCarry, ir::Scalar::Uint);
    case Op::OpISubBorrow: return applyWide(operation, Intrinsic::SubtractBorrow, ir::Scalar::Uint);
    case Op::OpUMulExtended: return applyWide(operation, Intrinsic::MultiplyExtended, ir::Scalar::Uint);
    case Op::OpSMulExtended: return applyWide(operation, Intrinsic::MultiplyExtended, ir::Scalar::Int);
    // Every number has 32 bits.
    case Op::OpUConvert:
    case Op::OpSConvert:
    case Op::OpFConvert: return operation.reinterpret(operation.operand(0), operation.type.shape().scalar);
    case Op::OpIsHelperInvocationEXT:
      return ir::makeExpr(ir::Expr::Kind::IsHelper, ir::Type::scalar(ir::Scalar::Bool), {}, operation.span);
    default: return std::nullopt;
  }
}

ir::Expr translateExtended(const Operation& operation) {
  const Word code = operation.instruction.at(1);
  const auto row = std::ranges::find(kExtendedRows, code, &Row<Word>::code);
  if (row != kExtendedRows.end()) return applyRow(operation, *row, operation.operandsFrom(2));
  if (code == GLSLstd450Modf || code == GLSLstd450Frexp) {
    const ir::Type second = code == GLSLstd450Modf ? operation.type : withScalar(operation.type, ir::Scalar::Int);
    return operation.apply(code == GLSLstd450Modf ? Intrinsic::Modf : Intrinsic::Frexp,
                           ir::Type::structure("parts", {{"first", operation.type}, {"second", second}}),
                           ir::operandsOf(operation.operand(2)));
  }
  // A pixel has one sample, at its centre.
  if (code == GLSLstd450InterpolateAtCentroid || code == GLSLstd450InterpolateAtSample) return operation.operand(2);
  if (code == GLSLstd450InterpolateAtOffset) return interpolateAtOffset(operation);
  operation.instruction.fail(fmt::format("GLSL.std.450's {} is not supported", nameIn(kGLSLstd450Names, code)));
}

}  // namespace fragstep::spirv
