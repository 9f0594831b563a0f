#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/ir/module.h"
#include "interpreter/analysis/common/subject.h"

namespace fragstep {

// The moment after a statement, or before a jump or a branch's head.
struct StatementSite {
  ir::FunctionId function = 0;
  const ir::Block* block = nullptr;
  std::size_t step = 0;  // The index in `block` of the statement's Step.
  std::size_t end = 0;   // The first index after the statement's effects.
  std::vector<ir::VariableId> visible;
  const ir::Stmt* headOf = nullptr;  // The loop, if the statement is its initialiser or increment.

  Span span() const { return (*block)[step].span; }
};

// What a line could mean, the likeliest first. Each choice is one statement, or the two steps of a loop's head.
// Column 0 is any. Throws InputError where the line has no statement.
std::vector<std::vector<StatementSite>> sitesAt(const ir::Module& module, const TextPlace& place);

// The last assignment to a scalar or vector on each line of the function that holds `place`.
struct Assignment {
  TextPlace place;
  std::string target;  // An expression for the assignment's target.
};
std::vector<Assignment> assignmentsAround(const ir::Module& module, const TextPlace& place);

// The file that a bare line number refers to.
std::string mainFileOf(const Player& player, std::size_t pass, ir::Stage stage = ir::Stage::Fragment);

}  // namespace fragstep
