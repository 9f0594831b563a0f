#include "core/frontends/glsl/godot/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "core/frontends/common/lexer.h"
#include "core/frontends/common/symbol_recorder.h"

namespace fragstep::check::godot {
namespace {

constexpr std::string_view kSharedModes =
    "blend_mix blend_add blend_sub blend_mul blend_premul_alpha unshaded skip_vertex_transform world_vertex_coords";
constexpr std::string_view kCanvasModes = "blend_disabled light_only";
constexpr std::string_view kSpatialModes =
    "depth_draw_opaque depth_draw_always depth_draw_never depth_prepass_alpha depth_test_default depth_test_disabled "
    "depth_test_inverted sss_mode_skin cull_back cull_front cull_disabled wireframe diffuse_burley diffuse_lambert "
    "diffuse_lambert_wrap diffuse_toon specular_schlick_ggx specular_toon specular_disabled ensure_correct_normals "
    "shadows_disabled ambient_light_disabled shadow_to_opacity vertex_lighting particle_trails alpha_to_coverage "
    "alpha_to_coverage_and_one debug_shadow_splits fog_disabled specular_occlusion_disabled";
constexpr std::string_view kStencilModes =
    "read write write_depth_fail compare_always compare_less compare_equal compare_less_or_equal compare_greater "
    "compare_not_equal compare_greater_or_equal";

constexpr std::string_view kGodotKeywords =
    "do flat global group_uniforms highp in inout instance lowp mediump out render_mode shader_type smooth "
    "stencil_mode uniform varying source_color instance_index hint_range hint_enum hint_normal hint_default_white "
    "hint_default_black hint_default_transparent hint_anisotropy hint_roughness_r hint_roughness_g hint_roughness_b "
    "hint_roughness_a hint_roughness_normal hint_roughness_gray hint_screen_texture hint_depth_texture "
    "hint_normal_roughness_texture filter_nearest filter_linear filter_nearest_mipmap filter_linear_mipmap "
    "filter_nearest_mipmap_anisotropic filter_linear_mipmap_anisotropic repeat_enable repeat_disable "
    "color_conversion_disabled";

constexpr std::string_view kBuiltInNames =
    "PI TAU E TIME INSTANCE_ID VERTEX_ID INSTANCE_CUSTOM CUSTOM0 CUSTOM1 CUSTOM2 CUSTOM3 POINT_SIZE SCREEN_UV "
    "POINT_COORD TEXTURE_PIXEL_SIZE AT_LIGHT_PASS MODEL_MATRIX CANVAS_MATRIX SCREEN_MATRIX UV UV2 COLOR VERTEX TEXTURE "
    "NORMAL_TEXTURE SPECULAR_SHININESS_TEXTURE FRAGCOORD SCREEN_PIXEL_SIZE REGION_RECT SHADOW_VERTEX LIGHT_VERTEX "
    "SPECULAR_SHININESS NORMAL NORMAL_MAP NORMAL_MAP_DEPTH LIGHT LIGHT_COLOR LIGHT_ENERGY LIGHT_POSITION "
    "LIGHT_DIRECTION LIGHT_IS_DIRECTIONAL SHADOW_MODULATE OUTPUT_IS_SRGB CLIP_SPACE_FAR IN_SHADOW_PASS EXPOSURE "
    "VIEW_MATRIX INV_VIEW_MATRIX PROJECTION_MATRIX INV_PROJECTION_MATRIX MODEL_NORMAL_MATRIX MODELVIEW_MATRIX "
    "MODELVIEW_NORMAL_MATRIX MAIN_CAM_INV_VIEW_MATRIX VIEWPORT_SIZE NODE_POSITION_WORLD NODE_POSITION_VIEW "
    "CAMERA_POSITION_WORLD CAMERA_DIRECTION_WORLD CAMERA_VISIBLE_LAYERS VIEW_INDEX VIEW_MONO_LEFT VIEW_RIGHT "
    "EYE_OFFSET TANGENT BINORMAL POSITION ROUGHNESS Z_CLIP_SCALE BONE_INDICES BONE_WEIGHTS VIEW FRONT_FACING ALBEDO "
    "ALPHA "
    "METALLIC SPECULAR EMISSION AO AO_LIGHT_AFFECT ALPHA_SCISSOR_THRESHOLD PREMUL_ALPHA_FACTOR DEPTH BENT_NORMAL_MAP "
    "RIM "
    "RIM_TINT CLEARCOAT CLEARCOAT_ROUGHNESS ANISOTROPY ANISOTROPY_FLOW BACKLIGHT SSS_STRENGTH SSS_TRANSMITTANCE_COLOR "
    "SSS_TRANSMITTANCE_DEPTH SSS_TRANSMITTANCE_BOOST FOG RADIANCE IRRADIANCE ALPHA_HASH_SCALE ALPHA_ANTIALIASING_EDGE "
    "ALPHA_TEXTURE_COORDINATE ATTENUATION SPECULAR_AMOUNT DIFFUSE_LIGHT SPECULAR_LIGHT";

struct Successor {
  std::string_view name;
  std::string_view advice;  // Empty if nothing took the name's place.
};

constexpr auto kGodot3Names = std::to_array<Successor>({
    {"SCREEN_TEXTURE", "declare 'uniform sampler2D SCREEN_TEXTURE : hint_screen_texture, filter_linear_mipmap;'"},
    {"DEPTH_TEXTURE", "declare 'uniform sampler2D DEPTH_TEXTURE : hint_depth_texture;'"},
    {"WORLD_MATRIX", "write 'MODEL_MATRIX'"},
    {"CAMERA_MATRIX", "write 'INV_VIEW_MATRIX'"},
    {"INV_CAMERA_MATRIX", "write 'VIEW_MATRIX'"},
    {"PROJECTION_MATRIX", "a canvas_item shader has 'SCREEN_MATRIX'"},
    {"EXTRA_MATRIX", "it is part of 'MODEL_MATRIX'"},
    {"NORMALMAP", "write 'NORMAL_MAP'"},
    {"NORMALMAP_DEPTH", "write 'NORMAL_MAP_DEPTH'"},
    {"TRANSMISSION", "write 'BACKLIGHT'"},
    {"ALPHA_SCISSOR", "write 'ALPHA_SCISSOR_THRESHOLD'"},
    {"CLEARCOAT_GLOSS", "use 'CLEARCOAT_ROUGHNESS'"},
    {"LIGHT_VEC", "use 'LIGHT_DIRECTION'"},
    {"LIGHT_HEIGHT", "use 'LIGHT_VERTEX.z' or 'LIGHT_POSITION.z'"},
    {"SHADOW_VEC", "use 'SHADOW_VERTEX'"},
    {"SHADOW_COLOR", "use 'SHADOW_MODULATE'"},
    {"LIGHT_UV"},
    {"MODULATE"},
    {"hint_color", "write 'source_color'"},
    {"hint_albedo", "write 'source_color'"},
    {"hint_black_albedo", "write 'source_color, hint_default_black'"},
    {"hint_black", "write 'hint_default_black'"},
    {"hint_white", "write 'hint_default_white'"},
    {"hint_transparent", "write 'hint_default_transparent'"},
    {"hint_aniso", "write 'hint_anisotropy'"},
    {"depth_test_disable", "write 'depth_test_disabled'"},
    {"depth_draw_alpha_prepass", "write 'depth_prepass_alpha'"},
    {"diffuse_oren_nayar"},
    {"specular_blinn"},
    {"specular_phong"},
    {"async_visible"},
    {"async_hidden"},
});

constexpr auto kGlslNames = std::to_array<Successor>({
    {"gl_FragCoord", "FRAGCOORD"},
    {"gl_FragColor", "COLOR' or 'ALBEDO"},
    {"gl_FragDepth", "DEPTH"},
    {"gl_FrontFacing", "FRONT_FACING"},
    {"gl_Position", "POSITION"},
    {"iTime", "TIME"},
});

std::vector<std::string_view> splitWords(std::string_view text, std::vector<std::string_view> words = {}) {
  while (!text.empty()) {
    words.push_back(text.substr(0, text.find(' ')));
    text.remove_prefix(std::min(words.back().size() + 1, text.size()));
  }
  return words;
}

}  // namespace

const Vocabulary& vocabulary() {
  static const std::string kBuiltIns = fmt::format(
      "{} lessThan lessThanEqual greaterThan greaterThanEqual not matrixCompMult floatBitsToInt floatBitsToUint "
      "intBitsToFloat uintBitsToFloat dFdxFine dFdyFine fwidthFine printf assert",
      kBuiltInNames);
  static const Vocabulary kWords{.keywords = kGodotKeywords,
                                 .types = "void bool int uint float",
                                 .sizedTypes = "vec ivec uvec bvec mat",
                                 .builtIns = kBuiltIns,
                                 .extensions = {".gdshader", ".gdshaderinc"}};
  return kWords;
}

bool declaresShaderType(std::string_view text) {
  if (text.find("shader_type") == std::string_view::npos) return false;
  std::deque<std::string> spellings;
  Lexer lexer(text, 0, spellings);
  for (Lexeme word = lexer.next(); !word.isEnd(); word = lexer.next()) {
    if (word.startsLine && word.is("shader_type")) return lexer.next().kind == TokenKind::Word;
  }
  return false;
}

std::vector<std::string_view> renderModesOf(bool spatial) {
  return splitWords(spatial ? kSpatialModes : kCanvasModes, splitWords(kSharedModes));
}

std::vector<std::string_view> stencilModes() { return splitWords(kStencilModes); }

bool isBuiltInName(std::string_view name) { return std::ranges::count(splitWords(kBuiltInNames), name) > 0; }

std::string explainForeignName(std::string_view name) {
  if (const auto old = std::ranges::find(kGodot3Names, name, &Successor::name); old != kGodot3Names.end()) {
    return fmt::format("'{}' is Godot 3's, and fragstep reads Godot 4; there, {}", name,
                       old->advice.empty() ? "nothing takes its place" : old->advice);
  }
  const auto glsl = std::ranges::find(kGlslNames, name, &Successor::name);
  return glsl == kGlslNames.end() ? "" : fmt::format("Godot has no '{}'; use '{}'", name, glsl->advice);
}

bool checkWordAmong(Context& context, const syntax::Name& word, std::string_view what,
                    const std::vector<std::string_view>& known) {
  if (std::ranges::count(known, word.text) > 0) return true;
  if (context.recorder != nullptr && context.recorder->caret && word.text == kCaretWord) {
    SymbolRecorder::Caret& caret = *context.recorder->caret;
    caret.declared.emplace();
    for (const std::string_view one : known) caret.builtIns.push_back({SymbolKind::Keyword, std::string(one)});
  } else if (std::string reason = explainForeignName(word.text); !reason.empty()) {
    context.report(word.span, std::move(reason));
  } else {
    context.reportUnknownAmong(word, what, known);
  }
  return false;
}

}  // namespace fragstep::check::godot
