#include "ui/gl/driver_interface.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

#include "interpreter/pipeline/draw_state.h"

namespace fragstep {
namespace {

using InputRole = ir::Input::Role;
using OutputRole = ir::Output::Role;

// Varyings cross between the stages in vectors of our own, since their structs and blocks became plain globals.
// Returns where each link lies, and adds the declarations.
std::vector<std::string> packVaryings(const bytecode::Linkage& linkage, std::string_view direction,
                                      std::vector<std::string>& declarations) {
  constexpr std::array<std::string_view, 3> kQualifiers{"smooth", "noperspective", "flat"};
  std::array<std::size_t, kQualifiers.size()> used{};
  std::vector<std::string> places;
  for (const bytecode::VaryingLink& link : linkage.varyings) {
    const auto kind = static_cast<std::size_t>(link.interpolation);
    const std::size_t index = used[kind]++;
    const std::string vector = fmt::format("fragstep_{}{}", kQualifiers[kind], index / 4);
    if (index % 4 == 0) {
      const bool bits = link.interpolation == ir::Interpolation::Flat;
      declarations.push_back(
          fmt::format("{} {} {} {};", kQualifiers[kind], direction, bits ? "uvec4" : "vec4", vector));
    }
    places.push_back(fmt::format("{}.{}", vector, "xyzw"[index % 4]));
  }
  return places;
}

const std::string& variableOf(const bytecode::Program& program, const ir::Input& input) {
  return program.variables[input.variable].name;
}

void readAttributes(const bytecode::Program& program, DriverInterface& interface) {
  const std::vector<AttributeColumn> columns = attributeColumnsOf(program);
  std::vector<std::string> slots(program.inputSlots);
  for (std::size_t location = 0; location < columns.size(); ++location) {
    const auto& [firstSlot, shape] = columns[location];
    interface.declarations.push_back(fmt::format("layout(location = {0}) in {1} fragstep_attribute{0};", location,
                                                 ir::Type::vector(shape.scalar, 4).name()));
    for (std::uint32_t row = 0; row < shape.rows; ++row) {
      slots[firstSlot + row] = fmt::format("fragstep_attribute{}.{}", location, "xyzw"[row]);
    }
  }
  for (const bytecode::Input& input : program.inputs) {
    if (input.role == InputRole::VertexIndex) slots[input.firstSlot] = "gl_VertexID";
    if (input.role == InputRole::InstanceIndex) slots[input.firstSlot] = "gl_InstanceID";
    const auto first = slots.begin() + input.firstSlot;
    interface.inputs[variableOf(program, input)].assign(first, first + input.type.slots());
  }
}

void storePosition(const CompiledPass& pass, const std::string& value, std::vector<std::string>& stores) {
  const ir::ClipSpace space = pass.vertex->module->clipSpace;
  stores.push_back(fmt::format("gl_Position = {};", value));
  if (space != ir::ClipSpace::OpenGl) stores.emplace_back("gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;");
  if ((space == ir::ClipSpace::Vulkan) != isDrawnUpsideDown(pass)) stores.emplace_back("gl_Position.y *= -1.0;");
}

// The compatibility profile clamps the colours that leave a vertex, and the core profile has no such outputs.
bool isClampedColour(std::string_view name) { return name.starts_with("gl_") && name.ends_with("Color"); }

void storeVaryings(const CompiledPass& pass, const DriverNames& names, DriverInterface& interface) {
  const std::vector<std::string> places = packVaryings(pass.linkage, "out", interface.declarations);
  std::map<std::uint32_t, std::vector<DriverNames::ScalarPath>> scalarsByOutput;
  for (std::size_t index = 0; index < places.size(); ++index) {
    const bytecode::VaryingLink& link = pass.linkage.varyings[index];
    const bytecode::Output& output = pass.vertex->program->outputs[link.output];
    auto& scalars = scalarsByOutput[link.output];
    if (scalars.empty()) scalars = names.scalarsOf(output.type, names.spellPath(output.name));
    auto [value, scalar] = scalars[link.outputSlot];
    if (isClampedColour(output.name)) value = fmt::format("clamp({}, 0.0, 1.0)", value);
    if (link.interpolation == ir::Interpolation::Flat) {
      value = fmt::format("{}({})", scalar == ir::Scalar::Float ? "floatBitsToUint" : "uint", value);
    }
    interface.stores.push_back(fmt::format("{} = {};", places[index], value));
  }
}

void readVaryings(const CompiledPass& pass, const DriverNames& names, DriverInterface& interface) {
  const std::vector<std::string> places = packVaryings(pass.linkage, "in", interface.declarations);
  std::map<std::uint32_t, std::size_t> linkOfSlot;
  for (std::size_t index = 0; index < places.size(); ++index)
    linkOfSlot[pass.linkage.varyings[index].inputSlot] = index;
  for (const bytecode::Input& input : pass.program->inputs) {
    if (input.role != InputRole::Varying) continue;
    std::vector<std::string>& values = interface.inputs[variableOf(*pass.program, input)];
    for (const DriverNames::ScalarPath& part : names.scalarsOf(input.type, "")) {
      const auto link = linkOfSlot.find(input.firstSlot + static_cast<std::uint32_t>(values.size()));
      const bool linked = link != linkOfSlot.end();
      const bool floatBits = linked && part.scalar == ir::Scalar::Float &&
                             pass.linkage.varyings[link->second].interpolation == ir::Interpolation::Flat;
      values.push_back(fmt::format("{}({})", floatBits ? "uintBitsToFloat" : ir::Type::scalar(part.scalar).name(),
                                   linked ? places[link->second] : "0"));
    }
  }
  interface.inputs["gl_PointCoord"] = {"gl_PointCoord.x", "gl_PointCoord.y"};
}

void storeColours(const ir::Module& module, const DriverNames& names, DriverInterface& interface) {
  for (const ir::Output& output : module.outputs) {
    if (output.role != OutputRole::Colour) continue;
    const auto exact = std::ranges::find_if(module.outputs, [&](const ir::Output& other) {
      return other.role == OutputRole::IntegerColour && other.name == output.name;
    });
    const std::string type = exact == module.outputs.end() ? "vec4" : exact->value.type.name();
    const int first = output.everyTarget ? 0 : std::max(output.location, 0);
    const int end = output.everyTarget ? static_cast<int>(kColourTargets) : first + 1;
    for (int location = first; location < end; ++location) {
      const std::string target = fmt::format("fragstep_target{}_{}", location, output.blendSource);
      interface.declarations.push_back(
          fmt::format("layout(location = {}, index = {}) out {} {};", location, output.blendSource, type, target));
      interface.stores.push_back(fmt::format("{} = fragstep_filled({});", target, names.spellPath(output.name)));
    }
  }
}

void storePicture(const ir::Module& module, const DriverNames& names, DriverInterface& interface) {
  const bool hasColour = !module.outputs.empty() && module.outputs[0].role == OutputRole::Colour;
  interface.declarations.emplace_back("layout(location = 0) out vec4 fragstep_picture;");
  interface.stores.push_back(fmt::format("fragstep_picture = vec4(fragstep_filled({}));",
                                         hasColour ? names.spellPath(module.outputs[0].name) : "vec4(0.0)"));
}

}  // namespace

std::vector<AttributeColumn> attributeColumnsOf(const bytecode::Program& vertex) {
  std::vector<AttributeColumn> columns;
  for (const bytecode::Input& input : vertex.inputs) {
    if (input.role != InputRole::Attribute) continue;
    ir::Type column = input.type;
    while (column.isArray() || column.isMatrix()) column = column.element();
    for (std::uint32_t slot = 0; slot < input.type.slots(); slot += column.slots()) {
      columns.push_back({input.firstSlot + slot, column.shape()});
    }
  }
  return columns;
}

bool isDrawnUpsideDown(const CompiledPass& pass) { return pass.module->origin == ir::Origin::TopLeft; }

DriverInterface vertexInterfaceOf(const CompiledPass& pass, const DriverNames& names) {
  DriverInterface interface;
  readAttributes(*pass.vertex->program, interface);
  for (const bytecode::Output& output : pass.vertex->program->outputs) {
    const std::string value = names.spellPath(output.name);
    if (output.role == OutputRole::Position) storePosition(pass, value, interface.stores);
    if (output.role == OutputRole::PointSize) interface.stores.push_back(fmt::format("gl_PointSize = {};", value));
    if (output.role != OutputRole::ClipDistances && output.role != OutputRole::CullDistances) continue;
    for (std::uint32_t index = 0; index < output.type.slots(); ++index) {
      interface.stores.push_back(fmt::format("{0}[{1}] = {2}[{1}];", output.name, index, value));
    }
  }
  storeVaryings(pass, names, interface);
  return interface;
}

DriverInterface fragmentInterfaceOf(const CompiledPass& pass, const DriverNames& names, FragmentOutputs outputs) {
  DriverInterface interface;
  if (pass.vertex) readVaryings(pass, names, interface);
  if (outputs == FragmentOutputs::Targets) {
    storeColours(*pass.module, names, interface);
    return interface;
  }
  storePicture(*pass.module, names, interface);
  if (outputs == FragmentOutputs::PictureWithDiscards) {
    interface.declarations.emplace_back("layout(location = 1) out float fragstep_kept;");
    interface.stores.emplace_back("fragstep_kept = 1.0;");
  }
  return interface;
}

}  // namespace fragstep
