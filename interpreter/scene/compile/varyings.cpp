#include "interpreter/scene/compile/varyings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>
#include <vector>

#include "core/frontends/front_ends.h"
#include "core/ir/build.h"
#include "interpreter/scene/hosts/host.h"

namespace fragstep {
namespace {

bool needsValue(const ir::Module& module, const ir::Stmt& stmt) {
  return stmt.kind == ir::Stmt::Kind::Declare && module.variables[stmt.id].storage == ir::Storage::Input && !stmt.value;
}

bool nameHas(std::string name, std::string_view part) {
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return name.find(part) != std::string::npos;
}

// Empty where nothing is more likely than zero.
std::string defaultVarying(const std::string& name, const ir::Type& type) {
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

  std::map<std::string, std::string> supply() {
    ir::Stmt uv = declareUv();
    for (ir::Stmt& stmt : module_.initialisers) {
      if (needsValue(module_, stmt)) stmt.value = valueOf(module_.variables[stmt.id]);
    }
    module_.initialisers.insert(module_.initialisers.begin(), std::move(uv));
    return std::move(expressions_);
  }

 private:
  ir::Stmt declareUv() {
    const ir::Type vec2 = ir::Type::vector(ir::Scalar::Float, 2);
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
  std::optional<ir::Expr> valueOf(ir::Variable variable) {  // NOLINT(performance-unnecessary-value-param)
    std::vector<ir::Expr> parts;
    for (const ir::Leaf& leaf : ir::leavesOf(variable.type)) {
      const std::string name = variable.name + leaf.path;
      const auto found = given_.find(name);
      const std::string text = found != given_.end() ? found->second : defaultVarying(name, leaf.type);
      std::optional<ir::Expr> part;
      if (!text.empty()) {
        part = fit(expressionOf(name, text, variable.span), name, leaf.type, variable.span);
      } else if (!variable.builtIn && leaf.path.empty()) {
        diagnostics_.add(variable.span, {.severity = Severity::Note,
                                         .kind = ProblemKind::UnsetInput,
                                         .message = fmt::format("the input '{}' is zero", name),
                                         .parts = {name}});
      }
      expressions_[name] = fmt::format("{}({})", leaf.type.name(), text.empty() ? "0" : text);
      parts.push_back(part ? std::move(*part) : ir::makeConstant(leaf.type, std::vector<ir::Word>(leaf.type.slots())));
    }
    if (variable.type.isNumeric()) return std::move(parts.front());
    return ir::makeExpr(ir::Expr::Kind::Construct, variable.type, std::move(parts));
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
    if (!value || value->type == type) return value;
    const bool spread = value->type.isScalar() && type.isVector();
    if (!value->type.isNumeric() ||
        (!spread && (value->type.slots() != type.slots() || value->type.isMatrix() || type.isMatrix()))) {
      diagnostics_.error(span, fmt::format("the input '{}' is a '{}', but its value is a '{}'", name, type.name(),
                                           value->type.name()));
      return std::nullopt;
    }
    ir::Expr converted = ir::makeConversion(std::move(*value), type.shape().scalar);
    return spread ? ir::makeSwizzle(std::move(converted), std::vector<ir::Word>(type.slots())) : std::move(converted);
  }

  ir::Module& module_;
  const std::map<std::string, std::string>& given_;
  Diagnostics& diagnostics_;
  ir::VariableId uv_ = 0;
  std::vector<ir::VariableId> visible_;
  std::map<std::string, std::optional<ir::Expr>> compiled_;
  std::map<std::string, std::string> expressions_;
};

}  // namespace

std::map<std::string, std::string> supplyVaryings(ir::Module& module, const std::map<std::string, std::string>& given,
                                                  Diagnostics& diagnostics) {
  const auto open = [&](const ir::Stmt& stmt) { return needsValue(module, stmt); };
  if (std::ranges::none_of(module.initialisers, open)) return {};
  return VaryingSupplier(module, given, diagnostics).supply();
}

}  // namespace fragstep
