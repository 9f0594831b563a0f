#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/intrinsics/expansion.h"
#include "core/ir/module.h"

// A stack machine over lanes. Every stack entry and variable slot holds a word for each lane. An op acts
// in the lanes that are in all of the condition, loop and return masks and have not been discarded.
// The stack's depth at each op is static, and a call starts with an empty stack of its own.
namespace fragstep::bytecode {

// What an op's `operand` means.
enum class OperandKind : std::uint8_t {
  None,
  Constant,
  Shuffle,
  Address,
  Subscript,
  Signature,
  Texture,
  Input,
  Output,
  Report,
  Function,
  Variable,
  Count,
  Inlined,
};

// clang-format off
#define FRAGSTEP_OPS(X) /* name, mnemonic, operand */                                                             \
  X(Push, "push", Constant)                                                                                       \
  X(Shuffle, "shuffle", Shuffle)       /* Pops some entries and pushes any of them: swizzle, copy, swap, drop. */ \
  X(Load, "load", Address)             /* Pops the offset if it is dynamic; pushes the components. */             \
  X(Store, "store", Address)           /* Pops the components and, above them, the offset if it is dynamic. */    \
  X(Clear, "clear", Variable)          /* Zeroes a variable and marks it unset. */                                \
  X(Subscript, "subscript", Subscript) /* Pops an index, clamps it, and pushes its offset in slots. */            \
  X(Apply, "apply", Signature)                                                                                    \
  X(Texture, "texture", Texture)                                                                                  \
  X(Input, "input", Input)             /* Pushes the value that the pipeline gave to the lane. */                 \
  X(Output, "output", Output)          /* Pops a value for the pipeline. */                                       \
  X(IsHelper, "is_helper", None)                                                                                  \
  X(Report, "report", Report)          /* Pops values that only observers see. */                                 \
  X(If, "if", None)                    /* Pops a bool into the condition mask. */                                 \
  X(Else, "else", None)                /* Inverts the condition mask; the stack is as it was after If. */         \
  X(EndIf, "end_if", None)             /* Restores the mask; each lane keeps what its own arm pushed. */          \
  X(Loop, "loop", None)                /* Opens a loop mask. */                                                   \
  X(EndLoop, "end_loop", None)         /* Goes back while a lane is left, then restores the mask. */              \
  X(Block, "block", None)              /* Opens a loop mask that runs once, for `continue` and `switch`. */       \
  X(EndBlock, "end_block", None)                                                                                  \
  X(Break, "break", Count)             /* Takes lanes out of the innermost `operand` + 1 loop masks. */           \
  X(Call, "call", Function)            /* Opens a return mask; parameters and the result are variables. */        \
  X(Return, "return", None)            /* Takes lanes out of the return mask. */                                  \
  X(EndFunction, "end_function", None)                                                                            \
  X(Discard, "discard", None)          /* Takes lanes out of every mask until the epilogue. */                    \
  X(Demote, "demote", None)                                                                                       \
  X(Epilogue, "epilogue", None)        /* Ends the invocation, for discarded lanes too. */                        \
  X(TraceEnter, "trace_enter", Function)                                                                          \
  X(TraceExit, "trace_exit", Function)                                                                            \
  X(TraceVar, "trace_var", Address)    /* Pops the offset if it is dynamic; shows what is stored there. */        \
  X(TraceLine, "trace_line", None)                                                                                \
  X(TraceScope, "trace_scope", Count)  /* +1, or -N where a jump leaves N scopes. */                              \
  X(TraceInlined, "trace_inlined", Inlined)
// clang-format on

#define X(name, mnemonic, operand) name,
enum class Op : std::uint8_t { FRAGSTEP_OPS(X) };
#undef X

struct OpInfo {
  std::string_view mnemonic;
  OperandKind operand;
};

#define X(name, mnemonic, operand) OpInfo{mnemonic, OperandKind::operand},
inline constexpr std::array kOps{FRAGSTEP_OPS(X)};
#undef X

constexpr const OpInfo& info(Op op) { return kOps[static_cast<std::size_t>(op)]; }

struct Instruction {
  Op op = Op::Push;
  bool relaxed = false;   // Apply, Texture, Load and Store: at mediump or below.
  bool unset = false;     // TraceVar: the variable holds only the zeros of a Clear.
  bool plumbing = false;  // If: part of a switch's dispatch, which tests the cases in turn.
  std::int32_t operand = 0;
  Span span;  // The op's source text: for If the condition, for TraceEnter the call.

