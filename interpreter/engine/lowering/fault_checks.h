#pragma once

#include <span>
#include <vector>

#include "interpreter/engine/lowering/mediump_hazards.h"
#include "interpreter/engine/lowering/varying_hazards.h"

namespace fragstep::lowering {

// When faults are sought, every slot and stack entry has a shadow: a word that says whether the value is set. Copying
// an unset value is harmless, so the shadow is copied along and notes the first load, until an operation uses the
// value.
inline constexpr ir::Word kShadowSet = 0;
inline constexpr ir::Word kShadowUnset = 1;
inline constexpr ir::Word kShadowFirstLoad = 2;  // Plus the load's pc.

// Adds the Check nodes that find undefined behaviour and the operations that first make a NaN or an infinity.
class FaultChecks {
 public:
  explicit FaultChecks(ValueBuilder& values) : values_(values), varyings_(values), f16_(values) {}

  NodeId shadowAfterLoad(NodeId shadow, std::uint32_t pc);
  void checkSet(std::uint32_t pc, std::span<const NodeId> shadows);
  VaryingHazards& varyings() { return varyings_; }
  void checkOutput(const bytecode::Program& program, std::uint32_t pc, std::span<const NodeId> shadows);
  // `given` is what the op popped and `used` holds those values after any rounding to 16 bits.
  void checkOperation(std::uint32_t pc, const Signature& signature, std::span<const NodeId> given,
                      std::span<const NodeId> used, std::span<const NodeId> results, bool halfPrecision);
  void checkRounding(std::uint32_t pc, const ir::Type& type, std::span<const NodeId> given,
                     std::span<const NodeId> rounded);
  void checkSubscript(std::uint32_t pc, const bytecode::Subscript& subscript, NodeId index);
  void checkTexture(std::uint32_t pc, const ir::TextureOp& op, std::span<const NodeId> operands);
  void checkAssertion(std::uint32_t pc, NodeId condition);

 private:
  void add(FaultCheck check, std::span<const NodeId> operands, std::span<const NodeId> results,
           std::span<const Hazard> hazards);
  NodeId isOutside(NodeId index, NodeId length);

  ValueBuilder& values_;
  VaryingHazards varyings_;
  F16Hazards f16_;
};

}  // namespace fragstep::lowering
