#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/glsl/dialect_rules.h"
#include "core/source/language.h"
#include "core/types/type.h"

namespace fragstep::check {

enum class InSksl : std::uint8_t { No, Es3, Yes };

// Where something exists: from which desktop and ES version (0 for none), or with one of some extensions.
struct Since {
  int desktop = 0;
  int es = 0;
  InSksl sksl = InSksl::No;
  std::string_view extensions;  // Separated by spaces.
  bool legacy = false;          // Removed in ES 3.00.
};

inline constexpr Since kEverywhere{110, 100, InSksl::Yes};
inline constexpr Since kAllGlsl{110, 100};
inline constexpr Since kLegacyGlsl{.desktop = 110, .es = 100, .legacy = true};
inline constexpr Since kDesktop{110, 0};
inline constexpr Since kGlsl120{120, 300, InSksl::Es3};
inline constexpr Since kGlsl130{130, 300, InSksl::Es3, "GL_EXT_gpu_shader4"};
inline constexpr Since kOnlySksl{0, 0, InSksl::Yes};
inline constexpr std::string_view kShader5 = "GL_ARB_gpu_shader5 GL_EXT_gpu_shader5 GL_OES_gpu_shader5";
inline constexpr std::string_view k420Pack = "GL_ARB_shading_language_420pack";

// clang-format off
#define FRAGSTEP_FEATURES(X) /* name, what messages call it, the fields of its Since */                             \
  X(IntToFloat, "an implicit conversion", 120, 0, InSksl::No, "GL_EXT_shader_implicit_conversions")                 \
  X(IntToUint, "an implicit conversion", 400, 0, InSksl::No, "GL_ARB_gpu_shader5 GL_EXT_shader_implicit_conversions") \
  X(FloatSuffix, "the suffix 'f'", 120, 300)                                                                        \
  X(Unsigned, "an unsigned number", 130, 300, InSksl::Es3, "GL_EXT_gpu_shader4")                                    \
  X(IntegerOperators, "this operator", 130, 300, InSksl::Es3, "GL_EXT_gpu_shader4")                                 \
  X(Switch, "'switch'", 130, 300, InSksl::Yes)                                                                      \
  X(WhileLoops, "a 'while' or 'do' loop", 110, 100, InSksl::Es3)                                                    \
  X(Discard, "'discard'", 110, 100)                                                                                 \
  X(ArrayValues, "using a whole array as a value", 120, 300, InSksl::Es3)                   \
  X(ArrayTypes, "an array size after the type", 120, 100, InSksl::Yes)                                              \
  X(ArraysOfArrays, "an array of arrays", 430, 310, InSksl::No, "GL_ARB_arrays_of_arrays")                          \
  X(ImplicitArraySize, "an array without a size", 110, 0)                                                           \
  X(BraceInitialisers, "an initialiser in braces", 420, 0, InSksl::No, k420Pack)                                    \
  X(ScalarSwizzles, "a swizzle of a scalar", 420, 0, InSksl::Yes, k420Pack)                                         \
  X(VectorLength, "'.length()' of a vector or matrix", 420, 310, InSksl::No, k420Pack)                              \
  X(MatrixFromMatrix, "making a matrix from a matrix", 120, 100, InSksl::Yes)                                       \
  X(RunTimeConst, "a 'const' whose value is not constant", 420, 0, InSksl::No, k420Pack)                            \
  X(UniformInitialisers, "an initialiser on a uniform", 120, 0)                                                     \
  X(RunTimeGlobals, "a global whose initialiser is not constant", 110, 100, InSksl::No,                             \
    "GL_EXT_shader_non_constant_global_initializers", true)                                                         \
  X(InOutGlobals, "an 'in' or 'out' variable", 130, 300, InSksl::No,                                                \
    "GL_ARB_explicit_attrib_location GL_ARB_fragment_coord_conventions")                                            \
  X(StructInputs, "an input that is a struct", 150, 300)                                                            \
  X(FreeQualifierOrder, "this order of qualifiers", 420, 310, InSksl::Yes, k420Pack)                                \
  X(UniformBlocks, "a uniform block", 140, 300, InSksl::No, "GL_ARB_uniform_buffer_object")                         \
  X(InputBlocks, "an input block", 150, 320, InSksl::No, "GL_EXT_shader_io_blocks GL_OES_shader_io_blocks")         \
  X(OutputBlocks, "an output block", 150, 320, InSksl::No, "GL_EXT_shader_io_blocks GL_OES_shader_io_blocks")       \
  X(StructOutputs, "an output that is a struct", 150, 300)                                                          \
  X(ArrayAttributes, "an attribute that is an array", 150, 0)                                                       \
  X(PrecisionStatements, "a 'precision' statement", 110, 100)
// clang-format on

#define X(name, ...) name,
enum class Feature : std::uint8_t { FRAGSTEP_FEATURES(X) };
#undef X

struct BuiltInType {
  ir::Type type;
  Since since;
  bool half = false;  // `half` or `short`.
};

// The rules of one language at one version.
struct Dialect {
  glsl::DialectRules rules;
  Version version;
  std::vector<std::string> extensions;
  // Every feature of every version exists. For text without `#version`, and for watch expressions.
  bool offersEveryVersion = false;
  // What the version forbids but drivers accept is no error, though features stay those of the version. For the same
  // text, and for shaders inside a host, many of which were written for an older version than the host now names.
  bool waivesStrictRules = false;
  bool strictEs2 = false;
  bool forVertex = false;

  // Whether the stricter rules that came with these GLSL versions apply.
  bool enforces(int desktop, int es) const;
  bool offers(const Since& since) const;
  bool has(Feature feature) const;
  std::string explainLack(std::string_view what, const Since& since) const;
  std::string explainLack(Feature feature) const;

  std::optional<BuiltInType> findType(std::string_view name) const;  // Also finds types that this version lacks.
  std::string nameOf(const ir::Type& type) const;
  bool reserves(std::string_view word) const;
};

std::string versionName(Version version);  // Such as "GLSL ES 3.00".

// Why a type or function of the language is left out, as a message; empty for any other name.
std::string explainLeftOut(std::string_view name);

}  // namespace fragstep::check
