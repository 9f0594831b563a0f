#include "core/frontends/glsl/builtins/variables.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

#include "core/frontends/glsl/builtins/fixed_function.h"
#include "core/frontends/glsl/expressions/expressions.h"
#include "core/frontends/glsl/program/ports.h"
#include "core/ir/build.h"

namespace fragstep::check {

namespace {

enum class Supply : std::uint8_t {
  Fixed,   // An input whose every component is `value`, since a picture has one layer and sample.
  Drawn,   // An input that the pipeline gives in its `role`. It is Fixed in a fragment shader that is drawn alone.
  Scene,   // An input like any that the user declares, unless the rasteriser gives it in its `role`.
  Output,  // An output of the stage.
  Helper,
};
using InputRole = ir::Input::Role;

struct VariableRow {
  std::string_view name;
  std::string_view type;
  Supply supply;
  Since since;
  float value = 0;
  std::uint32_t mostElements = 0;  // Not 0 for an array.
  std::optional<InputRole> role = std::nullopt;
};

constexpr Since kSampleVariables{400, 320, InSksl::No, "GL_ARB_sample_shading GL_OES_sample_variables"};
constexpr Since kSampleMaskIn{400, 320, InSksl::No, "GL_ARB_gpu_shader5 GL_ARB_sample_shading GL_OES_sample_variables"};
constexpr Since kClipDistances{130, 0, InSksl::No, "GL_EXT_clip_cull_distance"};
constexpr Since kCullDistances{450, 0, InSksl::No, "GL_ARB_cull_distance GL_EXT_clip_cull_distance"};
constexpr Since kDrawParameters{0, 0, InSksl::No, "GL_ARB_shader_draw_parameters"};
constexpr std::uint32_t kDrawBuffers = 8;

constexpr auto kFragmentRows = std::to_array<VariableRow>({
    {"gl_FragColor", "vec4", Supply::Output, kLegacyGlsl},
    {"gl_FragData", "vec4", Supply::Output, kLegacyGlsl, 0, kDrawBuffers},
    {"gl_FragDepth", "float", Supply::Output, {110, 300}},
    {"gl_FragDepthEXT", "float", Supply::Output, {110, 0, InSksl::No, "GL_EXT_frag_depth"}},
    {"gl_SampleMask", "int", Supply::Output, kSampleVariables, 0, 1},
    {"gl_FrontFacing", "bool", Supply::Drawn, kAllGlsl, 1, 0, InputRole::FrontFacing},
    {"gl_HelperInvocation", "bool", Supply::Helper, {450, 310}},
    {"gl_PrimitiveID",
     "int",
     Supply::Drawn,
     {150, 320, InSksl::No, "GL_EXT_gpu_shader4"},
     0,
     0,
     InputRole::PrimitiveId},
    {"gl_Layer", "int", Supply::Fixed, {430, 320, InSksl::No, "GL_ARB_fragment_layer_viewport"}},
    {"gl_ViewportIndex", "int", Supply::Fixed, {430, 0, InSksl::No, "GL_ARB_fragment_layer_viewport"}},
    {"gl_SampleID", "int", Supply::Fixed, kSampleVariables},
    {"gl_NumSamples", "int", Supply::Fixed, kSampleVariables, 1},
    {"gl_SamplePosition", "vec2", Supply::Fixed, kSampleVariables, 0.5f},
    {"gl_SampleMaskIn", "int", Supply::Fixed, kSampleMaskIn, 1, 1},
    {"gl_ClipDistance", "float", Supply::Drawn, kClipDistances, 0, 8},
    {"gl_CullDistance", "float", Supply::Drawn, kCullDistances, 0, 8},
    {"gl_PointCoord", "vec2", Supply::Scene, kAllGlsl, 0, 0, InputRole::PointCoord},
    {"gl_TexCoord", "vec4", Supply::Scene, kDesktop, 0, 8},
    {"gl_Color", "vec4", Supply::Scene, kDesktop},
    {"gl_SecondaryColor", "vec4", Supply::Scene, kDesktop},
    {"gl_FogFragCoord", "float", Supply::Scene, kDesktop},
});

constexpr auto kVertexRows = std::to_array<VariableRow>({
    {"gl_Position", "vec4", Supply::Output, kAllGlsl},
    {"gl_PointSize", "float", Supply::Output, kAllGlsl},
    {"gl_ClipDistance", "float", Supply::Output, kClipDistances, 0, 8},
    {"gl_CullDistance", "float", Supply::Output, kCullDistances, 0, 8},
    {"gl_ClipVertex", "vec4", Supply::Output, kDesktop},
    {"gl_FrontColor", "vec4", Supply::Output, kDesktop},
    {"gl_BackColor", "vec4", Supply::Output, kDesktop},
    {"gl_FrontSecondaryColor", "vec4", Supply::Output, kDesktop},
    {"gl_BackSecondaryColor", "vec4", Supply::Output, kDesktop},
    {"gl_TexCoord", "vec4", Supply::Output, kDesktop, 0, 8},
    {"gl_FogFragCoord", "float", Supply::Output, kDesktop},
    {"gl_VertexID", "int", Supply::Drawn, {130, 300, InSksl::No, "GL_EXT_gpu_shader4"}, 0, 0, InputRole::VertexIndex},
    {"gl_VertexIndex", "int", Supply::Drawn, {140, 310}, 0, 0, InputRole::VertexIndex},
    {"gl_InstanceID",
     "int",
     Supply::Drawn,
     {140, 300, InSksl::No, "GL_EXT_gpu_shader4 GL_ARB_draw_instanced"},
     0,
     0,
     InputRole::InstanceIndex},
    {"gl_InstanceIDARB",
     "int",
     Supply::Drawn,
     {0, 0, InSksl::No, "GL_ARB_draw_instanced"},
     0,
     0,
     InputRole::InstanceIndex},
    {"gl_InstanceIndex", "int", Supply::Drawn, {140, 310}, 0, 0, InputRole::InstanceIndex},
    {"gl_BaseVertex", "int", Supply::Fixed, {460, 0}},
    {"gl_BaseInstance", "int", Supply::Fixed, {460, 0}},
    {"gl_DrawID", "int", Supply::Fixed, {460, 0, InSksl::No, "GL_ANGLE_multi_draw"}},
    {"gl_BaseVertexARB", "int", Supply::Fixed, kDrawParameters},
    {"gl_BaseInstanceARB", "int", Supply::Fixed, kDrawParameters},
    {"gl_DrawIDARB", "int", Supply::Fixed, kDrawParameters},
    {"gl_Vertex", "vec4", Supply::Scene, kDesktop},
    {"gl_Normal", "vec3", Supply::Scene, kDesktop},
    {"gl_Color", "vec4", Supply::Scene, kDesktop},
    {"gl_SecondaryColor", "vec4", Supply::Scene, kDesktop},
    {"gl_FogCoord", "float", Supply::Scene, kDesktop},
    {"gl_MultiTexCoord0", "vec4", Supply::Scene, kDesktop},
    {"gl_MultiTexCoord1", "vec4", Supply::Scene, kDesktop},
    {"gl_MultiTexCoord2", "vec4", Supply::Scene, kDesktop},
    {"gl_MultiTexCoord3", "vec4", Supply::Scene, kDesktop},
    {"gl_MultiTexCoord4", "vec4", Supply::Scene, kDesktop},
    {"gl_MultiTexCoord5", "vec4", Supply::Scene, kDesktop},
    {"gl_MultiTexCoord6", "vec4", Supply::Scene, kDesktop},
    {"gl_MultiTexCoord7", "vec4", Supply::Scene, kDesktop},
});

std::span<const VariableRow> rowsOfStage(bool forVertex) {
  if (forVertex) return kVertexRows;
  return kFragmentRows;
}

const VariableRow* findVariableRow(bool forVertex, std::string_view name) {
  const std::span<const VariableRow> rows = rowsOfStage(forVertex);
  const auto row = std::ranges::find(rows, name, &VariableRow::name);
  return row == rows.end() ? nullptr : &*row;
}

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

bool isDrawn(const Context& context) { return context.dialect.forVertex || context.module.rasterised; }

bool isFixed(const Context& context, const VariableRow& row) {
  return row.supply == Supply::Fixed || (row.supply == Supply::Drawn && !isDrawn(context));
}

ir::Type typeOfRow(const VariableRow& row) {
  ir::Type element = Dialect{}.findType(row.type)->type;
  if (row.mostElements == 0) return element;
  const bool grows = row.supply == Supply::Output || row.supply == Supply::Scene;
  return ir::Type::array(element, grows ? 0 : row.mostElements);
}

ir::Expr valueOfRow(const VariableRow& row, Span span) {
  const ir::Type type = typeOfRow(row);
  const ir::Scalar scalar = innermostElement(type).shape().scalar;
  auto word = static_cast<ir::Word>(row.value);
  if (scalar == ir::Scalar::Float) word = std::bit_cast<ir::Word>(row.value);
  if (scalar == ir::Scalar::Bool) word *= ir::kTrue;
  return ir::makeConstant(type, std::vector<ir::Word>(type.slots(), word), span);
}

ir::VariableId declareRow(Context& context, const VariableRow& row, Span firstUse) {
  ir::Variable variable{.name = std::string(row.name), .type = typeOfRow(row), .storage = ir::Storage::Input};
  const std::optional<InputRole> role = isDrawn(context) ? row.role : std::nullopt;
  variable.builtIn = row.supply != Supply::Scene || role;
  if (row.supply == Supply::Output) {
    variable.storage = ir::Storage::Output;
    variable.relaxed = context.dialect.version.es && !context.dialect.waivesStrictRules && !context.dialect.forVertex &&
                       row.type == "vec4";
  }
  const ir::VariableId id = context.addVariable(variable);
  if (!isSized(variable.type)) context.implicitArrays[id] = {.maximum = row.mostElements};
  context.builtInInitialisers.push_back(
      ir::makeDeclare(id, isFixed(context, row) ? std::optional(valueOfRow(row, {})) : std::nullopt));
  context.scopes.addGlobal(row.name, {.id = id});
  context.interface[id] = {{{.name = variable.name, .type = variable.type, .span = firstUse}}, role};
  context.mentioned.insert(id);
  return id;
}

Since sinceOfState(const StateUniform& state) { return state.name == "gl_DepthRange" ? kAllGlsl : kDesktop; }

bool requireOffered(Context& context, const syntax::Name& name, const Since& since) {
  if (context.dialect.offers(since)) return true;
  if (context.excusedNames.insert(name.text).second) {
    context.error(name.span, "{}{}", context.dialect.explainLack(fmt::format("'{}'", name.text), since),
                  since.legacy ? "; declare an 'out vec4' and write to that" : "");
  }
  return false;
}

Value refuseUnused(Context& context, const syntax::Name& name) {
  context.error(name.span, "the shader does not use '{}'", name.text);
  return failure(name.span);
}

Value useState(Context& context, const syntax::Name& name, const StateUniform& state) {
  if (!requireOffered(context, name, sinceOfState(state))) return failure(name.span);
  if (context.isWatch()) {
    // A draw supplies matrices, but only those that the shader uses.
    return isDrawn(context) ? refuseUnused(context, name)
                            : Value{.expr = ir::makeConstant(state.type, state.words, name.span)};
  }
  const ir::VariableId id = context.addVariable(
      {.name = state.name, .type = state.type, .storage = ir::Storage::Uniform, .knownValue = state.words});
  context.scopes.addGlobal(state.name, {.id = id});
  return valueOfVariable(context, id, name.span);
}

std::optional<Value> useOrFindBuiltIn(Context& context, const syntax::Name& name) {
  const Symbol* known = context.scopes.find(name.text);
  return known != nullptr && known->kind == Symbol::Kind::Variable ? valueOfVariable(context, known->id, name.span)
                                                                   : useBuiltInVariable(context, name);
}

ir::Expr fragCoordValue(ir::Expr depthAndW) {
  ir::Expr centre = ir::makeExpr(ir::Expr::Kind::PixelCentre, depthAndW.type, {});
  return ir::makeExpr(ir::Expr::Kind::Construct, ir::Type::vector(ir::Scalar::Float, 4),
                      ir::operandsOf(std::move(centre), std::move(depthAndW)));
}

void moveCentresToIntegers(Context& context) {
  const ir::VariableId id = context.scopes.find("gl_FragCoord")->id;
  ir::Expr& centre = std::ranges::find(context.builtInInitialisers, id, &ir::Stmt::id)->value->operands.front();
  if (centre.kind != ir::Expr::Kind::PixelCentre) return;
  centre = ir::makeIntrinsic(Intrinsic::Subtract, centre.type, {centre, ir::makeFloat(0.5f)});
}

bool agreesInStorage(const ir::Variable& variable, const syntax::Qualifiers& qualifiers) {
  using enum syntax::Qualifier;
  if (variable.storage == ir::Storage::Input)
    return qualifiers.has(In) || qualifiers.has(Varying) || qualifiers.has(Attribute);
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
  if (layout.second) moveCentresToIntegers(context);
  if (!layout.first) return;
  context.module.origin = ir::Origin::TopLeft;
  context.flipsY = !context.isHidden(name.span);
}

}  // namespace

std::optional<Value> useBuiltInVariable(Context& context, const syntax::Name& name) {
  if (!context.dialect.rules.glBuiltInVariables) return std::nullopt;
  const auto limit = std::ranges::find_if(kLimitRows, [&](const auto& row) { return row.first == name.text; });
  if (limit != kLimitRows.end()) return Value{.expr = ir::makeInt(limit->second, name.span), .constant = true};
  if (!name.text.starts_with("gl_")) return std::nullopt;
  const std::span<const StateUniform> states = stateUniforms();
  if (const auto state = std::ranges::find(states, name.text, &StateUniform::name); state != states.end()) {
    return useState(context, name, *state);
  }
  const bool forVertex = context.dialect.forVertex;
  const VariableRow* row = findVariableRow(forVertex, name.text);
  if (row == nullptr) {
    if (findVariableRow(!forVertex, name.text) == nullptr && name.text != "gl_FragCoord") return std::nullopt;
    if (context.excusedNames.insert(name.text).second) {
      context.error(name.span, "'{}' is only for {} shaders, and this is a {} shader", name.text,
                    forVertex ? "fragment" : "vertex", forVertex ? "vertex" : "fragment");
    }
    return failure(name.span);
  }
  if (!requireOffered(context, name, row->since)) return failure(name.span);
  if (row->supply == Supply::Helper) {
    return Value{.expr = ir::makeExpr(ir::Expr::Kind::IsHelper, typeOfRow(*row), {}, name.span)};
  }
  if (!context.isWatch()) return valueOfVariable(context, declareRow(context, *row, name.span), name.span);
  return isFixed(context, *row) ? Value{.expr = valueOfRow(*row, name.span)} : refuseUnused(context, name);
}

std::vector<std::string_view> builtInVariableNames(const Dialect& dialect) {
  std::vector<std::string_view> names{"true", "false"};
  if (!dialect.rules.glBuiltInVariables) return names;
  for (const VariableRow& row : rowsOfStage(dialect.forVertex)) {
    if (dialect.offers(row.since)) names.push_back(row.name);
  }
  for (const StateUniform& state : stateUniforms()) {
    if (dialect.offers(sinceOfState(state))) names.emplace_back(state.name);
  }
  return names;
}

Value checkFixedTransform(Context& context, const syntax::Expr& call) {
  const syntax::Name& name = call.operands[0]->token;
  if (!context.dialect.forVertex) {
    context.error(name.span, "'ftransform' is only for vertex shaders, and this is a fragment shader");
  } else if (call.operands.size() > 1) {
    context.error(call.span, "'ftransform' takes no arguments");
  } else if (requireOffered(context, name, kDesktop)) {
    std::array factors{
        useOrFindBuiltIn(context, {"gl_ModelViewProjectionMatrix", call.span}).value_or(failure(call.span)),
        useOrFindBuiltIn(context, {"gl_Vertex", call.span}).value_or(failure(call.span))};
    if (!anyFailed(factors)) return applyIntrinsic(Intrinsic::MatrixMultiply, factors[1].type(), factors, call.span);
  }
  return failure(call.span);
}

void declarePosition(Context& context) {
  if (context.dialect.forVertex) {
    declareRow(context, kVertexRows.front(), {});
    return;
  }
  // A shader that is drawn alone lies at z = 0, which is a window depth of 0.5.
  const ir::Type pair = ir::Type::vector(ir::Scalar::Float, 2);
  ir::Expr depthAndW = ir::makeConstant(pair, {std::bit_cast<ir::Word>(0.5f), std::bit_cast<ir::Word>(1.0f)});
  if (context.module.rasterised) {
    const ir::VariableId given = context.addVariable(
        {.name = "gl_FragCoord.zw", .type = pair, .storage = ir::Storage::Input, .hidden = true, .builtIn = true});
    context.builtInInitialisers.push_back(ir::makeDeclare(given, std::nullopt));
    context.interface[given].role = InputRole::DepthAndW;
    depthAndW = ir::makeVariable(context.module, given);
  }
  ir::Expr value = fragCoordValue(std::move(depthAndW));
  const ir::VariableId id =
      context.addVariable({.name = "gl_FragCoord", .type = value.type, .storage = ir::Storage::Input, .builtIn = true});
  context.builtInInitialisers.push_back(ir::makeDeclare(id, std::move(value)));
  context.scopes.addGlobal("gl_FragCoord", {.id = id});
}

void redeclareBuiltIn(Context& context, const syntax::Name& name, const ir::Type& type,
                      const syntax::Qualifiers& qualifiers) {
  const std::optional<Value> builtIn = useOrFindBuiltIn(context, name);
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
  if (const auto facts = context.interface.find(builtIn->expr.id); facts != context.interface.end()) {
    ir::Port& port = facts->second.ports.front();
    port.interpolation = interpolationOf(qualifiers, port.interpolation);
  }
  if (name.text == "gl_FragCoord") redeclareFragCoord(context, name, qualifiers);
}

}  // namespace fragstep::check
