#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/frontends/common/preprocessor.h"
#include "core/ir/module.h"
#include "core/support/limits.h"

namespace fragstep::glsl {

// Every rule in which the languages with GLSL's grammar differ, apart from what the `Since` of a type, function or
// feature says. The defaults are GLSL's. A rule that begins with `always` is one that GLSL gained in some version.
struct DialectRules {
  // Which fields of a `Since` say whether something exists.
  enum class Levels : std::uint8_t { GlslVersions, SkslLevels, None };

  PreprocessorRules preprocessor;
  Levels levels = Levels::GlslVersions;
  ir::Origin origin = ir::Origin::BottomLeft;
  int callDepth = limits::kCallDepth;
  int structDepth = limits::kNesting;

  // Names.
  bool glBuiltInVariables = true;   // gl_FragCoord and the rest.
  bool explainsLeftOutGlsl = true;  // `double` or `imageLoad` is called unsupported, not unknown.
  bool skiaFunctions = false;       // `saturate`, `unpremul` and the rest.
  bool hlslFunctions = false;       // `lerp`, `frac` and the rest.
  bool sizedScalarTypes = false;    // `float4`, `half` and `int2x2` are accepted.
  bool printsSizedScalars = false;  // Messages say `float4`, not `vec4`.
  bool reservesSkiaTypes = false;   // Skia's sampler types are reserved words, and GLSL's other types are not.
  bool alwaysOneNamespace = false;  // Functions and variables clash with and hide each other.

  // Programs.
  bool effectEntryPoint = false;    // `main` takes a point or colours and returns a colour.
  bool processors = false;          // Godot's settings and hints; `vertex`, `fragment` and `light` in place of `main`.
  bool childEffects = false;        // `uniform shader child`, called as `child.eval(xy)`.
  bool definesEveryCallee = false;  // Even a call that can never run needs a definition.
  bool blamesStartOfRecursion = false;  // The error is at the cycle's first function, not at the closing call.
  bool checksWholeFunctions = false;    // Every path must return, and every `out` parameter must be assigned.
  bool alwaysGlobalPrototypes = false;  // A function cannot be declared inside another.

  // Declarations.
  bool boolUniforms = true;
  bool namelessDeclarations = true;  // `float;`
  bool unbracedDeclarations = true;  // `if (b) float x;`
  bool alwaysOneLoopScope = false;   // `for (int i;;) { int i; }` declares `i` twice.
  bool varyings = true;              // Where `varying` is refused, `in` is the remedy.
  bool splitInOut = false;           // `in out` means `inout`.
  bool onlyColourLayout = false;     // `layout(color)` is the only layout.
  bool scopedCases = false;          // Each `case` of a `switch` has names of its own.
  bool trailingCommas = false;       // After the last parameter or argument.
  bool precisionIsInType = false;    // `half` and `float` are told apart, in overloads and constructors too.

  // Expressions.
  bool remainderOfBits = true;          // `%` takes its operands as unsigned.
  bool constantSwizzles = false;        // `.xy01`
  bool rectangleSwizzles = false;       // `.LTRB`
  bool exactConstructors = false;       // No spare components, and no matrix among the parts of a vector.
  bool arrayCasts = false;              // `float[2](halves)`
  bool bracedArrays = false;            // `{1.0, 2.0}` is an array, wherever a value can stand.
  bool constructorPrecision = false;    // `lowp vec3[1](v)`
  bool untypedIntegerLiterals = false;  // `1` converts to any number, and keeps its value whatever its suffix.
  bool convertsOnlyLiterals = false;    // `1` converts to a float, but an `int` variable does not.
  bool refusesInfiniteLiterals = false;
  bool refusesDivisionByZero = false;   // By a constant.
  bool foldedLValues = false;           // `+x` and `true ? x : y` can be assigned to.
  bool alwaysRunTimeSequences = false;  // `(1, 2)` is not a constant.
};

inline constexpr DialectRules kGlslRules;

inline constexpr std::array kSkslVersions{100, 300};
inline constexpr DialectRules kSkslRules{
    .preprocessor = {.title = "SkSL", .macros = false, .plainVersions = kSkslVersions},
    .levels = DialectRules::Levels::SkslLevels,
    .origin = ir::Origin::TopLeft,
    .callDepth = 50,  // Skia's own limits.
    .structDepth = 8,
    .glBuiltInVariables = false,
    .explainsLeftOutGlsl = false,
    .skiaFunctions = true,
    .sizedScalarTypes = true,
    .printsSizedScalars = true,
    .reservesSkiaTypes = true,
    .alwaysOneNamespace = true,
    .effectEntryPoint = true,
    .childEffects = true,
    .definesEveryCallee = true,
    .blamesStartOfRecursion = true,
    .checksWholeFunctions = true,
    .alwaysGlobalPrototypes = true,
    .boolUniforms = false,
    .namelessDeclarations = false,
    .unbracedDeclarations = false,
    .alwaysOneLoopScope = true,
    .varyings = false,
    .splitInOut = true,
    .onlyColourLayout = true,
    .precisionIsInType = true,
    .remainderOfBits = false,
    .constantSwizzles = true,
    .rectangleSwizzles = true,
    .exactConstructors = true,
    .arrayCasts = true,
    .untypedIntegerLiterals = true,
    .refusesInfiniteLiterals = true,
    .refusesDivisionByZero = true,
    .foldedLValues = true,
    .alwaysRunTimeSequences = true,
};

inline constexpr DialectRules kGodotRules{
    .preprocessor = {.title = "Godot", .includesOnce = true},
    .origin = ir::Origin::TopLeft,
    .glBuiltInVariables = false,
    .explainsLeftOutGlsl = false,
    .processors = true,
    .scopedCases = true,
    .trailingCommas = true,
    .remainderOfBits = false,
    .bracedArrays = true,
    .constructorPrecision = true,
    .convertsOnlyLiterals = true,
};

// Watch expressions in a module from another compiler, whose source may have been GLSL or HLSL.
inline constexpr DialectRules kImportedWatchRules{
    .levels = DialectRules::Levels::None,
    .skiaFunctions = true,
    .hlslFunctions = true,
    .sizedScalarTypes = true,
    .remainderOfBits = false,
};

}  // namespace fragstep::glsl
