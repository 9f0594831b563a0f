#include "interpreter/analysis/scan/checked_outputs.h"

#include <algorithm>

namespace fragstep {
namespace {

// Whether any statement stores to the slots that an output is read from.
bool isEverStored(const bytecode::Program& program, const bytecode::Output& output) {
  for (std::uint32_t pc = output.firstPc; pc < output.lastPc; ++pc) {
    if (std::ranges::any_of(program.code, [&](const auto& other) { return feeds(program, other, program.code[pc]); }))
      return true;
  }
  return false;
}

// A varying that no fragment reads may stay unset.
std::vector<std::uint32_t> outputsThatAreRead(const AnalysedRun& vertices) {
  std::vector<std::uint32_t> read;
  for (std::uint32_t output = 0; output < vertices.program().outputs.size(); ++output) {
    const bool isLinked = std::ranges::count(vertices.draw->varyings, output, &bytecode::VaryingLink::output) > 0;
    if (isLinked || vertices.program().outputs[output].role != ir::Output::Role::Varying) read.push_back(output);
  }
  return read;
}

// Some engines declare an output at every location, and attach only the targets that they need.
bool hasNoTarget(const bytecode::Output& output, const TargetLayout& layout) {
  if (output.role != ir::Output::Role::Colour || output.location <= 0) return false;
  const auto location = static_cast<std::size_t>(output.location);
  return location >= layout.colours.size() || !layout.colours[location];
}

}  // namespace

bool feeds(const bytecode::Program& program, const bytecode::Instruction& store, const bytecode::Instruction& load) {
  if (load.op != bytecode::Op::Load || store.op != bytecode::Op::Store) return false;
  const bytecode::Address& read = program.addresses[load.index()];
  const bytecode::Address& written = program.addresses[store.index()];
  const auto end = [](const bytecode::Address& address) {
    return address.offset + address.dynamicReach + std::ranges::max(address.components) + 1;
  };
  return read.variable == written.variable && read.offset < end(written) && written.offset < end(read);
}

std::vector<std::uint32_t> outputsToCheck(const AnalysedRun& subject) {
  if (subject.stage == ir::Stage::Vertex) return outputsThatAreRead(subject);
  const bytecode::Program& program = subject.program();
  std::vector<std::uint32_t> outputs = outputsOfDraw(program);
  // Without a mesh no target is known to take another output, so one that no statement writes is taken to be unused.
  std::erase_if(outputs, [&](std::uint32_t output) {
    if (subject.draw) return hasNoTarget(program.outputs[output], subject.draw->layout);
    return output != program.pictureOutput && !isEverStored(program, program.outputs[output]);
  });
  return outputs;
}

}  // namespace fragstep
