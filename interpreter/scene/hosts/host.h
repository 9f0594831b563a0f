#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/scene/compiled_scene.h"

namespace fragstep {

struct Survey;

// What a host puts in a uniform.
enum class HostValue : std::uint8_t {
  None,
  Size,           // Width, height, 1.
  SizeAndTexel,   // Width, height, 1 / width, 1 / height.
  SizeAndOffset,  // Width, height, 0, 0.
  SizeAndFlip,    // Width, height, -1, 0.
  OffsetAndSize,  // 0, 0, width, height.
  Texel,          // 1 / width, 1 / height.
  TexelCentres,   // The centres of the first and the last texel, in 0..1.
  Aspect,         // Width / height, 1.
  Time,
  TimeDelta,
  TimeSinceLastFrame,  // Likewise, but 0 in the first frame.
  Date,                // Year, month, day, seconds. January is HostUniform::number.
  Frame,               // The first is HostUniform::number.
  FrameRate,
  Mouse,
  UnitMouse,  // The mouse in 0..1.
  Zeros,
  Ones,
  Identity,
  Number,   // HostUniform::number.
  Numbers,  // HostUniform::numbers.
  ChannelTimes,
  ChannelSizes,
  PixelsToClip,  // A mat4 from pixels, counted from the top left, to clip space.
  // A stand-in for a terminal's cursor, which jumps between two places once a second:
  Cursor,      // Left, top, width, height. HostUniform::number is -1 for the place before the last jump.
  CursorTime,  // Of the last jump.
  Palette,     // A terminal's 256 colours.
  CubeFace,    // A matrix from (x, y, 1) in pixels to a direction.
  LastFrame,   // A sampler that reads the previous frame's picture.
  Filtered,    // A sampler for the picture that is being filtered, which the host clamps at its edges.
};

struct HostUniform {
  std::string_view name;
  HostValue value = HostValue::None;
  double number = 0;
  std::array<double, 4> numbers{};
  std::string_view of;  // The sampler whose size a Size, a Texel or the like is taken from; empty for the target's.
  DefaultPicture picture = DefaultPicture::None;  // Of a sampler.
};

// A function that a host calls in a shader that has no `main`.
struct HostEntry {
  std::string_view function;
  std::string_view mainFile;  // In assets/hosts: the `main` that makes the call.
  bool forCubemap = false;
  // To tell the host, the function needs this many parameters, and the shader must use one of the words, if any.
  int leastParameters = 0;
  std::span<const std::string_view> words;
  ir::Stage stage = ir::Stage::Fragment;
};

struct HostMacro {
  std::string_view name;
  std::string_view value;
};

// What a host's compiler assumes. A shader must be preprocessed with these even to be surveyed.
struct HostDialect {
  Version version;  // For a shader with no #version line.
  std::span<const HostMacro> macros;
  bool binding = false;          // The version holds even for a shader with its own `main`, and for a vertex shader.
  std::string_view vertexMacro;  // Defined only in that stage, unless empty.
  std::string_view fragmentMacro;
};

// What a host reads in a shader's comments and pragmas.
struct HostHeader {
  std::vector<ShaderParameter> parameters;
  std::string declarations;  // GLSL that comes after the prelude, and is as hidden.
};

// A varying that the host's vertex shader gives, as an expression of `vec2 uv` and of uniforms.
struct HostInput {
  std::string_view name;
  std::string_view expression;
};

// How a host is told whose shaders can look just like another's. A lone shader that the other host would get, and that
// may fit, is this host's if a folder in its path has this host's name in it, or if only this host compiles it.
struct HostVariant {
  std::string_view of;
  bool (*mayFit)(const Survey& survey) = nullptr;
};

// A program that shaders are written for. Code reads these fields, and never asks which host it has.
struct Host {
  std::string_view name;  // As --host spells the host.
  std::string_view title;

