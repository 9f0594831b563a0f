#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "core/frontends/spirv/translate/context.h"
#include "core/ir/build.h"

namespace fragstep::spirv {
namespace {

void noteMentions(const ir::Expr& expr, std::unordered_set<ir::VariableId>& mentioned) {
  if (expr.kind == ir::Expr::Kind::Variable) mentioned.insert(expr.id);
  for (const ir::Expr& operand : expr.operands) noteMentions(operand, mentioned);
}

void noteMentions(const ir::Block& block, std::unordered_set<ir::VariableId>& mentioned) {
  for (const ir::Stmt& stmt : block) {
    if (stmt.value) noteMentions(*stmt.value, mentioned);
    noteMentions(stmt.body, mentioned);
    noteMentions(stmt.other, mentioned);
  }
}

// In capitals and with its index, such as "TEXCOORD0". Empty if the module does not say.
std::string semanticOf(const Layout& layout, Id variable) {
  std::string semantic = layout.semantic(variable);
  const std::string name = layout.name(variable);
  for (const std::string_view prefixOfDxc : {"in.var.", "out.var."}) {
    if (semantic.empty() && name.starts_with(prefixOfDxc)) semantic = name.substr(prefixOfDxc.size());
  }
  return ir::canonicalSemantic(std::move(semantic));
}

// Applies the decorations of a variable or of a member.
template <class Decorations>
void decoratePort(ir::Port& port, const Decorations& decoration) {
  using enum spv::Decoration;
  if (const std::optional<Word> location = decoration(Location))
    port.location = static_cast<int>(std::min<Word>(*location, INT_MAX));
  port.component = static_cast<int>(decoration(Component).value_or(0) % 4);
  if (decoration(Flat)) port.interpolation = ir::Interpolation::Flat;
  if (decoration(NoPerspective)) port.interpolation = ir::Interpolation::NoPerspective;
}

std::vector<ir::Port> portsOf(const Layout& layout, Id id, const ir::Variable& variable, bool used) {
  ir::Port whole{.name = variable.name, .type = variable.type, .used = used, .span = variable.span};
  decoratePort(whole, [&](spv::Decoration kind) { return layout.decoration(id, kind); });
  if (!variable.type.isStruct()) return {whole};
  const Id structure = layout.find(layout.find(id)->type)->at(1);
  const std::string owner = layout.decoration(structure, spv::Decoration::Block) ? variable.type.name() : variable.name;
  std::vector<ir::Port> ports;
  for (const ir::Field& field : variable.type.fields()) {
    const auto member = static_cast<Word>(ports.size());
    ir::Port& port = ports.emplace_back(whole);
    port.name = fmt::format("{}.{}", owner, field.name);
    port.type = field.type;
    port.offset = variable.type.fieldOffset(member);
    decoratePort(port, [&](spv::Decoration kind) { return layout.memberDecoration(structure, member, kind); });
    if (port.location < 0) continue;
    whole.location =
        static_cast<int>(std::min<std::int64_t>(std::int64_t{port.location} + ir::locationsOf(field.type), INT_MAX));
  }
  return ports;
}

// The name by which both stages know clip or cull distances; empty for any other built-in.
std::string_view nameOfDistances(Word builtIn, const ir::Type& type) {
  if (!type.isArray() || type.element() != ir::Type::scalar(ir::Scalar::Float)) return "";
  if (builtIn == static_cast<Word>(spv::BuiltIn::ClipDistance)) return "gl_ClipDistance";
  return builtIn == static_cast<Word>(spv::BuiltIn::CullDistance) ? "gl_CullDistance" : "";
}

void addBuiltInOutput(ir::Module& module, Word builtIn, const std::string& name, const ir::Expr& value, bool used) {
  using Role = ir::Output::Role;
  const std::string_view distances = nameOfDistances(builtIn, value.type);
  if (builtIn == static_cast<Word>(spv::BuiltIn::Position) && value.type == ir::Type::vector(ir::Scalar::Float, 4)) {
    module.outputs.insert(module.outputs.begin(),
                          {name, ir::inOpenGlClipSpace(value, module.clipSpace), Role::Position});
  } else if (used && builtIn == static_cast<Word>(spv::BuiltIn::PointSize) &&
             value.type == ir::Type::scalar(ir::Scalar::Float)) {
    module.outputs.push_back({name, value, Role::PointSize});
  } else if (used && !distances.empty()) {
    module.outputs.push_back({.name = name,
                              .value = value,
                              .role = distances == "gl_ClipDistance" ? Role::ClipDistances : Role::CullDistances,
                              .ports = {{.name = std::string(distances), .type = value.type}}});
  }
}

}  // namespace

std::optional<ir::Input::Role> Context::roleOfBuiltIn(Word builtIn, const ir::Type& type) const {
  using enum ir::Input::Role;
  const bool isInteger = type == ir::Type::scalar(ir::Scalar::Int) || type == ir::Type::scalar(ir::Scalar::Uint);
  const bool isVertex = module.stage == ir::Stage::Vertex;
  const auto when = [](bool fits, ir::Input::Role role) { return fits ? std::optional(role) : std::nullopt; };
  switch (static_cast<spv::BuiltIn>(builtIn)) {
    case spv::BuiltIn::VertexId:
    case spv::BuiltIn::VertexIndex: return when(isVertex && isInteger, VertexIndex);
    case spv::BuiltIn::InstanceId:
    case spv::BuiltIn::InstanceIndex: return when(isVertex && isInteger, InstanceIndex);
    case spv::BuiltIn::FrontFacing:
      return when(module.rasterised && type == ir::Type::scalar(ir::Scalar::Bool), FrontFacing);
    case spv::BuiltIn::PointCoord:
      return when(module.rasterised && type == ir::Type::vector(ir::Scalar::Float, 2), PointCoord);
    case spv::BuiltIn::PrimitiveId: return when(module.rasterised && isInteger, PrimitiveId);
    default: return when(module.rasterised && !nameOfDistances(builtIn, type).empty(), Varying);
  }
}

void Context::describeInterface() {
  std::unordered_set<ir::VariableId> mentioned;
  for (const ir::Function& function : module.functions) noteMentions(function.body, mentioned);
  std::unordered_map<ir::VariableId, Id> definitions;
  for (const auto& [id, pointer] : globals_) {
    if (pointer.place.kind == ir::Expr::Kind::Variable) definitions[pointer.place.id] = id;
  }
  ir::listInputs(module);
  for (ir::Input& input : module.inputs) {
    input.ports.clear();
    if (input.variable == depthAndW_) {
      input.role = ir::Input::Role::DepthAndW;
      continue;
    }
    const Id id = definitions.at(input.variable);
    const std::optional<Word> builtIn = layout.decoration(id, spv::Decoration::BuiltIn);
    if (builtIn) input.role = roleOfBuiltIn(*builtIn, input.type).value_or(input.role);
    if (!builtIn) input.semantic = semanticOf(layout, id);
    if (input.role != ir::Input::Role::Varying) continue;
    input.ports = portsOf(layout, id, module.variables[input.variable], mentioned.contains(input.variable));
    if (builtIn && module.rasterised) input.ports.front().name = nameOfDistances(*builtIn, input.type);
  }
  if (module.stage == ir::Stage::Vertex) collectVertexOutputs(mentioned);
}

void Context::collectVertexOutputs(const std::unordered_set<ir::VariableId>& mentioned) {
  for (const Id id : entry.variables) {
    const Instruction& definition = layout.definition(id, *entry.instruction);
    if (definition.op != Op::OpVariable || definition.at(0) != static_cast<Word>(spv::StorageClass::Output)) continue;
    const Pointer& pointer = global(id, *entry.instruction);
    const ir::Type& type = pointer.place.type;
    const Id structure = layout.find(definition.type)->at(1);
    if (type.isStruct() && layout.memberDecoration(structure, 0, spv::Decoration::BuiltIn)) {
      for (Word member = 0; member < type.fields().size(); ++member) {
        const std::optional<Word> builtIn = layout.memberDecoration(structure, member, spv::Decoration::BuiltIn);
        const ir::Expr value = pointer.members != nullptr ? ir::makeVariable(module, pointer.members->at(member))
                                                          : ir::makeField(pointer.place, member);
        if (builtIn)
          addBuiltInOutput(module, *builtIn, type.fields()[member].name, value,
                           mentioned.contains(ir::rootOf(value).id));
      }
    } else if (pointer.place.kind == ir::Expr::Kind::Variable) {
      const ir::Variable& variable = module.variables[pointer.place.id];
      const bool used = mentioned.contains(pointer.place.id);
      if (const std::optional<Word> builtIn = layout.decoration(id, spv::Decoration::BuiltIn)) {
        addBuiltInOutput(module, *builtIn, variable.name, pointer.place, used);
        continue;
      }
      ir::Output output{variable.name, pointer.place, ir::Output::Role::Varying, variable.location};
      output.ports = portsOf(layout, id, variable, used);
      if (const std::string semantic = semanticOf(layout, id); !semantic.empty() && !type.isStruct())
        output.ports.front().name = semantic;
      module.outputs.push_back(std::move(output));
    }
  }
  if (!module.outputs.empty() && module.outputs.front().role == ir::Output::Role::Position) return;
  diagnostics.warning({}, "the vertex shader has no position, so nothing will be drawn");
  module.outputs.insert(module.outputs.begin(),
                        {"gl_Position", zeroOf(ir::Type::vector(ir::Scalar::Float, 4)), ir::Output::Role::Position});
}

}  // namespace fragstep::spirv
