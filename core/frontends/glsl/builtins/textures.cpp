#include "core/frontends/glsl/builtins/textures.h"

#include <array>
#include <numeric>
#include <utility>
#include <vector>

#include "core/frontends/glsl/context/words.h"
#include "core/ir/build.h"

namespace fragstep::check {

namespace {

using TextureKind = ir::TextureOp::Kind;
using TextureLevel = ir::TextureOp::Level;

constexpr Since kModernTextures{130, 300};

void readSampleOptions(std::string_view& name, TextureFunction& function) {
  function.projects = dropPrefix(name, "Proj");
  if (dropPrefix(name, "Lod")) {
    function.level = TextureLevel::Explicit;
  } else if (dropPrefix(name, "Grad")) {
    function.level = TextureLevel::Gradient;
  }
  function.offset = dropPrefix(name, "Offset");
}

// Reads the rest of an old name, such as `texture2DProjLod` or `shadow2D`, after `texture` or `shadow`.
std::optional<TextureFunction> findOldTextureFunction(std::string_view name, bool shadow) {
  const std::optional<ir::Dimension> dimension = dropDimension(name);
  if (!dimension) return std::nullopt;
  ir::Opaque sampler{.dimension = *dimension, .shadow = shadow};
  TextureFunction function{.since = kLegacyGlsl};
  sampler.arrayed = dropPrefix(name, "Array");
  readSampleOptions(name, function);
  const bool ofEsExtension = dropPrefix(name, "EXT");
  if (!ofEsExtension) dropPrefix(name, "ARB");
  function.sampler = sampler;
  function.spreadsShadow = shadow && !ofEsExtension;
  return name.empty() ? std::optional(function) : std::nullopt;
}

// The parameters after the sampler, each with its meaning.
struct TextureParameter {
  enum class Job : std::uint8_t { Coordinate, Reference, Level, Gradient, Offset, Bias, Component };
  Job job;
  ir::Type type;
};
using Job = TextureParameter::Job;

bool fitsSampler(const TextureFunction& function, ir::Opaque sampler) {
  const bool cube = sampler.dimension == ir::Dimension::Cube;
  const bool samples =
      function.kind != TextureKind::Fetch && function.kind != TextureKind::Size && function.kind != TextureKind::Levels;
  if (sampler.role != ir::Opaque::Role::Combined && (sampler.role != ir::Opaque::Role::Texture || samples))
    return false;
  if (function.sampler) {
    sampler.result = ir::Scalar::Float;
    if (*function.sampler != sampler) return false;
  }
  if ((function.offset && cube) || (function.projects && (cube || sampler.arrayed))) return false;
  if (function.kind == TextureKind::Fetch) return !cube && !sampler.shadow;
  return function.kind != TextureKind::Gather || cube || sampler.dimension == ir::Dimension::Two;
}

std::vector<TextureParameter> textureParameters(const TextureFunction& function, const ir::TextureOp& op,
                                                std::span<const Value> arguments) {
  const bool integral = op.kind == TextureKind::Fetch || op.kind == TextureKind::Size;
  const ir::Scalar scalar = integral ? ir::Scalar::Int : ir::Scalar::Float;
  const int axes = static_cast<int>(op.axes());
  int size = static_cast<int>(op.coordinateSlots());
  const bool separateReference = op.compares() && (op.kind == TextureKind::Gather || size == 4);
  if (op.compares() && !separateReference) size = std::max(size + 1, 3);
  if (function.projects)
    size = (arguments.size() > 1 && arguments[1].type().slots() == 4) || op.compares() ? 4 : size + 1;
  std::vector<TextureParameter> parameters;
  if (size > 0) parameters.push_back({Job::Coordinate, ir::Type::vector(scalar, size)});
  if (separateReference) parameters.push_back({Job::Reference, ir::Type::scalar(scalar)});
  if (op.level == TextureLevel::Explicit) parameters.push_back({Job::Level, ir::Type::scalar(scalar)});
  if (op.level == TextureLevel::Gradient)
    parameters.insert(parameters.end(), 2, {Job::Gradient, ir::Type::vector(scalar, axes)});
  if (function.offset) {
    const ir::Type offset = ir::Type::vector(ir::Scalar::Int, axes);
    parameters.push_back({Job::Offset, function.offsets ? ir::Type::array(offset, 4) : offset});
  }
  if (arguments.size() > parameters.size() + 1) {
    if (op.kind == TextureKind::Sample && op.level == TextureLevel::Implicit) {
      parameters.push_back({Job::Bias, ir::Type::scalar(scalar)});
    } else if (op.kind == TextureKind::Gather && !op.compares()) {
      parameters.push_back({Job::Component, ir::Type::scalar(ir::Scalar::Int)});
    }
  }
  return parameters;
}

ir::TextureOp textureOpOf(const TextureFunction& function, ir::Opaque sampler) {
  return {.kind = function.kind, .level = function.level, .sampler = sampler, .offset = function.offset};
}

// Splits a vector argument into the coordinate and, for a shadow sampler, the depth reference.
void unpackCoordinate(Context& context, const ir::TextureOp& op, bool projects, ir::Expr packed,
                      std::vector<ir::Expr>& operands) {
  const ir::Type type = packed.type;
  const Span span = packed.span;
  if (type.slots() == op.coordinateSlots()) {
    operands.push_back(std::move(packed));
    return;
  }
  const ir::Expr held = ir::makeVariable(context.module, context.addTemporary(type), span);
  const ir::Word last = type.slots() - 1;
  const auto part = [&](ir::Expr source, std::vector<ir::Word> components) {
    ir::Expr picked = ir::makeSwizzle(std::move(source), std::move(components), span);
    if (!projects) return picked;
    const ir::Type quotient = picked.type;
    return ir::makeIntrinsic(Intrinsic::Divide, quotient,
                             ir::operandsOf(std::move(picked), ir::makeSwizzle(held, {last}, span)), span);
  };
  std::vector<ir::Word> leading(op.coordinateSlots());
  std::iota(leading.begin(), leading.end(), 0);
  operands.push_back(part(ir::makeAssign(held, std::move(packed), span), std::move(leading)));
  if (op.compares()) operands.push_back(part(held, {projects ? 2 : last}));
}

// `textureGatherOffsets` is four gathers, each of which contributes its texel (i0, j0).
ir::Expr gatherAtFourOffsets(Context& context, ir::Expr gather) {
  const Span span = gather.span;
  std::vector<ir::Expr> steps;
  for (ir::Expr& operand : gather.operands) {
    const ir::Expr held = ir::makeVariable(context.module, context.addTemporary(operand.type), span);
    steps.push_back(ir::makeAssign(held, std::exchange(operand, held), span));
  }
  std::vector<ir::Expr> texels;
  for (int corner = 0; corner < 4; ++corner) {
    ir::Expr one = gather;
    one.operands.back() = ir::makeIndex(gather.operands.back(), ir::makeInt(corner, span), span);
    texels.push_back(ir::makeSwizzle(std::move(one), {3}, span));
  }
  steps.push_back(ir::makeExpr(ir::Expr::Kind::Construct, gather.type, std::move(texels), span));
  return ir::makeExpr(ir::Expr::Kind::Sequence, gather.type, std::move(steps), span);
}

bool addTextureOperand(Context& context, const TextureFunction& function, Job job, Value& argument, ir::Expr& access) {
  ir::TextureOp& op = access.texture;
  if (job == Job::Coordinate) {
    unpackCoordinate(context, op, function.projects, std::move(argument.expr), access.operands);
  } else if (job == Job::Bias) {
    op.level = TextureLevel::Bias;
    access.operands.insert(access.operands.end() - (op.offset ? 1 : 0), std::move(argument.expr));
  } else if (job == Job::Component) {
    const std::optional<std::int64_t> channel = constantInteger(context, argument);
    if (!channel || *channel < 0 || *channel > 3) {
      context.error(argument.span(), "the component to gather must be a constant from 0 to 3");
      return false;
    }
    op.component = static_cast<std::uint8_t>(*channel);
  } else if (job == Job::Offset && !argument.constant && (op.kind != TextureKind::Gather || function.offsets) &&
             !context.dialect.offersEveryVersion) {
    context.error(argument.span(), "a texture offset must be a constant expression");
    return false;
  } else {
    access.operands.push_back(std::move(argument.expr));
  }
  return true;
}

// A vertex has no neighbours by which to choose a level, and reads the first.
bool readFirstLevel(Context& context, ir::Expr& access) {
  ir::TextureOp& op = access.texture;
  if (op.level == TextureLevel::Bias) return context.requireFragment("a bias of the level", access.span);
  if (op.kind == TextureKind::QueryLod) return context.requireFragment("'textureQueryLod'", access.span);
  op.level = TextureLevel::Explicit;
  access.operands.insert(access.operands.end() - (op.offset ? 1 : 0), ir::makeFloat(0, access.span));
  return true;
}

}  // namespace

std::optional<TextureFunction> findTextureFunction(std::string_view name) {
  if (dropPrefix(name, "shadow")) return findOldTextureFunction(name, true);
  TextureFunction function{.since = kModernTextures};
  if (dropPrefix(name, "texelFetch")) {
    function = {TextureKind::Fetch, TextureLevel::Explicit, false, dropPrefix(name, "Offset")};
    function.since = kModernTextures;
  } else if (!dropPrefix(name, "texture")) {
    return std::nullopt;
  } else if (std::optional<TextureFunction> old = findOldTextureFunction(name, false)) {
    return old;
  } else if (dropPrefix(name, "Size")) {
    function = {.kind = TextureKind::Size, .level = TextureLevel::Explicit, .since = kModernTextures};
  } else if (dropPrefix(name, "QueryLevels")) {
    function = {.kind = TextureKind::Levels,
                .level = TextureLevel::None,
                .since = {430, 0, InSksl::No, "GL_ARB_texture_query_levels"}};
  } else if (dropPrefix(name, "QueryLod") || dropPrefix(name, "QueryLOD")) {
    function = {.kind = TextureKind::QueryLod,
                .since = {400, 0, InSksl::No, "GL_ARB_texture_query_lod GL_EXT_texture_query_lod"}};
  } else if (dropPrefix(name, "Gather")) {
    function = {.kind = TextureKind::Gather,
                .level = TextureLevel::None,
                .since = {400, 310, InSksl::No, "GL_ARB_texture_gather GL_ARB_gpu_shader5"}};
    function.offset = dropPrefix(name, "Offset");
    function.offsets = function.offset && dropPrefix(name, "s");
  } else {
    readSampleOptions(name, function);
  }
  return name.empty() ? std::optional(function) : std::nullopt;
}

std::optional<Value> callTextureFunction(Context& context, const TextureFunction& function, std::span<Value> arguments,
                                         Span span) {
  if (arguments.empty() || !arguments[0].type().isOpaque()) return std::nullopt;
  const ir::Opaque sampler = arguments[0].type().opaque();
  if (!fitsSampler(function, sampler)) return std::nullopt;
  const ir::TextureOp op = textureOpOf(function, sampler);
  const std::vector<TextureParameter> parameters = textureParameters(function, op, arguments);
  if (parameters.size() + 1 != arguments.size()) return std::nullopt;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (!convertsTo(context, arguments[i + 1], parameters[i].type)) return std::nullopt;
  }
  const bool counts = op.kind == TextureKind::Size || op.kind == TextureKind::Levels;
  const bool readsTexels = !counts && op.kind != TextureKind::QueryLod;
  const ir::Scalar scalar = readsTexels ? sampler.result : counts ? ir::Scalar::Int : ir::Scalar::Float;
  const Precision precision = readsTexels ? arguments[0].precision : Precision::Full;
  ir::Expr access{.kind = ir::Expr::Kind::Texture,
                  .relaxed = precision == Precision::Relaxed,
                  .texture = op,
                  .type = ir::Type::vector(scalar, static_cast<int>(op.resultSlots())),
                  .span = span};
  access.operands.push_back(std::move(arguments[0].expr));
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    convertScalars(arguments[i + 1], parameters[i].type.shape().scalar);
    if (!addTextureOperand(context, function, parameters[i].job, arguments[i + 1], access)) return failure(span);
  }
  if (context.dialect.forVertex && op.usesQuad() && !readFirstLevel(context, access)) return failure(span);
  if (function.offsets) access = gatherAtFourOffsets(context, std::move(access));
  if (function.spreadsShadow) access = ir::makeColour(ir::makeSwizzle(std::move(access), {0, 0, 0}, span));
  return Value{.expr = std::move(access), .precision = precision};
}

