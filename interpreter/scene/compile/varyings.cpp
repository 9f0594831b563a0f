#include "interpreter/scene/compile/varyings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "core/frontends/front_ends.h"
#include "core/intrinsics/wording.h"
#include "core/ir/build.h"
#include "core/ir/stage_names.h"
#include "interpreter/engine/lowering/lowered_program.h"
#include "interpreter/scene/hosts/host.h"

namespace fragstep {
namespace {

// An expression that calls the shader's functions, samples or prints is stepped with the shader, and so must run there.
bool runsInTheShader(const ir::Expr& expr) {
  using Kind = ir::Expr::Kind;
  return expr.kind == Kind::Call || expr.kind == Kind::Texture || expr.kind == Kind::Report ||
         expr.kind == Kind::IsHelper || std::ranges::any_of(expr.operands, runsInTheShader);
}

bool nameHas(std::string name, std::string_view part) {
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return name.find(part) != std::string::npos;
}

// Empty where nothing is more likely than zero.
std::string defaultVarying(const std::string& path, const std::string& semantic, const ir::Type& type) {
  const std::string name = semantic.empty() ? path : fmt::format("{} {}", ir::lastNameOf(path), semantic);
  if (!type.isNumeric() || type.isMatrix() || type.shape().scalar != ir::Scalar::Float) return {};
  if (type.slots() == 2) {
    if (name != "surfacePosition") return "uv";
    return fmt::format("(uv - 0.5) * vec2({0}.x / {0}.y, 1.0)", kSizeUniform);
  }
  if (name == "gl_SecondaryColor") return {};
  if (nameHas(name, "colo") || nameHas(name, "tint") || nameHas(name, "alpha") || nameHas(name, "opacity"))
    return "1.0";
  if (type.isScalar()) return {};
  if (nameHas(name, "normal")) return type.slots() == 3 ? "vec3(0.0, 0.0, 1.0)" : "vec4(0.0, 0.0, 1.0, 0.0)";
  return type.slots() == 3 ? "vec3(uv, 0.0)" : "vec4(uv, 0.0, 1.0)";
}

class VaryingSupplier {
 public:
  VaryingSupplier(ir::Module& module, const std::map<std::string, std::string>& given, Diagnostics& diagnostics)
      : module_(module), given_(given), diagnostics_(diagnostics) {}

  // Gives the module that computes the varyings. That module has the shader's variables under the same ids, so that
  // both find each uniform in the same place.
  ir::Module supply() {
    ir::Module source{.initialisers = {declareUv()}};
    source.clampsIndicesAsUnsigned = module_.clampsIndicesAsUnsigned;
    std::map<ir::VariableId, ir::Expr> kept;
    for (const ir::Input& input : std::exchange(module_.inputs, {})) {
      ir::Expr value = valueOf(input, module_.variables[input.variable]);
      if (runsInTheShader(value)) {
        kept[input.variable] = std::move(value);
        continue;
      }
      module_.inputs.push_back(input);
      source.initialisers.push_back(ir::makeDeclare(input.variable, std::move(value)));
      source.outputs.push_back({input.name, ir::makeVariable(module_, input.variable), ir::Output::Role::Varying});
    }
    for (ir::Stmt& stmt : module_.initialisers) {
      if (stmt.kind == ir::Stmt::Kind::Declare && kept.contains(stmt.id)) stmt.value = std::move(kept[stmt.id]);
    }
    if (!kept.empty()) module_.initialisers.insert(module_.initialisers.begin(), source.initialisers.front());

    source.sources = module_.sources;
    source.variables = module_.variables;
    for (ir::Variable& variable : source.variables) {
      if (variable.function != ir::kNone) variable = {.type = variable.type, .hidden = true};
      // The shader rounds a mediump varying as it reads the input.
      if (variable.storage == ir::Storage::Input) variable.relaxed = false;
    }
    return source;
  }

  Varyings described() && { return std::move(varyings_); }

 private:
  ir::Stmt declareUv() {
    const ir::Type vec2 = ir::Type::vector(ir::Scalar::Float, 2).in(traitsOf(module_.language).notation);
    const ir::VariableId size = ir::addVariable(
        module_, {.name = std::string(kSizeUniform), .type = vec2, .storage = ir::Storage::Uniform, .hidden = true});
    for (ir::VariableId id = 0; id < module_.variables.size(); ++id) {
      const ir::Variable& variable = module_.variables[id];
      if (variable.storage == ir::Storage::Uniform) visible_.push_back(id);
    }
    uv_ = ir::addVariable(module_, {.name = "uv", .type = vec2, .storage = ir::Storage::Global, .hidden = true});
    visible_.push_back(uv_);
    ir::Expr centre = ir::makeExpr(ir::Expr::Kind::PixelCentre, vec2, {});
    return ir::makeDeclare(uv_, ir::makeIntrinsic(Intrinsic::Divide, vec2,
                                                  ir::operandsOf(std::move(centre), ir::makeVariable(module_, size))));
  }

