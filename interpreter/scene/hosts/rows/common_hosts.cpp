#include <array>

#include "interpreter/scene/hosts/rows/rows.h"

namespace fragstep {
namespace {

constexpr auto kFlutterMarks = std::to_array<std::string_view>({"FlutterFragCoord"});
constexpr auto kFlutterUniforms = std::to_array<HostUniform>({
    {"uSize", HostValue::Size},
    {"uResolution", HostValue::Size},
    {"u_size", HostValue::Size},
    {"uTime", HostValue::Time},
    {"uMouse", HostValue::Mouse},
});

constexpr auto kShadertoyEntries = std::to_array<HostEntry>({
    {"mainImage", "shadertoy_main.glsl"},
    {.function = "mainCubemap", .mainFile = "shadertoy_cubemap_main.glsl", .forCubemap = true},
});
constexpr auto kShadertoyMarks =
    std::to_array<std::string_view>({"mainImage", "iResolution", "iTime", "iGlobalTime", "iMouse", "iChannel0"});
constexpr auto kShadertoyMacros = std::to_array<HostMacro>({{"HW_PERFORMANCE", "1"}});
constexpr HostDialect kShadertoyDialect{{300, true}, kShadertoyMacros};
constexpr auto kShadertoyPreludes = std::to_array<std::string_view>({"shadertoy.glsl", "webgl1_names.glsl"});
constexpr auto kShadertoyUniforms = std::to_array<HostUniform>({
    {"iResolution", HostValue::Size},
    {"iTime", HostValue::Time},
    {"iTimeDelta", HostValue::TimeDelta},
    {"iFrame", HostValue::Frame},
    {"iFrameRate", HostValue::FrameRate},
    {"iMouse", HostValue::Mouse},
    {"iDate", HostValue::Date},
    {"iSampleRate", HostValue::Number, 44100},
    {"iChannelTime", HostValue::ChannelTimes},
    {"iChannelResolution", HostValue::ChannelSizes},
    {"iGlobalTime", HostValue::Time},
    {"iGlobalFrame", HostValue::Frame},
    {kFaceUniform, HostValue::CubeFace},
});

constexpr auto kThreeMarks = std::to_array<std::string_view>({"vUv", "tDiffuse"});
constexpr auto kThreeUndeclaredMarks =
    std::to_array<std::string_view>({"sRGBTransferOETF", "sRGBTransferEOTF", "linearToOutputTexel", "viewMatrix",
                                     "cameraPosition", "isOrthographic", "pc_fragColor"});
constexpr auto kThreePreludes =
    std::to_array<std::string_view>({"webgl1_names.glsl", "three.glsl", "three_renderer.glsl"});
constexpr auto kThreeVertexMarks = std::to_array<std::string_view>(
    {"position", "projectionMatrix", "modelViewMatrix", "modelMatrix", "viewMatrix", "normalMatrix", "uv", "normal"});
constexpr auto kThreeVertexPreludes = std::to_array<std::string_view>({"three_vertex.glsl"});
constexpr auto kThreeUniforms = std::to_array<HostUniform>({
    {"viewMatrix", HostValue::Identity},
    {"cameraPosition", HostValue::Zeros},
    {"isOrthographic", HostValue::Zeros},
    {"opacity", HostValue::Ones},
    {"tDiffuse", HostValue::Filtered},
});

// The effects of the "postprocessing" library for three.js.
constexpr auto kEffectWords = std::to_array<std::string_view>({"inputColor", "outputColor"});
constexpr auto kEffectEntries = std::to_array<HostEntry>({
    {.function = "mainImage", .mainFile = "postprocessing_main.glsl", .leastParameters = 3, .words = kEffectWords},
    {"mainUv", "postprocessing_main.glsl"},
});
constexpr auto kEffectPreludes =
    std::to_array<std::string_view>({"webgl1_names.glsl", "three_renderer.glsl", "include/three_common.glsl",
                                     "include/three_packing.glsl", "postprocessing.glsl"});
constexpr auto kEffectUniforms = std::to_array<HostUniform>({
    {"resolution", HostValue::Size},
    {"texelSize", HostValue::Texel},
    {"aspect", HostValue::Aspect},
    {"time", HostValue::Time},
    {"cameraNear", HostValue::Number, 0.3},
    {"cameraFar", HostValue::Number, 1000},
    {"viewMatrix", HostValue::Identity},
    {"cameraPosition", HostValue::Zeros},
    {"isOrthographic", HostValue::Zeros},
    {"inputBuffer", HostValue::Filtered},
    {"depthBuffer", HostValue::Filtered},
});

constexpr auto kPixiMarks = std::to_array<std::string_view>({"vTextureCoord", "uInputSize", "filterArea"});
constexpr auto kPixiPreludes = std::to_array<std::string_view>({"pixi.glsl"});
constexpr auto kPixiUniforms = std::to_array<HostUniform>({
    {"uInputSize", HostValue::SizeAndTexel},
    {"uInputPixel", HostValue::SizeAndTexel},
    {"uInputClamp", HostValue::TexelCentres},
    {"uOutputFrame", HostValue::OffsetAndSize},
    {"uGlobalFrame", HostValue::OffsetAndSize},
    {"uOutputTexture", HostValue::SizeAndFlip},
    {"uTexture", HostValue::Filtered},
    {"uSampler", HostValue::Filtered},
    {"inputSize", HostValue::SizeAndTexel},
    {"inputPixel", HostValue::SizeAndTexel},
    {"inputClamp", HostValue::TexelCentres},
    {"outputFrame", HostValue::OffsetAndSize},
    {"filterArea", HostValue::SizeAndOffset},
    {"filterClamp", HostValue::TexelCentres},
});

constexpr auto kP5Marks = std::to_array<std::string_view>({"vTexCoord", "canvasSize"});
// p5.js gives these uniforms to filters only. Any other shader has a vertex shader of its own, which decides v.
constexpr auto kP5FilterMarks = std::to_array<std::string_view>({"canvasSize", "texelSize"});
constexpr auto kP5Preludes = std::to_array<std::string_view>({"p5.glsl"});
constexpr auto kP5Uniforms = std::to_array<HostUniform>({
    {"tex0", HostValue::Filtered},
    {"canvasSize", HostValue::Size},
    {"texelSize", HostValue::Texel},
});

constexpr auto kRaylibMarks = std::to_array<std::string_view>({"fragTexCoord", "colDiffuse"});
constexpr auto kRaylibUniforms = std::to_array<HostUniform>({
    {"colDiffuse", HostValue::Ones},
    {"matModel", HostValue::Identity},
    {"matView", HostValue::Identity},
    {"matNormal", HostValue::Identity},
});

constexpr auto kViewerMarks = std::to_array<std::string_view>({"u_resolution", "u_time", "u_mouse", "u_tex0"});
constexpr auto kViewerMeshMacros = std::to_array<HostMacro>({
    {"MODEL_VERTEX_COLOR", "v_color"},
    {"MODEL_VERTEX_NORMAL", "v_normal"},
    {"MODEL_VERTEX_TEXCOORD", "v_texcoord"},
    {"MODEL_VERTEX_TANGENT", "v_tangent"},
});
constexpr auto kViewerUniforms = std::to_array<HostUniform>({
    {"u_resolution", HostValue::Size},
    {"u_time", HostValue::Time},
    {"u_delta", HostValue::TimeDelta},
    {"u_frame", HostValue::Frame},
    {"u_mouse", HostValue::Mouse},
    {"u_date", HostValue::Date},
    {"u_pixelDensity", HostValue::Ones},
    {"u_play", HostValue::Ones},
});

constexpr auto kSandboxMarks =
    std::to_array<std::string_view>({"time", "resolution", "mouse", "surfacePosition", "backbuffer"});
constexpr auto kSandboxUniforms = std::to_array<HostUniform>({
    {"time", HostValue::Time},
    {"resolution", HostValue::Size},
    {"mouse", HostValue::UnitMouse},
    {"surfaceSize", HostValue::Aspect},
    {"backbuffer", HostValue::LastFrame},
    {"backBuffer", HostValue::LastFrame},
});

constexpr auto kSkiaPreludes = std::to_array<std::string_view>({"skia.sksl"});
constexpr auto kSkiaUniforms = std::to_array<HostUniform>({
    {"iResolution", HostValue::Size},
    {"iTime", HostValue::Time},
    {"iMouse", HostValue::Mouse},
    {"size", HostValue::Size},
    {"mouse", HostValue::Mouse},
});

// Detection by marks takes the first host that fits, so hosts with more distinctive marks come first.
constexpr auto kCommonHosts = std::to_array<Host>({
    {.name = "flutter",
     .title = "Flutter",
     .marks = kFlutterMarks,
     .uniforms = kFlutterUniforms,
     .lendsUniforms = true,
     .origin = ir::Origin::TopLeft,
     .alpha = AlphaMode::Premultiplied},
    {.name = "shadertoy",
     .title = "Shadertoy",
     .entries = kShadertoyEntries,
     .marks = kShadertoyMarks,
     .dialect = &kShadertoyDialect,
     .preludes = kShadertoyPreludes,
     .hasChannels = true,
     .hasWebGlGuarantees = true,
     .uniforms = kShadertoyUniforms,
     .lendsUniforms = true,
     .alpha = AlphaMode::Ignored},
    {.name = "three",
     .title = "three.js",
     .marks = kThreeMarks,
     .undeclaredMarks = kThreeUndeclaredMarks,
     .versionless = true,
     .vertexMarks = kThreeVertexMarks,
     .preludes = kThreePreludes,
     .vertexPreludes = kThreeVertexPreludes,
     .uniforms = kThreeUniforms},
    {.name = "postprocessing",
     .title = "three.js postprocessing",
     .entries = kEffectEntries,
     .preludes = kEffectPreludes,
     .uniforms = kEffectUniforms},
    {.name = "pixi",
     .title = "PixiJS",
     .marks = kPixiMarks,
     .preludes = kPixiPreludes,
     .uniforms = kPixiUniforms,
     .vRunsDown = true,
     .alpha = AlphaMode::Premultiplied},
    {.name = "p5",
     .title = "p5.js",
     .marks = kP5Marks,
     .preludes = kP5Preludes,
     .uniforms = kP5Uniforms,
     .vRunsDownMarks = kP5FilterMarks,
     .alpha = AlphaMode::Premultiplied},
    {.name = "raylib", .title = "raylib", .marks = kRaylibMarks, .uniforms = kRaylibUniforms},
    {.name = "glslviewer",
     .title = "glslViewer",
     .marks = kViewerMarks,
     .meshMacros = kViewerMeshMacros,
     .uniforms = kViewerUniforms,
     .lendsUniforms = true},
    {.name = "sandbox",
     .title = "GLSL Sandbox",
     .marks = kSandboxMarks,
     .versionless = true,
     .uniforms = kSandboxUniforms,
     .lendsUniforms = true,
     .alpha = AlphaMode::Ignored},
    {.name = "skia",
     .title = "Skia",
     .preludes = kSkiaPreludes,
     .setsPrecision = false,
     .uniforms = kSkiaUniforms,
     .origin = ir::Origin::TopLeft,
     .alpha = AlphaMode::Premultiplied},
    {.name = "plain", .title = "Plain"},
});

}  // namespace

std::span<const Host> commonHosts() { return kCommonHosts; }

}  // namespace fragstep
