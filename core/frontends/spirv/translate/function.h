#pragma once

#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/frontends/spirv/cfg/structure.h"
#include "core/frontends/spirv/translate/context.h"
#include "core/frontends/spirv/translate/flow.h"
#include "core/frontends/spirv/translate/pointer_uses.h"

namespace fragstep::spirv {

// Translates a function whose callees are translated. Each block becomes a list of statements, which the
// structurizer then arranges. A value is a hidden variable, or a part of the one expression that uses it.
class FunctionTranslator {
 public:
  FunctionTranslator(Context& context, const PointerUses& uses, const FunctionCode& code);
  void translate();

 private:
  // A value with a single use is built into the using expression, unless a side effect comes between the two.
  struct Waiting {
    ir::Expr value;
    const Instruction* definition = nullptr;
  };
  // What the trace shows at one point; nothing where the paths that lead there disagree.
  struct Shown {
    std::optional<std::pair<Span, std::uint32_t>> step;  // The last step's line and inlined call.
    std::optional<std::uint32_t> call;
  };
  // Where one of the function's OpVariables is used.
  struct Mentions {
    Span lines;
    cfg::NodeId firstStore = cfg::kNoNode;  // A store to the whole variable before any other use.
    bool seen = false;
  };
  // A source variable, or a part of such a variable, that is stored in another variable's memory.
  struct Mirror {
    ir::Expr place;
    std::uint32_t call = ir::kNone;
  };

  // function.cpp
  void survey();
  void noteMention(const Instruction& instruction, std::size_t operand, cfg::NodeId node);
  void translateNode(cfg::NodeId node);
  void terminate(const Instruction& terminator, cfg::NodeId node);
  void feedPhis(const BasicBlock& block);
  ir::VariableId incomingOf(const Instruction& phi);
  ir::Expr rungCondition(cfg::NodeId node);
  ir::Block arrange(const cfg::Items& items);
  ir::Expr pendingJump();

  // declarations.cpp
  void declareFunction();
  void declareParameter(const Instruction& parameter);
  void declareLocal(const Instruction& definition);
  void nameAfterSource(ir::Variable& variable, Id id);
  Span extent() const;

  // instructions.cpp
  void translateInstruction(const Instruction& instruction);
  void compute(const Instruction& instruction);
  void chain(const Instruction& instruction);
  void call(const Instruction& instruction);
  void print(const Instruction& instruction);
  void splitResult(const Instruction& instruction);
  void requireWritable(const Pointer& target) const;
  void store(const Pointer& target, ir::Expr value);
  ir::Expr load(Id id);
  Pointer pointer(Id id);
  ir::Expr value(Id id);
  ir::Expr stableValue(Id id);  // An expression that gives the same value whenever it is evaluated.
  Operation operation(const Instruction& instruction, ir::Type type);
  void define(const Instruction& instruction, ir::Expr value);
  void settle(const Instruction& definition, ir::Expr value);
  void dropTaken();
  void settleWaiting();
  void emit(ir::Stmt stmt);
  void assign(ir::Expr target, ir::Expr value);
  ir::VariableId addTemporary(const ir::Type& type, const Instruction& user);

  // tracing.cpp
  Shown shownAtStart(cfg::NodeId node) const;
  bool isStop(const Instruction& instruction, bool inHeader) const;
  void arrive(const Instruction& instruction);
  void step(Span line, std::uint32_t call);
  void switchCall(std::uint32_t call);
  std::uint32_t callOfFunction(Id function) const;
  bool isOpen(std::uint32_t call) const;
  void showValue(const Instruction& instruction);
  std::optional<ir::Expr> sourceVariable(const DebugInstruction& local, std::uint32_t call,
                                         std::optional<ir::Type> type);
  ir::Expr partShown(const DebugInstruction& debug, ir::Expr variable);
  void addMirror(Id root, const ir::Expr& place, std::uint32_t call);
  void fillMirror(Id root, const ir::Expr& place);
  void mirrorStore(const Pointer& target);

  Context& context_;
  const Layout& layout_;
  ir::Module& module_;
  const PointerUses& uses_;
  const FunctionCode& code_;
  const Flow flow_;
  const cfg::Dominance dominance_;
  ir::FunctionId id_ = ir::kNone;
  bool hidden_ = false;

  std::unordered_map<Id, int> useCounts_;
  std::unordered_map<Id, Mentions> mentions_;
  std::unordered_map<Id, Id> declaredAs_;  // The DebugLocalVariable that a variable or parameter is.
  std::set<Id> ownStorage_;                // The values of `declaredAs_`.
  bool declaresLocals_ = false;
  std::unordered_map<Id, std::vector<std::pair<const Instruction*, Id>>> phiInputs_;  // By predecessor's label.

  std::unordered_map<Id, ir::Expr> values_;
  std::map<Id, Waiting> waiting_;
  std::set<Id> taken_;  // Waiting values that the current instruction has used.
  std::unordered_map<Id, Pointer> pointers_;
  std::unordered_map<Id, ir::VariableId> incoming_;
  std::optional<ir::VariableId> pending_;

  ir::Block prologue_;
  std::vector<ir::Block> statements_;  // This vector and the next two are indexed by node.
  std::vector<std::optional<ir::Expr>> conditions_;
  std::vector<Shown> shownAtEnd_;
  cfg::NodeId node_ = 0;
  const Instruction* current_ = nullptr;

  Shown shown_;
  std::set<std::uint32_t> entered_;
  std::map<std::uint32_t, ir::Block> onEntry_;  // Values that were announced before their inlined call began.
  std::map<std::pair<Id, std::uint32_t>, ir::VariableId> sourceVariables_;       // By DebugLocalVariable and call.
  std::map<Id, std::vector<Mirror>> mirrors_;                                    // By root.
  std::map<std::uint32_t, std::vector<std::pair<Id, ir::Expr>>> mirrorsOfCall_;  // Filled as each call begins.
  std::set<Id> written_;  // The roots that the code so far has stored to.
};

}  // namespace fragstep::spirv
