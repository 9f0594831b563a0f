#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "interpreter/trace/text_sink.h"
#include "interpreter/trace/trace.h"

// The formats behind trace_file.h; docs/traces.md describes them.
namespace fragstep {

class TraceDocument;

// The most scopes open in one call. Skia leaves a scope open at each `break`, so its traces exceed any real nesting.
inline constexpr int kMostScopes = 1 << 20;

void writeJsonTrace(TextSink& sink, const Trace& trace, int lane, Remedies remedies);
void writeSkiaTrace(TextSink& sink, const Trace& trace, int lane);
void writeTextTrace(TextSink& sink, const Trace& trace, int lane, Remedies remedies);

Trace readJsonTrace(const TraceDocument& document);
Trace readSkiaTrace(const TraceDocument& document);

namespace trace_json {

inline constexpr std::string_view kFormat = "fragstep-trace";
inline constexpr int kVersion = 1;

// Each list of names is indexed by the values of its enum.
using Name = std::string_view;
inline constexpr auto kKinds =
    std::to_array<Name>({"line", "write", "enter", "exit", "scope", "branch", "texture", "print", "assert"});
inline constexpr auto kLanguages = kLanguageNames;
inline constexpr auto kStages = std::to_array<Name>({"vertex", "fragment"});
inline constexpr auto kOrigins = std::to_array<Name>({"bottom-left", "top-left"});
inline constexpr auto kEndings = std::to_array<Name>({"complete", "event-cap", "out-of-steps"});
inline constexpr auto kNotations = std::to_array<Name>({"glsl", "hlsl", "wgsl"});
inline constexpr auto kForms = std::to_array<Name>({"plain", "vector", "matrix"});
inline constexpr auto kWidths = std::to_array<Name>({"plain", "half", "double", "min16", "min12", "min10", "f16"});
inline constexpr auto kScalars = std::to_array<Name>({"float", "int", "uint", "bool"});
inline constexpr auto kDimensions = std::to_array<Name>({"1d", "2d", "3d", "cube"});
inline constexpr auto kRoles =
    std::to_array<Name>({"combined", "texture", "sampler", "shader", "color-filter", "blender"});
inline constexpr auto kStorages =
    std::to_array<Name>({"uniform", "input", "output", "global", "parameter", "local", "result"});
inline constexpr auto kDirections = std::to_array<Name>({"in", "out", "inout"});

}  // namespace trace_json

namespace skia_trace {

inline constexpr std::string_view kVersion = "20220209";
enum class Op : std::uint8_t { Line, Var, Enter, Exit, Scope };

}  // namespace skia_trace
}  // namespace fragstep