  std::uint32_t index() const { return static_cast<std::uint32_t>(operand); }
};

struct Constant {
  ir::Type type;
  std::vector<ir::Word> words;
};

struct Shuffle {
  std::uint32_t pops = 0;
  std::vector<std::uint32_t> picks;  // 0 is the deepest of the popped entries.
};

// A resolved l-value: slot `offset` + the lane's dynamic offset + `components[i]` of `variable`.
struct Address {
  ir::VariableId variable = 0;
  std::uint32_t offset = 0;
  std::vector<std::uint32_t> components;
  // A dynamic offset is a multiple of `dynamicStep` up to `dynamicReach`. The step is 0 if there is none.
  std::uint32_t dynamicStep = 0;
  std::uint32_t dynamicReach = 0;
  ir::Type type;

  bool isDynamic() const { return dynamicStep != 0; }
};

struct Subscript {
  std::uint32_t length = 0;
  std::uint32_t stride = 0;
  std::vector<std::uint32_t> offsets;  // Replaces `stride` for the elements of a swizzle.
  bool isUnsigned = false;
};

struct Report {
  ir::ReportKind kind = ir::ReportKind::Print;
  std::string text;
  std::vector<ir::Type> operands;
};

struct Input : ir::Input {
  std::uint32_t firstSlot = 0;  // In the input table, which holds the slots of all inputs in a row.
};

struct Output {
  std::string name;
  ir::Type type;
  ir::Output::Role role = ir::Output::Role::Colour;
  // Ops [firstPc, lastPc] compute this output alone, and end with its Output op. Unless it is asked for, they never
  // run.
  std::uint32_t firstPc = 0;
  std::uint32_t lastPc = 0;
  int location = -1;  // These three are as in ir::Output.
  int blendSource = 0;
  bool everyTarget = false;
};

struct Program {
  std::shared_ptr<const ir::Module> module;
  std::vector<ir::Variable> variables;  // The module's, under the same ids, then hidden temporaries.

  ir::Stage stage = ir::Stage::Fragment;
  std::vector<Input> inputs;  // The module's; for a fragment, then the pixel's centre.
  std::uint32_t inputSlots = 0;
  std::vector<Output> outputs;              // The module's; for a fragment without a colour, then a colour of zeros.
  std::uint32_t pictureOutput = ir::kNone;  // The index of the first colour.

  // Code starts at 0 and runs to the Epilogue; the functions that can be called follow.
  std::vector<Instruction> code;
  std::vector<std::uint32_t> functionStarts;  // By FunctionId; ir::kNone for a function that is never called.

  std::vector<Constant> constants;
  std::vector<Shuffle> shuffles;
  std::vector<Address> addresses;
  std::vector<Subscript> subscripts;
  std::vector<Signature> signatures;
  std::vector<ir::TextureOp> textureOps;
  std::vector<Report> reports;

  std::vector<std::uint32_t> uniformOffsets;  // By VariableId: where a uniform starts among a run's words.
  std::uint32_t uniformSlots = 0;
};

struct StackEffect {
  std::uint32_t pops = 0;
  std::uint32_t pushes = 0;
};
StackEffect stackEffect(const Program& program, const Instruction& instruction);

// The first input or output that has the role: an index into the program's table, or ir::kNone.
std::uint32_t findInput(const Program& program, ir::Input::Role role);
std::uint32_t findOutput(const Program& program, ir::Output::Role role);

// The module must pass ir::validate. Throws InputError if the module exceeds a limit.
std::shared_ptr<const Program> generate(std::shared_ptr<const ir::Module> module);

}  // namespace fragstep::bytecode
