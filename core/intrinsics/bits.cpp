// The built-ins that work on representations: packing, exponents, bit fields and wide integers.

#include <initializer_list>

#include "core/intrinsics/families.h"

namespace fragstep::expansion {
namespace {

using ir::Word;

Term shiftRightSigned(Term x, Word count) { return emit(Primitive::ShiftRightInt, x, x.word(count)); }

// The first component takes the lowest bits.
Terms packFields(const Terms& fields) {
  const auto bits = static_cast<Word>(32 / fields.size());
  Term packed = fields[0];
  for (Word i = 1; i < fields.size(); ++i) packed = packed | fields[i] << (i * bits);
  return {packed};
}

Terms packNormalised(const Operation& operation, Word bits, bool isSigned) {
  const auto scale = static_cast<float>((1U << (isSigned ? bits - 1 : bits)) - 1);
  return packFields(operation.each<1>([&](Term x) {
    const Term field = emit(Primitive::FloatToInt, emit(Primitive::RoundEven, clamp(x, isSigned ? -1 : 0, 1) * scale));
    return isSigned ? field & ((1U << bits) - 1) : field;
  }));
}

Terms unpackNormalised(Term packed, Word bits, bool isSigned) {
  const auto scale = static_cast<float>((1U << (isSigned ? bits - 1 : bits)) - 1);
  Terms components;
  for (Word low = 0; low < 32; low += bits) {
    const Term atTop = packed << (32 - bits - low);
    const Term field = isSigned ? shiftRightSigned(atTop, 32 - bits) : atTop >> (32 - bits);
    const Term value = emit(Primitive::IntToFloat, field) / scale;
    components.push_back(isSigned ? emit(Primitive::Max, value, value.real(-1)) : value);
  }
  return components;
}

// SPIR-V flushes what is too small for a normal half.
Term quantizeToHalf(Term x) {
  const Term rounded = emit(Primitive::HalfToFloat, emit(Primitive::FloatToHalf, x));
  return select(absolute(rounded) < 0x1p-14f, x & kSignBit, rounded);
}

struct SplitFloat {
  Term significand;
  Term exponent;
};

// Zero, an infinity and NaN are their own significand, with exponent 0.
SplitFloat splitFloat(Term x) {
  const Term size = absolute(x);
  const Term ordinary = (size > 0) & (size < x.word(kInfinityBits));
  const Term subnormal = size < 0x1p-126f;
  const Term normal = select(subnormal, x * 0x1p32f, x);
  const Term exponent = subtractInt((normal >> 23) & 0xFFU, select(subnormal, x.word(126 + 32), x.word(126)));
  return {select(ordinary, (normal & ~kInfinityBits) | x.real(0.5f), x), exponent & ordinary};
}

// A single float factor cannot scale the smallest float up to the largest, so the power of two comes as three factors.
Term scaleByPowerOfTwo(Term x, Term exponent) {
  for (int step = 0; step < 3; ++step) {
    const Term atMost = emit(Primitive::MinInt, exponent, x.word(127));
    const Term part = emit(Primitive::MaxInt, atMost, x.word(static_cast<Word>(-126)));
    x = x * (addInt(part, x.word(127)) << 23);
    if (step < 2) exponent = subtractInt(exponent, part);
  }
  // GLSL lets a denormal result be flushed, and drivers do so.
  return select(absolute(x) < 0x1p-126f, x & 0x80000000U, x);
}

Term highProduct(Term x, Term y, bool isSigned) {
  const Term xLow = x & 0xFFFFU;
  const Term yLow = y & 0xFFFFU;
  const Term xHigh = x >> 16;
  const Term yHigh = y >> 16;
  const Term first = addInt(multiplyInt(xHigh, yLow), multiplyInt(xLow, yLow) >> 16);
  const Term second = addInt(multiplyInt(xLow, yHigh), first & 0xFFFFU);
  const Term high = addInt(addInt(multiplyInt(xHigh, yHigh), first >> 16), second >> 16);
  if (!isSigned) return high;
  return subtractInt(subtractInt(high, y & isNegativeInt(x)), x & isNegativeInt(y));
}

Term extractField(Term value, Term offset, Term bits, bool isSigned) {
  const Term spare = subtractInt(value.word(32), bits);
  const Term atTop = emit(Primitive::ShiftLeft, value, subtractInt(spare, offset));
  return emit(isSigned ? Primitive::ShiftRightInt : Primitive::ShiftRightUint, atTop, spare) & exceedsUint(bits, 0);
}

Term insertField(Term base, Term insert, Term offset, Term bits) {
  const Term ones = emit(Primitive::ShiftRightUint, exceedsUint(bits, 0), subtractInt(base.word(32), bits));
  const Term mask = emit(Primitive::ShiftLeft, ones, offset);
  return base ^ ((base ^ emit(Primitive::ShiftLeft, insert, offset)) & mask);
}

Term atMost32(Term x) { return emit(Primitive::MinUint, x, x.word(32)); }
Term bitsWithinWord(Term offset, Term bits) {
  return emit(Primitive::MinUint, bits, subtractInt(bits.word(32), atMost32(offset)));
}

Term reverseBits(Term x) {
  Word width = 1;
  for (const Word mask : {0x55555555U, 0x33333333U, 0x0F0F0F0FU, 0x00FF00FFU}) {
    x = ((x >> width) & mask) | ((x & mask) << width);
    width *= 2;
  }
  return (x >> 16) | (x << 16);
}

Term countBits(Term x) {
  const Term pairs = subtractInt(x, (x >> 1) & 0x55555555U);
  const Term nibbles = addInt(pairs & 0x33333333U, (pairs >> 2) & 0x33333333U);
  return multiplyInt(addInt(nibbles, nibbles >> 4) & 0x0F0F0F0FU, x.word(0x01010101U)) >> 24;
}

// Converting to float puts the highest bit's index in the exponent. The next bit must be clear, or rounding may carry.
Term highestBit(Term x) {
  const Term exponent = emit(Primitive::UintToFloat, x) >> 23;
  return emit(Primitive::MaxInt, subtractInt(exponent, x.word(127)), x.word(ir::kTrue));
}

Term findLowestBit(Term x) { return highestBit(x & subtractInt(x.word(0), x)); }

Term findHighestBit(Term x, bool isSigned) {
  if (isSigned) x = x ^ isNegativeInt(x);
  return highestBit(x & ~(x >> 1));
}

std::optional<Terms> expandPacking(const Operation& operation) {
  const Term first = operation.operand(0).at(0);
  switch (operation.intrinsic()) {
    case Intrinsic::PackUnorm2x16: return packNormalised(operation, 16, false);
    case Intrinsic::PackSnorm2x16: return packNormalised(operation, 16, true);
    case Intrinsic::PackUnorm4x8: return packNormalised(operation, 8, false);
    case Intrinsic::PackSnorm4x8: return packNormalised(operation, 8, true);
    case Intrinsic::PackHalf2x16: return packFields(operation.each(Primitive::FloatToHalf));
    case Intrinsic::UnpackUnorm2x16: return unpackNormalised(first, 16, false);
    case Intrinsic::UnpackSnorm2x16: return unpackNormalised(first, 16, true);
    case Intrinsic::UnpackUnorm4x8: return unpackNormalised(first, 8, false);
    case Intrinsic::UnpackSnorm4x8: return unpackNormalised(first, 8, true);
    case Intrinsic::UnpackHalf2x16:
      return Terms{emit(Primitive::HalfToFloat, first), emit(Primitive::HalfToFloat, first >> 16)};
    case Intrinsic::QuantizeToHalf: return operation.each<1>(quantizeToHalf);
    case Intrinsic::Frexp:
      return joined(operation.each<1>([](Term x) { return splitFloat(x).significand; }),
                    operation.each<1>([](Term x) { return splitFloat(x).exponent; }));
    case Intrinsic::Ldexp: return operation.each<2>(scaleByPowerOfTwo);
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<Terms> expandBits(const Operation& operation) {
  const bool isSigned = operation.scalar() == ir::Scalar::Int;
  switch (operation.intrinsic()) {
    case Intrinsic::AddCarry:
      return joined(operation.each(Primitive::AddInt),
                    operation.each<2>([](Term x, Term y) { return emit(Primitive::LessUint, addInt(x, y), x) & 1U; }));
    case Intrinsic::SubtractBorrow:
      return joined(operation.each(Primitive::SubtractInt),
                    operation.each<2>([](Term x, Term y) { return emit(Primitive::LessUint, x, y) & 1U; }));
    case Intrinsic::MultiplyExtended:
      return joined(operation.each<2>([&](Term x, Term y) { return highProduct(x, y, isSigned); }),
                    operation.each(Primitive::MultiplyInt));
    case Intrinsic::BitfieldExtract:
      return operation.each<3>([&](Term x, Term offset, Term bits) { return extractField(x, offset, bits, isSigned); });
    case Intrinsic::BitfieldInsert: return operation.each<4>(insertField);
    case Intrinsic::ExtractBits:
      return operation.each<3>([&](Term x, Term offset, Term bits) {
        return extractField(x, offset, bitsWithinWord(offset, bits), isSigned);
      });
    case Intrinsic::InsertBits:
      return operation.each<4>([](Term base, Term insert, Term offset, Term bits) {
        return insertField(base, insert, offset, bitsWithinWord(offset, bits));
      });
    case Intrinsic::LeadingZeros:
      return operation.each<1>([](Term x) { return subtractInt(x.word(31), findHighestBit(x, false)); });
    case Intrinsic::TrailingZeros: return operation.each<1>([](Term x) { return atMost32(findLowestBit(x)); });
    case Intrinsic::BitfieldReverse: return operation.each<1>(reverseBits);
    case Intrinsic::BitCount: return operation.each<1>(countBits);
    case Intrinsic::FindLsb: return operation.each<1>(findLowestBit);
    case Intrinsic::FindMsb: return operation.each<1>([&](Term x) { return findHighestBit(x, isSigned); });
    default: return expandPacking(operation);
  }
}

}  // namespace fragstep::expansion
