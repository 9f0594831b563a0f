#pragma once

#include <cstdint>
#include <vector>

#include "core/bytecode/bytecode.h"

namespace fragstep::lowering {

// How the bytecode nests, and which of its functions are inlined.
class CodeOutline {
 public:
  CodeOutline(const bytecode::Program& program, bool inlining);

  // The Else, End or Epilogue op that closes the run of ops at `pc`'s level; `pc` itself for such an op.
  std::uint32_t closerOf(std::uint32_t pc) const { return closers_[pc]; }
  std::uint32_t endOf(std::uint32_t opener) const;                              // The End op of an If, Loop or Block.
  ir::FunctionId functionAt(std::uint32_t pc) const { return functions_[pc]; }  // kNone outside functions.

  const std::vector<ir::FunctionId>& calleesFirst() const { return calleesFirst_; }
  const std::vector<ir::FunctionId>& callsIn(ir::FunctionId function) const { return calls_[function]; }
  bool isInlined(ir::FunctionId function) const { return inlined_[function]; }
  // True for a function that is not inlined, and for every function that such a function calls.
  bool runsInACall(ir::FunctionId function) const { return inACall_[function]; }

 private:
  void matchClosers();
  void orderFunctions();
  void chooseInlining();

  const bytecode::Program& program_;
  std::vector<std::uint32_t> closers_;
  std::vector<ir::FunctionId> functions_;
  std::vector<ir::FunctionId> topCalls_;
  std::vector<std::vector<ir::FunctionId>> calls_;  // By caller: the callee of each call.
  std::vector<ir::FunctionId> calleesFirst_;
  std::vector<bool> inlined_;
  std::vector<bool> inACall_;
};

}  // namespace fragstep::lowering
