#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/frontends/spirv/reader/binary.h"
#include "core/ir/build.h"

// The instructions that only compute a value.
namespace fragstep::spirv {

// Builds the expression of one instruction, and throws InputError wherever the types do not fit.
class Operation {
 public:
  using ValueOf = std::function<ir::Expr(Id)>;

  Operation(const Instruction& source, ir::Type resultType, Span line, bool relaxed, ValueOf valueOf)
      : instruction(source), type(std::move(resultType)), span(line), relaxed_(relaxed), valueOf_(std::move(valueOf)) {}

  ir::Expr operand(std::size_t index) const { return valueOf_(instruction.at(index)); }
  std::vector<ir::Expr> operandsFrom(std::size_t index) const;

  ir::Expr apply(Intrinsic intrinsic, const ir::Type& result, std::vector<ir::Expr> operands) const;
  // SPIR-V's instructions, not its types, say whether integers are signed. This reads the operands as `scalar`.
  ir::Expr applyAs(ir::Scalar scalar, Intrinsic intrinsic, std::vector<ir::Expr> operands) const;
  ir::Expr reinterpret(ir::Expr value, ir::Scalar scalar) const;  // Only an int or a uint changes.
  ir::Expr construct(const ir::Type& result, std::vector<ir::Expr> parts) const;
  ir::Expr components(ir::Expr vector, std::uint32_t first, std::uint32_t count) const;
  ir::Expr part(ir::Expr composite, Word index) const;
  ir::Expr element(ir::Expr composite, ir::Expr index) const;
  ir::Expr fit(ir::Expr value, const ir::Type& needed) const;  // The scalars of the two types must match.

  const Instruction& instruction;
  const ir::Type type;
  const Span span;

 private:
  bool relaxed_;
  ValueOf valueOf_;
};

ir::Expr zeroOf(const ir::Type& type, Span span = {});
ir::Type withScalar(const ir::Type& type, ir::Scalar scalar);

// Each function gives nothing for an instruction that is not of its kind.
std::optional<ir::Expr> translateArithmetic(const Operation& operation);
std::optional<ir::Expr> translateComposite(const Operation& operation);
std::optional<ir::Expr> translateImageAccess(const Operation& operation);

// GLSL.std.450. Modf and Frexp give both their results as a struct, and InterpolateAt... takes the variable's value.
ir::Expr translateExtended(const Operation& operation);

}  // namespace fragstep::spirv
