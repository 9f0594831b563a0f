#include "interpreter/trace/replay/expression_uses.h"

#include <algorithm>
#include <vector>

#include "interpreter/trace/replay/quad_state.h"

namespace fragstep {
namespace {

void addRoot(const ir::Expr& target, std::set<ir::VariableId>& roots) {
  if (target.kind == ir::Expr::Kind::Variable) {
    roots.insert(target.id);
  } else if (!target.operands.empty()) {
    addRoot(target.operands[0], roots);
  }
}

void addVariableUses(const ir::Expr& expr, const ir::Module& module, VariableUses& uses) {
  using Kind = ir::Expr::Kind;
  if (expr.kind == Kind::Variable) uses.named.insert(expr.id);
  if (expr.kind == Kind::Assign || expr.kind == Kind::Update) addRoot(expr.operands[0], uses.assigned);
  if (expr.kind != Kind::Call) return;
  for (std::size_t i = 0; i < expr.operands.size(); ++i) {
    const ir::Variable& parameter = module.variables[module.functions[expr.id].parameters[i]];
    if (parameter.direction != ir::Direction::In) addRoot(expr.operands[i], uses.passedOut);
  }
}

}  // namespace

bool ExpressionUses::isPure(const ir::Module& module) const {
  const auto isSeen = [&](ir::VariableId id) { return !module.variables[id].hidden; };
  const auto isShared = [&](ir::VariableId id) { return isSeen(id) && isGlobal(module.variables[id]); };
  return !discards && std::ranges::none_of(own.assigned, isSeen) && std::ranges::none_of(own.passedOut, isSeen) &&
         std::ranges::none_of(inCalls.assigned, isShared) && std::ranges::none_of(inCalls.passedOut, isShared);
}

ExpressionUses usesOf(const ir::Expr& root, const ir::Module& module) {
  ExpressionUses uses;
  std::vector<ir::FunctionId> waiting;
  const auto add = [&](const ir::Expr& outer, VariableUses& variables) {
    forEachExprIn(outer, [&](const ir::Expr& expr) {
      addVariableUses(expr, module, variables);
      if (expr.kind == ir::Expr::Kind::Call && uses.functions.insert(expr.id).second) waiting.push_back(expr.id);
      uses.samples = uses.samples || expr.kind == ir::Expr::Kind::Texture;
      uses.usesQuad = uses.usesQuad || (expr.kind == ir::Expr::Kind::Intrinsic && info(expr.intrinsic).isDerivative);
    });
  };
  add(root, uses.own);
  while (!waiting.empty()) {
    const ir::FunctionId function = waiting.back();
    waiting.pop_back();
    forEachStmtIn(module.functions[function].body, [&](const ir::Stmt& stmt) {
      uses.discards = uses.discards || stmt.kind == ir::Stmt::Kind::Discard || stmt.kind == ir::Stmt::Kind::Demote;
      if (stmt.value) add(*stmt.value, uses.inCalls);
    });
  }
  return uses;
}

bool isWrittenByAFunction(ir::VariableId variable, const ir::Module& module) {
  VariableUses uses;
  for (const ir::Function& function : module.functions) {
    forEachStmtIn(function.body, [&](const ir::Stmt& stmt) {
      if (stmt.value) forEachExprIn(*stmt.value, [&](const ir::Expr& expr) { addVariableUses(expr, module, uses); });
    });
  }
  return uses.assigned.contains(variable) || uses.passedOut.contains(variable);
}

}  // namespace fragstep
