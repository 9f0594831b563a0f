#include "interpreter/analysis/probe/probe_editor.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <ranges>
#include <set>
#include <utility>

#include "core/frontends/front_ends.h"
#include "core/ir/build.h"
#include "interpreter/trace/replay/expression_uses.h"
#include "interpreter/trace/replay/quad_state.h"

namespace fragstep {
namespace {

std::set<ir::VariableId> variablesChangedBy(const ir::Expr& expr, const ir::Module& module) {
  const ExpressionUses uses = usesOf(expr, module);
  std::set<ir::VariableId> changed = uses.inCalls.assigned;
  changed.insert(uses.inCalls.passedOut.begin(), uses.inCalls.passedOut.end());
  std::erase_if(changed, [&](ir::VariableId id) { return !isGlobal(module.variables[id]); });
  changed.insert(uses.own.assigned.begin(), uses.own.assigned.end());
  changed.insert(uses.own.passedOut.begin(), uses.own.passedOut.end());
  return changed;
}

}  // namespace

ir::Expr ProbeEditor::compileAt(const StatementSite& site, std::string_view expression) {
  const auto refuse = [&](const std::string& reason) {
    return InputError(original_.sources.place(site.span()),
                      fmt::format("cannot evaluate '{}' here: {}", expression, reason));
  };
  const std::size_t firstTemporary = module_.variables.size();
  Diagnostics diagnostics;
  std::optional<ir::Expr> expr = compileExpression(module_, expression, site.visible, diagnostics);
  const auto error = std::ranges::find(diagnostics.all(), Severity::Error, &Diagnostic::severity);
  if (error != diagnostics.all().end()) throw refuse(error->message);
  if (!expr) throw refuse("it is not an expression");
  if (expr->type.slots() == 0) throw refuse("it has no value");
  if (usesOf(*expr, module_).discards) throw refuse("it calls a function that may discard");
  for (std::size_t id = firstTemporary; id < module_.variables.size(); ++id) {
    if (module_.variables[id].storage == ir::Storage::Local) module_.variables[id].function = site.function;
  }
  return std::move(*expr);
}

ProbeEditor::Probed ProbeEditor::evaluateAt(const TextPlace& place, std::string_view expression) {
  std::optional<InputError> firstRefusal;
  for (std::vector<StatementSite>& sites : sitesAt(original_, place)) {
    std::vector<ir::Expr> exprs;
    std::erase_if(sites, [&](const StatementSite& site) {
      try {
        ir::Expr expr = compileAt(site, expression);
        if (!exprs.empty() && expr.type != exprs[0].type) return true;
        exprs.push_back(std::move(expr));
        return false;
      } catch (const InputError& refusal) {
        if (!firstRefusal) firstRefusal = refusal;
        return true;
      }
    });
    if (sites.empty()) continue;

    const ir::VariableId value = addGlobal(exprs[0].type);
    for (std::size_t i = 0; i < sites.size(); ++i) {
      ir::Block& added = insertions_[sites[i].block][sites[i].end];
      ir::Block restores;
      for (const ir::VariableId changed : variablesChangedBy(exprs[i], module_)) {
        const ir::VariableId saved = addGlobal(ir::Type(module_.variables[changed].type));
        added.push_back(assign(saved, read(changed)));
        restores.push_back(assign(changed, read(saved)));
      }
      isolate(exprs[i], nullptr);
      added.push_back(assign(value, std::move(exprs[i])));
      added.insert(added.end(), restores.begin(), restores.end());
    }
    return {value, std::move(sites)};
  }
  throw InputError(*firstRefusal);
}

void ProbeEditor::appendAt(const Probed& probed, const ir::Block& statements) {
  for (const StatementSite& site : probed.sites) {
    ir::Block& added = insertions_[site.block][site.end];
    added.insert(added.end(), statements.begin(), statements.end());
  }
}

// Frames are fixed slots, so an expression calls copies: the function itself may be running, or hold the probe.
ir::FunctionId ProbeEditor::copyOf(ir::FunctionId function) {
  if (const auto made = copies_.find(function); made != copies_.end()) return made->second;
  ir::Function copy = original_.functions[function];
  std::map<ir::VariableId, ir::VariableId> locals;
  for (ir::VariableId& parameter : copy.parameters) parameter = copyOf(parameter, locals);
  if (copy.result != ir::kNone) copy.result = copyOf(copy.result, locals);
  isolate(copy.body, locals);
  copy.hidden = true;
  copy.name = "$" + copy.name;

  const auto id = static_cast<ir::FunctionId>(module_.functions.size());
  for (const auto& [local, copied] : locals) module_.variables[copied].function = id;
  module_.functions.push_back(std::move(copy));
  return copies_[function] = id;
}

ir::VariableId ProbeEditor::copyOf(ir::VariableId variable, std::map<ir::VariableId, ir::VariableId>& locals) {
  if (isGlobal(module_.variables[variable])) return variable;
  const auto [entry, isNew] = locals.try_emplace(variable);
  if (isNew) entry->second = ir::addVariable(module_, module_.variables[variable]);
  return entry->second;
}

void ProbeEditor::isolate(ir::Expr& expr, std::map<ir::VariableId, ir::VariableId>* locals) {
  forEachExprIn(expr, [&](ir::Expr& part) {
    if (part.kind == ir::Expr::Kind::Call) part.id = copyOf(part.id);
    if (part.kind == ir::Expr::Kind::Variable && locals != nullptr) part.id = copyOf(part.id, *locals);
  });
}

void ProbeEditor::isolate(ir::Block& block, std::map<ir::VariableId, ir::VariableId>& locals) {
  using Kind = ir::Stmt::Kind;
  std::erase_if(block, [](const ir::Stmt& stmt) { return stmt.kind == Kind::Step || stmt.kind == Kind::Inlined; });
  for (ir::Stmt& stmt : block) {
    if (stmt.kind == Kind::Declare) stmt.id = copyOf(stmt.id, locals);
    if (stmt.value) isolate(*stmt.value, &locals);
    isolate(stmt.body, locals);
    isolate(stmt.other, locals);
  }
}

ir::VariableId ProbeEditor::addGlobal(const ir::Type& type) {
  const ir::VariableId id =
      ir::addVariable(module_, {.name = "$probe", .type = type, .storage = ir::Storage::Global, .hidden = true});
  module_.initialisers.insert(module_.initialisers.begin(), ir::makeDeclare(id, std::nullopt));
  return id;
}

ir::Expr ProbeEditor::read(ir::VariableId variable) const { return ir::makeVariable(module_, variable); }

ir::Stmt ProbeEditor::assign(ir::VariableId variable, ir::Expr value) const {
  return ir::makeStmt(ir::Stmt::Kind::Evaluate, {}, ir::makeAssign(read(variable), std::move(value)));
}

ir::Expr ProbeEditor::report(std::vector<ir::Expr> operands) {
  return {.kind = ir::Expr::Kind::Report, .report = ir::ReportKind::Probe, .operands = std::move(operands)};
}

void ProbeEditor::endWith(const ir::Expr& last) {
  const ir::Type colour = ir::Type::vector(ir::Scalar::Float, 4);
  beforeDiscards_ = {ir::makeStmt(ir::Stmt::Kind::Evaluate, {}, last)};
  // A draw with geometry needs its position, its varyings and its depth.
  if ((module_.rasterised || module_.stage == ir::Stage::Vertex) && !module_.outputs.empty()) {
    ir::Expr& first = module_.outputs.front().value;
    first = ir::makeExpr(ir::Expr::Kind::Sequence, first.type, {last, first});
    return;
  }
  module_.outputs = {{"", ir::makeExpr(ir::Expr::Kind::Sequence, colour,
                                       ir::operandsOf(last, ir::makeConstant(colour, {0, 0, 0, 0})))}};
}

void ProbeEditor::insertInto(ir::Block& block, const ir::Block& original) {
  std::map<std::size_t, ir::Block>& added = insertions_[&original];
  for (std::size_t i = 0; i < block.size(); ++i) {
    if (!block[i].body.empty()) insertInto(block[i].body, original[i].body);
    if (!block[i].other.empty()) insertInto(block[i].other, original[i].other);
    if (block[i].kind == ir::Stmt::Kind::Discard)
      added[i].insert(added[i].end(), beforeDiscards_.begin(), beforeDiscards_.end());
  }
  for (const auto& [at, statements] : std::views::reverse(added)) {
    block.insert(block.begin() + static_cast<std::ptrdiff_t>(at), statements.begin(), statements.end());
  }
}

std::shared_ptr<const bytecode::Program> ProbeEditor::finish() && {
  for (std::size_t id = 0; id < original_.functions.size(); ++id) {
    insertInto(module_.functions[id].body, original_.functions[id].body);
  }
  return bytecode::generate(std::make_shared<const ir::Module>(std::move(module_)));
}

bool isProbeReport(const bytecode::Program& program, std::uint32_t pc) {
  const bytecode::Instruction& instruction = program.code[pc];
  return instruction.op == bytecode::Op::Report && program.reports[instruction.index()].kind == ir::ReportKind::Probe;
}

}  // namespace fragstep
