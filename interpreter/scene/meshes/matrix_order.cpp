#include "interpreter/scene/meshes/matrix_order.h"

#include <algorithm>

namespace fragstep {
namespace {

class ProductTally {
 public:
  explicit ProductTally(const ir::Module& module) : module_(module) {}

  void count(const ir::Block& block) {
    for (const ir::Stmt& stmt : block) {
      if (stmt.value) count(*stmt.value);
      count(stmt.body);
      count(stmt.other);
    }
  }

  // Products with other matrices, which may be copies of uniforms, only break a tie.
  bool leansToTransposes() const { return ofUniforms_ != 0 ? ofUniforms_ > 0 : ofOthers_ > 0; }

 private:
  void count(const ir::Expr& expr) {
    for (const ir::Expr& operand : expr.operands) count(operand);
    if (expr.kind != ir::Expr::Kind::Intrinsic || expr.intrinsic != Intrinsic::MatrixMultiply || expr.type.isMatrix())
      return;
    const bool vectorFirst = !expr.operands[0].type.isMatrix();
    const ir::Expr& matrix = expr.operands[vectorFirst ? 1 : 0];
    // A position shows the convention best: normals are multiplied from the other side, to save a transpose.
    const int weight = matrix.type.slots() > 9 ? 4 : 1;
    (readsUniform(matrix) ? ofUniforms_ : ofOthers_) += vectorFirst ? weight : -weight;
  }

  bool readsUniform(const ir::Expr& expr) const {
    if (expr.kind == ir::Expr::Kind::Variable) return module_.variables[expr.id].storage == ir::Storage::Uniform;
    return std::ranges::any_of(expr.operands, [&](const ir::Expr& operand) { return readsUniform(operand); });
  }

  const ir::Module& module_;
  int ofUniforms_ = 0;
  int ofOthers_ = 0;
};

}  // namespace

bool holdsTransposedMatrices(const ir::Module& module) {
  const auto isHlsl = [](const ir::Variable& variable) { return variable.type.notation() == ir::Notation::Hlsl; };
  if (std::ranges::none_of(module.variables, isHlsl)) return false;
  ProductTally tally(module);
  for (const ir::Function& function : module.functions) tally.count(function.body);
  return tally.leansToTransposes();
}

}  // namespace fragstep
