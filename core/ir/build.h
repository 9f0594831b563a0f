#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/ir/module.h"

// Shorthands for making IR. They check nothing: that is the validator's job.
namespace fragstep::ir {

// Moves the operands into a vector, where a braced list would copy them.
template <class... Exprs>
std::vector<Expr> operandsOf(Exprs&&... exprs) {
  std::vector<Expr> operands;
  operands.reserve(sizeof...(exprs));
  (operands.push_back(std::forward<Exprs>(exprs)), ...);
  return operands;
}

Expr makeExpr(Expr::Kind kind, Type type, std::vector<Expr> operands, Span span = {});
Expr makeConstant(Type type, std::vector<Word> words, Span span = {});
Expr makeFloat(float value, Span span = {});
Expr makeInt(int value, Span span = {});
Expr makeBool(bool value, Span span = {});
Expr makeVariable(const Module& module, VariableId id, Span span = {});
Expr makeField(Expr base, std::uint32_t field, Span span = {});
Expr makeIndex(Expr base, Expr index, Span span = {});
Expr makeSwizzle(Expr base, std::vector<Word> components, Span span = {});  // Gives a scalar or vector.
Expr makeIntrinsic(Intrinsic intrinsic, Type type, std::vector<Expr> operands, Span span = {});
Expr makeConversion(Expr value, Scalar scalar);  // Adds no conversion if the scalar type already matches.
Expr makeAssign(Expr target, Expr value, Span span = {});
Expr makeColour(Expr value);                                    // A scalar or vector as the vec4 that an Output needs.
Expr inOpenGlClipSpace(const Expr& position, ClipSpace space);  // Evaluates `position` more than once.

Stmt makeStmt(Stmt::Kind kind, Span span = {}, std::optional<Expr> value = std::nullopt, Block body = {});
Stmt makeDeclare(VariableId id, std::optional<Expr> value, Span span = {});

const Expr& rootOf(const Expr& place);  // The expression that the fields, indices and swizzles select from.

VariableId addVariable(Module& module, Variable variable);

// Makes every type be named as a language names it.
void setNotation(Module& module, Notation notation);
void setNotation(Expr& expr, Notation notation);

std::string canonicalSemantic(std::string semantic);  // "TexCoord" is "TEXCOORD0".

std::uint32_t locationsOf(const Type& type);  // How many an input or output takes: one for each vector or column.

// Adds a fragment's output, or each of its elements, as a colour. Returns the location after the last that it takes.
int addColourOutputs(Module& module, const std::string& name, const Expr& value, int location, int blendSource = 0);

// Fills Module::inputs with the Input variables that the initialisers declare without a value: as varyings of one port
// each, or in a vertex shader as attributes.
void listInputs(Module& module);

}  // namespace fragstep::ir
