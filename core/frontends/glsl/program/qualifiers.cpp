#include "core/frontends/glsl/program/qualifiers.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

#include "core/frontends/glsl/expressions/expressions.h"

namespace fragstep::check {

namespace {

using syntax::Qualifier;

enum class Group : std::uint8_t { Alone, Storage, Precision, Interpolation, Inlining };

struct QualifierRule {
  Qualifier qualifier;
  std::string_view sites;  // The initials of Site's names.
  Group group;             // At most one of a group may be written.
  Since since;
};

constexpr std::string_view kSiteInitials = "GLPMBR";
constexpr std::array<std::string_view, 6> kSiteNames{"a global",          "a local variable", "a parameter",
                                                     "a struct's member", "a block's member", "a function"};
constexpr std::string_view kLayoutExtensions =
    "GL_ARB_explicit_attrib_location GL_ARB_fragment_coord_conventions GL_ARB_uniform_buffer_object "
    "GL_ARB_explicit_uniform_location GL_ARB_separate_shader_objects GL_ARB_shading_language_420pack "
    "GL_ARB_conservative_depth";
constexpr Since kInterpolationQualifiers{130, 300, InSksl::No, "GL_EXT_gpu_shader4"};

constexpr auto kQualifierRules = std::to_array<QualifierRule>({
    {Qualifier::Const, "GLP", Group::Storage, kEverywhere},
    {Qualifier::In, "GPB", Group::Storage, kEverywhere},
    {Qualifier::Out, "GPB", Group::Storage, kEverywhere},
    {Qualifier::InOut, "P", Group::Storage, kEverywhere},
    {Qualifier::Uniform, "GB", Group::Storage, kEverywhere},
    {Qualifier::Varying, "G", Group::Storage, kLegacyGlsl},
    {Qualifier::Attribute, "G", Group::Storage, kLegacyGlsl},
    {Qualifier::High, "GLPMBR", Group::Precision, kEverywhere},
    {Qualifier::Medium, "GLPMBR", Group::Precision, kEverywhere},
    {Qualifier::Low, "GLPMBR", Group::Precision, kEverywhere},
    {Qualifier::Layout, "GB", Group::Alone, {140, 300, InSksl::Yes, kLayoutExtensions}},
    {Qualifier::Invariant, "GB", Group::Alone, {120, 100}},
    {Qualifier::Precise, "GLPMBR", Group::Alone, {400, 320, InSksl::No, kShader5}},
    {Qualifier::Flat, "GB", Group::Interpolation, kInterpolationQualifiers},
    {Qualifier::Smooth, "GB", Group::Interpolation, kInterpolationQualifiers},
    {Qualifier::NoPerspective,
     "GB",
     Group::Interpolation,
     {130, 0, InSksl::No, "GL_EXT_gpu_shader4 GL_NV_shader_noperspective_interpolation"}},
    {Qualifier::Centroid, "GB", Group::Alone, {120, 300}},
    {Qualifier::Sample,
     "GB",
     Group::Alone,
     {400, 320, InSksl::No, "GL_ARB_gpu_shader5 GL_OES_shader_multisample_interpolation"}},
    {Qualifier::Inline, "R", Group::Inlining, kOnlySksl},
    {Qualifier::NoInline, "R", Group::Inlining, kOnlySksl},
});

constexpr auto kLayoutsWithValues = std::to_array<std::string_view>(
    {"location", "binding", "set", "index", "component", "offset", "align", "constant_id", "input_attachment_index"});
constexpr auto kLayoutsAlone = std::to_array<std::string_view>(
    {"std140", "std430", "shared", "packed", "scalar", "row_major", "column_major", "push_constant",
     "origin_upper_left", "pixel_center_integer", "early_fragment_tests", "post_depth_coverage", "depth_any",
     "depth_greater", "depth_less", "depth_unchanged"});

void refuseQualifier(Context& context, const syntax::Qualifiers::Written& word) {
  const std::string_view spelling = syntax::spellingOf(word.qualifier);
  if (word.qualifier == Qualifier::Patch || word.qualifier == Qualifier::Shared) {
    context.error(word.span, "tessellation and compute shaders are not supported ('{}')", spelling);
  } else {
    context.error(word.span, "{} are not supported ('{}')",
                  word.qualifier == Qualifier::Buffer ? "storage buffers" : "images and storage buffers", spelling);
  }
}

// A parameter may be `const in`, and `in out` in SkSL.
bool goTogether(const Context& context, Qualifier first, Qualifier second, Site site) {
  if (site != Site::Parameter) return false;
  const auto are = [&](Qualifier a, Qualifier b) { return (first == a && second == b) || (first == b && second == a); };
  return are(Qualifier::Const, Qualifier::In) ||
         (are(Qualifier::In, Qualifier::Out) &&
          (context.dialect.rules.splitInOut || context.dialect.offersEveryVersion));
}

bool checkQualifierWords(Context& context, const syntax::Qualifiers& qualifiers, Site site) {
  std::vector<const QualifierRule*> seen;
  for (const syntax::Qualifiers::Written& word : qualifiers.words) {
    const auto rule = std::ranges::find(kQualifierRules, word.qualifier, &QualifierRule::qualifier);
    if (rule == kQualifierRules.end()) {
      refuseQualifier(context, word);
      return false;
    }
    const std::string_view spelling = syntax::spellingOf(word.qualifier);
    const bool harmless =
        site == Site::Result && word.qualifier == Qualifier::Const && context.dialect.waivesStrictRules;
    if (!harmless && rule->sites.find(kSiteInitials[static_cast<std::size_t>(site)]) == std::string_view::npos) {
      context.error(word.span, "{} cannot be '{}'", kSiteNames[static_cast<std::size_t>(site)], spelling);
      return false;
    }
    if (!context.dialect.offers(rule->since)) {
      const bool leaves = context.dialect.forVertex && word.qualifier == Qualifier::Varying;
      const std::string_view remedy = leaves ? "; write 'out'" : "; write 'in'";
      context.error(word.span, "{}{}", context.dialect.explainLack(fmt::format("'{}'", spelling), rule->since),
                    rule->since.legacy && context.dialect.rules.varyings ? remedy : "");
      return false;
    }
    if (word.qualifier == Qualifier::Attribute && !context.dialect.forVertex) {
      context.error(word.span, "'attribute' is only for vertex shaders, and this is a fragment shader");
      return false;
    }
    for (const QualifierRule* other : seen) {
      if (rule->group == Group::Alone || rule->group != other->group) continue;
      if (goTogether(context, other->qualifier, word.qualifier, site)) continue;
      context.error(word.span, "'{}' and '{}' cannot be used together", syntax::spellingOf(other->qualifier), spelling);
      return false;
    }
    seen.push_back(&*rule);
  }
  return true;
}

// Such as "rgba8" or "r32f". The image variable is refused, so the format needs no message of its own.
bool isImageFormat(std::string_view name) {
  const std::size_t bits = name.find_first_of("1238");
  return bits != std::string_view::npos && bits > 0 && std::string_view("rgba").starts_with(name.substr(0, bits));
}

void checkLayoutItem(Context& context, const syntax::LayoutItem& item, Layout& layout) {
  std::string name(item.name.text);
  if (!context.dialect.version.es)
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  const bool needsValue = std::ranges::find(kLayoutsWithValues, name) != kLayoutsWithValues.end();
  const bool known = context.dialect.rules.onlyColourLayout
                         ? name == "color"
                         : needsValue || isImageFormat(name) || name.starts_with("blend_support_") ||
                               std::ranges::find(kLayoutsAlone, name) != kLayoutsAlone.end();
  if (!known) {
    const bool otherStage = name.starts_with("local_size") || name == "max_vertices" || name == "triangles";
    context.error(
        item.name.span, "{} '{}'",
        otherStage ? "only vertex and fragment shaders are supported, and they have no" : "unknown layout qualifier",
        name);
  } else if (needsValue != (item.value != nullptr)) {
    context.error(item.name.span, "'{}' {}", name, needsValue ? "needs a value" : "takes no value");
  } else if (needsValue) {
    const auto value = requireConstantInteger(context, checkExpression(context, *item.value), "a layout's value");
    if (value && *value < 0) context.error(item.value->span, "'{}' cannot be negative", name);
    if (value && *value > 1 && name == "index") context.error(item.value->span, "'index' must be 0 or 1");
    if (value && name == "location") layout.location = static_cast<int>(*value);
    if (value && *value > 3 && name == "component") context.error(item.value->span, "'component' must be 0 to 3");
    if (value && name == "component") layout.component = static_cast<int>(*value);
    if (value && name == "index") layout.index = static_cast<int>(*value);
    if (value && name == "offset") layout.offset = static_cast<std::uint32_t>(*value);
    if (value && name == "align") layout.align = static_cast<std::uint32_t>(*value);
  } else if (name == "early_fragment_tests") {
    context.module.earlyFragmentTests = context.requireFragment("'early_fragment_tests'", item.name.span);
  }
  layout.colour = layout.colour || name == "color";
}

}  // namespace

Layout checkQualifiers(Context& context, const syntax::Qualifiers& qualifiers, Site site) {
  Layout layout;
  if (!checkQualifierWords(context, qualifiers, site)) return layout;
  for (const syntax::LayoutItem& item : qualifiers.layout) checkLayoutItem(context, item, layout);
  return layout;
}

Layout layoutOfBlockMember(Context& context, const syntax::Declaration& member) {
  return context.diagnostics.hasErrors() ? Layout{} : checkQualifiers(context, member.qualifiers, Site::BlockMember);
}

}  // namespace fragstep::check