std::vector<std::string> spellTextureOverloads(const Dialect& dialect, std::string_view name,
                                               const TextureFunction& function) {
  constexpr std::array kNamesByJob{"point", "reference", "level", "derivative", "offset", "bias", "channel"};
  std::vector<std::string> overloads;
  for (const char* samplerName :
       {"sampler2D", "samplerCube", "sampler3D", "sampler2DArray", "sampler2DShadow", "sampler1D"}) {
    const BuiltInType sampler = *dialect.findType(samplerName);
    if (!dialect.offers(sampler.since) || !fitsSampler(function, sampler.type.opaque())) continue;
    const ir::TextureOp op = textureOpOf(function, sampler.type.opaque());
    if (dialect.forVertex && op.kind == TextureKind::QueryLod) continue;
    const bool counts = op.kind == TextureKind::Size || op.kind == TextureKind::Levels;
    const ir::Type result = ir::Type::vector(counts ? ir::Scalar::Int : ir::Scalar::Float,
                                             function.spreadsShadow ? 4 : static_cast<int>(op.resultSlots()));
    // Enough arguments to bring out the optional parameter.
    for (const std::size_t given : {0, 8}) {
      std::string text = fmt::format("{} {}({} image", result.name(), name, samplerName);
      int derivatives = 0;
      for (const auto& [job, type] : textureParameters(function, op, std::vector<Value>(given))) {
        if (job == Job::Bias && dialect.forVertex) continue;
        text += fmt::format(", {} {}", type.name(), kNamesByJob[static_cast<std::size_t>(job)]);
        if (job == Job::Gradient) text += derivatives++ == 0 ? "X" : "Y";
      }
      if (overloads.empty() || overloads.back() != text + ")") overloads.push_back(text + ")");
    }
  }
  return overloads;
}

std::string explainTextureMismatch(const TextureFunction& function, std::span<const Value> arguments) {
  if (arguments.empty() || !arguments[0].type().isOpaque()) return "; its first argument must be a sampler";
  const ir::Type& sampler = arguments[0].type();
  if (!fitsSampler(function, sampler.opaque())) return fmt::format("; it does not work on '{}'", sampler.name());
  std::string text = "; it takes (" + sampler.name();
  for (const TextureParameter& parameter :
       textureParameters(function, textureOpOf(function, sampler.opaque()), arguments)) {
    text += ", " + parameter.type.name();
  }
  return text + ")";
}

}  // namespace fragstep::check
