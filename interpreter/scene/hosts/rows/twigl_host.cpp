#include <algorithm>
#include <array>
#include <vector>

#include "core/frontends/common/survey.h"
#include "interpreter/scene/hosts/commented_uniforms.h"
#include "interpreter/scene/hosts/rows/rows.h"

namespace fragstep {
namespace {

bool isTwigl(std::string_view text, const Survey& survey) {
  if (survey.hasVersionLine) return false;
  const bool readsPixel = survey.lacksAny({"FC", "gl_FragCoord"});
  const bool writesColour = survey.mentions("o") || survey.mentions("o0") || survey.mentions("gl_FragColor");
  // The geekest mode has only statements.
  if (survey.functions.empty()) {
    const bool hasLetters = survey.lacksAny({"FC", "r", "t"}) && (readsPixel || survey.lacks("o"));
    return writesColour && hasLetters && (readsPixel || survey.mentions("vec4")) && !survey.mentions("uniform") &&
           !survey.mentions("void");
  }
  if (survey.function("main") == nullptr) return false;
  // The geeker mode declares no uniforms.
  if (!survey.mentions("uniform"))
    return writesColour && readsPixel && survey.lacksAny({"FC", "r"}) && !survey.lacksAny({"iResolution", "iTime"});
  // The classic mode is GLSL Sandbox's, until it names its outputs.
  if (survey.declaresGlobal("resolution"))
    return survey.declaresGlobal("outColor0") ||
           (survey.declaresGlobal("outColor") && survey.declaresGlobal("backbuffer"));
  // The geek mode declares some of twigl's letters, and can have no other uniform or varying.
  if (!readsPixel || !survey.declaresGlobal("r") || survey.mentions("varying")) return false;
  const std::vector<CommentedUniform> uniforms = findCommentedUniforms(text);
  const auto isSize = [](const CommentedUniform& uniform) { return uniform.name == "r" && uniform.type == "vec2"; };
  const auto isLetter = [](const CommentedUniform& uniform) {
    constexpr std::array<std::string_view, 8> kLetters{"r", "m", "t", "f", "s", "b", "b0", "b1"};
    return std::ranges::count(kLetters, uniform.name) > 0;
  };
  return std::ranges::any_of(uniforms, isSize) && std::ranges::all_of(uniforms, isLetter);
}

// WebGL 2 refuses nothing that the modes for WebGL 1 are likely to hold.
constexpr HostDialect kTwiglDialect{.version = {300, true}, .binding = true};
constexpr auto kTwiglPreludes = std::to_array<std::string_view>({"webgl1_names.glsl", "twigl.glsl"});
constexpr auto kTwiglUniforms = std::to_array<HostUniform>({
    {"r", HostValue::Size},
    {"m", HostValue::UnitMouse},
    {"t", HostValue::Time},
    {"f", HostValue::Frame, 1},
    {"s", HostValue::Zeros},
    {"b", HostValue::LastFrame},
    {"resolution", HostValue::Size},
    {"mouse", HostValue::UnitMouse},
    {"time", HostValue::Time},
    {"frame", HostValue::Frame, 1},
    {"sound", HostValue::Zeros},
    {"backbuffer", HostValue::LastFrame},
});

constexpr std::array kTwiglHosts{Host{.name = "twigl",
                                      .title = "twigl",
                                      .isToldBy = isTwigl,
                                      .dialect = &kTwiglDialect,
                                      .preludes = kTwiglPreludes,
                                      .takesBareStatements = true,
                                      .hasWebGlGuarantees = true,
                                      .uniforms = kTwiglUniforms,
                                      .borrowsUniforms = false,
                                      .wrap = Wrap::Clamp,
                                      .alpha = AlphaMode::Ignored}};

}  // namespace

std::span<const Host> twiglHosts() { return kTwiglHosts; }

}  // namespace fragstep
