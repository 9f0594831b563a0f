#include "interpreter/debugger/session/hover.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "core/frontends/front_ends.h"
#include "core/source/characters.h"
#include "interpreter/trace/replay/expression_uses.h"
#include "interpreter/trace/replay/variables.h"

namespace fragstep {
namespace {

bool isSameExpression(const ir::Expr& a, const ir::Expr& b) {
  return a.kind == b.kind && a.intrinsic == b.intrinsic && a.id == b.id && a.type == b.type && a.words == b.words &&
         std::ranges::equal(a.operands, b.operands, isSameExpression);
}

bool applies(const ir::Expr& expr, Intrinsic intrinsic) {
  return expr.kind == ir::Expr::Kind::Intrinsic && expr.intrinsic == intrinsic;
}

// HLSL spreads a scalar and cuts a vector short by a swizzle. A built-in may end in one too, which is its own.
bool isImplicitReshape(const ir::Expr& expr) {
  using enum ir::Expr::Kind;
  if (expr.kind != Swizzle || expr.type.notation() != ir::Notation::Hlsl) return false;
  const ir::Expr& whole = expr.operands[0];
  return whole.type.slots() == 1 || whole.kind == Variable || whole.kind == Field || whole.kind == Index ||
         whole.kind == Swizzle || whole.kind == Call;
}

// An implicit conversion has its operand's span.
const ir::Expr& withoutImplicitConversions(const ir::Expr& expr) {
  const auto wraps = [](const ir::Expr& outer) { return outer.operands[0].span == outer.span; };
  const bool converts = applies(expr, Intrinsic::Convert);
  if (!(converts || isImplicitReshape(expr)) || !wraps(expr))
    return expr;  // NOLINT(bugprone-return-const-ref-from-parameter): the callers pass nodes of a tree.
  const ir::Expr& operand = expr.operands[0];
  // HLSL raises a negative float to zero on its way to a uint.
  const bool raises = converts && applies(operand, Intrinsic::Max) && wraps(operand);
  return withoutImplicitConversions(raises ? operand.operands[0] : operand);
}

// Finds the outermost expressions among those with the smallest span round a byte. There are several where the
// byte is in a macro's name or argument.
class ExpressionFinder {
 public:
  ExpressionFinder(const ir::Module& module, Span byte)
      : sources_(module.sources), macros_(module.macros), byte_(byte) {
    search(module.initialisers);
    for (const ir::Function& function : module.functions) search(function.body);
  }

  const ir::Expr* result() const {
    if (found_.empty()) return nullptr;
    const ir::Expr* expr = found_.front();
    const bool agree =
        std::ranges::all_of(found_, [&](const ir::Expr* other) { return isSameExpression(*expr, *other); });
    // A macro that stands for whole statements has no value.
    if (!agree || std::ranges::find(statements_, expr->span) != statements_.end()) return nullptr;
    // All of a macro's expansion has one span, so there a written conversion looks like an implicit one.
    return isMacroUse(expr->span) ? expr : &withoutImplicitConversions(*expr);
  }

 private:
  bool isMacroUse(Span span) const {
    const std::string_view text = sources_.text(span);
    const std::string name(text.begin(), std::ranges::find_if_not(text, isWordByte));
    const auto macro = macros_.find(name);
    return macro != macros_.end() && (name == text || (text[name.size()] == '(' && text.ends_with(')')));
  }

  // Such as the 1 of `i++`, whose span is the operator.
  bool isImpliedConstant(const ir::Expr& expr) const {
    const char first = sources_.text(expr.span).front();
    return expr.kind == ir::Expr::Kind::Constant && first != '.' && !isWordByte(first);
  }

  void search(const ir::Block& block) {
    forEachStmtIn(block, [&](const ir::Stmt& stmt) {
      const bool holdsAValue = stmt.kind == ir::Stmt::Kind::Evaluate || stmt.kind == ir::Stmt::Kind::Step;
      if (!holdsAValue && stmt.span.contains(byte_)) statements_.push_back(stmt.span);
      if (stmt.value) search(*stmt.value, {});
    });
  }

  void search(const ir::Expr& expr, Span outer) {
    if (expr.span.contains(byte_) && expr.span != outer && !isImpliedConstant(expr)) {
      if (!found_.empty() && lengthOf(expr) < lengthOf(*found_.front())) found_.clear();
      if (found_.empty() || expr.span == found_.front()->span) found_.push_back(&expr);
      outer = expr.span;
    }
    for (const ir::Expr& operand : expr.operands) search(operand, outer);
  }

