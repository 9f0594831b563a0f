#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "interpreter/engine/pixels/comparison.h"
#include "interpreter/engine/pixels/frame.h"

// The fixed-function state of a draw. The meanings and the defaults are OpenGL's.
namespace fragstep {

enum class Topology : std::uint8_t { Points, Lines, LineStrip, LineLoop, Triangles, TriangleStrip, TriangleFan };

// Pixels of a target, counted as the fragment shader counts them.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const Rect&) const = default;
};

enum class Cull : std::uint8_t { None, Back, Front, Both };
enum class Winding : std::uint8_t { CounterClockwise, Clockwise };  // In clip space, with y up.

struct DepthState {
  bool test = false;  // Without the test, nothing is written either.
  Comparison function = Comparison::Less;
  bool write = true;
  std::array<float, 2> range{0, 1};
  float offsetFactor = 0;  // The polygon offset, which moves only triangles.
  float offsetUnits = 0;
  float offsetClamp = 0;       // Bounds the offset on the side of its own sign, unless it is 0.
  bool clipsFromZero = false;  // The near plane is at z = 0, and not at z = -w.
  bool clamps = false;         // The near and far planes cut nothing, and depths are clamped to `range`.

  bool operator==(const DepthState&) const = default;
};

enum class StencilOp : std::uint8_t { Keep, Zero, Replace, Increment, Decrement, Invert, IncrementWrap, DecrementWrap };

struct StencilFace {
  Comparison function = Comparison::Always;
  std::uint8_t reference = 0;
  std::uint8_t readMask = 0xff;
  std::uint8_t writeMask = 0xff;
  StencilOp onStencilFail = StencilOp::Keep;
  StencilOp onDepthFail = StencilOp::Keep;
  StencilOp onPass = StencilOp::Keep;

  bool operator==(const StencilFace&) const = default;
};

struct StencilState {
  bool test = false;
  StencilFace front;  // Also for points and lines.
  StencilFace back;

  bool operator==(const StencilState&) const = default;
};

enum class BlendEquation : std::uint8_t { Add, Subtract, ReverseSubtract, Min, Max };

enum class BlendFactor : std::uint8_t {
  Zero,
  One,
  SourceColour,
  OneMinusSourceColour,
  SourceAlpha,
  OneMinusSourceAlpha,
  TargetColour,
  OneMinusTargetColour,
  TargetAlpha,
  OneMinusTargetAlpha,
  ConstantColour,
  OneMinusConstantColour,
  ConstantAlpha,
  OneMinusConstantAlpha,
  SecondColour,  // The second source of dual-source blending.
  OneMinusSecondColour,
  SecondAlpha,
  OneMinusSecondAlpha,
  SourceAlphaSaturate,
};

struct BlendFunction {
  BlendEquation equation = BlendEquation::Add;
  BlendFactor source = BlendFactor::One;
  BlendFactor target = BlendFactor::Zero;

  bool operator==(const BlendFunction&) const = default;
};

using ColourMask = std::array<bool, 4>;

// How colours reach one target.
struct BlendState {
  bool enabled = false;  // An integer target never blends.
  BlendFunction colour;
  BlendFunction alpha;
  ColourMask mask{true, true, true, true};

  bool operator==(const BlendState&) const = default;
};

inline constexpr std::size_t kColourTargets = 8;

struct DrawState {
  std::optional<Rect> viewport;  // By default the whole target.
  std::optional<Rect> scissor;
  bool clipsFromTop = false;  // Turns the picture over in its viewport, and leaves facing as it is.
  Cull cull = Cull::None;
  Winding frontFace = Winding::CounterClockwise;
  float lineWidth = 1;
  float pointSize = 1;                // For a vertex shader that does not set its own.
  std::uint8_t clipDistances = 0xff;  // A bit for each element of gl_ClipDistance that clips.
  bool alphaToCoverage = false;       // Only for a multisampled target.
  DepthState depth;
  StencilState stencil;
  BlendState blend;
  std::array<std::optional<BlendState>, kColourTargets> blendAt;  // By location: replaces `blend`.
  Colour blendConstant{};

  bool operator==(const DrawState&) const = default;
};

// What is absent is left as it is.
struct Clear {
  std::optional<Colour> colour;
  std::optional<float> depth;
  std::optional<std::uint8_t> stencil;
  std::optional<Rect> scissor;
  ColourMask colourMask{true, true, true, true};
  std::uint8_t stencilMask = 0xff;

  bool operator==(const Clear&) const = default;
};

enum class Encoding : std::uint8_t {
  Unorm8,
  Srgb8,  // Alpha is linear.
  Snorm8,
  Unorm16,
  Unorm565,
  Unorm4,
  Unorm5551,
  Unorm1010102,
  Float111110,
  Float16,
  Float32,
  Int8,
  Int16,
  Int32,
  Uint8,
  Uint16,
  Uint32,
  Uint1010102,
};

struct ColourFormat {
  Encoding encoding = Encoding::Float32;
  int channels = 4;  // The others read as in (0, 0, 0, 1).

  bool isInteger() const { return encoding >= Encoding::Int8; }
  bool operator==(const ColourFormat&) const = default;
};

enum class DepthFormat : std::uint8_t { Unorm16, Unorm24, Float32 };

}  // namespace fragstep