  // How the host is told: by a test of its own, else by an entry function, else by a global that is one of the marks.
  // The test sees the text with its comments, and is made before the language is known: it says that the text is GLSL.
  bool (*isToldBy)(std::string_view text, const Survey& survey) = nullptr;
  const HostVariant* variant = nullptr;
  std::span<const HostEntry> entries;
  std::span<const std::string_view> marks;
  std::span<const std::string_view> undeclaredMarks;  // These count only where the shader leaves them undeclared.
  bool versionless = false;                           // The marks count only in a shader with no #version line.

  std::span<const std::string_view> vertexMarks;  // Names that a vertex shader uses without declaring them.

  // How the host compiles.
  const HostDialect* dialect = nullptr;
  HostHeader (*readHeader)(const SourceFile& shader) = nullptr;  // May throw InputError.
  std::span<const std::string_view> preludes;                    // In assets/hosts.
  std::span<const std::string_view> vertexPreludes;
  std::span<const std::string_view> wrappers;  // In assets/hosts. They follow the shader as they are, in both stages.
  // Completes the parameters of a shader in `folder` from its project's files. May throw InputError.
  void (*readProject)(const std::string& folder, std::span<ShaderParameter> parameters) = nullptr;
  std::span<const HostMacro> meshMacros;  // Defined for a shader that is drawn on a mesh and spells their names.
  bool setsPrecision = true;              // The prelude starts with `precision highp` statements.
  bool takesBareStatements = false;       // A text with no function is the body of `main`.
  bool hasChannels = false;               // iChannel0 to iChannel3 take the types of their textures.
  bool hasWebGlGuarantees = false;        // Unset variables and fetches outside a texture give zero.

  // What the host supplies.
  std::span<const HostUniform> uniforms;
  bool lendsUniforms = false;   // The uniforms' names mean the same under any host, as `size` or `opacity` would not.
  bool borrowsUniforms = true;  // Else `time` is the shader's own uniform, whatever other hosts lend.
  bool isRecorded = false;      // All values come from a capture, so that none is made up.
  std::span<const HostInput> inputs;
  Filter filter = Filter::Linear;  // Of a texture that has no option of its own.
  Wrap wrap = Wrap::Repeat;

  // Whether v = 0 is the top of the picture and of textures, though gl_FragCoord counts up from the bottom: always, or
  // in a shader that has one of these globals.
  bool vRunsDown = false;
  std::span<const std::string_view> vRunsDownMarks;

  // How the host shows the picture.
  ir::Origin origin = ir::Origin::BottomLeft;
  AlphaMode alpha = AlphaMode::Straight;
};

// The hidden uniforms that wrappers and varyings use.
inline constexpr std::string_view kSizeUniform = "fragstep_size";
inline constexpr std::string_view kFaceUniform = "fragstep_face";
// Starts the name of a prelude's declaration where the shader has taken the plain name.
inline constexpr std::string_view kRenamedPrefix = "fragstep_host_";

std::span<const Host> allHosts();                                     // In the order of detection.
const Host& hostNamed(std::string_view name);                         // Throws an InputError that lists the names.
const Host* hostToldBy(std::string_view text, const Survey& survey);  // By Host::isToldBy; else null.
const Host& detectHost(const Survey& survey);
const Host* variantOfHost(const Host& host, const Survey& survey);  // One that may fit, or null.
// For a host that calls a function with an everyday name: the text is plainly for some other host or language.
bool hasAnotherEntry(const Survey& survey);
const Host* detectVertexHost(const Survey& survey);  // Null for a vertex shader that needs nothing declared.
bool vRunsDown(const Host& host, const Survey& survey);
// The dialect of a host whose entry function is spelt out in `files`, or null: a guess for the first survey.
const HostDialect* guessDialect(std::span<const SourceFile> files);

// Of all hosts, since `#if` may hide what tells the host until they are defined.
std::vector<HostMacro> meshMacrosIn(std::span<const SourceFile> files);

// People mix conventions, so a name that `host` does not know is looked up in the hosts that lend their uniforms.
HostUniform hostUniformOf(const Host& host, std::string_view name);

}  // namespace fragstep
