#include "interpreter/analysis/probe/statement_sites.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "interpreter/trace/replay/expression_uses.h"
#include "interpreter/trace/replay/quad_state.h"

#include "core/frontends/front_ends.h"
#include "core/ir/build.h"

namespace fragstep {
namespace {

using StmtKind = ir::Stmt::Kind;

std::optional<ir::VariableId> variableStoredBy(const ir::Stmt& stmt) {
  if (stmt.kind == StmtKind::Declare) return stmt.id;
  if (stmt.kind != StmtKind::Evaluate || stmt.value->kind != ir::Expr::Kind::Assign) return std::nullopt;
  return ir::rootOf(stmt.value->operands[0]).id;
}

// In SPIR-V, `?:`, `&&` and `||` are branches, which set only temporaries. Their statement goes on after them.
bool isPartOfExpression(const ir::Module& module, const ir::Stmt& stmt) {
  if (const auto stored = variableStoredBy(stmt)) return module.variables[*stored].hidden;
  const auto inner = [&](const ir::Stmt& part) { return isPartOfExpression(module, part); };
  return stmt.kind == StmtKind::If && std::ranges::all_of(stmt.body, inner) && std::ranges::all_of(stmt.other, inner);
}

// Collects the statements whose spans `wanted` picks, in the order of the source.
class SiteFinder {
 public:
  SiteFinder(const ir::Module& module, std::function<bool(Span)> wanted) : module_(module), wanted_(std::move(wanted)) {
    for (; function_ < module.functions.size(); ++function_) {
      locals_ = module.functions[function_].parameters;
      stored_.clear();
      walk(module.functions[function_].body, nullptr);
    }
  }

  std::vector<StatementSite> take() && { return std::move(sites_); }

 private:
  void walk(const ir::Block& block, const ir::Stmt* endsTurnOf) {
    const std::size_t outer = locals_.size();
    for (std::size_t i = 0; i < block.size(); ++i) {
      const ir::Stmt& stmt = block[i];
      if (stmt.kind == StmtKind::Step && wanted_(stmt.span)) add(block, i, endsTurnOf);
      if (stmt.kind == StmtKind::Declare) locals_.push_back(stmt.id);
      if (stmt.kind == StmtKind::Inlined) enterInlined(stmt.id);
      if (const auto stored = undeclaredLocalOf(stmt)) stored_.insert(*stored);
      walk(stmt.body, nullptr);
      walk(stmt.other, stmt.kind == StmtKind::Loop ? &stmt : nullptr);
    }
    locals_.resize(outer);
  }

  // A local of a machine-level module exists from its first store, whatever block that is in.
  std::optional<ir::VariableId> undeclaredLocalOf(const ir::Stmt& stmt) const {
    const std::optional<ir::VariableId> id =
        traitsOf(module_.language).machineLevel ? variableStoredBy(stmt) : std::nullopt;
    return id && module_.variables[*id].storage == ir::Storage::Local && !module_.variables[*id].hidden ? id
                                                                                                        : std::nullopt;
  }

  // Each inlined call has variables of its own, which replace those of the function's earlier calls.
  void enterInlined(std::uint32_t call) {
    if (call == ir::kNone || !entered_.insert(call).second) return;
    const Span callee = module_.functions[module_.inlinedCalls[call].function].span;
    std::erase_if(stored_, [&](ir::VariableId id) { return callee.contains(module_.variables[id].scope); });
  }

  void add(const ir::Block& block, std::size_t step, const ir::Stmt* endsTurnOf) {
    StatementSite site{function_, &block, step, step + 1, {}, endsTurnOf};
    std::vector<ir::VariableId> locals = locals_;
    locals.insert(locals.end(), stored_.begin(), stored_.end());
    for (; site.end < block.size(); ++site.end) {
      const ir::Stmt& stmt = block[site.end];
      if (stmt.kind == StmtKind::Declare) locals.push_back(stmt.id);
      if (const auto stored = undeclaredLocalOf(stmt)) locals.push_back(*stored);
      if (traitsOf(module_.language).machineLevel && isPartOfExpression(module_, stmt)) continue;
      if (stmt.kind == StmtKind::Loop) site.headOf = &stmt;
      if (stmt.kind != StmtKind::Declare && stmt.kind != StmtKind::Evaluate) break;
    }
    site.visible = visibleAt(site.span(), std::move(locals));
    const auto start = [](const StatementSite& one) { return one.span().begin; };
    const auto place = std::ranges::upper_bound(sites_, start(site), {}, start);
    sites_.insert(place, std::move(site));
  }

