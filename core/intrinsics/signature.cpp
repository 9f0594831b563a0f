#include "core/intrinsics/signature.h"

#include <algorithm>
#include <optional>
#include <string_view>

namespace fragstep {
namespace {

using ir::Scalar;
using ir::Type;

// A letter for each operand: f is a float, i an int or uint, n either, w an int, uint or bool, b a bool and a any.
// Operands with the first operand's letter share its scalar type; j is an int or uint that is free to differ.
// The result is T for that scalar type or else a letter. Two letters are the fields of a struct.
struct Pattern {
  std::string_view operands;
  std::string_view result;
};

// clang-format off
std::optional<Pattern> componentWisePattern(Intrinsic intrinsic) {
  using enum Intrinsic;
  switch (intrinsic) {
    case Negate: case Abs: case Sign: return Pattern{"n", "T"};
    case Add: case Subtract: case Multiply: case Divide: case Remainder: case RemainderOfBits:
    case Mod: case Fmod: case Min: case Max:
      return Pattern{"nn", "T"};
    case Clamp: return Pattern{"nnn", "T"};
    case BitAnd: case BitOr: case BitXor: return Pattern{"ww", "T"};
    case BitNot: return Pattern{"w", "T"};
    case ShiftLeft: case ShiftRight: return Pattern{"ij", "T"};
    case Less: case LessEqual: case Greater: case GreaterEqual: return Pattern{"nn", "b"};
    case Equal: case NotEqual: return Pattern{"aa", "b"};
    case Convert: return Pattern{"a", "a"};
    case Bitcast: return Pattern{"n", "n"};
    case Radians: case Degrees: case Sin: case Cos: case Tan: case Asin: case Acos: case Atan: case Sinh: case Cosh:
    case Tanh: case Asinh: case Acosh: case Atanh: case Exp: case Log: case Exp2: case Log2: case Sqrt:
    case InverseSqrt: case Floor: case Ceil: case Trunc: case Round: case RoundEven: case Fract: case Saturate:
    case QuantizeToHalf: case Normalize: case DxFine: case DyFine: case WidthFine: case DxCoarse: case DyCoarse:
    case WidthCoarse: case ToLinearSrgb: case FromLinearSrgb:
      return Pattern{"f", "T"};
    case Atan2: case Pow: case SmallPow: case Step: return Pattern{"ff", "T"};
    case Mix: case SmoothStep: case Fma: return Pattern{"fff", "T"};
    case IsNan: case IsInf: return Pattern{"f", "b"};
    case Modf: return Pattern{"f", "TT"};
    case Frexp: return Pattern{"f", "Ti"};
    case Ldexp: return Pattern{"fj", "T"};
    case AddCarry: case SubtractBorrow: case MultiplyExtended: return Pattern{"ii", "TT"};
    case DivideOrKeep: case RemainderOrZero: return Pattern{"ii", "T"};
    case ConvertSaturating: return Pattern{"f", "i"};
    case LeadingZeros: case TrailingZeros: return Pattern{"i", "T"};
    case BitfieldExtract: case ExtractBits: return Pattern{"ijj", "T"};
    case BitfieldInsert: case InsertBits: return Pattern{"iijj", "T"};
    case BitfieldReverse: case BitCount: case FindLsb: case FindMsb: return Pattern{"i", "i"};
    default: return std::nullopt;
  }
}
// clang-format on

bool letterAdmits(char letter, Scalar scalar) {
  switch (letter) {
    case 'f': return scalar == Scalar::Float;
    case 'i':
    case 'j': return scalar == Scalar::Int || scalar == Scalar::Uint;
    case 'n': return scalar != Scalar::Bool;
    case 'w': return scalar != Scalar::Float;
    case 'b': return scalar == Scalar::Bool;
    default: return true;
  }
}

bool sameExtent(const Type& a, const Type& b) {
  return a.isNumeric() && b.isNumeric() && a.shape().rows == b.shape().rows && a.shape().columns == b.shape().columns;
}

bool fitsPattern(const Signature& signature, Pattern pattern) {
  const std::vector<Type>& operands = signature.operands;
  if (operands.size() != pattern.operands.size()) return false;
  const Type& widest = *std::ranges::max_element(operands, {}, &Type::slots);
  const Scalar first = operands[0].shape().scalar;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const Scalar scalar = operands[i].shape().scalar;
    if (!operands[i].isScalar() && !sameExtent(operands[i], widest)) return false;
    if (!letterAdmits(pattern.operands[i], scalar)) return false;
    if (pattern.operands[i] == pattern.operands[0] && scalar != first) return false;
  }
  const auto fits = [&](const Type& type, char letter) {
    const Scalar scalar = type.shape().scalar;
    return sameExtent(type, widest) && (letter == 'T' ? scalar == first : letterAdmits(letter, scalar));
  };
  const Type& result = signature.result;
  if (pattern.result.size() == 1) return fits(result, pattern.result[0]);
  return result.isStruct() && result.fields().size() == 2 && fits(result.fields()[0].type, pattern.result[0]) &&
         fits(result.fields()[1].type, pattern.result[1]);
}

bool fitsProduct(const Type& left, const Type& right, const Type& result) {
  for (const Type* type : {&left, &right}) {
    if (!type->isNumeric() || type->isScalar() || type->shape().scalar != Scalar::Float) return false;
  }
  const ir::Shape a = left.shape();
  const ir::Shape b = right.shape();
  if (left.isVector()) return right.isMatrix() && a.rows == b.rows && result == Type::vector(Scalar::Float, b.columns);
  return a.columns == b.rows && result == Type::matrix(b.columns, a.rows);
}

bool fitsWholeValues(const Signature& signature) {
  using enum Intrinsic;
  const Type& first = signature.operands.front();
  const Type& last = signature.operands.back();
  const int rows = first.shape().rows;
  const auto floats = [](int size) { return Type::vector(Scalar::Float, size); };
  const auto is = [&](const std::vector<Type>& operands, const Type& result) {
    return signature.operands == operands && signature.result == result;
  };
  const Type vector = floats(rows);
  const Type square = Type::matrix(rows, rows);
  const Type truth = Type::scalar(Scalar::Bool);
  // SPIR-V leaves the sign of a packed word open.
  const auto word = [](const Type& type) {
    return type == Type::scalar(Scalar::Int) ? type : Type::scalar(Scalar::Uint);
  };
  // clang-format off
  switch (signature.intrinsic) {
    case Any: case All: return is({Type::vector(Scalar::Bool, rows)}, truth);
    case Same: case Different: return is({first, first}, truth);
    case Select: return is({first, first, truth}, first) ||
                        (first.isNumeric() &&
                         is({first, first, Type::matrix(Scalar::Bool, first.shape().columns, rows)}, first));
    case MatrixMultiply: return signature.operands.size() == 2 && fitsProduct(first, last, signature.result);
    case PackUnorm2x16: case PackSnorm2x16: case PackHalf2x16: return is({floats(2)}, word(signature.result));
    case PackUnorm4x8: case PackSnorm4x8: return is({floats(4)}, word(signature.result));
    case UnpackUnorm2x16: case UnpackSnorm2x16: case UnpackHalf2x16: return is({word(first)}, floats(2));
    case UnpackUnorm4x8: case UnpackSnorm4x8: return is({word(first)}, floats(4));
    case Length: return is({vector}, floats(1));
    case Distance: return is({vector, vector}, floats(1));
    case Dot: return first.isNumeric() && !first.isMatrix() && first.shape().scalar != Scalar::Bool &&
                     is({first, first}, first.element());
    case Cross: return is({floats(3), floats(3)}, floats(3));
    case FaceForward: return is({vector, vector, vector}, vector);
    case Reflect: return is({vector, vector}, vector);
    case Refract: return is({vector, vector, floats(1)}, vector);
    case OuterProduct: return is({vector, floats(last.shape().rows)}, Type::matrix(last.shape().rows, rows));
    case Transpose: return first.isMatrix() && is({first}, Type::matrix(rows, first.shape().columns));
    case Determinant: return is({square}, floats(1));
    case Inverse: return first.isMatrix() && is({square}, square);
    case Unpremultiply: return is({floats(4)}, floats(4));
    default: return false;
  }
  // clang-format on
}

}  // namespace

bool isWellFormed(const Signature& signature) {
  if (signature.operands.empty()) return false;
  const std::optional<Pattern> pattern = componentWisePattern(signature.intrinsic);
  return pattern ? fitsPattern(signature, *pattern) : fitsWholeValues(signature);
}

std::string describe(const Signature& signature) {
  std::string operands;
  for (const Type& type : signature.operands) operands += (operands.empty() ? "" : ", ") + type.name();
  return std::string(info(signature.intrinsic).spelling) + "(" + operands + ") -> " + signature.result.name();
}

}  // namespace fragstep
