#include "interpreter/analysis/history/fragment_corners.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/ir/stage_names.h"
#include "interpreter/analysis/common/invocation_run.h"

namespace fragstep {
namespace {

std::optional<InterpolatedVarying> interpolatedPort(const CompiledPass& pass, const bytecode::Input& input,
                                                    const ir::Port& port, const FragmentCorners& corners,
                                                    const std::vector<VertexValues>& vertices) {
  const bytecode::VaryingLink* first = linkOfSlot(pass, input.firstSlot + port.offset);
  if (first == nullptr) return std::nullopt;
  // A member of a block goes by the block's instance name in the fragment shader.
  const std::size_t dot = port.name.find('.');
  const std::string name =
      port.type == input.type || dot == std::string::npos ? input.name : input.name + port.name.substr(dot);
  const NamedValue blank{.name = name, .path = name, .type = port.type};
  InterpolatedVarying varying{first->interpolation, blank, std::vector(vertices.size(), blank)};
  varying.value.part = VariablePart{input.variable, port.offset, port.type};
  for (std::uint32_t offset = 0; offset < port.type.slots(); ++offset) {
    const std::uint32_t slot = input.firstSlot + port.offset + offset;
    varying.value.words.push_back(corners.info.inputs.slots[slot][static_cast<std::size_t>(corners.fragment.lane())]);
    const bytecode::VaryingLink* link = linkOfSlot(pass, slot);
    for (std::size_t corner = 0; corner < vertices.size(); ++corner) {
      varying.atCorners[corner].words.push_back(
          link != nullptr ? vertices[corner].outputs[link->output][link->outputSlot] : 0);
    }
  }
  return varying;
}

}  // namespace

Invocation FragmentCorners::vertexAt(std::size_t corner) const {
  return Invocation::ofVertex(fragment.draw, info.primitive.corners.at(corner).vertex, fragment.instance);
}

float FragmentCorners::weightOf(std::size_t corner, ir::Interpolation interpolation) const {
  if (interpolation == ir::Interpolation::Flat) return corner == (firstProvokes ? 0 : size() - 1) ? 1.0F : 0.0F;
  return (interpolation == ir::Interpolation::Smooth ? info.weights : info.linearWeights).at(corner);
}

std::size_t FragmentCorners::heaviest(ir::Interpolation interpolation) const {
  std::size_t best = 0;
  for (std::size_t corner = 1; corner < size(); ++corner) {
    if (weightOf(corner, interpolation) > weightOf(best, interpolation)) best = corner;
  }
  return best;
}

std::optional<FragmentCorners> cornersOfFragment(const Player& player, PassRun inFrame, const Invocation& fragment,
                                                 const PlayOptions& options) {
  const Draw draw = player.draw(runOfDraw(inFrame, fragment.draw), options);
  const PrimitiveId primitive{fragment.primitive, fragment.instance};
  std::optional<FragmentInfo> info = describeFragment(draw, fragment.pixel, primitive, options.run);
  if (!info) return std::nullopt;
  FragmentCorners corners{.fragment = fragment,
                          .info = std::move(*info),
                          .outline = outlineOf(draw, primitive, options.run),
                          .firstProvokes = draw.geometry.firstProvokes,
                          .clipSpaceRemark = ir::clipSpaceRemark(*player.pass(fragment.draw).vertex->module)};

  std::vector<VertexId> ids;
  for (const Corner& corner : corners.info.primitive.corners) ids.push_back({corner.vertex, fragment.instance});
  const std::vector<VertexValues> vertices = valuesOfVertices(draw, ids, options.run);
  const CompiledPass& pass = player.pass(fragment.draw);
  for (const bytecode::Input& input : pass.program->inputs) {
    for (const ir::Port& port : input.ports) {
      if (auto varying = interpolatedPort(pass, input, port, corners, vertices))
        corners.varyings.push_back(std::move(*varying));
    }
  }
  return corners;
}

const bytecode::VaryingLink* linkOfSlot(const CompiledPass& pass, std::uint32_t inputSlot) {
  const std::vector<bytecode::VaryingLink>& links = pass.linkage.varyings;
  const auto link = std::ranges::lower_bound(links, inputSlot, {}, &bytecode::VaryingLink::inputSlot);
  return link != links.end() && link->inputSlot == inputSlot ? &*link : nullptr;
}

const bytecode::VaryingLink* linkOfPart(const CompiledPass& pass, const VariablePart& part) {
  const std::vector<bytecode::Input>& inputs = pass.program->inputs;
  const auto input = std::ranges::find(inputs, part.variable, &bytecode::Input::variable);
  if (input != inputs.end()) return linkOfSlot(pass, input->firstSlot + part.offset);
  const ir::Expr* call = ir::callOfEntryPoint(*pass.module);
  const ir::Variable& parameter = pass.program->variables.at(part.variable);
  if (call == nullptr || parameter.storage != ir::Storage::Parameter || parameter.function != call->id) return nullptr;
  for (const ir::Leaf& leaf : ir::leavesOf(parameter.type)) {
    if (part.offset < leaf.offset || part.offset + part.type.slots() > leaf.offset + leaf.type.slots()) continue;
    const auto named = std::ranges::find(inputs, parameter.name + leaf.path, &bytecode::Input::name);
    if (named != inputs.end()) return linkOfSlot(pass, named->firstSlot + part.offset - leaf.offset);
  }
  return nullptr;
}

std::optional<VariablePart> partFeeding(const CompiledPass& pass, const VariablePart& varying) {
  const bytecode::VaryingLink* link = linkOfPart(pass, varying);
  if (link == nullptr) return std::nullopt;
  const ir::Module& vertex = *pass.vertex->module;
  const ir::Expr& output = vertex.outputs[link->output].value;
  std::uint32_t offset = 0;
  const ir::Expr* root = &output;
  for (; root->kind == ir::Expr::Kind::Field; root = root->operands.data())
    offset += root->operands[0].type.fieldOffset(root->id);
  if (root->kind != ir::Expr::Kind::Variable) return std::nullopt;
  const std::optional<ir::VariableId> shown =
      vertex.variables[root->id].hidden ? ir::variableBehindOutput(vertex, root->id) : root->id;
  if (!shown) return std::nullopt;
  // The stages may declare a block with different members.
  if (link->outputSlot + varying.type.slots() > output.type.slots()) return VariablePart{*shown, offset, output.type};
  return VariablePart{*shown, offset + link->outputSlot, varying.type};
}

std::string_view nameOf(ir::Interpolation interpolation) {
  constexpr auto kNames = std::to_array<std::string_view>({"smooth", "noperspective", "flat"});
  return kNames[static_cast<std::size_t>(interpolation)];
}

}  // namespace fragstep
