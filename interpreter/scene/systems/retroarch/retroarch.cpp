#include "interpreter/scene/systems/retroarch/retroarch.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "core/support/error.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/systems/player_steps.h"
#include "interpreter/scene/systems/retroarch/names.h"
#include "interpreter/scene/systems/retroarch/pragmas.h"
#include "interpreter/scene/systems/text_lines.h"

namespace fragstep {
namespace retroarch {
namespace {

// What differs between the two kinds of shader.
struct Format {
  std::string_view host;
  std::array<std::string_view, 3> namesOfInput;
  std::string_view rounding;  // Of a scaled size.
  Encoding floats;
  bool needsScaleForFormat;  // A preset's float and sRGB switches count only for a pass that has a scale type.
  bool lastPassRunsUp;       // The pass that draws on the screen counts rows from the bottom.
  void (*supplyNames)(const Preset&, Scene&);
};
constexpr Format kGlsl{"retroarch",    {"Texture", "OrigTexture", "Source"}, "floor", Encoding::Float32, false, true,
                       supplyGlslNames};
constexpr Format kSlang{"retroarch-slang", {"Source", "Original", "Texture"}, "round", Encoding::Float16, true, false,
                        supplySlangNames};

constexpr Size kDefaultViewport{640, 480};

bool mentions(std::string_view text, std::string_view word) { return text.find(word) != std::string_view::npos; }

bool isNamedSlang(const SceneSource& source) { return extensionOf(source.name) == ".slang"; }

// The Slang language has the same extension, but neither these pragmas nor, as a rule, a #version.
bool isSlangShader(const ReaderInput& input, PragmaReader& reader) {
  if (isRetroArchSlang(input.text)) return reader.read(input.source).hasStages;
  if (!mentions(input.text, "#version")) return false;
  const bool hasPragma = mentions(input.text, "#pragma stage") || mentions(input.text, "#pragma parameter");
  const bool isNamed = isNamedSlang(input.source);
  if (isNamed && hasPragma) return true;
  if (!mentions(input.text, "#include") || !(isNamed || hasPragma)) return false;
  const Pragmas pragmas = reader.read(input.source);
  return pragmas.hasStages || (isNamed && pragmas.lacksInclude);
}

bool isSlangInclude(const ReaderInput& input) {
  const auto mentionsAny = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return mentions(input.text, word); });
  };
  return isNamedSlang(input.source) && mentionsAny({"vec2", "vec3", "vec4"}) &&
         !mentionsAny({"float2", "float3", "float4", "import ", "[shader(", "main(", "main ("});
}

std::string sideFormula(const Scale& scale, std::string_view side, std::string_view source, const Format& format) {
  if (scale.kind == Scale::Kind::Absolute) return fmt::format("floor({})", scale.factor);
  const std::string base = scale.kind == Scale::Kind::Source ? fmt::format("{}('{}')", side, source)
                                                             : (side == "width" ? "$WIDTH" : "$HEIGHT");
  return fmt::format("{}({} * {})", format.rounding, base, scale.factor);
}

ColourFormat targetFormatOf(const PresetPass& pass, const Pragmas& pragmas, const Format& format) {
  if (pass.scale || !format.needsScaleForFormat) {
    // Where a preset asks for both, the two formats' drivers choose differently.
    if (pass.srgbTarget && (format.needsScaleForFormat || !pass.floatTarget)) return {Encoding::Srgb8};
    if (pass.floatTarget) return {format.floats};
  }
  return pragmas.format.value_or(ColourFormat{Encoding::Unorm8});
}

void addPass(const Preset& preset, const Pragmas& pragmas, const Format& format, Scene& scene) {
  const std::size_t index = scene.code.passes.size();
  const PresetPass& given = preset.passes[index];
  const bool onScreen = index + 1 == preset.passes.size() && !given.scale;
  const std::string_view source = format.namesOfInput.front();
  Pass pass{.name = freePassName(scene, given.alias.empty() ? stemOf(given.source.name) : given.alias),
            .kind = onScreen ? PassKind::Image : PassKind::Buffer,
            .source = given.source,
            .vertex = VertexCode{given.source},
            .topLeftOrigin = !onScreen || !format.lastPassRunsUp};
  if (given.place.line == 0) pass.name = "Image";
  scene.inputs.draws[pass.name] = {.mesh = "quad", .state = {}, .depthTarget = ""};
  if (!onScreen) {
    const std::array<Scale, 2> scale = given.scale.value_or(std::array<Scale, 2>{});
    scene.system->draws[pass.name].size = fmt::format("{}, {}", sideFormula(scale[0], "width", source, format),
                                                      sideFormula(scale[1], "height", source, format));
    scene.inputs.targets[pass.name].colour = targetFormatOf(given, pragmas, format);
  }
  scene.code.passes.push_back(std::move(pass));
}

