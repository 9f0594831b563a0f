#include <array>

#include "interpreter/scene/hosts/godot_project.h"
#include "interpreter/scene/hosts/rows/rows.h"

namespace fragstep {
namespace {

constexpr auto kGodotMacros = std::to_array<HostMacro>({
    {"RENDERER_COMPATIBILITY", "0"},
    {"RENDERER_MOBILE", "1"},
    {"RENDERER_FORWARD_PLUS", "2"},
    {"CURRENT_RENDERER", "2"},
});
constexpr HostDialect kGodotDialect{.macros = kGodotMacros};
constexpr auto kGodotWrappers =
    std::to_array<std::string_view>({"godot/common.gdshader", "godot/canvas_item.gdshader",
                                     "godot/spatial_vertex.gdshader", "godot/spatial_fragment.gdshader"});
constexpr auto kGodotUniforms = std::to_array<HostUniform>({
    {"TIME", HostValue::Time},
    {.name = "TEXTURE_PIXEL_SIZE", .value = HostValue::Texel, .of = "TEXTURE"},
    {kSizeUniform, HostValue::Size},
});

constexpr auto kGodotHosts = std::to_array<Host>({
    {.name = "godot",
     .title = "Godot 4",
     .dialect = &kGodotDialect,
     .wrappers = kGodotWrappers,
     .readProject = readGodotGlobals,
     .uniforms = kGodotUniforms,
     .borrowsUniforms = false,
     .wrap = Wrap::Clamp,
     .origin = ir::Origin::TopLeft},
});

}  // namespace

std::span<const Host> godotHosts() { return kGodotHosts; }

}  // namespace fragstep
