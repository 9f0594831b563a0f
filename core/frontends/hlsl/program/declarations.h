#pragma once

#include <span>
#include <vector>

#include "core/frontends/hlsl/context/context.h"

namespace fragstep::hlsl {

// declarations.cpp. What must run goes into `block`.
void checkGlobals(Context& context, std::span<const syntax::Declaration* const> nodes, bool inBuffer = false);
void checkDeclaration(Context& context, const syntax::Declaration& node, ir::Block& block);

const syntax::Attribute* findAttribute(const syntax::Attributes& attributes, std::string_view lowerCaseName);

// variables.cpp
struct VariableSite {
  bool inBuffer = false;
  bool leaksFromLoop = false;
};
void checkVariables(Context& context, const syntax::Declaration& node, ir::Block& block, VariableSite site = {});
void refusePackOffset(Context& context, const syntax::Declarator& declarator);

// functions.cpp
void checkFunction(Context& context, const syntax::Declaration& node);
// Adds a function with this signature, which no name leads to yet. A buffer has the type of its argument.
ir::FunctionId addInstance(Context& context, const syntax::Declaration& node, std::span<const ir::Type> arguments);
void checkWaitingBodies(Context& context);
// Reports what the functions, or any that they call, were refused.
void reportRefusals(Context& context, std::vector<ir::FunctionId> functions);

// statements.cpp
ir::Block checkBody(Context& context, const syntax::Stmt& body);
// Where no derivative needs a discarded pixel to run on, makes `discard` end its run.
void endRunsAtDiscards(ir::Block& block);

}  // namespace fragstep::hlsl