// RetroArch stretches a last pass that has a size of its own over the screen.
void addScaler(Scene& scene) {
  const std::string last = scene.code.passes.back().name;
  const std::string name =
      addPlayerStep(scene, "Screen", "scale", inputNamed(last, {.filter = Filter::Nearest, .wrap = Wrap::Clamp}), "");
  scene.system->draws[name].when = "width('picture') != $WIDTH || height('picture') != $HEIGHT";
  scene.system->draws[name].otherwise = last;
}

Scene sceneOfPreset(Preset preset, PragmaReader& reader) {
  std::vector<Pragmas> pragmas;
  for (PresetPass& pass : preset.passes) {
    const SceneSource& source = pass.source;
    if (extensionOf(source.name) == ".cg") {
      throw InputError(
          {.kind = ProblemKind::NotRunHere,
           .place = pass.place,
           .message = "this is a preset of Cg shaders, which fragstep does not run; open its .slangp or .glslp port"});
    }
    if (!source.text && !isRegularFile(source.path))
      throw InputError(pass.place, fmt::format("there is no shader '{}'", source.path));
    pragmas.push_back(reader.read(source));
    if (pass.alias.empty()) pass.alias = pragmas.back().name;
  }
  const bool isSlang = isNamedSlang(preset.passes.front().source) || std::ranges::any_of(pragmas, &Pragmas::hasStages);
  const Format& format = isSlang ? kSlang : kGlsl;

  Scene scene;
  scene.code.options.host = format.host;
  scene.inputs.size = kDefaultViewport;
  PassSystem& system = scene.system.emplace();
  system.countsFrames = true;
  system.pictures[std::string(kInputPicture)] = {.aliases = {format.namesOfInput.begin(), format.namesOfInput.end()},
                                                 .standInSize = "$WIDTH / 4, $HEIGHT / 4"};
  system.parameters = std::move(reader.parameters);
  for (ShaderParameter& parameter : system.parameters) {
    const auto given = preset.numbers.find(parameter.name);
    if (given != preset.numbers.end()) parameter.initial = {given->second};
  }
  for (const Pragmas& own : pragmas) addPass(preset, own, format, scene);
  for (const PresetPass& named : preset.passes) {
    if (named.alias.empty() || &format != &kGlsl) continue;
    for (Pass& pass : scene.code.passes) pass.defines[named.alias + "_ALIAS"] = "";
  }
  format.supplyNames(preset, scene);
  for (std::size_t pass = 0; !isSlang && pass < pragmas.size(); ++pass)
    supplyUnknownSamplers(preset, pass, pragmas[pass].samplers, scene);
  if (preset.passes.back().scale) addScaler(scene);
  return scene;
}

}  // namespace
}  // namespace retroarch

bool isRetroArchGlsl(std::string_view text) {
  const auto isTested = [&](std::string_view macro) {
    return std::ranges::any_of(linesHolding(text, macro),
                               [](const TextLine& line) { return trimmed(line.text).starts_with('#'); });
  };
  return retroarch::mentions(text, "MVPMatrix") && retroarch::mentions(text, "VertexCoord") && isTested("VERTEX") &&
         retroarch::mentions(text, "FRAGMENT");
}

bool isRetroArchSlang(std::string_view text) {
  return retroarch::mentions(text, "#pragma stage vertex") && retroarch::mentions(text, "#pragma stage fragment");
}

std::optional<Scene> readRetroArch(const ReaderInput& input) {
  using namespace retroarch;
  PragmaReader reader(input.files);
  if (looksLikePreset(input.text)) return sceneOfPreset(readPreset(input), reader);
  if (isSlangShader(input, reader) || isRetroArchGlsl(input.text))
    return sceneOfPreset({.passes = {{.source = input.source}}}, reader);
  if (input.source.name.ends_with(".slangp") || input.source.name.ends_with(".glslp")) {
    throw InputError(input.source.name,
                     "this preset has no 'shaders' line; if it only sets parameters, open a preset that refers to it");
  }
  if (!isSlangInclude(input)) return std::nullopt;
  throw InputError(
      {.kind = ProblemKind::NotRunHere,
       .place = {input.source.name},
       .message = "this is GLSL with no stage, as RetroArch's includes are; open a shader that includes it"});
}

}  // namespace fragstep
