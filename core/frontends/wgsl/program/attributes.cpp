#include "core/frontends/wgsl/program/attributes.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "core/frontends/common/symbol_recorder.h"
#include "core/frontends/wgsl/context.h"
#include "core/frontends/wgsl/expressions/expressions.h"
#include "core/frontends/wgsl/program/stage_values.h"
#include "core/frontends/wgsl/symbols/listing.h"
#include "core/frontends/wgsl/syntax/words.h"
#include "core/support/spelling.h"

namespace fragstep::wgsl {
namespace {

struct AttributeRule {
  std::string_view name;
  std::string_view sites;  // As kSiteWords.
  std::size_t leastArguments = 0;
  std::size_t mostArguments = 0;
  std::optional<std::int64_t> AttributeValues::* number = nullptr;
};

constexpr std::array<std::string_view, 7> kSiteWords{"variable", "override", "member",   "parameter",
                                                     "result",   "function", "statement"};

constexpr auto kAttributeRules = std::to_array<AttributeRule>({
    {"align", "member", 1, 1, &AttributeValues::align},
    {"binding", "variable", 1, 1, &AttributeValues::binding},
    {"blend_src", "member", 1, 1, &AttributeValues::blendSource},
    {"builtin", "member parameter result", 1, 1},
    {"compute", "function"},
    {"diagnostic", "function statement", 2, 2},
    {"fragment", "function"},
    {"group", "variable", 1, 1, &AttributeValues::group},
    {"id", "override", 1, 1, &AttributeValues::id},
    {"interpolate", "member parameter result", 1, 2},
    {"invariant", "member parameter result"},
    {"location", "member parameter result", 1, 1, &AttributeValues::location},
    {"must_use", "function"},
    {"size", "member", 1, 1, &AttributeValues::size},
    {"subgroup_size", "function", 1, 1},
    {"vertex", "function"},
    {"workgroup_size", "function", 1, 3},
    // wgpu's own.
    {"early_depth_test", "function", 0, 1},
    {"second_blend_source", "member"},
});

// Empty, after an error, unless the argument is one of `words`.
std::string_view checkWord(Context& context, const Expr& argument, const std::vector<std::string_view>& words,
                           std::string_view what) {
  offerWordsAtCaret(context, argument.token, words);
  const bool isWord = argument.kind == Expr::Kind::Name && argument.operands.empty();
  if (isWord && std::ranges::count(words, argument.token.text) > 0) return argument.token.text;
  if (isWord) {
    context.error(argument.span, "'{}' is not {}{}", argument.token.text, what,
                  suggestName(argument.token.text, words));
  } else {
    context.error(argument.span, "this is not {}", what);
  }
  return {};
}

std::optional<std::int64_t> checkNumber(Context& context, const Attribute& attribute) {
  const std::string_view name = attribute.name.text;
  const Expr& argument = *attribute.arguments[0];
  const std::optional<std::int64_t> number =
      checkConstantInteger(context, argument, fmt::format("the value of '@{}'", name));
  if (!number) return std::nullopt;
  const std::int64_t least = name == "align" || name == "size" ? 1 : 0;
  const std::int64_t most = name == "id" ? 65535 : name == "blend_src" ? 1 : 0x7FFFFFFF;
  if (*number < least || *number > most) {
    context.error(argument.span, "the value of '@{}' must be from {} to {}, but this is {}", name, least, most,
                  *number);
  } else if (name == "align" && (*number & (*number - 1)) != 0) {
    context.error(argument.span, "the value of '@align' must be a power of 2");
  } else {
    return number;
  }
  return std::nullopt;
}

std::optional<ir::Interpolation> checkInterpolation(Context& context, const Attribute& attribute) {
  const std::string_view type =
      checkWord(context, *attribute.arguments[0], {"perspective", "linear", "flat"}, "an interpolation type");
  if (type.empty()) return std::nullopt;
  if (attribute.arguments.size() > 1) {
    checkWord(context, *attribute.arguments[1], splitWords(type == "flat" ? "first either" : "center centroid sample"),
              fmt::format("a way to sample a '{}' value", type));
  }
  using enum ir::Interpolation;
  return type == "flat" ? Flat : type == "linear" ? NoPerspective : Smooth;
}

// The severities are kept by rule. fragstep has no such rules itself: `scan` finds derivatives that really diverge.
void checkDiagnostic(Context& context, const Attribute& filter, bool mayRepeat,
                     std::map<std::string, std::string_view>& severities) {
  if (filter.arguments.size() != 2)
    return context.error(filter.span, "'diagnostic' takes a severity and a rule's name");
  const std::string_view severity =
      checkWord(context, *filter.arguments[0], {"error", "warning", "info", "off"}, "a severity");
  const Expr& rule = *filter.arguments[1];
  offerWordsAtCaret(context, rule.token, {"derivative_uniformity", "subgroup_uniformity"});
  const Expr& first = rule.kind == Expr::Kind::Member ? *rule.operands[0] : rule;
  if (first.kind != Expr::Kind::Name || !first.operands.empty())
    return context.error(rule.span, "this is not a rule's name");
  const std::string name =
      &first == &rule ? std::string(rule.token.text) : fmt::format("{}.{}", first.token.text, rule.token.text);
  const auto [earlier, isNew] = severities.try_emplace(name, severity);
  if (!isNew && (!mayRepeat || earlier->second != severity))
    context.error(filter.span, "the rule '{}' already has a severity here", name);
}

const AttributeRule* findRule(Context& context, const Attribute& attribute, AttributeSite site) {
  const std::string_view name = attribute.name.text;
  const std::string_view siteWord = kSiteWords.at(static_cast<std::size_t>(site));
  const auto rule = std::ranges::find(kAttributeRules, name, &AttributeRule::name);
  if (rule == kAttributeRules.end()) {
    std::vector<std::string_view> names;
    for (const AttributeRule& known : kAttributeRules) names.push_back(known.name);
    offerWordsAtCaret(context, attribute.name, names);
    context.error(attribute.span, "unknown attribute '@{}'{}", name, suggestName(name, names));
  } else if (!isAmong(siteWord, rule->sites)) {
    context.error(attribute.span, "'@{}' cannot be used on this {}", name, siteWord);
  } else if (rule->mostArguments == 0 && attribute.bracketed) {
    context.error(attribute.span, "'@{}' takes no arguments", name);
  } else if (attribute.arguments.size() < rule->leastArguments || attribute.arguments.size() > rule->mostArguments) {
    context.error(attribute.span, "'@{}' takes {}{} argument{}", name,
                  rule->leastArguments < rule->mostArguments ? fmt::format("{} to ", rule->leastArguments) : "",
                  rule->mostArguments, rule->mostArguments > 1 ? "s" : "");
  } else {
    return &*rule;
  }
  // The caret may be among the arguments of an unfinished attribute.
  return context.recorder != nullptr && rule != kAttributeRules.end() && !attribute.arguments.empty() ? &*rule
                                                                                                      : nullptr;
}

bool readAttribute(Context& context, const Attribute& attribute, const AttributeRule& rule, AttributeValues& values) {
  if (rule.number != nullptr) return (values.*rule.number = checkNumber(context, attribute)).has_value();
  if (rule.name == "interpolate") return (values.interpolation = checkInterpolation(context, attribute)).has_value();
  if (rule.name == "builtin") {
    values.builtIn =
        findBuiltInValue(checkWord(context, *attribute.arguments[0], builtInValueNames(), "a built-in value"));
    return values.builtIn != nullptr;
  }
  if (rule.name == "invariant") values.invariant = true;
  if (rule.name == "second_blend_source") values.blendSource = 1;
  if (takesExpressions(attribute)) {
    for (const Expr* argument : attribute.arguments) checkValue(context, *argument);
  }
  return true;
}

}  // namespace

AttributeValues checkAttributes(Context& context, const Attributes& attributes, AttributeSite site) {
  AttributeValues values;
  std::set<std::string_view> seen;
  std::map<std::string, std::string_view> severities;
  for (const Attribute& attribute : attributes) {
    const AttributeRule* rule = findRule(context, attribute, site);
    if (rule == nullptr) {
      values.failed = true;
    } else if (rule->name == "diagnostic") {
      checkDiagnostic(context, attribute, false, severities);
    } else if (!seen.insert(rule->name).second) {
      context.error(attribute.span, "'@{}' is given twice", rule->name);
    } else {
      const bool isRead = readAttribute(context, attribute, *rule, values);
      values.failed = values.failed || !isRead;
    }
  }
  return values;
}

void checkDirectives(Context& context, const Attributes& directives) {
  // Where an extension's features cannot be run, their uses are refused.
  constexpr std::string_view kExtensions =
      "f16 clip_distances dual_source_blending primitive_index subgroups subgroup_size_control wgpu_ray_query "
      "wgpu_ray_query_vertex_return wgpu_binding_array";
  constexpr std::string_view kLanguageFeatures =
      "readonly_and_readwrite_storage_textures packed_4x8_integer_dot_product unrestricted_pointer_parameters "
      "pointer_composite_access uniform_buffer_standard_layout subgroup_id subgroup_uniformity texture_and_sampler_let "
      "texture_formats_tier1 linear_indexing immediate_address_space swizzle_assignment";
  std::map<std::string, std::string_view> severities;
  for (const Attribute& directive : directives) {
    if (directive.name.text == "diagnostic") {
      checkDiagnostic(context, directive, true, severities);
      continue;
    }
    const bool enables = directive.name.text == "enable";
    const std::vector<std::string_view> known = splitWords(enables ? kExtensions : kLanguageFeatures);
    for (const Expr* argument : directive.arguments) {
      const std::string_view name = argument->token.text;
      offerWordsAtCaret(context, argument->token, known);
      if (std::ranges::count(known, name) == 0 || !argument->operands.empty()) {
        context.error(argument->span, "the {} '{}' is not supported{}", enables ? "extension" : "language feature",
                      name, suggestName(name, known));
      }
      context.extensions.emplace(name);
    }
  }
}

const Attribute* findAttribute(const Attributes& attributes, std::string_view name) {
  const auto found = std::ranges::find_if(attributes, [&](const Attribute& one) { return one.name.text == name; });
  return found == attributes.end() ? nullptr : &*found;
}

bool takesExpressions(const Attribute& attribute) {
  return !isAmong(attribute.name.text, "builtin interpolate diagnostic early_depth_test");
}

}  // namespace fragstep::wgsl
