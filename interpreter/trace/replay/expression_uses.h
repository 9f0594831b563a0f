#pragma once

#include <set>

#include "core/ir/module.h"

namespace fragstep {

// Calls visit(expr) for `expr` and its subexpressions, in pre-order. They are const only if `expr` is.
template <class Expr, class Visit>
void forEachExprIn(Expr& expr, const Visit& visit) {
  visit(expr);
  for (auto& operand : expr.operands) forEachExprIn(operand, visit);
}

template <class Visit>
void forEachStmtIn(const ir::Block& block, const Visit& visit) {
  for (const ir::Stmt& stmt : block) {
    visit(stmt);
    forEachStmtIn(stmt.body, visit);
    forEachStmtIn(stmt.other, visit);
  }
}

struct VariableUses {
  std::set<ir::VariableId> named;
  std::set<ir::VariableId> assigned;
  std::set<ir::VariableId> passedOut;
};

// What an expression does, and what the functions that it can reach do.
struct ExpressionUses {
  VariableUses own;
  VariableUses inCalls;
  std::set<ir::FunctionId> functions;
  bool samples = false;
  bool usesQuad = false;  // The expression takes a derivative.
  bool discards = false;

  // Whether running the expression changes nothing that the shader can see.
  bool isPure(const ir::Module& module) const;
};

ExpressionUses usesOf(const ir::Expr& expr, const ir::Module& module);
bool isWrittenByAFunction(ir::VariableId variable, const ir::Module& module);

}  // namespace fragstep
