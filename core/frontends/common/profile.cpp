#include "core/frontends/common/profile.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "core/frontends/common/condition.h"

namespace fragstep {
namespace {

constexpr std::array kDesktopVersions{110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460};
constexpr std::array kEsVersions{100, 300, 310, 320};

// Where an extension's macro is defined. `#extension` accepts every known extension in every version.
enum class Offered : std::uint8_t { Desktop, Es, Es100, Everywhere };

struct KnownExtension {
  std::string_view name;
  Offered offered;
};

constexpr auto kKnownExtensions = std::to_array<KnownExtension>({
    {"GL_ANGLE_clip_cull_distance", Offered::Es},
    {"GL_ANGLE_multi_draw", Offered::Es},
    {"GL_ARB_arrays_of_arrays", Offered::Desktop},
    {"GL_ARB_conservative_depth", Offered::Desktop},
    {"GL_ARB_cull_distance", Offered::Desktop},
    {"GL_ARB_derivative_control", Offered::Desktop},
    {"GL_ARB_draw_buffers", Offered::Desktop},
    {"GL_ARB_draw_instanced", Offered::Desktop},
    {"GL_ARB_enhanced_layouts", Offered::Desktop},
    {"GL_ARB_explicit_attrib_location", Offered::Desktop},
    {"GL_ARB_explicit_uniform_location", Offered::Desktop},
    {"GL_ARB_fragment_coord_conventions", Offered::Desktop},
    {"GL_ARB_fragment_layer_viewport", Offered::Desktop},
    {"GL_ARB_gpu_shader5", Offered::Desktop},
    {"GL_ARB_sample_shading", Offered::Desktop},
    {"GL_ARB_separate_shader_objects", Offered::Desktop},
    {"GL_ARB_shader_bit_encoding", Offered::Desktop},
    {"GL_ARB_shader_draw_parameters", Offered::Desktop},
    {"GL_ARB_shader_texture_lod", Offered::Desktop},
    {"GL_ARB_shading_language_420pack", Offered::Desktop},
    {"GL_ARB_shading_language_include", Offered::Desktop},
    {"GL_ARB_shading_language_packing", Offered::Desktop},
    {"GL_ARB_texture_cube_map_array", Offered::Desktop},
    {"GL_ARB_texture_gather", Offered::Desktop},
    {"GL_ARB_texture_query_levels", Offered::Desktop},
    {"GL_ARB_texture_query_lod", Offered::Desktop},
    {"GL_ARB_uniform_buffer_object", Offered::Desktop},
    {"GL_EXT_clip_cull_distance", Offered::Es},
    {"GL_EXT_control_flow_attributes", Offered::Everywhere},
    {"GL_EXT_debug_printf", Offered::Everywhere},
    {"GL_EXT_demote_to_helper_invocation", Offered::Everywhere},
    {"GL_EXT_draw_buffers", Offered::Es100},
    {"GL_EXT_frag_depth", Offered::Es100},
    {"GL_EXT_gpu_shader4", Offered::Desktop},
    {"GL_EXT_gpu_shader5", Offered::Es},
    {"GL_EXT_samplerless_texture_functions", Offered::Everywhere},
    {"GL_EXT_scalar_block_layout", Offered::Everywhere},
    {"GL_EXT_separate_shader_objects", Offered::Es},
    {"GL_EXT_shader_implicit_conversions", Offered::Es},
    {"GL_EXT_shader_integer_mix", Offered::Everywhere},
    {"GL_EXT_shader_io_blocks", Offered::Es},
    {"GL_EXT_shader_non_constant_global_initializers", Offered::Es},
    {"GL_EXT_shader_texture_lod", Offered::Es100},
    {"GL_EXT_shadow_samplers", Offered::Es100},
    {"GL_EXT_terminate_invocation", Offered::Everywhere},
    {"GL_EXT_texture_array", Offered::Desktop},
    {"GL_EXT_texture_cube_map_array", Offered::Es},
    {"GL_EXT_texture_query_lod", Offered::Es},
    {"GL_GOOGLE_cpp_style_line_directive", Offered::Everywhere},
    {"GL_GOOGLE_include_directive", Offered::Everywhere},
    {"GL_MESA_shader_integer_functions", Offered::Desktop},
    {"GL_NV_shader_noperspective_interpolation", Offered::Es},
    {"GL_OES_EGL_image_external", Offered::Es},
    {"GL_OES_EGL_image_external_essl3", Offered::Es},
    {"GL_OES_gpu_shader5", Offered::Es},
    {"GL_OES_sample_variables", Offered::Es},
    {"GL_OES_shader_multisample_interpolation", Offered::Es},
    {"GL_OES_shader_io_blocks", Offered::Es},
    {"GL_OES_standard_derivatives", Offered::Es},
    {"GL_OES_texture_3D", Offered::Es},
    {"GL_OES_texture_cube_map_array", Offered::Es},
});

bool isOffered(Offered offered, Version version) {
  if (offered == Offered::Everywhere || version.number == 0) return true;
  if (offered == Offered::Es100) return version.number == 100;
  return version.es == (offered == Offered::Es);
}

}  // namespace

std::optional<Version> parseVersion(const Lexeme& directive, const Lexemes& line, const PreprocessorRules& rules,
                                    Diagnostics& diagnostics) {
  const auto fail = [&](const Lexeme& at, std::string message) {
    diagnostics.error(at.span, std::move(message));
    return std::nullopt;
  };
  const std::optional<std::int64_t> number = line.empty() ? std::nullopt : directiveInteger(line[0]);
  if (!number)
    return fail(line.empty() ? directive : line[0], "expected a number after #version, such as 300 es or 450");
  const std::size_t allowed = rules.plainVersions.empty() ? 2 : 1;
  if (line.size() > allowed) return fail(line[allowed], "unexpected text after #version");
  if (!rules.plainVersions.empty()) {
    if (std::ranges::count(rules.plainVersions, *number) == 0) {
      return fail(line[0],
                  fmt::format("{} has only versions {}", rules.title, fmt::join(rules.plainVersions, " and ")));
    }
    return Version{static_cast<int>(*number), true};
  }

  const bool es = std::ranges::count(kEsVersions, *number) > 0;
  if (!es && std::ranges::count(kDesktopVersions, *number) == 0) {
    return fail(line[0], fmt::format("GLSL has no version {}: it has 110 to 150, 330 and 400 to 460, and for ES 100 "
                                     "and 300 es to 320 es",
                                     line[0].text));
  }
  const std::string_view profile = line.size() > 1 ? line[1].text : "";
  if (es && *number >= 300) {
    if (profile != "es") return fail(line.back(), fmt::format("write this version as '#version {} es'", *number));
  } else if (!profile.empty() && (*number < 150 || (profile != "core" && profile != "compatibility"))) {
    return fail(line[1], fmt::format("version {} has no profile '{}'", *number, profile));
  }
  return Version{static_cast<int>(*number), es};
}

bool supportsExtension(std::string_view name) {
  return std::ranges::find(kKnownExtensions, name, &KnownExtension::name) != kKnownExtensions.end();
}

std::vector<std::string> predefinedMacros(Version version) {
  const int unnamed = version.es ? 100 : 110;
  std::vector<std::string> macros{"FRAGSTEP 1",
                                  fmt::format("__VERSION__ {}", version.number == 0 ? unnamed : version.number)};
  if (version.es) macros.emplace_back("GL_ES 1");
  if (version.es || version.number == 0 || version.number >= 130) macros.emplace_back("GL_FRAGMENT_PRECISION_HIGH 1");
  if (!version.es && version.number >= 150) macros.emplace_back("GL_core_profile 1");
  for (const KnownExtension& extension : kKnownExtensions) {
    if (isOffered(extension.offered, version)) macros.push_back(std::string(extension.name) + " 1");
  }
  return macros;
}

}  // namespace fragstep
