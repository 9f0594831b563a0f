#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "interpreter/scene/compiled_scene.h"

namespace fragstep {

struct Survey;

// What a host puts in a uniform.
enum class HostValue : std::uint8_t {
  None,
  Size,           // Width, height, 1.
  SizeAndTexel,   // Width, height and their inverses.
  SizeAndOffset,  // Width, height, 0, 0.
  OffsetAndSize,
  Texel,
  TexelCentres,  // The first and the last, in 0..1.
  Aspect,        // Width over height, 1.
  Time,
  TimeDelta,
  Frame,
  FrameRate,
  Mouse,
  UnitMouse,  // In 0..1.
  Zeros,
  Ones,
  Identity,
  SampleRate,
  ChannelTimes,
  ChannelSizes,
  CubeFace,   // A matrix from (x, y, 1) in pixels to a direction.
  LastFrame,  // A sampler that reads the picture before this one.
};

// A uniform, varying or output that a host knows by name.
struct HostName {
  std::string_view name;
  HostValue value = HostValue::None;
  // How the host declares it, with "{}" for the name; empty where that is left to the shader.
  std::string_view declaration;
};

enum class HostKind : std::uint8_t { Plain, Shadertoy, Effect, Sksl };

struct Host {
  std::string_view name;  // As --host spells it.
  std::string_view title;
  HostKind kind = HostKind::Plain;
  std::span<const std::string_view> marks;  // A shader that uses one of these as a global is this host's.
  std::span<const HostName> names;
  AlphaMode alpha = AlphaMode::Straight;
  bool topLeft = false;
  bool versionless = false;  // Its shaders have no #version line of their own.
};

// The hidden uniforms that wrappers and varyings use.
inline constexpr std::string_view kSizeUniform = "fragstep_size";
inline constexpr std::string_view kFaceUniform = "fragstep_face";

std::span<const Host> allHosts();
const Host& hostNamed(std::string_view name);  // Throws an InputError that lists the names.
const Host& detectHost(const Survey& survey);

// People mix conventions, so a name that `host` does not know is looked up in the others.
HostValue hostValueOf(const Host& host, std::string_view name);

}  // namespace fragstep
