#include <array>

#include "interpreter/scene/hosts/rows/rows.h"
#include "interpreter/scene/systems/mpv/blocks.h"
#include "interpreter/scene/systems/retroarch/retroarch.h"

// The hosts of the players' pass systems. The readers in interpreter/scene/systems supply their uniforms and textures.
namespace fragstep {
namespace {

constexpr auto kRetroArchMacros = std::to_array<HostMacro>({{"PARAMETER_UNIFORM", ""}});
constexpr HostDialect kRetroArchDialect{.macros = kRetroArchMacros, .binding = true};

constexpr auto kMpvEntries = std::to_array<HostEntry>({{.function = "hook", .mainFile = "mpv_main.glsl"}});
constexpr auto kMpvPreludes = std::to_array<std::string_view>({"mpv.glsl"});
constexpr auto kMpvInputs = std::to_array<HostInput>({{"hook_position", "uv"}});
constexpr auto kMpvMacros = std::to_array<HostMacro>({
    {"tex1D", "texture"},
    {"tex3D", "texture"},
    {"LUT_POS(x, size)", "mix(0.5 / (size), 1.0 - 0.5 / (size), (x))"},
});
constexpr HostDialect kMpvDialect{.version = {.number = 440}, .macros = kMpvMacros, .binding = true};

constexpr auto kPlayerHosts = std::to_array<Host>({
    {.name = "retroarch",
     .title = "RetroArch",
     .isToldBy = [](std::string_view text, const Survey& /*survey*/) { return isRetroArchGlsl(text); },
     .dialect = &kRetroArchDialect,
     .borrowsUniforms = false,
     .filter = Filter::Nearest,
     .wrap = Wrap::Border,
     .vRunsDown = true,
     .alpha = AlphaMode::Ignored},
    {.name = "retroarch-slang",
     .title = "RetroArch slang",
     .isToldBy = [](std::string_view text, const Survey& /*survey*/) { return isRetroArchSlang(text); },
     .borrowsUniforms = false,
     .filter = Filter::Nearest,
     .wrap = Wrap::Border,
     .origin = ir::Origin::TopLeft,
     .alpha = AlphaMode::Ignored},
    {.name = "mpv",
     .title = "mpv",
     .isToldBy = [](std::string_view text, const Survey& /*survey*/) { return mpv::hasHook(text); },
     .entries = kMpvEntries,
     .dialect = &kMpvDialect,
     .preludes = kMpvPreludes,
     .borrowsUniforms = false,
     .inputs = kMpvInputs,
     .wrap = Wrap::Clamp,
     .origin = ir::Origin::TopLeft,
     .alpha = AlphaMode::Ignored},
});

}  // namespace

std::span<const Host> playerHosts() { return kPlayerHosts; }

}  // namespace fragstep
