#include "core/frontends/glsl/program/ports.h"

#include <algorithm>
#include <climits>
#include <cstdint>
#include <string>
#include <utility>

#include "core/ir/build.h"

namespace fragstep::check {

namespace {

// The location that follows a value which begins at `location`; none follows none.
int locationAfter(int location, std::int64_t count) {
  return location < 0 ? -1 : static_cast<int>(std::min<std::int64_t>(location + count, INT_MAX));
}

// An array without a size has one only once the whole shader has been read.
std::vector<ir::Port> finishedPorts(const Context& context, ir::VariableId id, bool used) {
  std::vector<ir::Port> ports = context.interface.at(id).ports;
  for (ir::Port& port : ports) {
    if (!isSized(port.type)) port.type = context.module.variables[id].type;
    port.used = used;
  }
  return ports;
}

void addVertexOutput(Context& context, ir::VariableId id) {
  using Role = ir::Output::Role;
  const ir::Variable& variable = context.module.variables[id];
  const bool written = context.written.contains(id);
  ir::Output output{variable.name, ir::makeVariable(context.module, id, variable.span), Role::Varying};
  output.location = variable.location;
  output.ports = finishedPorts(context, id, written);
  if (variable.name == "gl_Position") {
    output.role = Role::Position;
    output.ports.clear();
  } else if (variable.builtIn && !written) {
    return;  // As when gl_PerVertex is declared again.
  } else if (variable.name == "gl_PointSize") {
    output.role = Role::PointSize;
    output.ports.clear();
  } else if (variable.name == "gl_ClipDistance" || variable.name == "gl_CullDistance") {
    output.role = variable.name == "gl_ClipDistance" ? Role::ClipDistances : Role::CullDistances;
  } else if (variable.builtIn && variable.name.ends_with("Color")) {
    output.value = ir::makeIntrinsic(Intrinsic::Saturate, variable.type, {output.value});
    // Two-sided lighting is off, as OpenGL starts, so both faces get the front colours.
    if (variable.name == "gl_FrontColor") output.ports.front().name = "gl_Color";
    if (variable.name == "gl_FrontSecondaryColor") output.ports.front().name = "gl_SecondaryColor";
  }
  context.module.outputs.push_back(std::move(output));
}

}  // namespace

ir::Interpolation interpolationOf(const syntax::Qualifiers& qualifiers, ir::Interpolation otherwise) {
  if (qualifiers.has(syntax::Qualifier::Flat)) return ir::Interpolation::Flat;
  if (qualifiers.has(syntax::Qualifier::NoPerspective)) return ir::Interpolation::NoPerspective;
  return qualifiers.has(syntax::Qualifier::Smooth) ? ir::Interpolation::Smooth : otherwise;
}

void notePort(Context& context, ir::VariableId id, const syntax::Qualifiers& qualifiers, const Layout& layout) {
  if (id == ir::kNone) return;
  const ir::Variable& variable = context.module.variables[id];
  if (variable.storage != ir::Storage::Input && variable.storage != ir::Storage::Output) return;
  context.interface[id] = {.ports = {{.name = variable.name,
                                      .type = variable.type,
                                      .location = layout.location,
                                      .component = layout.component,
                                      .interpolation = interpolationOf(qualifiers, ir::Interpolation::Smooth),
                                      .span = variable.span}},
                           .blendSource = layout.index};
}

std::vector<ir::Port> portsOfBlock(Context& context, const syntax::Declaration& block, const ir::Type& type,
                                   const Layout& layout) {
  std::vector<ir::Port> ports;
  if (!type.isStruct()) return ports;
  const ir::Interpolation ofBlock = interpolationOf(block.qualifiers, ir::Interpolation::Smooth);
  int location = layout.location;
  for (const syntax::Declaration* member : block.type.members) {
    const Layout own = layoutOfBlockMember(context, *member);
    if (own.location >= 0) location = own.location;
    for (const syntax::Declarator& declarator : member->declarators) {
      const ir::Field& field = type.fields()[ports.size()];
      ports.push_back({.name = fmt::format("{}.{}", block.type.name.text, field.name),
                       .type = field.type,
                       .offset = type.fieldOffset(ports.size()),
                       .location = location,
                       .component = own.component,
                       .interpolation = interpolationOf(member->qualifiers, ofBlock),
                       .span = declarator.name.span});
      location = locationAfter(location, ir::locationsOf(field.type));
    }
  }
  return ports;
}

void noteBlockInstance(Context& context, ir::VariableId id, const std::vector<ir::Port>& members) {
  if (id == ir::kNone || members.empty()) return;
  const ir::Variable& variable = context.module.variables[id];
  if (!isSized(variable.type)) context.error(variable.span, "an array of 'in' or 'out' blocks needs a size");
  const ir::Type block = innermostElement(variable.type);
  const std::int64_t locations = ir::locationsOf(block);
  std::vector<ir::Port>& ports = context.interface[id].ports = {};
  for (std::uint32_t element = 0; element * block.slots() < variable.type.slots(); ++element) {
    for (ir::Port port : members) {
      if (variable.type.isArray()) port.name.insert(port.name.find('.'), fmt::format("[{}]", element));
      port.offset += element * block.slots();
      port.location = locationAfter(port.location, element * locations);
      ports.push_back(std::move(port));
    }
  }
}

void describeInterface(Context& context) {
  ir::Module& module = context.module;
  ir::listInputs(module);
  for (ir::Input& input : module.inputs) {
    const auto facts = context.interface.find(input.variable);
    if (facts == context.interface.end()) continue;
    input.role = facts->second.role.value_or(input.role);
    input.ports.clear();
    if (input.role != ir::Input::Role::Varying) continue;
    input.ports = finishedPorts(context, input.variable, context.mentioned.contains(input.variable));
  }
  if (module.stage != ir::Stage::Vertex) return;
  for (const auto& [id, facts] : context.interface) {
    if (module.variables[id].storage == ir::Storage::Output) addVertexOutput(context, id);
  }
  if (module.entry != ir::kNone && !context.written.contains(module.outputs.front().value.id)) {
    context.diagnostics.warning(context.startOfUserText(), "nothing writes 'gl_Position', so nothing will be drawn");
  }
}

}  // namespace fragstep::check
