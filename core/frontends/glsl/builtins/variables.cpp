#include "core/frontends/glsl/builtins/variables.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/frontends/glsl/expressions/expressions.h"
#include "core/ir/build.h"

namespace fragstep::check {

namespace {

enum class Supply : std::uint8_t {
  Fixed,     // An input whose every component is `value`, since a picture has one face, layer and sample.
  Scene,     // An input like any that the user declares.
  Output,    // An output of the stage.
  Identity,  // A uniform matrix.
  DepthRange,
  Helper,
};

struct VariableRow {
  std::string_view name;
  std::string_view type;
  Supply supply;
  Since since;
  float value = 0;
  std::uint32_t mostElements = 0;  // Not 0 for an array.
};

constexpr Since kSampleVariables{400, 320, InSksl::No, "GL_ARB_sample_shading GL_OES_sample_variables"};
constexpr Since kSampleMaskIn{400, 320, InSksl::No, "GL_ARB_gpu_shader5 GL_ARB_sample_shading GL_OES_sample_variables"};
constexpr std::uint32_t kDrawBuffers = 8;

constexpr auto kVariableRows = std::to_array<VariableRow>({
    {"gl_FragColor", "vec4", Supply::Output, kLegacyGlsl},
    {"gl_FragData", "vec4", Supply::Output, kLegacyGlsl, 0, kDrawBuffers},
    {"gl_FragDepth", "float", Supply::Output, {110, 300}},
    {"gl_FragDepthEXT", "float", Supply::Output, {110, 0, InSksl::No, "GL_EXT_frag_depth"}},
    {"gl_SampleMask", "int", Supply::Output, kSampleVariables, 0, 1},
    {"gl_FrontFacing", "bool", Supply::Fixed, kAllGlsl, 1},
    {"gl_HelperInvocation", "bool", Supply::Helper, {450, 310}},
    {"gl_PrimitiveID", "int", Supply::Fixed, {150, 320, InSksl::No, "GL_EXT_gpu_shader4"}},
    {"gl_Layer", "int", Supply::Fixed, {430, 320, InSksl::No, "GL_ARB_fragment_layer_viewport"}},
    {"gl_ViewportIndex", "int", Supply::Fixed, {430, 0, InSksl::No, "GL_ARB_fragment_layer_viewport"}},
    {"gl_SampleID", "int", Supply::Fixed, kSampleVariables},
    {"gl_NumSamples", "int", Supply::Fixed, kSampleVariables, 1},
    {"gl_SamplePosition", "vec2", Supply::Fixed, kSampleVariables, 0.5f},
    {"gl_SampleMaskIn", "int", Supply::Fixed, kSampleMaskIn, 1, 1},
    {"gl_ClipDistance", "float", Supply::Fixed, {130, 0}, 0, 8},
    {"gl_CullDistance", "float", Supply::Fixed, {450, 0, InSksl::No, "GL_ARB_cull_distance"}, 0, 8},
    {"gl_PointCoord", "vec2", Supply::Scene, kAllGlsl},
    {"gl_TexCoord", "vec4", Supply::Scene, kDesktop, 0, 8},
    {"gl_Color", "vec4", Supply::Scene, kDesktop},
    {"gl_SecondaryColor", "vec4", Supply::Scene, kDesktop},
    {"gl_FogFragCoord", "float", Supply::Scene, kDesktop},
    {"gl_DepthRange", "", Supply::DepthRange, kAllGlsl},
    {"gl_NormalMatrix", "mat3", Supply::Identity, kDesktop},
    {"gl_ModelViewMatrix", "mat4", Supply::Identity, kDesktop},
    {"gl_ModelViewMatrixInverse", "mat4", Supply::Identity, kDesktop},
    {"gl_ModelViewMatrixTranspose", "mat4", Supply::Identity, kDesktop},
    {"gl_ModelViewMatrixInverseTranspose", "mat4", Supply::Identity, kDesktop},
    {"gl_ProjectionMatrix", "mat4", Supply::Identity, kDesktop},
    {"gl_ProjectionMatrixInverse", "mat4", Supply::Identity, kDesktop},
    {"gl_ModelViewProjectionMatrix", "mat4", Supply::Identity, kDesktop},
    {"gl_ModelViewProjectionMatrixInverse", "mat4", Supply::Identity, kDesktop},
    {"gl_ProjectionMatrixTranspose", "mat4", Supply::Identity, kDesktop},
    {"gl_ProjectionMatrixInverseTranspose", "mat4", Supply::Identity, kDesktop},
    {"gl_ModelViewProjectionMatrixTranspose", "mat4", Supply::Identity, kDesktop},
    {"gl_ModelViewProjectionMatrixInverseTranspose", "mat4", Supply::Identity, kDesktop},
    {"gl_TextureMatrix", "mat4", Supply::Identity, kDesktop, 0, 8},
    {"gl_TextureMatrixInverse", "mat4", Supply::Identity, kDesktop, 0, 8},
    {"gl_TextureMatrixTranspose", "mat4", Supply::Identity, kDesktop, 0, 8},
    {"gl_TextureMatrixInverseTranspose", "mat4", Supply::Identity, kDesktop, 0, 8},
});

// Each limit is at least what GLSL 4.60 and ES 3.20 promise.
constexpr auto kLimitRows = std::to_array<std::pair<std::string_view, int>>({
    {"gl_MaxDrawBuffers", kDrawBuffers},
    {"gl_MaxDualSourceDrawBuffersEXT", 1},
    {"gl_MaxVertexAttribs", 16},
    {"gl_MaxVertexUniformVectors", 1024},
    {"gl_MaxVertexUniformComponents", 4096},
    {"gl_MaxVertexOutputVectors", 32},
    {"gl_MaxVertexOutputComponents", 128},
    {"gl_MaxVertexTextureImageUnits", 32},
    {"gl_MaxFragmentUniformVectors", 1024},
    {"gl_MaxFragmentUniformComponents", 4096},
    {"gl_MaxFragmentInputVectors", 32},
    {"gl_MaxFragmentInputComponents", 128},
    {"gl_MaxVaryingVectors", 32},
    {"gl_MaxVaryingFloats", 128},
    {"gl_MaxVaryingComponents", 128},
    {"gl_MaxTextureImageUnits", 32},
    {"gl_MaxCombinedTextureImageUnits", 96},
    {"gl_MaxTextureUnits", 8},
    {"gl_MaxTextureCoords", 8},
    {"gl_MaxLights", 8},
    {"gl_MaxClipPlanes", 8},
    {"gl_MaxClipDistances", 8},
    {"gl_MaxCullDistances", 8},
    {"gl_MaxCombinedClipAndCullDistances", 8},
    {"gl_MaxViewports", 16},
    {"gl_MaxSamples", 4},
    {"gl_MaxImageUnits", 8},
    {"gl_MaxGeometryInputComponents", 64},
    {"gl_MaxGeometryOutputComponents", 128},
    {"gl_MaxGeometryOutputVertices", 256},
    {"gl_MaxGeometryTotalOutputComponents", 1024},
    {"gl_MaxGeometryUniformComponents", 1024},
    {"gl_MaxGeometryTextureImageUnits", 16},
    {"gl_MinProgramTexelOffset", -8},
    {"gl_MaxProgramTexelOffset", 7},
});

ir::Type typeOfRow(const VariableRow& row) {
  if (row.supply == Supply::DepthRange) {
    const ir::Type number = ir::Type::scalar(ir::Scalar::Float);
    return ir::Type::structure("gl_DepthRangeParameters", {{"near", number}, {"far", number}, {"diff", number}});
  }
  ir::Type element = Dialect{}.findType(row.type)->type;
  if (row.mostElements == 0) return element;
  const bool grows = row.supply == Supply::Output || row.supply == Supply::Scene;
  return ir::Type::array(element, grows ? 0 : row.mostElements);
}

std::vector<ir::Word> wordsOfRow(const VariableRow& row, const ir::Type& type) {
  const auto one = std::bit_cast<ir::Word>(1.0f);
  if (row.supply == Supply::DepthRange) return {0, one, one};
  const ir::Shape shape = innermostElement(type).shape();
  auto word = static_cast<ir::Word>(row.value);
  if (shape.scalar == ir::Scalar::Float) word = std::bit_cast<ir::Word>(row.value);
  if (shape.scalar == ir::Scalar::Bool) word *= ir::kTrue;
  std::vector<ir::Word> words(type.slots(), word);
  for (std::size_t i = 0; i < words.size() && row.supply == Supply::Identity; ++i) {
    if (i % shape.slots() % (shape.rows + 1) == 0) words[i] = one;
  }
  return words;
}

ir::VariableId declareRow(Context& context, const VariableRow& row) {
  ir::Variable variable{.name = std::string(row.name), .type = typeOfRow(row), .storage = ir::Storage::Input};
  variable.builtIn = row.supply == Supply::Fixed || row.supply == Supply::Output;
  std::optional<ir::Expr> value;
  if (row.supply == Supply::Output) {
    variable.storage = ir::Storage::Output;
    variable.relaxed = context.dialect.version.es && !context.dialect.waivesStrictRules && row.type == "vec4";
  } else if (row.supply == Supply::Fixed) {
    value = ir::makeConstant(variable.type, wordsOfRow(row, variable.type));
  } else if (row.supply != Supply::Scene) {
    variable.storage = ir::Storage::Uniform;
    variable.knownValue = wordsOfRow(row, variable.type);
  }
  const ir::VariableId id = context.addVariable(variable);
  if (!isSized(variable.type)) context.implicitArrays[id] = {.maximum = row.mostElements};
  if (variable.storage != ir::Storage::Uniform) {
    context.builtInInitialisers.push_back(ir::makeDeclare(id, std::move(value)));
  }
  context.scopes.addGlobal(row.name, {.id = id});
  return id;
}

// The picture is drawn at z = 0, which is a window depth of 0.5.
ir::Expr fragCoordValue(bool integerCentre) {
  const ir::Type pair = ir::Type::vector(ir::Scalar::Float, 2);
  ir::Expr centre = ir::makeExpr(ir::Expr::Kind::PixelCentre, pair, {});
  if (integerCentre) {
    centre = ir::makeIntrinsic(Intrinsic::Subtract, pair, ir::operandsOf(std::move(centre), ir::makeFloat(0.5f)));
  }
  return ir::makeExpr(ir::Expr::Kind::Construct, ir::Type::vector(ir::Scalar::Float, 4),
                      ir::operandsOf(std::move(centre), ir::makeFloat(0.5f), ir::makeFloat(1)));
}

bool agreesInStorage(const ir::Variable& variable, const syntax::Qualifiers& qualifiers) {
  using enum syntax::Qualifier;
  if (variable.storage == ir::Storage::Input) return qualifiers.has(In) || qualifiers.has(Varying);
  return variable.storage == ir::Storage::Uniform ? qualifiers.has(Uniform)
                                                  : !qualifiers.has(In) && !qualifiers.has(Uniform);
}

void redeclareFragCoord(Context& context, const syntax::Name& name, const syntax::Qualifiers& qualifiers) {
  const auto has = [&](std::string_view layout) {
    return std::ranges::any_of(qualifiers.layout, [&](const auto& item) { return item.name.text == layout; });
  };
  const std::pair layout{has("origin_upper_left"), has("pixel_center_integer")};
  if (context.dialect.enforces(110, 100)) {
    if (context.fragCoordLayout.value_or(layout) != layout) {
      context.error(name.span, "'gl_FragCoord' is already declared with another layout");
    } else if (context.fragCoordUsed && !context.fragCoordLayout) {
      context.error(name.span, "'gl_FragCoord' must be declared before its first use");
    }
  }
  context.fragCoordLayout = layout;
  if (layout.second) context.builtInInitialisers.front().value = fragCoordValue(true);
  if (!layout.first) return;
  context.module.origin = ir::Origin::TopLeft;
  context.flipsY = !context.isHidden(name.span);
}

}  // namespace

std::optional<Value> useBuiltInVariable(Context& context, const syntax::Name& name) {
  if (!context.dialect.rules.glBuiltInVariables) return std::nullopt;
  const auto limit = std::ranges::find_if(kLimitRows, [&](const auto& row) { return row.first == name.text; });
  if (limit != kLimitRows.end()) return Value{.expr = ir::makeInt(limit->second, name.span), .constant = true};
  const auto row = std::ranges::find(kVariableRows, name.text, &VariableRow::name);
  if (row == kVariableRows.end()) return std::nullopt;
  if (!context.dialect.offers(row->since)) {
    if (context.excusedNames.insert(name.text).second) {
      context.error(name.span, "{}{}", context.dialect.explainLack(fmt::format("'{}'", name.text), row->since),
                    row->since.legacy ? "; declare an 'out vec4' and write to that" : "");
    }
    return failure(name.span);
  }
  if (row->supply == Supply::Helper) {
    return Value{.expr = ir::makeExpr(ir::Expr::Kind::IsHelper, typeOfRow(*row), {}, name.span)};
  }
  if (!context.isWatch()) return valueOfVariable(context, declareRow(context, *row), name.span);
  if (row->supply == Supply::Output || row->supply == Supply::Scene) {
    context.error(name.span, "the shader does not use '{}'", name.text);
    return failure(name.span);
  }
  const ir::Type type = typeOfRow(*row);
  return Value{.expr = ir::makeConstant(type, wordsOfRow(*row, type), name.span)};
}

std::vector<std::string_view> builtInVariableNames(const Dialect& dialect) {
  std::vector<std::string_view> names{"true", "false"};
  for (const VariableRow& row : kVariableRows) {
    if (dialect.offers(row.since)) names.push_back(row.name);
  }
  return names;
}

void declareFragCoord(Context& context) {
  ir::Expr value = fragCoordValue(false);
  const ir::VariableId id =
      context.addVariable({.name = "gl_FragCoord", .type = value.type, .storage = ir::Storage::Input, .builtIn = true});
  context.builtInInitialisers.push_back(ir::makeDeclare(id, std::move(value)));
  context.scopes.addGlobal("gl_FragCoord", {.id = id});
}

void redeclareBuiltIn(Context& context, const syntax::Name& name, const ir::Type& type,
                      const syntax::Qualifiers& qualifiers) {
  const Symbol* known = context.scopes.find(name.text);
  const std::optional<Value> builtIn = known != nullptr && known->kind == Symbol::Kind::Variable
                                           ? valueOfVariable(context, known->id, name.span)
                                           : useBuiltInVariable(context, name);
  if (builtIn && builtIn->failed()) return;
  if (!builtIn || !builtIn->place || !context.scopes.atGlobal()) {
    context.error(name.span, "names that begin with 'gl_' are reserved");
    context.scopes.add(name.text, {.kind = Symbol::Kind::Broken});
    return;
  }
  ir::Variable& variable = context.module.variables[builtIn->expr.id];
  if (innermostElement(type) != innermostElement(variable.type) || type.isArray() != variable.type.isArray()) {
    context.error(name.span, "'{}' is built in, and its type is '{}'", name.text, variable.type.name());
    return;
  }
  if (!isSized(variable.type) && isSized(type) && type.length() >= context.implicitArrays[builtIn->expr.id].needed) {
    variable.type = type;
  }
  if (context.dialect.enforces(110, 100) && !agreesInStorage(variable, qualifiers)) {
    context.error(name.span, "'{}' is built in, and has another storage qualifier", name.text);
  }
  if (name.text == "gl_FragCoord") redeclareFragCoord(context, name, qualifiers);
}

}  // namespace fragstep::check
