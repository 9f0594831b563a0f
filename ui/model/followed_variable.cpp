#include "ui/model/followed_variable.h"

#include <utility>

namespace fragstep {
namespace {

std::string functionOf(const Trace& trace, const ir::Variable& variable) {
  return variable.function < trace.functions.size() ? trace.functions[variable.function].name : "";
}

}  // namespace

FollowedVariable::FollowedVariable(const Trace& trace, const VariablePart& part, std::string path)
    : path_(std::move(path)), part_(part) {
  const ir::Variable& followed = trace.variables.at(part.variable);
  name_ = followed.name;
  function_ = functionOf(trace, followed);
  type_ = followed.type.name();
  for (ir::VariableId id = 0; id < part.variable; ++id) {
    if (trace.variables[id].name == name_ && functionOf(trace, trace.variables[id]) == function_) ++namesakesBefore_;
  }
}

std::optional<VariablePart> FollowedVariable::partIn(const Trace& trace) const {
  int namesakes = 0;
  for (ir::VariableId id = 0; id < trace.variables.size(); ++id) {
    const ir::Variable& variable = trace.variables[id];
    if (variable.name != name_ || functionOf(trace, variable) != function_ || namesakes++ < namesakesBefore_) continue;
    if (variable.type.name() != type_ || part_.offset + part_.type.slots() > variable.type.slots()) break;
    return VariablePart{id, part_.offset, part_.type.name() == type_ ? variable.type : part_.type};
  }
  return std::nullopt;
}

}  // namespace fragstep
