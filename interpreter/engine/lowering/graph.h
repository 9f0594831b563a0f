#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/bytecode/bytecode.h"

// Bytecode without its stack: scalar operations in static single assignment, in the order that they run.
// Lanes that jump wait at a label while the others go on, so only jumps and memory need a mask: an
// operation may write rubbish in any masked-off lane.
namespace fragstep::lowering {

using NodeId = std::uint32_t;
using LabelId = std::uint32_t;
using ir::kNone;

// The letters are the fields of Node.
// clang-format off
#define FRAGSTEP_NODE_KINDS(X) /* name, category */                                                                    \
  X(Removed, None)                                                                                                     \
  X(Constant, Value)          /* `a` holds the bits. */                                                                \
  X(Uniform, Value)           /* Word `a` of the run's uniforms. */                                                    \
  X(Input, Value)             /* Slot `a` of the input table. */                                                       \
  X(Primitive, Value)         /* The primitive `code`. */                                                              \
  X(Fused, Value)             /* Pattern `code` of fused_ops.h. */                                                     \
  X(Altered, Value)           /* The AlteredOp `code`. */                                                              \
  X(SineAndCosine, Value)     /* The primitive `code`, Sin or Cos; the Part node `a` gets the other function. */       \
  X(Phi, Value)               /* Follows the Resume of label `a`, and has an operand for each jump to that label. */   \
  X(LoopPhi, Value)           /* Follows the LoopStart of loop `a`. Operands: on entry, and from the last turn. */     \
  X(Texture, Value)           /* Texture op `a`; `b` Part nodes follow. */                                             \
  X(Part, Value)              /* One of the results of the operand. */                                                 \
  X(IsHelper, Value)                                                                                                   \
  X(LoadTable, Value)         /* Word `b` + operand (at most `c`) of table `a`, or of the uniforms for kNone. */       \
  X(LoadMemory, Value)        /* Memory slot `a` + operand (at most `c`). */                                           \
  X(StoreMemory, Effect)      /* Stores the second operand in memory slot `a` + the first operand (at most `c`). */    \
  X(FillMemory, Effect)       /* Stores the operand in `b` memory slots from `a`. */                                   \
  X(Observe, Effect)          /* Shows bytecode op `a`, which popped the first `b` operands and pushed the rest. */    \
  X(Count, Effect)            /* Counter `a`. */                                                                       \
  X(Check, Effect)            /* Check `a`. */                                                                         \
  X(Outputs, Effect)          /* Ends the invocation. The operands are the slots of the outputs that are asked for. */ \
  X(Demote, Effect)                                                                                                    \
  X(Discard, Control)                                                                                                  \
  X(Branch, Control)          /* To label `a` where the operand, or comparison `code` of two, is false; `b` inverts. */ \
  X(Jump, Control)            /* To label `a`, as that label's jump number `b`. */                                     \
  X(Resume, Control)          /* Label `a` is here. */                                                                 \
  X(LoopStart, Control)       /* Of loop `a`. */                                                                       \
  X(LoopBack, Control)        /* Of loop `a`. */                                                                       \
  X(Call, Control)            /* Calls function `a` from bytecode op `b`. */                                           \
  X(FunctionStart, Control)   /* Of function `a`. */                                                                   \
  X(Return, Control)          /* Ends a function, or the invocation. */
// clang-format on

#define X(name, category) name,
enum class NodeKind : std::uint8_t { FRAGSTEP_NODE_KINDS(X) };
#undef X

enum class NodeCategory : std::uint8_t { None, Value, Effect, Control };

#define X(name, category) NodeCategory::category,
inline constexpr std::array kNodeCategories{FRAGSTEP_NODE_KINDS(X)};
#undef X

struct Node {
  NodeKind kind = NodeKind::Removed;
  std::uint8_t code = 0;
  bool invariant = false;  // Made once a frame, before the first tile.
  bool varying = false;    // May differ between running lanes, and so needs a slot and not a scalar.
  std::uint32_t firstOperand = 0;
  std::uint32_t operandCount = 0;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t c = 0;
  std::uint32_t loop = kNone;  // The innermost loop around the node.

  Primitive primitive() const { return static_cast<Primitive>(code); }
  bool is(Primitive wanted) const { return kind == NodeKind::Primitive && primitive() == wanted; }
  NodeCategory category() const { return kNodeCategories[static_cast<std::size_t>(kind)]; }
  bool isValue() const { return category() == NodeCategory::Value; }
  bool isControl() const { return category() == NodeCategory::Control; }
};

struct Label {
  std::vector<NodeId> jumps;
  NodeId opening = kNone;  // Every path to the label passes the start of this node.
  NodeId resume = kNone;
  NodeId firstPhi = 0;
  NodeId endPhi = 0;
  NodeId condition = kNone;      // If the label ends an `if`, the condition of that `if`.
  std::vector<LabelId> crossed;  // The constructs that jumps to here leave. Divergence there is divergence here.
};

struct Loop {
  NodeId start = kNone;
  NodeId endPhi = 0;
  NodeId end = kNone;  // The LoopBack, or the last node of a loop that never repeats.
  std::uint32_t parent = kNone;
  Span span;
  std::uint64_t stepsOfTurn =
      0;  // The most that a lane spends on a turn, apart from repeated inner turns and real calls.
};

// What a Check node looks for. The node's operands are the checked op's operands, its float results, and conditions.
struct FaultCheck {
  struct Condition {
    FaultKind kind;
    std::string_view problem;
    std::string_view cure;
  };
  enum class Kind : std::uint8_t {
    Operation,  // A condition that holds, or else a NaN or infinity that no operand explains.
    Unset,      // The conditions are shadows (see fault_checks.h).
    Quad,       // A quad in which only some lanes run.
    MipQuad,    // Like Quad, but only if the first operand names a mipmapped texture.
  };

  Kind kind = Kind::Operation;
  std::uint32_t pc = 0;
  std::vector<ir::Scalar> operands;
  std::uint32_t results = 0;
  std::vector<Condition> conditions;
  bool halfPrecision = false;
  bool readsNeighbours = false;  // A derivative, whose result also depends on the other lanes of the quad.

  bool looksAtQuad() const { return kind == Kind::Quad || kind == Kind::MipQuad; }
};

struct Graph {
  std::vector<Node> nodes;
  std::vector<NodeId> operandPool;
  std::vector<Label> labels;
  std::vector<Loop> loops;
  std::vector<std::vector<NodeId>> tables;  // Of invariant values.
  std::vector<ir::TextureOp> textureOps;
  std::vector<FaultCheck> checks;
  std::vector<std::vector<std::uint32_t>> counters;  // By counter: the tallies that it counts.
  std::vector<std::uint32_t> outputs;                // The outputs that are asked for, in increasing order.
  std::vector<std::uint64_t> stepsOfBodies;          // Like Loop::stepsOfTurn, for the code before each Return.
  std::uint32_t memorySlots = 0;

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
