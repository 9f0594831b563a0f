#include "core/frontends/glsl/symbols/built_in_help.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "core/frontends/glsl/builtins/function_table.h"
#include "core/frontends/glsl/builtins/functions.h"
#include "core/frontends/glsl/builtins/reports.h"
#include "core/frontends/glsl/builtins/textures.h"
#include "core/frontends/glsl/symbols/help_lines.h"

namespace fragstep::check {

namespace {

std::vector<std::string_view> wordsOfHelp(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    words.push_back(text.substr(0, text.find(' ')));
    text.remove_prefix(std::min(words.back().size() + 1, text.size()));
  }
  return words;
}

HelpLine findHelp(std::span<const HelpLine> lines, std::string_view name) {
  const auto fits = [&](std::string_view word) {
    return word.ends_with('*') ? name.starts_with(word.substr(0, word.size() - 1)) : name == word;
  };
  for (const HelpLine& line : lines) {
    if (std::ranges::any_of(wordsOfHelp(line.names), fits)) return line;
  }
  return {};
}

// A letter of FunctionRow::signature. As in the specification, `genType` is a float or a vector of floats.
std::string spellLetter(const Dialect& dialect, char letter, char scalar) {
  constexpr std::string_view kLetters = "fiub";
  constexpr std::array kGeneric{"genType", "genIType", "genUType", "genBType"};
  constexpr std::array kVectors{"vec", "ivec", "uvec", "bvec"};
  switch (letter) {
    case 'T': return kGeneric[kLetters.find(scalar)];
    case 'V': return kVectors[kLetters.find(scalar)];
    case 't': return spellLetter(dialect, scalar, scalar);
    case 'W': return "vec";
    case 'v': return "void";
    case '2':
    case '3':
    case '4': return dialect.nameOf(ir::Type::vector(ir::Scalar::Float, letter - '0'));
    default: break;
  }
  if (const std::size_t at = std::string_view("FIUB").find(letter); at != std::string_view::npos) return kGeneric[at];
  const std::size_t at = kLetters.find(letter);
  return at != std::string_view::npos ? ir::Type::scalar(static_cast<ir::Scalar>(at)).name() : "mat";
}

std::string spellOverload(const Dialect& dialect, const FunctionRow& row, char scalar, const HelpLine& help) {
  std::vector<std::string> parameters;
  std::string direction;
  for (const char letter : row.signature.substr(2)) {
    if (letter != '&') parameters.push_back(direction + spellLetter(dialect, letter, scalar));
    direction = letter == '&' ? "out " : "";
  }
  std::vector<std::string_view> names = wordsOfHelp(help.parameters);
  for (auto parameter = parameters.rbegin(); parameter != parameters.rend() && !names.empty(); ++parameter) {
    parameter->append(" ").append(names.back());
    names.pop_back();
  }
  return fmt::format("{} {}({})", spellLetter(dialect, row.signature[0], scalar), row.name,
                     fmt::join(parameters, ", "));
}

std::string helpOfTextureFunction(const TextureFunction& function) {
  using Kind = ir::TextureOp::Kind;
  using Level = ir::TextureOp::Level;
  const std::string offset = function.offsets  ? " Each has an offset of its own, in texels."
                             : function.offset ? " offset moves the read by whole texels."
                                               : "";
  switch (function.kind) {
    case Kind::Size: return "The size of a mip level, in texels.";
    case Kind::Levels: return "How many mip levels the texture has.";
    case Kind::QueryLod: return "The mip level that a read at this point would use, then the level before clamping.";
    case Kind::Fetch: return "One texel by its whole coordinates, with no filtering or wrapping." + offset;
    case Kind::Gather: return "One channel of each of the four texels that a filtered read would blend." + offset;
    default: break;
  }
  const char* level = function.level == Level::Explicit   ? "at the mip level given"
                      : function.level == Level::Gradient ? "at the mip level that the given derivatives choose"
                                                          : "at the mip level that neighbouring pixels choose";
  return fmt::format("A filtered read{}, {}.{}", function.projects ? " of the point divided by its last component" : "",
                     level, offset);
}

SymbolInfo describeReport(std::string_view name) {
  if (name == "assert") {
    return {SymbolKind::Function,
            "assert",
            {"void assert(bool holds)", "void assert(bool holds, \"message\")"},
            "fragstep's own: reports each pixel in which the condition is false."};
  }
  return {SymbolKind::Function,
          std::string(name),
          {fmt::format("void {}(\"format\", ...)", name)},
          "Prints to the console for the pixel being debugged, with %f, %d, %u, %x or %v3f."};
}

}  // namespace

std::optional<SymbolInfo> describeBuiltInFunction(const Dialect& dialect, std::string_view name) {
  if (isReport(name)) return describeReport(name);
  SymbolInfo info{SymbolKind::Function, std::string(name)};
  if (name == "eval" && dialect.rules.childEffects) {
    info.declarations = {"half4 shader.eval(float2 point)", "half4 colorFilter.eval(half4 colour)",
                         "half4 blender.eval(half4 source, half4 destination)"};
    info.help = "Runs a child effect. A point is in pixels, not from 0 to 1.";
    return info;
  }
  if (name == "ftransform" && dialect.forVertex && dialect.offers(kDesktop)) {
    return SymbolInfo{
        SymbolKind::Function, info.name, {"vec4 ftransform()"}, std::string(findHelp(functionHelpLines(), name).text)};
  }
  if (name.empty() || !isBuiltInFunction(dialect, name)) return std::nullopt;
  const HelpLine help = findHelp(functionHelpLines(), name);
  info.help = help.text;
  for (const FunctionRow& row : functionRowsNamed(name)) {
    if (!dialect.offers(row.since) || (dialect.forVertex && needsNeighbours(row))) continue;
    for (const char scalar : row.scalars) info.declarations.push_back(spellOverload(dialect, row, scalar, help));
  }
  if (const std::optional<TextureFunction> texture = findTextureFunction(name)) {
    info.declarations = spellTextureOverloads(dialect, name, *texture);
    info.help = helpOfTextureFunction(*texture);
  }
  if (info.declarations.empty()) return std::nullopt;
  return info;
}

std::vector<std::string> listedBuiltInFunctions(const Dialect& dialect) {
  std::vector<std::string> names{"assert", "printf", "ftransform"};
  for (const FunctionRow& row : functionRows()) {
    if (names.back() != row.name) names.emplace_back(row.name);
  }
  for (const char* ending : {"", "Lod", "Grad", "Offset", "LodOffset", "GradOffset"}) {
    names.insert(names.end(), {fmt::format("texture{}", ending), fmt::format("textureProj{}", ending)});
  }
  names.insert(names.end(), {"texelFetch", "texelFetchOffset", "textureSize", "textureQueryLevels", "textureQueryLod",
                             "textureGather", "textureGatherOffset", "textureGatherOffsets"});
  // WebGL 1 has explicit levels only through an extension, and the old names are no longer of use after it.
  if (dialect.version.es && dialect.version.number >= 300) return names;
  for (const char* start : {"texture2D", "texture2DProj", "textureCube", "texture3D", "texture1D", "shadow2D"}) {
    names.insert(names.end(), {start, fmt::format("{}Lod", start)});
    if (std::ranges::count(dialect.extensions, "GL_EXT_shader_texture_lod") == 0) continue;
    names.insert(names.end(), {fmt::format("{}LodEXT", start), fmt::format("{}GradEXT", start)});
  }
  return names;
}

std::string_view helpOfBuiltInVariable(std::string_view name) {
  return name.starts_with("gl_") ? findHelp(variableHelpLines(), name).text : "";
}

}  // namespace fragstep::check
