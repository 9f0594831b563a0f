#include "core/frontends/glsl/context/dialect.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace fragstep::check {

namespace {

struct FeatureRow {
  std::string_view what;
  Since since;
};

#define X(name, what, ...) FeatureRow{what, Since{__VA_ARGS__}},
constexpr std::array kFeatureRows{FRAGSTEP_FEATURES(X)};
#undef X

struct ReservedWords {
  Since since;
  std::string_view words;
};

// Type names are reserved wherever they exist, and statement keywords never reach the checker.
constexpr std::array kReservedWords{
    ReservedWords{kEverywhere, "const in out inout uniform varying attribute struct true false"},
    ReservedWords{{120, 100, InSksl::Yes}, "highp mediump lowp"},
    ReservedWords{kEverywhere, "sampler2DRect sampler3DRect sampler2DRectShadow"},
    ReservedWords{{130, 300},
                  "image1D image2D image3D imageCube image1DArray image2DArray imageBuffer iimage1D iimage2D iimage3D "
                  "iimageCube iimage1DArray iimage2DArray iimageBuffer uimage1D uimage2D uimage3D uimageCube "
                  "uimage1DArray uimage2DArray uimageBuffer"},
    ReservedWords{{140, 300}, "samplerBuffer isamplerBuffer usamplerBuffer isampler2DRect usampler2DRect"},
    ReservedWords{kOnlySksl, "packed subpassInput subpassInputMS"},
    ReservedWords{kEverywhere,
                  "asm class union enum typedef template this goto inline noinline volatile public static extern "
                  "external interface long double fixed unsigned input output hvec2 hvec3 hvec4 dvec2 dvec3 dvec4 "
                  "fvec2 fvec3 fvec4 sizeof cast namespace using"},
    ReservedWords{kAllGlsl, "short half"},
    ReservedWords{{120, 100, InSksl::Yes}, "invariant precision"},
    ReservedWords{{120, 300}, "centroid"},
    ReservedWords{{130, 100, InSksl::Yes}, "flat superp"},
    ReservedWords{{130, 300}, "smooth noperspective common partition active filter"},
    ReservedWords{{140, 300, InSksl::Yes}, "layout"},
    ReservedWords{{400, 300}, "patch sample subroutine"},
    ReservedWords{{400, 320}, "precise"},
    ReservedWords{{420, 300}, "coherent restrict readonly writeonly resource"},
    ReservedWords{{430, 310}, "buffer shared"},
};

// Skia keeps these names for its own shaders.
constexpr std::string_view kSkiaSamplerTypes =
    "sampler sampler1D sampler2D sampler3D samplerCube sampler1DShadow sampler2DShadow samplerExternalOES isampler2D "
    "texture2D";

bool listsWord(std::string_view list, std::string_view word) {
  for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

using Levels = glsl::DialectRules::Levels;

}  // namespace

std::string versionName(Version version) {
  return fmt::format("GLSL {}{}.{:02}", version.es ? "ES " : "", version.number / 100, version.number % 100);
}

bool Dialect::enforces(int desktop, int es) const {
  const int from = version.es ? es : desktop;
  return rules.levels == Levels::GlslVersions && !waivesStrictRules && from != 0 && version.number >= from;
}

bool Dialect::offers(const Since& since) const {
  const bool inGlsl = since.desktop != 0 || since.es != 0;
  if (offersEveryVersion) return inGlsl || rules.levels != Levels::GlslVersions;
  if (rules.levels == Levels::SkslLevels) return since.sksl == InSksl::Yes || (since.sksl == InSksl::Es3 && !strictEs2);
  const int from = version.es ? since.es : since.desktop;
  const bool removed = since.legacy && enforces(0, 300);
  if (from != 0 && version.number >= from && !removed) return true;
  return std::ranges::any_of(extensions, [&](const std::string& name) { return listsWord(since.extensions, name); });
}

bool Dialect::has(Feature feature) const { return offers(kFeatureRows[static_cast<std::size_t>(feature)].since); }

std::string Dialect::explainLack(std::string_view what, const Since& since) const {
  if (rules.levels == Levels::SkslLevels) {
    return fmt::format("{} is not part of {}", what, since.sksl == InSksl::Es3 ? "SkSL at the ES 2 level" : "SkSL");
  }
  const std::string here = versionName(version);
  const int from = version.es ? since.es : since.desktop;
  if (from > version.number) {
    return fmt::format("{} needs {}, but this is {}", what, versionName({from, version.es}), here);
  }
  if (from == 0 && !since.extensions.empty() && since.desktop == 0) {
    return fmt::format("{} needs '#extension {} : enable'", what,
                       since.extensions.substr(0, since.extensions.find(' ')));
  }
  return fmt::format("{} is not part of {}", what, here);
}

std::string Dialect::explainLack(Feature feature) const {
  const FeatureRow& row = kFeatureRows[static_cast<std::size_t>(feature)];
  return explainLack(row.what, row.since);
}

bool Dialect::reserves(std::string_view word) const {
  if (word.size() < 2) return false;
  if (const std::optional<BuiltInType> found = findType(word)) {
    const Since& since = found->since;
    if (rules.reservesSkiaTypes) return since.sksl != InSksl::No || listsWord(kSkiaSamplerTypes, word);
    // Only Vulkan reserves `sampler` and `texture2D`; elsewhere they are everyday names.
    if (found->type.isOpaque() && found->type.opaque().role != ir::Opaque::Role::Combined) return false;
    return waivesStrictRules ? since.desktop == 110 && since.es == 100 : offers(since);
  }
  if (waivesStrictRules) return listsWord(kReservedWords[0].words, word);
  // These were reserved until they became names of layouts.
  const bool beforeLayouts = !enforces(140, 300);
  if (beforeLayouts && (word == "packed" || (word == "row_major" && version.number == 130))) return true;
  return std::ranges::any_of(kReservedWords,
                             [&](const ReservedWords& row) { return listsWord(row.words, word) && offers(row.since); });
}

}  // namespace fragstep::check
