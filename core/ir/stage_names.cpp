#include "core/ir/stage_names.h"

#include <string>

#include "core/ir/build.h"
#include "core/support/text.h"

namespace fragstep::ir {
namespace {

const Expr* findCallIn(const Expr& expr) {
  if (expr.kind == Expr::Kind::Call) return &expr;
  for (const Expr& operand : expr.operands) {
    if (const Expr* call = findCallIn(operand)) return call;
  }
  return nullptr;
}

}  // namespace

std::string_view lastNameOf(std::string_view path) { return path.substr(path.rfind('.') + 1); }

bool isCalled(const Input& input, std::string_view name) {
  return name == input.name || name == lastNameOf(input.name) ||
         (!input.semantic.empty() && canonicalSemantic(std::string(name)) == input.semantic);
}

bool isCalled(const Output& output, std::string_view name) {
  if (name == output.name) return true;
  if (output.value.type.notation() != Notation::Hlsl) return false;
  const std::string target = "SV_TARGET" + std::to_string(output.location);
  if (canonicalSemantic(std::string(name)) == target) return true;
  if (!dropPrefix(name, "entryPointOutput")) return false;
  return name.empty() ? canonicalSemantic(output.name) == target : dropPrefix(name, ".") && name == output.name;
}

std::string_view clipSpaceRemark(const Module& vertex) {
  return vertex.clipSpace == ClipSpace::OpenGl ? "" : " in OpenGL's clip space";
}

const Expr* callOfEntryPoint(const Module& module) {
  if (module.entry == kNone || !module.functions[module.entry].hidden) return nullptr;
  for (const Stmt& stmt : module.functions[module.entry].body) {
    if (const Expr* call = stmt.value ? findCallIn(*stmt.value) : nullptr) return call;
  }
  return nullptr;
}

std::optional<VariableId> variableBehindOutput(const Module& module, VariableId output) {
  const Expr* call = callOfEntryPoint(module);
  if (call == nullptr) return std::nullopt;
  const Function& entry = module.functions[call->id];
  for (std::size_t index = 0; index < call->operands.size(); ++index) {
    const Expr& argument = call->operands[index];
    if (argument.kind == Expr::Kind::Variable && argument.id == output) return entry.parameters[index];
  }
  return entry.result != kNone && entry.returnType == module.variables[output].type ? std::optional(entry.result)
                                                                                    : std::nullopt;
}

}  // namespace fragstep::ir
