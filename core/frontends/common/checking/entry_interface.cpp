#include "core/frontends/common/checking/entry_interface.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "core/frontends/common/compile_request.h"
#include "core/ir/build.h"

namespace fragstep {
namespace {

using Meaning = StageValue::Meaning;

ir::Type floatsOf(int count) { return ir::Type::vector(ir::Scalar::Float, count); }

ir::Port portOf(const StageValue& value) {
  return {.name = value.semantic.empty() ? value.name : ir::canonicalSemantic(value.semantic),
          .type = value.type,
          .location = value.location,
          .interpolation = value.interpolation,
          .span = value.span};
}

ir::Expr declareInput(Checker& checker, const StageValue& value, ir::Input::Role role) {
  const bool isUsers = role == ir::Input::Role::Varying || role == ir::Input::Role::Attribute;
  const ir::VariableId id = checker.addVariable({.name = value.name,
                                                 .type = value.type,
                                                 .storage = ir::Storage::Input,
                                                 .span = value.span,
                                                 .hidden = true,
                                                 .builtIn = !isUsers,
                                                 .location = value.location});
  checker.module.initialisers.push_back(ir::makeDeclare(id, std::nullopt, value.span));
  ir::Input input{role, value.name, value.type, id, value.location, ir::canonicalSemantic(value.semantic)};
  if (role == ir::Input::Role::Varying) input.ports = {portOf(value)};
  checker.module.inputs.push_back(std::move(input));
  return ir::makeVariable(checker.module, id, value.span);
}

// A draw that covers its target lies at depth 0.5, with w = 1.
ir::Expr fragmentPosition(Checker& checker, const StageValue& input) {
  std::vector<ir::Expr> parts = ir::operandsOf(ir::makeExpr(ir::Expr::Kind::PixelCentre, floatsOf(2), {}, input.span));
  if (checker.module.rasterised) {
    const auto earlier = std::ranges::find(checker.module.inputs, ir::Input::Role::DepthAndW, &ir::Input::role);
    const ir::Expr pair =
        earlier != checker.module.inputs.end()
            ? ir::makeVariable(checker.module, earlier->variable, input.span)
            : declareInput(checker, {.name = input.name + ".zw", .type = floatsOf(2), .span = input.span},
                           ir::Input::Role::DepthAndW);
    ir::Expr w = ir::makeSwizzle(pair, {1}, input.span);
    if (input.meaning == Meaning::PositionWithW) {
      w = ir::makeIntrinsic(Intrinsic::Divide, floatsOf(1), ir::operandsOf(ir::makeFloat(1), std::move(w)), input.span);
    }
    parts.push_back(ir::makeSwizzle(pair, {0}, input.span));
    parts.push_back(std::move(w));
  } else {
    parts.push_back(ir::makeFloat(0.5f));
    parts.push_back(ir::makeFloat(1));
  }
  return ir::makeExpr(ir::Expr::Kind::Construct, floatsOf(4), std::move(parts), input.span);
}

// HLSL may spread its distances over several semantics, and the pipeline takes one array.
void addDistances(ir::Module& module, const StageValue& output, const ir::Expr& value, ir::Output::Role role) {
  std::vector<ir::Expr> parts;
  std::uint32_t count = value.type.slots();
  if (const auto earlier = std::ranges::find(module.outputs, role, &ir::Output::role);
      earlier != module.outputs.end()) {
    count += earlier->value.type.slots();
    parts.push_back(std::move(earlier->value));
    module.outputs.erase(earlier);
  }
  parts.push_back(value);
  const ir::Type type = ir::Type::array(floatsOf(1), count);
  module.outputs.push_back({output.name, ir::makeExpr(ir::Expr::Kind::Construct, type, std::move(parts)), role});
}

void addVarying(ir::Module& module, const StageValue& output, const ir::Expr& value) {
  module.outputs.push_back({.name = output.name,
                            .value = value,
                            .role = ir::Output::Role::Varying,
                            .location = output.location,
                            .ports = {portOf(output)}});
}

}  // namespace

void beginDirect3dModule(ir::Module& module, const CompileRequest& request) {
  module.stage = request.stage;
  module.rasterised = request.rasterised;
  module.origin = ir::Origin::TopLeft;
  module.clipSpace = ir::ClipSpace::Direct3d;
}

ir::Expr readInput(Checker& checker, const StageValue& input) {
  using Role = ir::Input::Role;
  const bool isVertex = checker.module.stage == ir::Stage::Vertex;
  const bool isDrawn = checker.module.rasterised;
  const auto zero = [&] { return ir::makeConstant(input.type, std::vector<ir::Word>(input.type.slots()), input.span); };
  switch (input.meaning) {
    case Meaning::Position:
    case Meaning::PositionWithW:
      return isVertex ? declareInput(checker, input, Role::Attribute) : fragmentPosition(checker, input);
    case Meaning::VertexIndex: return isVertex ? declareInput(checker, input, Role::VertexIndex) : zero();
    case Meaning::InstanceIndex:
      return isVertex || isDrawn ? declareInput(checker, input, isVertex ? Role::InstanceIndex : Role::Varying)
                                 : zero();
    case Meaning::FrontFacing:
      return isDrawn ? declareInput(checker, input, Role::FrontFacing) : ir::makeBool(true, input.span);
    case Meaning::PrimitiveId: return isDrawn ? declareInput(checker, input, Role::PrimitiveId) : zero();
    default: return declareInput(checker, input, isVertex ? Role::Attribute : Role::Varying);
  }
}

ir::Expr addResult(Checker& checker, const std::string& name, const ir::Type& type, Span span) {
  const ir::VariableId id =
      checker.addVariable({.name = name, .type = type, .storage = ir::Storage::Output, .span = span, .hidden = true});
  checker.module.initialisers.push_back(ir::makeDeclare(id, std::nullopt));
  return ir::makeVariable(checker.module, id, span);
}

void writeOutput(Checker& checker, const StageValue& output, const ir::Expr& value) {
  using Role = ir::Output::Role;
  ir::Module& module = checker.module;
  switch (output.meaning) {
    case Meaning::Position:
    case Meaning::PositionWithW:
      module.outputs.push_back(
          {output.name, ir::inOpenGlClipSpace(ir::makeColour(value), module.clipSpace), Role::Position});
      break;
    case Meaning::Depth: module.outputs.push_back({output.name, value, Role::Depth}); break;
    case Meaning::PointSize: module.outputs.push_back({output.name, value, Role::PointSize}); break;
    case Meaning::ClipDistances:
    case Meaning::CullDistances:
      addDistances(module, output, value,
                   output.meaning == Meaning::ClipDistances ? Role::ClipDistances : Role::CullDistances);
      if (!output.semantic.empty()) addVarying(module, output, value);
      break;
    default:
      if (module.stage == ir::Stage::Vertex) return addVarying(module, output, value);
      ir::addColourOutputs(module, output.name, value, std::max(output.location, 0), output.blendSource);
  }
}

void setEntry(Checker& checker, ir::Expr call) {
  using Role = ir::Output::Role;
  ir::Module& module = checker.module;
  ir::Function entry{.name = "entry", .declaration = "void entry()", .hidden = true};
  entry.body.push_back(ir::makeStmt(ir::Stmt::Kind::Evaluate, {}, std::move(call)));
  module.entry = static_cast<ir::FunctionId>(module.functions.size());
  module.functions.push_back(std::move(entry));

  if (module.stage == ir::Stage::Vertex && std::ranges::count(module.outputs, Role::Position, &ir::Output::role) == 0) {
    checker.diagnostics.warning(checker.startOfUserText(),
                                "the vertex shader has no position, so nothing will be drawn");
    module.outputs.push_back({"position", ir::makeConstant(floatsOf(4), {0, 0, 0, 0}), Role::Position});
  }
  std::multimap<std::tuple<int, int, int>, ir::Output> ordered;
  for (ir::Output& output : std::exchange(module.outputs, {})) {
    const bool isColour = output.role == Role::Colour || output.role == Role::IntegerColour;
    const auto rank = isColour ? std::tuple(0, output.location, output.blendSource)
                               : std::tuple(output.role == Role::Position ? 1 : 2, 0, 0);
    ordered.emplace(rank, std::move(output));
  }
  for (auto& [rank, output] : ordered) module.outputs.push_back(std::move(output));
}

}  // namespace fragstep
