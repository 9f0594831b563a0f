#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "interpreter/scene/compiled_scene.h"
#include "ui/gl/driver_names.h"

namespace fragstep {

// The GLSL that ties a stage's plain globals to the driver's real inputs and outputs.
struct DriverInterface {
  std::vector<std::string> declarations;
  std::map<std::string, std::vector<std::string>> inputs;  // By variable name: an expression for each of its slots.
  std::vector<std::string> stores;                         // Statements for after the entry point.
};

// One vector of the vertex program's input table. Its index in attributeColumnsOf is its location.
struct AttributeColumn {
  std::uint32_t firstSlot = 0;
  ir::Shape shape;
};
std::vector<AttributeColumn> attributeColumnsOf(const bytecode::Program& vertex);

// A top-left origin is drawn upside down, so that row 0 of the driver's picture is row 0 of a Frame.
bool isDrawnUpsideDown(const CompiledPass& pass);

DriverInterface vertexInterfaceOf(const CompiledPass& pass, const DriverNames& names);

enum class FragmentOutputs : std::uint8_t {
  Picture,              // The first colour goes to location 0.
  PictureWithDiscards,  // And 1 goes to location 1.
  Targets,              // Each colour goes to its own location.
};
DriverInterface fragmentInterfaceOf(const CompiledPass& pass, const DriverNames& names, FragmentOutputs outputs);

}  // namespace fragstep
