#pragma once

#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "core/bytecode/bytecode.h"
#include "interpreter/analysis/probe/statement_sites.h"

namespace fragstep {

// Adds the evaluation of expressions to a copy of a module. The shader's own run and its steps stay as they were.
class ProbeEditor {
 public:
  explicit ProbeEditor(const ir::Module& module) : original_(module), module_(module) {}

  struct Probed {
    ir::VariableId value = 0;  // A hidden global that holds the newest result.
    std::vector<StatementSite> sites;
  };
  // Throws InputError, in which case the program behaves as before.
  Probed evaluateAt(const TextPlace& place, std::string_view expression);
  void appendAt(const Probed& probed, const ir::Block& statements);

  ir::VariableId addGlobal(const ir::Type& type);  // Starts at zero.
  ir::Expr read(ir::VariableId variable) const;
  ir::Stmt assign(ir::VariableId variable, ir::Expr value) const;
  static ir::Expr report(std::vector<ir::Expr> operands);

  // Reports the variables in place of the colour, however an invocation ends.
  void endWith(const ir::Expr& last);

  std::shared_ptr<const bytecode::Program> finish() &&;

 private:
  ir::Expr compileAt(const StatementSite& site, std::string_view expression);
  ir::FunctionId copyOf(ir::FunctionId function);
  void isolate(ir::Expr& expr, std::map<ir::VariableId, ir::VariableId>* locals);
  void isolate(ir::Block& block, std::map<ir::VariableId, ir::VariableId>& locals);
  ir::VariableId copyOf(ir::VariableId variable, std::map<ir::VariableId, ir::VariableId>& locals);
  void insertInto(ir::Block& block, const ir::Block& original);

  const ir::Module& original_;
  ir::Module module_;
  std::map<ir::FunctionId, ir::FunctionId> copies_;
  // Statements to insert, keyed by the original block and the index that they precede.
  std::map<const ir::Block*, std::map<std::size_t, ir::Block>> insertions_;
  ir::Block beforeDiscards_;
};

// Whether the op shows a probe's values.
bool isProbeReport(const bytecode::Program& program, std::uint32_t pc);

}  // namespace fragstep