  // Takes a copy, because compiling an expression can add variables.
  ir::Expr valueOf(const ir::Input& input, ir::Variable variable) {  // NOLINT(performance-unnecessary-value-param)
    std::vector<ir::Expr> parts;
    for (const ir::Leaf& leaf : ir::leavesOf(variable.type)) {
      const std::string name = variable.name + leaf.path;
      const std::optional<std::string> given = givenFor(input, leaf.path);
      const std::string text =
          given.value_or(reworded(defaultVarying(name, input.semantic, leaf.type), leaf.type.notation()));
      std::optional<ir::Expr> part;
      if (!text.empty()) {
        part = fit(expressionOf(name, text, variable.span), name, leaf.type, variable.span);
      } else if (!variable.builtIn && leaf.path.empty()) {
        diagnostics_.add(variable.span, {.severity = Severity::Note,
                                         .kind = ProblemKind::UnsetInput,
                                         .message = fmt::format("the input '{}' is zero", name),
                                         .parts = {name}});
      }
      varyings_.expressions[name] = fmt::format("{}({})", leaf.type.name(), text.empty() ? "0" : text);
      parts.push_back(part ? std::move(*part) : ir::makeConstant(leaf.type, std::vector<ir::Word>(leaf.type.slots())));
    }
    if (variable.type.isNumeric()) return std::move(parts.front());
    return ir::makeExpr(ir::Expr::Kind::Construct, variable.type, std::move(parts));
  }

  // The whole path comes before the last name or the semantic.
  std::optional<std::string> givenFor(const ir::Input& input, const std::string& path) {
    std::optional<std::string> text;
    for (const auto& [name, expression] : given_) {
      if (!name.ends_with(path) || !ir::isCalled(input, name.substr(0, name.size() - path.size()))) continue;
      if (!text || name == input.name + path) text = expression;
      varyings_.named.emplace(name, input.name + path);
    }
    return text;
  }

  std::optional<ir::Expr> expressionOf(const std::string& name, const std::string& text, Span span) {
    if (text == "uv") return ir::makeVariable(module_, uv_);
    if (const auto known = compiled_.find(text); known != compiled_.end()) return known->second;
    // The text belongs to no version, and the shader's macros were not written with it in mind.
    MacroTable macros = std::exchange(module_.macros, {});
    const Version version = std::exchange(module_.version, {});
    Diagnostics own;
    std::optional<ir::Expr> value = compileExpression(module_, text, visible_, own);
    module_.macros = std::move(macros);
    module_.version = version;
    for (const Diagnostic& problem : own.all()) {
      if (problem.severity != Severity::Error) continue;
      diagnostics_.error(span, fmt::format("in the value '{:.200}' of input '{}': {}", text, name, problem.message));
    }
    return compiled_[text] = std::move(value);
  }

  std::optional<ir::Expr> fit(std::optional<ir::Expr> value, const std::string& name, const ir::Type& type, Span span) {
    if (!value || (value->type == type && !type.isHalf())) return value;
    const bool spread = value->type.isScalar() && type.isVector();
    if (!value->type.isNumeric() ||
        (!spread && (value->type.slots() != type.slots() || value->type.isMatrix() || type.isMatrix()))) {
      diagnostics_.error(span, fmt::format("the input '{}' is a '{}', but its value is a '{}'", name, type.name(),
                                           value->type.name()));
      return std::nullopt;
    }
    ir::Expr converted = ir::makeConversion(std::move(*value), type.shape().scalar);
    if (spread) converted = ir::makeSwizzle(std::move(converted), std::vector<ir::Word>(type.slots()));
    return type.isHalf() ? ir::makeIntrinsic(Intrinsic::Convert, type, ir::operandsOf(std::move(converted)))
                         : std::move(converted);
  }

  ir::Module& module_;
  const std::map<std::string, std::string>& given_;
  Diagnostics& diagnostics_;
  ir::VariableId uv_ = 0;
  std::vector<ir::VariableId> visible_;
  std::map<std::string, std::optional<ir::Expr>> compiled_;
  Varyings varyings_;
};

}  // namespace

Varyings compileVaryings(ir::Module& module, const std::map<std::string, std::string>& given, LoweringOptions& lowering,
                         Diagnostics& diagnostics) {
  if (module.inputs.empty()) return {};
  VaryingSupplier supplier(module, given, diagnostics);
  const auto source = std::make_shared<const ir::Module>(supplier.supply());
  Varyings varyings = std::move(supplier).described();
  if (diagnostics.hasErrors() || source->outputs.empty()) return varyings;

  std::vector<std::uint32_t> outputs(source->outputs.size());
  std::iota(outputs.begin(), outputs.end(), 0);
  varyings.program = std::make_shared<const Executable>(
      bytecode::generate(source), LoweringOptions{.mediump16 = lowering.mediump16, .outputs = std::move(outputs)});
  for (const LoweredOutput& output : varyings.program->lowered().outputs) {
    lowering.constantInputs.insert(lowering.constantInputs.end(), output.constants.begin(), output.constants.end());
  }
  return varyings;
}

}  // namespace fragstep
