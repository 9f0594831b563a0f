#include <fmt/format.h>

#include <array>

#include "core/frontends/glsl/context/dialect.h"
#include "core/frontends/glsl/context/words.h"

namespace fragstep::check {

namespace {

using ir::Scalar;

// Reads 2, 3 or 4; else gives 0.
int dropSize(std::string_view& text) {
  if (text.empty() || text[0] < '2' || text[0] > '4') return 0;
  const int size = text[0] - '0';
  text.remove_prefix(1);
  return size;
}

Scalar dropScalarLetter(std::string_view& text) {
  if (dropPrefix(text, "i")) return Scalar::Int;
  if (dropPrefix(text, "u")) return Scalar::Uint;
  return dropPrefix(text, "b") ? Scalar::Bool : Scalar::Float;
}

Since sinceOfScalar(Scalar scalar) { return scalar == Scalar::Uint ? kGlsl130 : kEverywhere; }

// `float`, and the forms of SkSL and HLSL: `half3`, `float2x4`.
std::optional<BuiltInType> findSizedScalar(std::string_view name, bool withSizes) {
  struct Row {
    std::string_view name;
    Scalar scalar;
    bool half;
  };
  constexpr std::array kRows{Row{"float", Scalar::Float, false}, Row{"int", Scalar::Int, false},
                             Row{"uint", Scalar::Uint, false},   Row{"bool", Scalar::Bool, false},
                             Row{"half", Scalar::Float, true},   Row{"short", Scalar::Int, true},
                             Row{"ushort", Scalar::Uint, true}};
  for (const Row& row : kRows) {
    if (!dropPrefix(name, row.name)) continue;
    if (!withSizes && (row.half || !name.empty())) return std::nullopt;
    const Since since = sinceOfScalar(row.scalar);
    if (name.empty()) return BuiltInType{ir::Type::scalar(row.scalar), since, row.half};
    const int size = dropSize(name);
    if (size == 0) return std::nullopt;
    if (name.empty()) return BuiltInType{ir::Type::vector(row.scalar, size), since, row.half};
    const int rows = dropPrefix(name, "x") ? dropSize(name) : 0;
    if (rows == 0 || !name.empty() || row.scalar != Scalar::Float) return std::nullopt;
    return BuiltInType{ir::Type::matrix(size, rows), size == rows ? kEverywhere : kGlsl120, row.half};
  }
  return std::nullopt;
}

std::optional<BuiltInType> findMatrix(std::string_view sizes) {
  const int columns = dropSize(sizes);
  if (columns == 0) return std::nullopt;
  if (sizes.empty()) return BuiltInType{ir::Type::matrix(columns, columns), kEverywhere};
  const int rows = dropPrefix(sizes, "x") ? dropSize(sizes) : 0;
  if (rows == 0 || !sizes.empty()) return std::nullopt;
  return BuiltInType{ir::Type::matrix(columns, rows), {120, 300, columns == rows ? InSksl::Yes : InSksl::Es3}};
}

Since sinceOfSampler(ir::Opaque opaque) {
  const bool cube = opaque.dimension == ir::Dimension::Cube;
  const bool oneAxis = opaque.dimension == ir::Dimension::One;
  if (opaque.role != ir::Opaque::Role::Combined) return {140, 310};
  if (cube && opaque.arrayed) {
    return {400, 320, InSksl::No,
            "GL_ARB_texture_cube_map_array GL_EXT_texture_cube_map_array GL_OES_texture_cube_map_array"};
  }
  if (opaque.arrayed || opaque.result != Scalar::Float || (cube && opaque.shadow)) {
    return {130, oneAxis ? 0 : 300, InSksl::No, "GL_EXT_texture_array GL_EXT_gpu_shader4"};
  }
  if (oneAxis) return kDesktop;
  if (opaque.shadow) return {110, 300, InSksl::No, "GL_EXT_shadow_samplers"};
  return opaque.dimension == ir::Dimension::Three ? Since{110, 300, InSksl::No, "GL_OES_texture_3D"} : kAllGlsl;
}

std::optional<BuiltInType> findSampler(std::string_view name, Scalar result) {
  ir::Opaque opaque{.result = result};
  if (dropPrefix(name, "texture")) {
    opaque.role = ir::Opaque::Role::Texture;
  } else if (!dropPrefix(name, "sampler") || result == Scalar::Bool) {
    return std::nullopt;
  }
  const bool plain = result == Scalar::Float && opaque.role == ir::Opaque::Role::Combined;
  if (plain && name == "ExternalOES") {
    return BuiltInType{ir::Type(opaque),
                       {110, 0, InSksl::No, "GL_OES_EGL_image_external GL_OES_EGL_image_external_essl3"}};
  }
  if (const std::optional<ir::Dimension> dimension = dropDimension(name)) {
    opaque.dimension = *dimension;
  } else {
    if (!plain) return std::nullopt;
    opaque.role = ir::Opaque::Role::Sampler;
  }
  const bool layered = opaque.dimension != ir::Dimension::Three;
  opaque.arrayed = layered && opaque.role != ir::Opaque::Role::Sampler && dropPrefix(name, "Array");
  opaque.shadow = layered && plain && dropPrefix(name, "Shadow");
  if (!name.empty() || result == Scalar::Bool) return std::nullopt;
  return BuiltInType{ir::Type(opaque), sinceOfSampler(opaque)};
}

std::optional<BuiltInType> findChild(std::string_view name) {
  using enum ir::Opaque::Role;
  for (const ir::Opaque::Role role : {ChildShader, ChildColourFilter, ChildBlender}) {
    const ir::Type type(ir::Opaque{.role = role});
    if (type.name() == name) return BuiltInType{type, kOnlySksl};
  }
  return std::nullopt;
}

}  // namespace

std::optional<BuiltInType> Dialect::findType(std::string_view name) const {
  if (name == "void") return BuiltInType{ir::Type(), kEverywhere};
  if (auto found = findSizedScalar(name, rules.sizedScalarTypes)) return found;
  if (dropPrefix(name, "mat")) return findMatrix(name);
  if (rules.childEffects) {
    if (auto found = findChild(name)) return found;
  }
  const Scalar scalar = dropScalarLetter(name);
  if (!dropPrefix(name, "vec")) return findSampler(name, scalar);
  const int size = dropSize(name);
  if (size == 0 || !name.empty()) return std::nullopt;
  return BuiltInType{ir::Type::vector(scalar, size), sinceOfScalar(scalar)};
}

std::string Dialect::nameOf(const ir::Type& type) const {
  if (!rules.printsSizedScalars) return type.name();
  if (type.isArray() && type.length() > 0) return fmt::format("{}[{}]", nameOf(type.element()), type.length());
  if (!type.isVector() && !type.isMatrix()) return type.name();
  const ir::Shape shape = type.shape();
  const std::string columns = type.isMatrix() ? fmt::format("{}x", shape.columns) : "";
  return fmt::format("{}{}{}", ir::Type::scalar(shape.scalar).name(), columns, shape.rows);
}

std::string explainLeftOut(std::string_view name) {
  struct Row {
    std::string_view what;
    std::array<std::string_view, 10> prefixes;
  };
  static constexpr std::array kRows{
      Row{"doubles", {"double", "dvec", "dmat", "packDouble", "unpackDouble", "f64vec", "float64_t"}},
      Row{"8-, 16- and 64-bit types",
          {"int8_t", "uint8_t", "int16_t", "uint16_t", "int64_t", "uint64_t", "float16_t", "f16vec", "i64vec",
           "u64vec"}},
      Row{"images",
          {"image1D", "image2D", "image3D", "imageCube", "imageBuffer", "iimage", "uimage", "imageLoad", "imageStore",
           "imageSize"}},
      Row{"atomics", {"atomic", "imageAtomic", "memoryBarrier"}},
      Row{"multisample textures", {"sampler2DMS", "isampler2DMS", "usampler2DMS", "texture2DMS", "textureSamples"}},
      Row{"buffer textures", {"samplerBuffer", "isamplerBuffer", "usamplerBuffer", "textureBuffer"}},
      Row{"rectangle textures", {"sampler2DRect", "isampler2DRect", "usampler2DRect", "texture2DRect", "shadow2DRect"}},
      Row{"subpass inputs and framebuffer fetch", {"subpass", "isubpass", "usubpass", "gl_LastFrag"}},
      Row{"subgroup operations", {"subgroup", "gl_Subgroup", "anyInvocation", "allInvocations"}},
      Row{"geometry, tessellation and compute shaders",
          {"gl_Tess", "gl_GlobalInvocation", "gl_LocalInvocation", "gl_WorkGroup", "gl_InvocationID", "EmitVertex"}},
  };
  for (const Row& row : kRows) {
    for (const std::string_view prefix : row.prefixes) {
      if (!prefix.empty() && name.starts_with(prefix))
        return fmt::format("{} are not supported ('{}')", row.what, name);
    }
  }
  return "";
}

}  // namespace fragstep::check
