#include "core/frontends/glsl/godot/hints.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/frontends/glsl/expressions/expressions.h"
#include "core/frontends/glsl/godot/words.h"
#include "core/ir/constant.h"
#include "core/support/typed_text.h"

namespace fragstep::check::godot {
namespace {

enum class Fits : std::uint8_t { Anything, Number, Integer, Colour, Sampler };

struct HintRow {
  std::string_view name;
  Fits fits = Fits::Sampler;
  std::optional<DefaultPicture> picture = std::nullopt;
};

constexpr auto kHintRows = std::to_array<HintRow>({
    {"source_color", Fits::Colour},
    {"hint_range", Fits::Number},
    {"hint_enum", Fits::Integer},
    {"hint_screen_texture", Fits::Sampler, DefaultPicture::First},
    {"hint_depth_texture", Fits::Sampler, DefaultPicture::Black},
    {"hint_normal_roughness_texture", Fits::Sampler, DefaultPicture::FlatNormal},
    {"hint_normal", Fits::Sampler, DefaultPicture::FlatNormal},
    {"hint_default_white"},
    {"hint_default_black", Fits::Sampler, DefaultPicture::Black},
    {"hint_default_transparent", Fits::Sampler, DefaultPicture::Transparent},
    {"hint_anisotropy", Fits::Sampler, DefaultPicture::None},
    {"hint_roughness_normal", Fits::Sampler, DefaultPicture::FlatNormal},
    {"hint_roughness_r"},
    {"hint_roughness_g"},
    {"hint_roughness_b"},
    {"hint_roughness_a"},
    {"hint_roughness_gray"},
    {"filter_nearest"},
    {"filter_linear"},
    {"filter_nearest_mipmap"},
    {"filter_linear_mipmap"},
    {"filter_nearest_mipmap_anisotropic"},
    {"filter_linear_mipmap_anisotropic"},
    {"repeat_enable"},
    {"repeat_disable"},
    {"color_conversion_disabled", Fits::Colour},
    {"instance_index", Fits::Anything},
});

std::string_view unquoted(std::string_view text) {
  return text.size() >= 2 && text.starts_with('"') ? text.substr(1, text.size() - 2) : text;
}

// What the hint is for, if that is not `type`; else empty.
std::string_view misfitOf(Fits fits, const ir::Type& type) {
  const bool isFloat = type.isNumeric() && type.shape().scalar == ir::Scalar::Float;
  switch (fits) {
    case Fits::Number: return type.isScalar() && (isFloat || isInteger(type)) ? "" : "a 'float' or an 'int'";
    case Fits::Integer: return type.isScalar() && isInteger(type) ? "" : "an 'int'";
    case Fits::Colour:
      return type.isOpaque() || (isFloat && type.isVector() && type.slots() >= 3) ? ""
                                                                                  : "a 'vec3', a 'vec4' or a sampler";
    case Fits::Sampler: return type.isOpaque() ? "" : "a sampler";
    case Fits::Anything: break;
  }
  return "";
}

std::optional<double> constantNumber(Context& context, const syntax::Expr& node) {
  const Value value = checkExpression(context, node);
  if (value.failed()) return std::nullopt;
  if (const std::optional<std::int64_t> whole = constantInteger(context, value)) return static_cast<double>(*whole);
  const bool isFloat = value.constant && value.type() == ir::Type::scalar(ir::Scalar::Float);
  if (const auto words = isFloat ? ir::evaluateConstant(value.expr, context.module) : std::nullopt) {
    // By way of its shortest decimal form, so that a step of 0.1 is not 0.10000000149.
    const std::string text = fmt::format("{}", std::bit_cast<float>(words->front()));
    double number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
  }
  context.error(node.span, "'hint_range' takes constant numbers");
  return std::nullopt;
}

void readRange(Context& context, const syntax::Hint& hint, ShaderParameter& parameter) {
  if (hint.arguments.size() != 2 && hint.arguments.size() != 3) {
    return context.error(hint.name.span, "'hint_range' takes the least value, the greatest, and perhaps a step");
  }
  std::array<double, 3> numbers{};
  for (std::size_t at = 0; at < hint.arguments.size(); ++at) {
    numbers[at] = constantNumber(context, *hint.arguments[at]).value_or(0);
  }
  parameter.least = {std::min(numbers[0], numbers[1])};
  parameter.greatest = {std::max(numbers[0], numbers[1])};
  parameter.step = std::max(numbers[2], 0.0);
}

// "Fast:30" has a value of its own, and any other choice follows the one before.
void readChoices(Context& context, const syntax::Hint& hint, ShaderParameter& parameter) {
  double next = 0;
  for (const syntax::Expr* argument : hint.arguments) {
    if (argument->kind != syntax::Expr::Kind::String) return context.error(argument->span, "'hint_enum' takes strings");
    const std::string_view text = unquoted(argument->token.text);
    const std::size_t colon = text.find(':');
    if (colon != std::string_view::npos) {
      const std::string_view digits = trimmed(text.substr(colon + 1));
      std::from_chars(digits.data(), digits.data() + digits.size(), next);
    }
    parameter.choices.push_back({std::string(text.substr(0, colon)), next++});
  }
}

void applyHint(Context& context, const syntax::Hint& hint, const HintRow& row, ShaderParameter& parameter) {
  const std::string_view name = row.name;
  if (name == "hint_range") readRange(context, hint, parameter);
  if (name == "hint_enum") readChoices(context, hint, parameter);
  if (row.fits == Fits::Colour) parameter.colour = true;
  if (row.picture) parameter.picture = *row.picture;
  if (name.starts_with("repeat_")) parameter.repeats = name == "repeat_enable";
  if (name.starts_with("filter_")) {
    parameter.nearest = name.starts_with("filter_nearest");
    parameter.mipmaps = name.find("mipmap") != std::string_view::npos;
  }
}

// A `/** ... */` just before the declaration, on one line.
std::string documentationOf(const Context& context, const syntax::Declaration& declaration) {
  const std::string_view whole = context.module.sources.file(declaration.span.file).text;
  std::string_view text = trimmed(whole.substr(0, declaration.span.begin));
  if (!text.ends_with("*/")) return "";
  text.remove_suffix(2);
  text.remove_prefix(std::min(text.rfind("/*"), text.size()));
  if (!text.starts_with("/**")) return "";
  std::string joined;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line = trimmed(line.substr(std::min(line.find_first_not_of(" \t/*"), line.size())));
    if (!line.empty()) joined.append(joined.empty() ? "" : " ").append(line);
  }
  return joined;
}

}  // namespace

