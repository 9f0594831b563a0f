#include "ui/gl/driver_names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <iterator>
#include <vector>

#include "core/support/text.h"

namespace fragstep {
namespace {

constexpr std::string_view kRespelt = "fragstep_own_";

constexpr auto kLaterKeywords = std::to_array<std::string_view>(
    {"active",    "asm",           "atomic_uint", "buffer",   "case",       "cast",   "centroid", "class",
     "coherent",  "common",        "default",     "demote",   "double",     "enum",   "extern",   "external",
     "filter",    "fixed",         "flat",        "goto",     "half",       "highp",  "inline",   "input",
     "interface", "invariant",     "layout",      "long",     "lowp",       "main",   "mediump",  "namespace",
     "noinline",  "noperspective", "output",      "packed",   "partition",  "patch",  "precise",  "precision",
     "public",    "readonly",      "resource",    "restrict", "row_major",  "sample", "sampler",  "shared",
     "short",     "sizeof",        "smooth",      "static",   "subroutine", "superp", "switch",   "template",
     "this",      "typedef",       "uint",        "union",    "unsigned",   "using",  "volatile", "writeonly"});

bool isLaterKeyword(std::string_view word) {
  if (std::ranges::find(kLaterKeywords, word) != kLaterKeywords.end()) return true;
  constexpr auto kTypeFamilies =
      std::to_array<std::string_view>({"dvec", "fvec", "hvec", "uvec", "dmat", "mat2x", "mat3x", "mat4x", "image",
                                       "iimage", "uimage", "sampler", "isampler", "usampler"});
  return std::ranges::any_of(kTypeFamilies, [word](std::string_view family) { return word.starts_with(family); });
}

// "texture2DProjLodEXT" is now "textureProjLod". Empty for any other word.
std::string currentTextureName(std::string_view word) {
  const bool shadow = dropPrefix(word, "shadow");
  if (!shadow && !dropPrefix(word, "texture")) return {};
  if (!dropPrefix(word, "1D") && !dropPrefix(word, "2D") && !dropPrefix(word, "3D") && !dropPrefix(word, "Cube"))
    return {};
  dropPrefix(word, "Array");
  // The old desktop functions for depth comparison give a vec4, so they need the wrappers of the driver's source.
  const bool widened = shadow && !word.ends_with("EXT");
  if (word.ends_with("EXT") || word.ends_with("ARB")) word.remove_suffix(3);
  return fmt::format("{}{}", widened ? "fragstep_shadow" : "texture", word);
}

bool isWordCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

}  // namespace

DriverNames::DriverNames(const ir::Module& module) : predatesTexture_(module.version.number < 130) {
  for (const ir::Variable& variable : module.variables) {
    variables_.insert(variable.name);
    addNamesIn(variable.type);
  }
  for (const ir::Function& function : module.functions) functions_.insert(function.name);
  for (const ir::Type& type : module.structs) addNamesIn(type);
  functions_.emplace("main");
}

void DriverNames::addNamesIn(const ir::Type& type) {
  if (type.isArray()) addNamesIn(type.element());
  if (!type.isStruct() || !others_.insert("struct " + type.name()).second) return;
  others_.insert(type.name());
  for (const ir::Field& field : type.fields()) {
    others_.insert(field.name);
    addNamesIn(field.type);
  }
}

bool DriverNames::isReplaced(std::string_view name) {
  constexpr auto kReplaced = std::to_array<std::string_view>(
      {"gl_FragData", "gl_FragCoord", "gl_FogFragCoord", "gl_FogCoord", "gl_PointCoord", "gl_Position", "gl_PointSize",
       "gl_Vertex", "gl_Normal", "gl_NormalScale", "gl_ClipVertex", "gl_VertexIndex", "gl_InstanceIndex"});
  constexpr auto kReplacedFamilies = std::to_array<std::string_view>({"Matrix", "Color", "TexCoord"});
  if (!name.starts_with("gl_") || name.starts_with("gl_Max")) return false;
  if (std::ranges::any_of(kReplacedFamilies, [name](auto part) { return name.find(part) != name.npos; })) return true;
  return std::ranges::find(kReplaced, name) != kReplaced.end();
}

std::string DriverNames::spell(std::string_view word, bool called) const {
  if (isReplaced(word)) return fmt::format("fragstep_{}", word);
  if (word == "gl_FragDepthEXT") return "gl_FragDepth";
  const bool own = isVariable(word) || isFunction(word) || others_.contains(word);
  if (own && isLaterKeyword(word)) return fmt::format("{}{}", kRespelt, word);
  // A shader's own `texture` must not hide the built-in that its texture2D turns into.
  const bool hides = called ? isFunction(word) && predatesTexture_ : isVariable(word);
  if (hides && word.starts_with("texture")) return fmt::format("{}{}", kRespelt, word);
  const std::string current = called && !isFunction(word) ? currentTextureName(word) : "";
  return current.empty() ? std::string(word) : current;
}

std::string DriverNames::spellPath(std::string_view path) const {
  std::string result;
  while (!path.empty()) {
    const auto length = static_cast<std::size_t>(std::ranges::find_if_not(path, isWordCharacter) - path.begin());
    result += length == 0 ? std::string(1, path[0]) : spell(path.substr(0, length), false);
    path.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::vector<DriverNames::ScalarPath> DriverNames::scalarsOf(const ir::Type& type, const std::string& path) const {
  if (type.isScalar()) return {{path, type.shape().scalar}};
  std::vector<ScalarPath> scalars;
  const auto add = [&](const ir::Type& part, const std::string& partPath) {
    std::ranges::move(scalarsOf(part, partPath), std::back_inserter(scalars));
  };
  if (type.isStruct()) {
    for (const ir::Field& field : type.fields()) add(field.type, fmt::format("{}.{}", path, spell(field.name, false)));
  } else {
    for (std::uint32_t index = 0; index < type.length(); ++index)
      add(type.element(), fmt::format("{}[{}]", path, index));
  }
  return scalars;
}

std::string DriverNames::constantOf(const ir::Type& type, int number) const {
  constexpr std::uint32_t kMostSlots = 1024;
  if (type.isNumeric()) return fmt::format("{}({})", type.name(), number);
  const bool named =
      type.isArray() || (type.isStruct() && !type.name().empty() && std::ranges::all_of(type.name(), isWordCharacter));
  if (!named || type.slots() > kMostSlots) return {};
  std::vector<std::string> parts;
  if (type.isArray()) {
    parts.assign(type.length(), constantOf(type.element(), number));
  } else {
    for (const ir::Field& field : type.fields()) parts.push_back(constantOf(field.type, number));
  }
  if (std::ranges::any_of(parts, &std::string::empty)) return {};
  return fmt::format("{}({})", spellType(type), fmt::join(parts, ", "));
}

}  // namespace fragstep
