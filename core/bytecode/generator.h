#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/bytecode/bytecode.h"

namespace fragstep::bytecode {

// Turns IR into bytecode. The methods are in generate_{program,places,expressions,statements}.cpp.
class Generator {
 public:
  explicit Generator(std::shared_ptr<const ir::Module> module);
  Program run() &&;

 private:
  // The resolved form of every l-value, and of every read through fields, indices and swizzles.
  struct Place {
    Address address;                    // With no components, the address covers its whole type.
    ir::VariableId pinned = ir::kNone;  // The temporary that holds the dynamic offset, if the stack does not.
    bool relaxed = false;
    Span span;
  };

  // Where a break or continue leads.
  struct JumpTarget {
    int mask = 0;    // How many loop masks are open, the target's included.
    int scopes = 0;  // How many scopes stay open.
  };

  Instruction& emit(Op op, Span span = {}, std::int64_t operand = 0);
  template <class Entry>
  Instruction& emitWith(Op op, Span span, std::vector<Entry>& table, Entry entry) {
    table.push_back(std::move(entry));
    return emit(op, span, std::ssize(table) - 1);
  }
  void layOutUniforms();
  void layOutInputs();
  void generateOutputs();
  void generateOutput(const ir::Output& output);
  void checkSize() const;
  void generateFunction(ir::FunctionId id);
  ir::VariableId addTemporary(const ir::Type& type);

  Place wholeOf(ir::VariableId variable, Span span) const;
  Place resolve(const ir::Expr& expr);  // Leaves a dynamic offset on the stack.
  Place resolveAndPin(const ir::Expr& expr);
  Place spillTop(const ir::Type& type, Span span);
  void selectElement(Place& place, const ir::Expr& element);
  Instruction& access(Op op, const Place& place);
  void storeAndTrace(const Place& place);
  void traceVariable(ir::VariableId variable, bool unset);
  void pushPart(const ir::Expr& expr);

  void push(const ir::Expr& expr);
  void evaluate(const ir::Expr& expr, bool keepValue);
  void pushOperands(const ir::Expr& expr);
  void apply(const ir::Expr& expr);
  void convertTop(const ir::Type& from, const ir::Type& to, Span span);
  void shuffle(std::uint32_t pops, std::vector<std::uint32_t> picks, Span span);
  void duplicate(std::uint32_t count, Span span);
  void assign(const ir::Expr& expr, bool keepValue);
  void update(const ir::Expr& expr, bool keepValue);
  void call(const ir::Expr& expr, bool keepValue);
  void conditional(const ir::Expr& expr, bool keepValue);
  void report(const ir::Expr& expr);

  void generate(const ir::Block& block);
  void generate(const ir::Stmt& stmt);
  void declare(const ir::Stmt& stmt);
  void branch(const ir::Stmt& stmt);
  void loop(const ir::Stmt& stmt);
  void switchOn(const ir::Stmt& stmt);
  void returnFrom(const ir::Stmt& stmt);
  void jumpTo(JumpTarget target, Span span);
  void closeScopesTo(int depth, Span span);
  JumpTarget openMask(Op op, Span span);
  void closeMask(Op op, Span span);

  const ir::Module& module_;
  Program program_;
  std::vector<ir::FunctionId> called_;  // In the order of their first calls.
  std::vector<bool> isCalled_;
  std::vector<std::uint32_t> inputOf_;  // By VariableId: an index into the inputs, or kNone.
  std::uint32_t centreInput_ = ir::kNone;
  ir::FunctionId function_ = ir::kNone;
  std::vector<JumpTarget> breaks_;
  std::vector<JumpTarget> continues_;
  int masks_ = 0;
  int scopes_ = 0;
};

}  // namespace fragstep::bytecode
