#include "core/types/type_names.h"

#include <fmt/format.h>

#include <array>
#include <string_view>

namespace fragstep::ir {
namespace {

using FourNames = std::array<std::string_view, 4>;
constexpr FourNames kScalarNames{"float", "int", "uint", "bool"};
constexpr FourNames kGlslPrefixes{"", "i", "u", "b"};
constexpr FourNames kDimensionNames{"1D", "2D", "3D", "Cube"};

template <class Enum>
std::string_view nameFrom(const FourNames& names, Enum value) {
  return names.at(static_cast<std::size_t>(value));
}

std::string glslNumeric(Shape shape) {
  if (shape.slots() == 1) return std::string(nameFrom(kScalarNames, shape.scalar));
  const std::string_view prefix = nameFrom(kGlslPrefixes, shape.scalar);
  if (shape.columns == 1) return fmt::format("{}vec{}", prefix, shape.rows);
  if (shape.columns == shape.rows) return fmt::format("{}mat{}", prefix, shape.rows);
  return fmt::format("{}mat{}x{}", prefix, shape.columns, shape.rows);
}

std::string glslHandle(Opaque opaque) {
  using enum Opaque::Role;
  if (opaque.role == ChildShader) return "shader";
  if (opaque.role == ChildColourFilter) return "colorFilter";
  if (opaque.role == ChildBlender) return "blender";
  if (opaque.role == Sampler) return opaque.shadow ? "samplerShadow" : "sampler";
  return fmt::format("{}{}{}{}{}", nameFrom(kGlslPrefixes, opaque.result),
                     opaque.role == Texture ? "texture" : "sampler", nameFrom(kDimensionNames, opaque.dimension),
                     opaque.arrayed ? "Array" : "", opaque.shadow ? "Shadow" : "");
}

std::string hlslScalar(Scalar scalar, Spelling::Width width) {
  using enum Spelling::Width;
  const std::string_view plain = nameFrom(kScalarNames, scalar);
  if (width == Plain || scalar == Scalar::Bool) return std::string(plain);
  if (width == Min16 || width == Min12 || width == Min10) {
    return fmt::format("min{}{}", width == Min16 ? 16 : width == Min12 ? 12 : 10, plain);
  }
  if (scalar != Scalar::Float) return std::string(plain);
  return width == Double ? "double" : "half";
}

std::string hlslNumeric(Shape shape, Spelling spelling) {
  std::string name = hlslScalar(shape.scalar, spelling.width);
  if (shape.columns > 1 || spelling.form == Spelling::Form::Matrix) {
    return fmt::format("{}{}x{}", name, shape.columns, shape.rows);
  }
  if (shape.rows > 1 || spelling.form == Spelling::Form::Vector) name += std::to_string(shape.rows);
  return name;
}

std::string hlslHandle(Opaque opaque, Spelling spelling) {
  if (opaque.role == Opaque::Role::Sampler) return opaque.shadow ? "SamplerComparisonState" : "SamplerState";
  const std::string_view dimension = nameFrom(kDimensionNames, opaque.dimension);
  if (opaque.role == Opaque::Role::Combined) {
    return fmt::format("sampler{}", opaque.dimension == Dimension::Cube ? "CUBE" : dimension);
  }
  std::string name =
      fmt::format("Texture{}{}{}", dimension, spelling.multisampled ? "MS" : "", opaque.arrayed ? "Array" : "");
  if (spelling.channels == 0 && opaque.result == Scalar::Float) return name;
  const Shape texel{opaque.result, 1, spelling.channels == 0 ? std::uint8_t{4} : spelling.channels};
  return fmt::format("{}<{}>", name, hlslNumeric(texel, {.width = spelling.width}));
}

std::string_view wgslScalar(Scalar scalar, bool half) {
  return half && scalar == Scalar::Float ? "f16" : nameFrom({"f32", "i32", "u32", "bool"}, scalar);
}

std::string wgslNumeric(Shape shape, bool half) {
  const std::string_view scalar = wgslScalar(shape.scalar, half);
  if (shape.slots() == 1) return std::string(scalar);
  const std::string_view suffix = scalar == "f16" ? "h" : nameFrom({"f", "i", "u", "<bool>"}, shape.scalar);
  if (shape.columns == 1) return fmt::format("vec{}{}", shape.rows, suffix);
  return fmt::format("mat{}x{}{}", shape.columns, shape.rows, suffix);
}

std::string wgslHandle(Opaque opaque, Spelling spelling) {
  if (opaque.role == Opaque::Role::Sampler) return opaque.shadow ? "sampler_comparison" : "sampler";
  std::string name =
      fmt::format("texture_{}{}{}{}", opaque.shadow ? "depth_" : "", spelling.multisampled ? "multisampled_" : "",
                  nameFrom({"1d", "2d", "3d", "cube"}, opaque.dimension), opaque.arrayed ? "_array" : "");
  return opaque.shadow ? name : fmt::format("{}<{}>", name, wgslScalar(opaque.result, false));
}

bool hasWrittenLength(const Type& array) { return array.length() > 0 && !array.spelling().runtimeSized; }

std::string arrayName(const Type& type, Notation notation) {
  if (notation == Notation::Wgsl) {
    const std::string element = type.element().name(notation);
    return hasWrittenLength(type) ? fmt::format("array<{}, {}>", element, type.length())
                                  : fmt::format("array<{}>", element);
  }
  if (notation == Notation::Hlsl && type.spelling().runtimeSized) {
    return fmt::format("StructuredBuffer<{}>", type.element().name(notation));
  }
  std::string sizes;
  Type inner = type;
  for (; inner.isArray(); inner = inner.element()) {
    sizes += hasWrittenLength(inner) ? fmt::format("[{}]", inner.length()) : "[]";
  }
  return inner.name(notation) + sizes;
}

}  // namespace

std::string spellBuiltInType(const Type& type, Notation notation) {
  if (type.isArray()) return arrayName(type, notation);
  switch (notation) {
    case Notation::Hlsl:
      return type.isOpaque() ? hlslHandle(type.opaque(), type.spelling()) : hlslNumeric(type.shape(), type.spelling());
    case Notation::Wgsl:
      return type.isOpaque() ? wgslHandle(type.opaque(), type.spelling()) : wgslNumeric(type.shape(), type.isHalf());
    case Notation::Glsl: break;
  }
  return type.isOpaque() ? glslHandle(type.opaque()) : glslNumeric(type.shape());
}

}  // namespace fragstep::ir