  // Where debug information gives scopes, those scopes decide what is visible.
  std::vector<ir::VariableId> visibleAt(Span span, std::vector<ir::VariableId> locals) const {
    std::vector<ir::VariableId> visible;
    for (ir::VariableId id = 0; id < module_.variables.size(); ++id) {
      const ir::Variable& variable = module_.variables[id];
      if (isGlobal(variable) && !variable.hidden) visible.push_back(id);
      if (variable.function == function_ && variable.scope.valid()) locals.push_back(id);
    }
    std::erase_if(locals, [&](ir::VariableId id) {
      const ir::Variable& variable = module_.variables[id];
      const Span scope = variable.scope;
      const bool inScope = scope.file == span.file && span.begin < scope.end && span.end > scope.begin;
      return variable.hidden || (scope.valid() && !inScope && variable.storage != ir::Storage::Parameter);
    });
    std::ranges::sort(locals, {}, [&](ir::VariableId id) { return std::pair(module_.variables[id].scope.begin, id); });
    visible.insert(visible.end(), locals.begin(), locals.end());
    return visible;
  }

  const ir::Module& module_;
  std::function<bool(Span)> wanted_;
  ir::FunctionId function_ = 0;
  std::vector<ir::VariableId> locals_;
  std::set<ir::VariableId> stored_;
  std::set<std::uint32_t> entered_;
  std::vector<StatementSite> sites_;
};

Span lineSpanOf(const SourceSet& sources, const TextPlace& place) {
  for (FileId file = 0; file < sources.size(); ++file) {
    if (!sources.file(file).hidden && sources.file(file).name == place.file) return sources.lineSpan(file, place.line);
  }
  return {};
}

[[noreturn]] void refuseLine(const ir::Module& module, const Place& place) {
  std::optional<Place> nearest;
  for (const ir::Function& function : module.functions) {
    forEachStmtIn(function.body, [&](const ir::Stmt& stmt) {
      if (stmt.kind != StmtKind::Step) return;
      Place other = placeOf(module.sources, stmt.span);
      if (other.file == place.file &&
          (!nearest || std::abs(other.line - place.line) <= std::abs(nearest->line - place.line))) {
        nearest = std::move(other);
      }
    });
  }
  std::string message = "there is no statement on this line";
  if (nearest) message += fmt::format("; the nearest is on line {}", nearest->reported().line);
  if (nearest && nearest->mapped) message += fmt::format(" (physical line {})", nearest->line);
  const Span line = lineSpanOf(module.sources, place);
  throw InputError(line.valid() ? module.sources.placeOfLine(line.file, place.line) : Place{place.file, place.line},
                   message);
}

// On a line such as `a = 1.; b = 2.;`, choose the last statement, which sees what the whole line did.
std::size_t likeliestSite(const ir::Module& module, const std::vector<StatementSite>& sites, int column) {
  std::size_t chosen = 0;
  for (std::size_t next = 1; next < sites.size(); ++next) {
    const StatementSite& site = sites[next];
    const bool carriesOn =
        site.block == sites[chosen].block && site.step == sites[chosen].end && site.end > site.step + 1;
    if (column > 0 ? module.sources.locate(site.span()).column <= column : carriesOn) chosen = next;
  }
  return chosen;
}

std::optional<std::string> assignedBy(const ir::Module& module, const ir::Stmt& stmt) {
  const auto isPlain = [](const ir::Type& type) { return type.isScalar() || type.isVector(); };
  const auto nameOfVariable = [&](ir::VariableId id) {
    const ir::Variable& variable = module.variables[id];
    return !variable.hidden && isPlain(variable.type) ? std::optional(variable.name) : std::nullopt;
  };
  if (!stmt.value) return std::nullopt;
  if (stmt.kind == StmtKind::Declare) return nameOfVariable(stmt.id);
  if (stmt.value->kind != ir::Expr::Kind::Assign && stmt.value->kind != ir::Expr::Kind::Update) return std::nullopt;
  const ir::Expr& target = stmt.value->operands[0];
  // Machine-level spans are whole lines, so a part of a variable has no text of its own.
  if (target.kind == ir::Expr::Kind::Variable || traitsOf(module.language).machineLevel)
    return nameOfVariable(ir::rootOf(target).id);
  if (!isPlain(target.type) || !isShown(module.sources, target.span) || !usesOf(target, module).isPure(module))
    return std::nullopt;
  return std::string(module.sources.text(target.span));
}

}  // namespace

std::vector<std::vector<StatementSite>> sitesAt(const ir::Module& module, const TextPlace& place) {
  const Span line = lineSpanOf(module.sources, place);
  const auto startsHere = [&](Span span) { return line.valid() && line.contains({span.file, span.begin, span.begin}); };
  const auto passesThrough = [&](Span span) {
    return span.file == line.file && span.begin < line.begin && line.begin < span.end;
  };
  std::vector<StatementSite> sites = SiteFinder(module, startsHere).take();
  if (sites.empty()) sites = SiteFinder(module, passesThrough).take();
  if (sites.empty()) refuseLine(module, place);

  const auto likeliest = sites.begin() + static_cast<std::ptrdiff_t>(likeliestSite(module, sites, place.column));
  std::rotate(sites.begin(), likeliest, sites.end());
  std::vector<std::vector<StatementSite>> choices;
  for (StatementSite& site : sites) {
    // Another compiler may have copied a statement, as where it inlined or unrolled.
    const auto together = std::ranges::find_if(choices, [&](const std::vector<StatementSite>& choice) {
      if (traitsOf(module.language).machineLevel) return site.span() == choice[0].span();
      return site.headOf != nullptr && site.headOf == choice[0].headOf;
    });
    (together != choices.end() ? *together : choices.emplace_back()).push_back(std::move(site));
  }
  return choices;
}

std::vector<Assignment> assignmentsAround(const ir::Module& module, const TextPlace& place) {
  const Span line = lineSpanOf(module.sources, place);
  const auto function = std::ranges::find_if(module.functions, [&](const ir::Function& one) {
    return line.valid() && one.span.file == line.file && one.span.begin <= line.end && line.begin < one.span.end;
  });
  if (function == module.functions.end()) return {};
  std::map<int, Assignment> byLine;
  for (const StatementSite& site :
       SiteFinder(module, [&](Span span) { return function->span.contains(span); }).take()) {
    for (std::size_t i = site.step + 1; i < site.end && site.headOf == nullptr; ++i) {
      const TextPlace where = placeOf(module.sources, site.span());
      if (auto target = assignedBy(module, (*site.block)[i])) byLine[where.line] = {where, std::move(*target)};
    }
  }
  std::vector<Assignment> assignments;
  assignments.reserve(byLine.size());
  for (auto& [number, assignment] : byLine) assignments.push_back(std::move(assignment));
  return assignments;
}

std::string mainFileOf(const Player& player, std::size_t pass, ir::Stage stage) {
  const Pass& code = player.scene().code.passes[pass];
  std::string name = stage == ir::Stage::Fragment ? code.source.name : code.vertex->source.value_or(SceneSource()).name;
  const ir::Module& module = *player.pass(pass).stage(stage).module;
  // A module that was compiled elsewhere shows the sources that it carries, and one that was made has its own.
  if ((!traitsOf(module.language).machineLevel && !name.empty()) || module.entry == ir::kNone) return name;
  std::string first;
  for (const ir::FunctionId id : {module.entry, ir::FunctionId{0}}) {
    forEachStmtIn(module.functions[id].body, [&](const ir::Stmt& stmt) {
      if (first.empty() && stmt.kind == StmtKind::Step) first = placeOf(module.sources, stmt.span).file;
    });
  }
  return first.empty() ? name : first;
}

}  // namespace fragstep
