#include "interpreter/scene/hosts/other_families.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "core/system/read_file.h"
#include "interpreter/scene/compile/code_sketch.h"

namespace fragstep {
namespace {

// The lists are separated by spaces. In `words`, '+' joins words that must all be there.
struct OtherFamily {
  std::string_view title;
  std::string_view nearest;
  std::string_view words;
  std::string_view extensions{};
  // These start or end the names of the family's includes. Such a file may run once its includes are found.
  std::string_view includes{};
  bool isStage = false;          // It counts only in a file with no stage that fragstep runs.
  std::string_view includers{};  // The extensions of the files in which `includes` count; empty for any.
};

constexpr std::string_view kCopyToHlsl = "copy the pixel shader's function and what it uses into a .hlsl file";
constexpr std::string_view kOpenOtherStages = "open the vertex and fragment shaders, which run without it";

// The first row that fits wins.
constexpr auto kOtherFamilies = std::to_array<OtherFamily>({
    {"Unity's ShaderLab", "copy the code between CGPROGRAM and ENDCG, or HLSLPROGRAM and ENDHLSL, into a .hlsl file",
     "Shader+SubShader CGPROGRAM HLSLPROGRAM CGINCLUDE HLSLINCLUDE"},
    {"HLSL that needs Unity's library", "name Unity's CGIncludes folder, or the project's, as an include folder", "",
     "", "Packages/com.unity UnityCG.cginc UnityCustomRenderTexture.cginc"},
    {"one of Unity's include files", "include it in a .hlsl file that has a pixel shader", "", ".cginc"},
    {"a ReShade effect", kCopyToHlsl,
     "technique+PostProcessVS ReShade+BackBuffer technique+BUFFER_WIDTH ui_type ui_label", ".fxh",
     "ReShade.fxh ReShadeUI.fxh"},
    {"an Unreal Engine shader", kCopyToHlsl,
     "FMaterialPixelParameters FMaterialVertexParameters Parameters+Texture2DSample SceneTextureLookup", ".usf .ush",
     "/Engine/ /Plugin/ .ush"},
    {"a Metal shader", "port the fragment function to HLSL, whose types and built-ins are nearly the same",
     "metal_stdlib namespace+metal stage_in", ".metal"},
    {"WGSL with Bevy's imports", "paste in what the #import lines name, and settle the #ifdef lines, to get plain WGSL",
     "fn+#import fn+#define_import_path"},
    {"part of a Minecraft shader pack", "change each #moj_import to an #include, and name the pack's include folder",
     "#moj_import"},
    {"part of a Minecraft shader pack",
     "make the #include paths relative, since the pack's start at its shaders folder", "", "",
     "/lib/ /program/ /programs/ /include/ /common/ /settings.glsl /shaders.settings", false,
     ".fsh .vsh .gsh .csh .glsl"},
    {"a Godot resource or scene", "in Godot, save its shader as a .gdshader file", "gd_resource gd_scene",
     ".tres .tscn"},
    {"a ray-tracing shader", "call its functions from a fragment shader, with a ray for each pixel",
     "gl_LaunchIDEXT rayPayloadInEXT callableDataInEXT hitAttributeEXT DispatchRaysIndex RayTCurrent "
     "BuiltInTriangleIntersectionAttributes",
     ".rgen .rchit .rahit .rmiss .rint .rcall", "", true},
    {"a mesh or task shader", "open the fragment shader alone, or on a mesh",
     "gl_PrimitiveCountNV gl_TaskCountNV SetMeshOutputsEXT EmitMeshTasksEXT SetMeshOutputCounts DispatchMesh",
     ".mesh .task", "", true},
    {"a compute shader",
     "call its functions from a fragment shader, with the pixel's coordinates for the invocation's ID",
     "@compute local_size_x local_size_x_id gl_GlobalInvocationID gl_WorkGroupID numthreads", ".comp .compute .csh", "",
     true},
    {"a geometry shader", kOpenOtherStages, "EmitVertex maxvertexcount", ".geom .gs .gsh", "", true},
    {"a tessellation shader", kOpenOtherStages,
     "gl_TessCoord gl_TessLevelOuter gl_out outputcontrolpoints :sv_domainlocation", ".tesc .tese .tcs .tes", "", true},
});

template <class Test>
bool anyPart(std::string_view list, char separator, const Test& test) {
  for (std::size_t at = 0; at < list.size();) {
    const std::size_t end = std::min(list.find(separator, at), list.size());
    if (test(list.substr(at, end - at))) return true;
    at = end + 1;
  }
  return false;
}

bool fitsFamily(const OtherFamily& family, const CodeSketch& sketch, const std::string& extension, bool lacksInclude) {
  const auto hasAll = [&](std::string_view group) {
    return !anyPart(group, '+', [&](std::string_view word) { return !sketch.has(word); });
  };
  const auto isIncluded = [&](std::string_view mark) {
    return std::ranges::any_of(sketch.strings,
                               [&](const std::string& name) { return name.starts_with(mark) || name.ends_with(mark); });
  };
  if (family.isStage && sketch.hasOtherStage() && (sketch.hasFragmentEntry() || sketch.hasVertexEntry())) return false;
  const auto isExtension = [&](std::string_view one) { return one == extension; };
  const bool asksIncludes = lacksInclude && (family.includers.empty() || anyPart(family.includers, ' ', isExtension));
  return anyPart(family.words, ' ', hasAll) || (asksIncludes && anyPart(family.includes, ' ', isIncluded)) ||
         anyPart(family.extensions, ' ', isExtension);
}

}  // namespace

std::optional<Problem> refusalOfFamily(const SourceFile& file, bool lacksInclude) {
  const CodeSketch sketch(file.code());
  const std::string extension = extensionOf(file.name);
  for (const OtherFamily& family : kOtherFamilies) {
    if (!fitsFamily(family, sketch, extension, lacksInclude)) continue;
    return Problem{.kind = ProblemKind::NotRunHere,
                   .place = {file.name},
                   .message = fmt::format("this is {}, which fragstep does not run; {}", family.title, family.nearest)};
  }
  return std::nullopt;
}

}  // namespace fragstep
