#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "interpreter/engine/kernels/slot_op.h"
#include "interpreter/engine/pixels/lanes.h"

namespace fragstep {

// The groups that have a running lane: group g is bit 4g, so a bit's index is its offset in 8-byte units.
using Groups = std::uint64_t;
inline constexpr Groups kAllGroups = 0x1111111111111111;

inline Groups groupsOf(LaneMask lanes) {
  constexpr std::uint64_t kLow = 0x7F7F7F7F7F7F7F7F;
  const auto half = [](std::uint64_t word) {
    std::uint64_t bits = ((((word & kLow) + kLow) | word) & ~kLow) >> 7;
    bits = (bits | bits >> 4) & 0x00FF00FF00FF00FF;
    bits = (bits | bits >> 8) & 0x0000FFFF0000FFFF;
    return (bits | bits >> 16) & 0xFFFFFFFF;
  };
  return half(lanes.words[0]) | half(lanes.words[1]) << 32;
}

// Short kernels run quicker over all groups than over most of them, since their loop then needs no branch.
inline Groups roundedUp(Groups groups) {
  const auto count = (((groups + (groups >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >> 56;
  return count >= kGroups / 2 ? kAllGroups : groups;
}

struct BoundOp;
struct LaneState;

// A kernel ends by calling the next op's, as a tail call. A kernel that jumps returns the op to go on from.
using KernelFunction = const BoundOp* (*)(const BoundOp* op, std::byte* memory, Groups groups, LaneState& state);

// A SlotOp with its kernel for this CPU.
struct BoundOp {
  KernelFunction run = nullptr;
  std::uint32_t result = 0;
  std::array<std::uint32_t, kMostOperands> operands{};
  std::uint32_t a = 0;
  std::uint32_t b = 0;
};

// The ops that reach outside the lanes' own memory.
class Effects {
 public:
  virtual ~Effects() = default;
  virtual void texture(const Site& site) = 0;
  virtual void observe(const Site& site) = 0;
  virtual void check(const Site& site) = 0;
};

// How often each lane has passed a Count op. Successive passes mostly have the same lanes, and are counted together.
struct RunCounter {
  LaneMask lanes;
  ir::Word repeats = 0;
  LaneMask earlierLanes;  // The lanes whose earlier passes are in the counter's slot. With none, the slot is rubbish.
};

struct LaneState {
  LaneMask running;
  Groups groups = 0;  // The groups of `running`.
  LaneMask discarded;
  LaneMask helpers;               // The lanes that run only for the derivatives of other lanes.
  std::vector<LaneMask> waiting;  // By label.
  std::vector<const BoundOp*> calls;

  const BoundOp* ops = nullptr;
  const BoundOp* jumpedFrom = nullptr;
  std::uint64_t jumps = 0;
  std::vector<std::uint64_t> jumpsBeforeLoop;  // By loop: the value of `jumps` when the loop was last entered.

  std::vector<RunCounter> counters;
  ir::Word* counterSlots = nullptr;
  std::vector<std::uint32_t> countersInUse;

  const Site* sites = nullptr;
  Effects* effects = nullptr;
};

KernelFunction arithmeticKernel(const SlotOp& op);
KernelFunction mathKernel(const SlotOp& op);
KernelFunction quadKernel(const SlotOp& op);
KernelFunction fusedKernel(const SlotOp& op);
KernelFunction alteredKernel(const SlotOp& op);
KernelFunction memoryKernel(const SlotOp& op);
KernelFunction controlKernel(const SlotOp& op);

// Turns the four channels of each lane into a colour; zeros where `discarded`.
void gatherColours(const std::byte* memory, std::span<const Operand> channels, LaneMask discarded, float* colours);

// The lanes of a value for which `(word & mask) > above`, compared as signed.
LaneMask lanesAbove(const std::byte* memory, Operand value, ir::Word mask, std::int32_t above);

}  // namespace fragstep
