#include "ui/gl/gl_texture.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "interpreter/engine/texture/cube.h"

namespace fragstep {
namespace {

constexpr GLenum kCubeArrayTarget = 0x9009;  // From OpenGL 4.0.

constexpr GLint kRgb565 = 0x8D62;  // From OpenGL 4.1.

template <class Scalar, class Convert>
std::vector<Scalar> convertTexels(const TextureLevel& level, std::size_t channels, Convert convert) {
  std::vector<Scalar> scalars;
  scalars.reserve(level.texels.size() * channels);
  for (const Colour& texel : level.texels) {
    for (std::size_t c = 0; c < channels; ++c) scalars.push_back(static_cast<Scalar>(convert(texel[c])));
  }
  return scalars;
}

bool fitsInBytes(const TextureLevel& level) {
  const auto isByte = [](float value) {
    return value >= 0 && value <= 1 && std::abs(std::rint(value * 255) - value * 255) < 1e-4F;
  };
  return std::ranges::all_of(level.texels, [&](const Colour& texel) { return std::ranges::all_of(texel, isByte); });
}

template <class Scalar>
void uploadLevel(GLenum target, GLint index, const TextureLevel& level, TexelFormat format,
                 const std::vector<Scalar>& data) {
  const auto flat = [&](GLenum to, int height, const Scalar* first) {
    glTexImage2D(to, index, format.stored, level.width, height, 0, format.channels, format.type, first);
  };
  if (target == GL_TEXTURE_1D) {
    glTexImage1D(target, index, format.stored, level.width, 0, format.channels, format.type, data.data());
  } else if (target == GL_TEXTURE_1D_ARRAY || target == GL_TEXTURE_2D) {
    flat(target, target == GL_TEXTURE_2D ? level.height : level.depth, data.data());
  } else if (target == GL_TEXTURE_CUBE_MAP) {
    const std::size_t faceSize = data.size() / static_cast<std::size_t>(level.depth);
    for (int face = 0; face < kCubeFaces; ++face)
      flat(glFaceTargetOf(target, face), level.height, &data[face * faceSize]);
  } else {
    glTexImage3D(target, index, format.stored, level.width, level.height, level.depth, 0, format.channels, format.type,
                 data.data());
  }
}

// For mip levels that came from a file, and for depths and integers, whose mip levels a driver cannot generate.
void uploadEveryLevel(const Texture& texture, const ir::Opaque& sampler) {
  const GLenum target = glTargetOf(sampler);
  GLint index = 0;
  for (const TextureLevel& level : texture.levels()) {
    if (sampler.shadow) {
      uploadLevel(target, index++, level, {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
                  convertTexels<float>(level, 1, [](float value) { return value; }));
      continue;
    }
    if (sampler.result == ir::Scalar::Float) {
      uploadLevel(target, index++, level, {GL_RGBA32F, GL_RGBA, GL_FLOAT}, level.texels);
      continue;
    }
    const bool isSigned = sampler.result == ir::Scalar::Int;
    const auto truncate = [isSigned](double value) {
      const double lowest = isSigned ? -0x1p31 : 0;
      return static_cast<std::int64_t>(std::isnan(value) ? 0 : std::clamp(value, lowest, lowest + 0x1p32 - 1));
    };
    const TexelFormat format = isSigned ? TexelFormat{GL_RGBA32I, GL_RGBA_INTEGER, GL_INT}
                                        : TexelFormat{GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
    uploadLevel(target, index++, level, format, convertTexels<std::uint32_t>(level, 4, truncate));
  }
}

}  // namespace

TexelFormat texelFormatOf(ColourFormat format) {
  // By Encoding, then by the number of channels.
  constexpr auto kStored = std::to_array<std::array<GLint, 4>>({
      {GL_R8, GL_RG8, GL_RGB8, GL_RGBA8},
      {GL_SRGB8, GL_SRGB8, GL_SRGB8, GL_SRGB8_ALPHA8},
      {GL_R8_SNORM, GL_RG8_SNORM, GL_RGB8_SNORM, GL_RGBA8_SNORM},
      {GL_R16, GL_RG16, GL_RGB16, GL_RGBA16},
      {kRgb565, kRgb565, kRgb565, kRgb565},
      {GL_RGB4, GL_RGB4, GL_RGB4, GL_RGBA4},
      {GL_RGB5, GL_RGB5, GL_RGB5, GL_RGB5_A1},
      {GL_RGB10, GL_RGB10, GL_RGB10, GL_RGB10_A2},
      {GL_R11F_G11F_B10F, GL_R11F_G11F_B10F, GL_R11F_G11F_B10F, GL_R11F_G11F_B10F},
      {GL_R16F, GL_RG16F, GL_RGB16F, GL_RGBA16F},
      {GL_R32F, GL_RG32F, GL_RGB32F, GL_RGBA32F},
      {GL_R8I, GL_RG8I, GL_RGB8I, GL_RGBA8I},
      {GL_R16I, GL_RG16I, GL_RGB16I, GL_RGBA16I},
      {GL_R32I, GL_RG32I, GL_RGB32I, GL_RGBA32I},
      {GL_R8UI, GL_RG8UI, GL_RGB8UI, GL_RGBA8UI},
      {GL_R16UI, GL_RG16UI, GL_RGB16UI, GL_RGBA16UI},
      {GL_R32UI, GL_RG32UI, GL_RGB32UI, GL_RGBA32UI},
      {GL_RGB10_A2UI, GL_RGB10_A2UI, GL_RGB10_A2UI, GL_RGB10_A2UI},
  });
  const GLint stored = kStored.at(static_cast<std::size_t>(format.encoding)).at(format.channels - 1);
  return format.isInteger() ? TexelFormat{stored, GL_RGBA_INTEGER, GL_INT} : TexelFormat{stored, GL_RGBA, GL_FLOAT};
}

TexelFormat texelFormatOf(DepthFormat format, bool withStencil) {
  if (withStencil) {
    const GLint stored = format == DepthFormat::Float32 ? GL_DEPTH32F_STENCIL8 : GL_DEPTH24_STENCIL8;
    return {stored, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
  }
  constexpr std::array<GLint, 3> kStored{GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F};
  return {kStored[static_cast<std::size_t>(format)], GL_DEPTH_COMPONENT, GL_FLOAT};
}

GLenum glTargetOf(const ir::Opaque& sampler) {
  switch (sampler.dimension) {
    case ir::Dimension::One: return sampler.arrayed ? GL_TEXTURE_1D_ARRAY : GL_TEXTURE_1D;
    case ir::Dimension::Two: return sampler.arrayed ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    case ir::Dimension::Three: return GL_TEXTURE_3D;
    case ir::Dimension::Cube: break;
  }
  return sampler.arrayed ? kCubeArrayTarget : GL_TEXTURE_CUBE_MAP;
}

GLenum glFaceTargetOf(GLenum target, int face) {
  return target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + static_cast<GLenum>(face) : target;
}

GlTextureName uploadTexture(const Texture& texture, const ir::Opaque& sampler) {
  const GLenum target = glTargetOf(sampler);
  GlTextureName name = GlTextureName::madeBy(glGenTextures);
  glBindTexture(target, name.name());
  glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, static_cast<GLint>(texture.levels().size()) - 1);
  if (sampler.shadow || sampler.result != ir::Scalar::Float || texture.hasGivenMipmaps()) {
    uploadEveryLevel(texture, sampler);
    return name;
  }
  // A host would keep an ordinary picture in bytes, which drivers sample faster than floats.
  const TextureLevel& base = texture.levels()[0];
  if (fitsInBytes(base)) {
    uploadLevel(target, 0, base, {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
                convertTexels<std::uint8_t>(base, 4, [](float value) { return std::rint(value * 255); }));
  } else {
    uploadLevel(target, 0, base, {GL_RGBA32F, GL_RGBA, GL_FLOAT}, base.texels);
  }
  if (texture.levels().size() > 1) glGenerateMipmap(target);
  return name;
}

GlTextureName makeRenderTexture(GLenum target, TexelFormat format, Size size) {
  GlTextureName name = GlTextureName::madeBy(glGenTextures);
  glBindTexture(target, name.name());
  for (int face = 0; face < (target == GL_TEXTURE_CUBE_MAP ? kCubeFaces : 1); ++face) {
    glTexImage2D(glFaceTargetOf(target, face), 0, format.stored, size.width, size.height, 0, format.channels,
                 format.type, nullptr);
  }
  return name;
}

void configureSampler(const GlSamplerName& name, const ir::Opaque& sampler, const TextureBinding& binding) {
  const Filter filter = binding.filter;
  const bool blends = blendsTexels(filter) && sampler.result == ir::Scalar::Float;
  const GLint within = blends ? GL_LINEAR : GL_NEAREST;
  const GLint between = blends ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST;
  glSamplerParameteri(name.name(), GL_TEXTURE_MAG_FILTER, within);
  glSamplerParameteri(name.name(), GL_TEXTURE_MIN_FILTER, usesMipmaps(filter) ? between : within);

  constexpr std::array<GLint, 4> kWraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT, GL_CLAMP_TO_BORDER};
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
    glSamplerParameteri(name.name(), axis, kWraps[static_cast<std::size_t>(binding.wrap)]);
  }
  glSamplerParameteri(name.name(), GL_TEXTURE_COMPARE_MODE, sampler.shadow ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
  glSamplerParameteri(name.name(), GL_TEXTURE_COMPARE_FUNC, static_cast<GLint>(glComparisonOf(binding.comparison)));
}

}  // namespace fragstep
