#include <fmt/format.h>

#include <array>
#include <set>
#include <string>
#include <utility>

#include "core/frontends/common/survey.h"
#include "interpreter/scene/hosts/isf_header.h"
#include "interpreter/scene/hosts/rows/rows.h"

namespace fragstep {
namespace {

bool isIsf(std::string_view text, const Survey& survey) {
  return startsWithIsfHeader(text) ||
         survey.lacksAny({"isf_FragNormCoord", "vv_FragNormCoord", "isf_vertShaderInit", "vv_vertShaderInit"});
}

// Shaders that name a picture's rectangle were written for VDMX, which counts it in pixels.
std::string declareIsfPicture(std::string_view type, const std::string& name) {
  return fmt::format("uniform {0} {1};\n#define _{1}_imgRect vec4(0.0, 0.0, _{1}_imgSize)\n#define _{1}_flip false\n",
                     type, name);
}

HostHeader declareIsfInputs(const SourceFile& shader) {
  IsfHeader isf = readIsfHeader(shader.code(), shader.name);
  HostHeader header;
  for (IsfInput& input : isf.inputs) {
    const std::string& name = input.parameter.name;
    if (input.type.starts_with("sampler")) {
      header.declarations += declareIsfPicture(input.type, name);
      header.declarations += fmt::format("#define _{0}_imgSize vec2(textureSize({0}, 0))\n", name);
    } else {
      header.declarations += fmt::format("uniform {} {};\n", input.type, name);
    }
    header.parameters.push_back(std::move(input.parameter));
  }
  std::set<std::string> targets{""};
  for (const IsfPass& pass : isf.passes) {
    if (!targets.insert(pass.target).second) continue;
    // A target has its size even in the passes that run before it is drawn.
    header.declarations += declareIsfPicture("sampler2D", pass.target);
    header.declarations += fmt::format("uniform vec2 _{}_imgSize;\n", pass.target);
    header.parameters.push_back({.name = pass.target, .picture = DefaultPicture::Transparent});
  }
  return header;
}

constexpr auto kIsfPreludes = std::to_array<std::string_view>({"isf.glsl"});
constexpr auto kIsfVertexPreludes = std::to_array<std::string_view>({"isf.glsl", "isf_vertex.glsl"});
constexpr auto kIsfUniforms = std::to_array<HostUniform>({
    {"PASSINDEX", HostValue::Zeros},
    {"RENDERSIZE", HostValue::Size},
    {"TIME", HostValue::Time},
    {"TIMEDELTA", HostValue::TimeSinceLastFrame},
    {"FRAMEINDEX", HostValue::Frame},
    {"DATE", HostValue::Date, 1},
});

constexpr std::array kIsfHosts{Host{.name = "isf",
                                    .title = "ISF",
                                    .isToldBy = isIsf,
                                    .readHeader = declareIsfInputs,
                                    .preludes = kIsfPreludes,
                                    .vertexPreludes = kIsfVertexPreludes,
                                    .uniforms = kIsfUniforms,
                                    .borrowsUniforms = false,
                                    .wrap = Wrap::Clamp}};

}  // namespace

std::span<const Host> isfHosts() { return kIsfHosts; }

}  // namespace fragstep
