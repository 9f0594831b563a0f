#include <array>

#include "interpreter/scene/hosts/rows/rows.h"

namespace fragstep {
namespace {

// A shader with no #version is GLSL ES 1.00 there, even in WebGL 2.
constexpr HostDialect kRecordedEsDialect{.version = {100, true}, .binding = true};

constexpr auto kRecordedVertexPreludes = std::to_array<std::string_view>({"capture/draw_id.glsl"});

constexpr Host recordedHost(std::string_view name, std::string_view title, const HostDialect* dialect,
                            AlphaMode alpha) {
  return {.name = name,
          .title = title,
          .dialect = dialect,
          .vertexPreludes = kRecordedVertexPreludes,
          .hasWebGlGuarantees = name.starts_with("webgl"),
          .borrowsUniforms = false,
          .isRecorded = true,
          .alpha = alpha};
}

constexpr std::array kRecordedHosts{
    recordedHost("webgl", "WebGL", &kRecordedEsDialect, AlphaMode::Premultiplied),
    recordedHost("webgl-straight", "WebGL", &kRecordedEsDialect, AlphaMode::Straight),
    recordedHost("opengl", "OpenGL", nullptr, AlphaMode::Ignored),
    recordedHost("opengl-es", "OpenGL ES", &kRecordedEsDialect, AlphaMode::Ignored),
};

}  // namespace

std::span<const Host> recordedHosts() { return kRecordedHosts; }

}  // namespace fragstep