const syntax::Hint* findHint(const syntax::Declarator& declarator, std::string_view name) {
  const auto found = std::ranges::find(declarator.hints, name, [](const syntax::Hint& hint) { return hint.name.text; });
  return found == declarator.hints.end() ? nullptr : &*found;
}

std::string helpOf(const syntax::Declarator& declarator) {
  std::string text;
  if (const syntax::Hint* help = findHint(declarator, "help")) {
    for (const syntax::Expr* part : help->arguments) text += unquoted(part->token.text);
  }
  return text;
}

std::string groupNamedBy(const syntax::Declaration& setting) {
  std::string group;
  for (const syntax::Declarator& part : setting.declarators) {
    group.append(group.empty() ? "" : " / ").append(unquoted(part.name.text));
  }
  return group;
}

ShaderParameter describeUniform(Context& context, const syntax::Declaration& declaration,
                                const syntax::Declarator& declarator, const ir::Variable& uniform, bool spatial) {
  const ir::Type element = innermostElement(uniform.type);
  const bool ofHost = context.isHidden(declarator.name.span);
  ShaderParameter parameter{.name = uniform.name,
                            .description = ofHost ? helpOf(declarator) : documentationOf(context, declaration),
                            .ofProject = declaration.scope.text == "global",
                            .picture = DefaultPicture::White};
  std::vector<std::string_view> known;
  for (const HintRow& row : kHintRows) known.push_back(row.name);
  for (const syntax::Hint& hint : declarator.hints) {
    const auto row = std::ranges::find(kHintRows, hint.name.text, &HintRow::name);
    if (row == kHintRows.end()) {
      if (!ofHost) checkWordAmong(context, hint.name, "hint", known);
    } else if (const std::string_view misfit = misfitOf(row->fits, element); !misfit.empty() && !ofHost) {
      context.error(hint.name.span, "'{}' is for {}, and this is '{}'", row->name, misfit, context.nameOf(element));
    } else {
      applyHint(context, hint, *row, parameter);
    }
  }
  if (ofHost && findHint(declarator, "stand_in") != nullptr) parameter.picture = DefaultPicture::Sprite;
  if (!element.isOpaque() || element.opaque().result != ir::Scalar::Float) parameter.picture = DefaultPicture::None;
  parameter.mipmaps = parameter.mipmaps.value_or(spatial);
  parameter.repeats = parameter.repeats.value_or(spatial);
  // A 3D screen holds linear light. Godot converts no global uniform, whatever its hints.
  const bool isConverted = parameter.colour && findHint(declarator, "color_conversion_disabled") == nullptr &&
                           (element.isOpaque() || !parameter.ofProject);
  parameter.srgb = spatial && (isConverted || findHint(declarator, "hint_screen_texture") != nullptr);
  if (parameter.colour && uniform.type.isVector() && uniform.type.slots() == 4 && declarator.initialiser == nullptr &&
      !parameter.ofProject) {
    parameter.initial = {0, 0, 0, 1};
  }
  return parameter;
}

}  // namespace fragstep::check::godot