  static std::uint32_t lengthOf(const ir::Expr& expr) { return expr.span.end - expr.span.begin; }

  const SourceSet& sources_;
  const MacroTable& macros_;
  Span byte_;
  std::vector<const ir::Expr*> found_;
  std::vector<Span> statements_;
};

std::optional<Hover> hoverDeclaration(Span byte, const Replay& replay, int lane) {
  const Trace& trace = replay.trace();
  for (ir::VariableId id = 0; id < trace.variables.size(); ++id) {
    const ir::Variable& variable = trace.variables[id];
    if (variable.hidden || !variable.span.contains(byte) || trace.sources.text(variable.span) != variable.name)
      continue;
    if (replay.lane(lane).live[id] != 0) return Hover{variable.span, {.value = valueOf(replay, lane, id)}};
  }
  return std::nullopt;
}

std::optional<Hover> hoverExpression(Span byte, const Replay& replay, int lane, const ir::Module& module,
                                     Evaluator& evaluator) {
  const ir::Expr* expr = ExpressionFinder(module, byte).result();
  if (expr == nullptr || expr->type.isVoid()) return std::nullopt;
  const char first = module.sources.text(expr->span).front();
  const bool isLiteral =
      expr->kind == ir::Expr::Kind::Constant && (first == '.' || std::isdigit(static_cast<unsigned char>(first)) != 0);
  if (isLiteral) return std::nullopt;
  if (!usesOf(*expr, module).isPure(module)) {
    return Hover{expr->span, {.error = "this has side effects, so it is not evaluated"}};
  }
  return Hover{expr->span, evaluator.evaluate(*expr, replay, lane)};
}

// The name under the byte, with any "a.b." before it; invalid for a member of a call or an element.
Span dottedNameAt(Span byte, std::string_view text) {
  if (!isWordByte(text[byte.begin])) return {};
  Span span = byte;
  while (span.end < text.size() && isWordByte(text[span.end])) ++span.end;
  while (span.begin > 0 && (isWordByte(text[span.begin - 1]) || text[span.begin - 1] == '.')) --span.begin;
  const std::size_t before = text.substr(0, span.begin).find_last_not_of(" \t\n");
  const bool isMember = text[span.begin] == '.' || (before != std::string_view::npos && text[before] == '.');
  return isMember || std::isdigit(static_cast<unsigned char>(text[span.begin])) != 0 ? Span() : span;
}

// Without exact spans, a name is only trusted in a running function, and where it can mean one variable.
std::optional<Hover> hoverName(Span byte, const Replay& replay, int lane, Evaluator& evaluator) {
  const Trace& trace = replay.trace();
  const Span span = dottedNameAt(byte, trace.sources.file(byte.file).text);
  if (!span.valid()) return std::nullopt;
  const std::string_view text = trace.sources.text(span);
  const std::string_view root = text.substr(0, text.find('.'));

  for (int frame = 0; const CallState* call = callAt(replay, lane, frame); ++frame) {
    const ir::FunctionId function = call->call->id;
    const Span definition = trace.functions[function].span;
    const bool inStatement = call->line != nullptr && call->line->span.contains(byte);
    if (!definition.contains(byte) && !inStatement) continue;
    const auto meanings = std::ranges::count_if(trace.variables, [&](const ir::Variable& variable) {
      return !variable.hidden && variable.name == root && (isGlobal(variable) || variable.function == function);
    });
    if (meanings != 1) return std::nullopt;
    return Hover{span, evaluator.evaluate(text, replay, lane, frame)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Hover> hoverAt(FileId file, std::uint32_t offset, const Replay& replay, int lane, const TracedRun* run,
                             Evaluator& evaluator) {
  const Trace& trace = replay.trace();
  if (file >= trace.sources.size() || offset >= trace.sources.file(file).text.size()) return std::nullopt;
  const Span byte{file, offset, offset + 1};
  if (std::optional<Hover> declaration = hoverDeclaration(byte, replay, lane)) return declaration;
  // Machine-level spans are whole lines.
  if (run == nullptr || traitsOf(trace.language).machineLevel) return hoverName(byte, replay, lane, evaluator);
  return hoverExpression(byte, replay, lane, *run->program->module, evaluator);
}

}  // namespace fragstep
