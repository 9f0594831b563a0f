#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/bytecode/bytecode.h"

// Bytecode without its stack: scalar operations in static single assignment, in the order that they run.
// Lanes that jump wait at a label while the others go on, so only jumps and memory need a mask: an
// operation may write rubbish in any lane that does not run it.
namespace fragstep::lowering {

using NodeId = std::uint32_t;
using LabelId = std::uint32_t;
using ir::kNone;

enum class NodeKind : std::uint8_t {
  Removed,
  // Values.
  Constant,       // `a` is its bits.
  Uniform,        // Word `a` of the run's uniforms.
  Primitive,      // `code`.
  Fused,          // Pattern `code` of fused_ops.h.
  SineAndCosine,  // Is primitive `code`, and also computes the other of the two as Part `a`.
  Phi,            // Follows the Resume of label `a`; an operand for each of its jumps.
  LoopPhi,        // Follows the LoopStart of loop `a`; its operands come on entry and from the last turn.
  Texture,        // Texture op `a`; its `b` Parts follow.
  Part,           // One result of its operand.
  IsHelper,
  LoadTable,   // Word `b` + operand of table `a`, or of the uniforms for kNone; the operand is at most `c`.
  LoadMemory,  // Slot `a` + operand; the operand is at most `c`.
  // Effects.
  StoreMemory,  // Its second operand, to slot `a` + its first, which is at most `c`.
  FillMemory,   // `b` slots from `a`, with its operand.
  Observe,      // Op `a`, which popped the first `b` operands.
  Count,        // Counter `a`.
  Check,        // Check `a`.
  Output,
  Demote,
  // Control.
  Discard,
  Branch,  // Lanes go to label `a` where the operand, or comparison `code` of two, is false; true if `b`.
  Jump,    // To label `a`, as its jump number `b`.
  Resume,  // Label `a` is here.
  LoopStart,
  LoopBack,  // Of loop `a`.
  Call,      // Function `a`, from op `b`.
  FunctionStart,
  Return,  // Ends a function, or the invocation.
};

struct Node {
  NodeKind kind = NodeKind::Removed;
  std::uint8_t code = 0;
  bool invariant = false;  // Made once a frame, before the first tile.
  bool varying = false;    // May differ between the lanes that run it, and so needs a slot and not a scalar.
  std::uint32_t firstOperand = 0;
  std::uint32_t operandCount = 0;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t c = 0;
  std::uint32_t loop = kNone;  // The innermost around it.

  Primitive primitive() const { return static_cast<Primitive>(code); }
  bool is(Primitive wanted) const { return kind == NodeKind::Primitive && primitive() == wanted; }
  bool isValue() const { return kind > NodeKind::Removed && kind < NodeKind::StoreMemory; }
  bool isControl() const { return kind >= NodeKind::Discard; }
};

inline bool readsQuad(Primitive primitive) { return primitive >= Primitive::DxFine; }
inline bool isMath(Primitive primitive) { return primitive >= Primitive::Sin && !readsQuad(primitive); }

struct Label {
  std::vector<NodeId> jumps;
  NodeId opening = kNone;  // Every path to it passes the start of this node.
  NodeId resume = kNone;
  NodeId firstPhi = 0;
  NodeId endPhi = 0;
  NodeId condition = kNone;      // Of the `if` that it ends.
  std::vector<LabelId> crossed;  // What its jumps leave on their way; if lanes part there, they do here.
};

struct Loop {
  NodeId start = kNone;
  NodeId endPhi = 0;
  NodeId end = kNone;  // Its LoopBack, or its last node if it never goes back.
  std::uint32_t parent = kNone;
  Span span;
};

// What a Check node looks for. Its operands are the op's own, then its float results, then conditions.
struct FaultCheck {
  struct Condition {
    FaultKind kind;
    std::string_view problem;
    std::string_view cure;
  };
  enum class Kind : std::uint8_t {
    Operation,  // A condition that holds, or else a NaN or infinity that no operand explains.
    Unset,      // The conditions are shadows (see fault_checks.h).
    Quad,       // A quad that is not whole.
    MipQuad,    // The same, if the first operand names a mipmapped texture.
  };

  Kind kind = Kind::Operation;
  std::uint32_t pc = 0;
  std::vector<ir::Scalar> operands;
  std::uint32_t results = 0;
  std::vector<Condition> conditions;
  bool halfPrecision = false;

  bool looksAtQuad() const { return kind == Kind::Quad || kind == Kind::MipQuad; }
};

// The first two slots of memory hold the pixel's centre.
inline constexpr std::uint32_t kCentreSlots = 2;

struct Graph {
  std::vector<Node> nodes;
  std::vector<NodeId> operandPool;
  std::vector<Label> labels;
  std::vector<Loop> loops;
  std::vector<std::vector<NodeId>> tables;  // Of invariant values.
  std::vector<ir::TextureOp> textureOps;
  std::vector<FaultCheck> checks;
  std::vector<std::vector<std::uint32_t>> counters;  // The ops that each stands for.
  std::uint32_t memorySlots = kCentreSlots;

  NodeId size() const { return static_cast<NodeId>(nodes.size()); }
  std::span<const NodeId> operands(NodeId id) const {
    return {operandPool.data() + nodes[id].firstOperand, nodes[id].operandCount};
  }
  NodeId operand(NodeId id, std::size_t index) const { return operandPool[nodes[id].firstOperand + index]; }
  void setOperands(NodeId id, std::span<const NodeId> operands) {
    nodes[id].firstOperand = static_cast<std::uint32_t>(operandPool.size());
    nodes[id].operandCount = static_cast<std::uint32_t>(operands.size());
    operandPool.insert(operandPool.end(), operands.begin(), operands.end());
  }
};

}  // namespace fragstep::lowering
