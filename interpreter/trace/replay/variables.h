#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "interpreter/trace/replay/named_value.h"
#include "interpreter/trace/replay/replay.h"

namespace fragstep {

struct VariableGroup {
  // Only a draw of a mesh has Inputs and Outputs; in any other they are among the Globals.
  enum class Kind : std::uint8_t { Returned, Parameters, Locals, Inputs, Outputs, Globals, Uniforms };

  Kind kind = Kind::Locals;
  std::vector<NamedValue> values;

  std::string_view title() const;
  bool operator==(const VariableGroup&) const = default;
};

// Below, `frame` counts calls from the innermost, which is 0.

// What a name can mean in that frame; later variables hide earlier ones.
std::vector<ir::VariableId> visibleVariables(const Replay& replay, int lane, int frame);

NamedValue valueOf(const Replay& replay, int lane, ir::VariableId variable);
const CallState* callAt(const Replay& replay, int lane, int frame);  // Null if there is no such frame.

// The groups that are not empty. Seeks `scratch` to an earlier position, to find what has changed.
std::vector<VariableGroup> groupVariables(const Replay& replay, Replay& scratch, int lane, int frame);

}  // namespace fragstep
