#pragma once

#include <cstdint>
#include <vector>

#include "core/bytecode/bytecode.h"
#include "interpreter/engine/lowering/code_outline.h"

namespace fragstep::lowering {

// An index with more choices than this goes through memory; with fewer, selects are quicker.
inline constexpr std::uint32_t kSelectChoices = 4;

inline std::uint32_t choicesOf(const bytecode::Address& address) {
  return address.isDynamic() ? address.dynamicReach / address.dynamicStep + 1 : 1;
}

struct VariableHome {
  enum class Kind : std::uint8_t {
    Unused,
    Uniform,
    Cells,   // Each slot is a cell, whose current value is a graph node and needs no fixed place.
    Memory,  // For a variable that is indexed at run time, used by a real call, or changed among very many jumps.
  };

  Kind kind = Kind::Unused;
  std::uint32_t first = 0;  // The first uniform word, cell or memory slot.
  std::uint32_t slots = 0;
  ir::FunctionId owner = ir::kNone;  // kNone for a variable that outlives every call.
  bool crossesCall = false;          // A parameter or result.
  // The first access, at `firstPc`, sets the whole variable, and on every path comes before all other accesses.
  bool startsSet = false;
  // A load gets what the store before it in the code gave: that is the only store, or passes an unchanged parameter.
  bool setOnce = false;
  std::uint32_t firstPc = 0;
  std::uint32_t lastPc = 0;
};

// Where each variable lives. With shadows, a variable's slots are followed by their shadows (see fault_checks.h).
class VariablePlan {
 public:
  VariablePlan(const bytecode::Program& program, const CodeOutline& outline, bool shadows);

  const VariableHome& home(ir::VariableId variable) const { return homes_[variable]; }
  const VariableHome& homeOfCell(std::uint32_t cell) const { return homes_[cellVariables_[cell]]; }
  std::uint32_t planes() const { return planes_; }
  std::uint32_t cells() const { return static_cast<std::uint32_t>(cellVariables_.size()); }
  std::uint32_t memorySlots() const { return memorySlots_; }

  // The cells that ops [begin, end) may change, through the functions that they call too.
  std::vector<std::uint32_t> cellsStoredIn(std::uint32_t begin, std::uint32_t end) const;
  // Memory that must be cleared when a function starts, or with kNone when the invocation does.
  const std::vector<ir::VariableId>& needsClearing(ir::FunctionId function) const;

 private:
  void surveyAccesses();
  void findUnchangedParameters();
  void spillTangledVariables();
  void assignHomes();
  void addStoredCells(const bytecode::Instruction& instruction, std::vector<std::uint32_t>& cells) const;

  const bytecode::Program& program_;
  const CodeOutline& outline_;
  std::uint32_t planes_;
  std::vector<VariableHome> homes_;
  std::vector<ir::VariableId> cellVariables_;
  std::uint32_t memorySlots_ = 0;
  std::vector<std::vector<std::uint32_t>> globalsStoredBy_;
  std::vector<std::vector<ir::VariableId>> toClear_;  // By function; the last is for the invocation.
};

}  // namespace fragstep::lowering
