#include <algorithm>
#include <initializer_list>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/hlsl/builtins/intrinsics.h"
#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/frontends/hlsl/expressions/conversions.h"
#include "core/frontends/hlsl/expressions/expressions.h"
#include "core/frontends/hlsl/program/declarations.h"
#include "core/frontends/hlsl/symbols/listing.h"

namespace fragstep::hlsl {
namespace {

using Written = syntax::Stmt::Kind;
using Lowered = ir::Stmt::Kind;
using Statements = std::span<const syntax::Stmt* const>;

// Each function appends to a block. One that returns a bool says whether the next statement can be reached.
class BodyChecker {
 public:
  explicit BodyChecker(Context& context) : context_(context) {}

  bool appendScope(Statements nodes, Span span, ir::Block& block) {
    const Locals::Inner scope(context_.here.locals);
    return appendAll(nodes, nested(block, Lowered::Scope, span).body);
  }

 private:
  static ir::Stmt& nested(ir::Block& block, Lowered kind, Span span, std::optional<ir::Expr> value = std::nullopt) {
    return block.emplace_back(ir::makeStmt(kind, span, std::move(value)));
  }

  void step(ir::Block& block, Span span) {
    if (!context_.isHidden(span)) nested(block, Lowered::Step, span);
  }

  bool appendAll(Statements nodes, ir::Block& block) {
    bool reached = true;
    for (; reached && !nodes.empty(); nodes = nodes.subspan(1)) reached = append(*nodes.front(), block);
    while (!nodes.empty() && nodes.front()->kind == Written::Empty) nodes = nodes.subspan(1);
    if (nodes.empty()) return reached;
    std::vector<Span>& unreachable = context_.module.unreachable;
    const std::size_t earlier = unreachable.size();
    ir::Block dropped;
    for (const syntax::Stmt* node : nodes) append(*node, dropped);
    unreachable.resize(earlier);
    unreachable.push_back(join(nodes.front()->span, nodes.back()->span));
    return false;
  }

  bool append(const syntax::Stmt& node, ir::Block& block) {
    if (context_.shouldStop()) return true;
    notes::statement(context_, node.span, [&] { return listDeclared(context_); });
    checkAttributes(node);
    switch (node.kind) {
      case Written::Empty: break;
      case Written::Block: return appendScope(node.statements, node.span, block);
      case Written::Expression:
        step(block, node.span);
        evaluate(*node.value, node.span, block);
        break;
      case Written::Declaration: declare(node, block, false); break;
      case Written::If: return appendIf(node, block);
      case Written::For:
      case Written::While:
      case Written::Do: appendLoop(node, block); break;
      case Written::Switch: appendSwitch(node, block); break;
      case Written::Label: context_.report(node.span, "a label must stand directly inside a 'switch'"); break;
      case Written::Return: appendReturn(node, block); return false;
      case Written::Break:
      case Written::Continue: appendJump(node, block); return false;
      case Written::Discard:
        context_.requireFragment("discard", node.span);
        step(block, node.span);
        nested(block, Lowered::Demote, node.span);
        break;
    }
    return true;
  }

  void checkAttributes(const syntax::Stmt& node) {
    for (const auto& [one, other] :
         {std::pair{"branch", "flatten"}, std::pair{"loop", "unroll"}, std::pair{"fastopt", "unroll"}}) {
      if (const syntax::Attribute* second = findAttribute(node.attributes, other);
          second != nullptr && findAttribute(node.attributes, one) != nullptr) {
        context_.error(second->name.span, "[{}] and [{}] cannot go together", one, other);
      }
    }
  }

  void evaluate(const syntax::Expr& node, Span span, ir::Block& block) {
    if (node.kind == syntax::Expr::Kind::Comma) {
      for (const syntax::Expr* item : node.operands) evaluate(*item, span, block);
    } else if (isClip(context_, node)) {
      nested(nested(block, Lowered::If, span, checkClip(context_, node).expr).body, Lowered::Demote, span);
    } else {
      nested(block, Lowered::Evaluate, span, checkExpression(context_, node).expr);
    }
  }

  void declare(const syntax::Stmt& node, ir::Block& block, bool leaksFromLoop) {
    const syntax::Declaration& declaration = *node.declaration;
    if (declaration.kind != syntax::Declaration::Kind::Variables) return checkDeclaration(context_, declaration, block);
    if (!declaration.declarators.empty()) step(block, node.span);
    checkVariables(context_, declaration, block, {.leaksFromLoop = leaksFromLoop});
  }

  // A body is a scope even without braces.
  bool appendBody(const syntax::Stmt& node, ir::Block& block) {
    const syntax::Stmt* const only = &node;
    if (node.kind == Written::Declaration || node.kind == Written::For)
      return appendScope({&only, 1}, node.span, block);
    return append(node, block);
  }

  bool appendIf(const syntax::Stmt& first, ir::Block& outer) {
    ir::Block* block = &outer;
    bool reached = false;
    for (const syntax::Stmt* node = &first; node != nullptr; node = node->other) {
      if (node->kind != Written::If) return appendBody(*node, *block) || reached;
      step(*block, node->head);
      ir::Stmt& branch = nested(*block, Lowered::If, node->head, checkCondition(context_, *node->value).expr);
      reached = appendBody(*node->body, branch.body) || reached;
      block = &branch.other;
    }
    return true;
  }

  // `[unroll(4)]` makes four copies of the body, so the loop ends after as many turns whatever its condition says.
  std::optional<ir::Expr> countTurns(const syntax::Stmt& node, ir::Block& block) {
    const syntax::Attribute* unroll = findAttribute(node.attributes, "unroll");
    if (unroll == nullptr || unroll->arguments.empty()) return std::nullopt;
    const auto turns = requireConstantInteger(context_, checkExpression(context_, *unroll->arguments.front()),
                                              "the count of [unroll]");
    if (!turns || *turns <= 0) return std::nullopt;
    const Maker make{node.head};
    const ir::Type type = numbers(ir::Scalar::Uint);
    const ir::Expr left = ir::makeVariable(context_.module, context_.addTemporary(type), node.head);
    nested(block, Lowered::Evaluate, node.head,
           ir::makeAssign(left, ir::makeConstant(type, {static_cast<ir::Word>(*turns)}), node.head));
    ir::Expr fewer =
        ir::makeAssign(left, make.apply(Intrinsic::Subtract, type, left, make.number(ir::Scalar::Uint, 1)), node.head);
    return make.apply(Intrinsic::NotEqual, numbers(ir::Scalar::Bool), std::move(fewer),
                      make.number(ir::Scalar::Uint, 0));
  }

  static void leaveUnless(ir::Expr condition, ir::Block& block) {
    const Span span = condition.span;
    nested(nested(block, Lowered::If, span, std::move(condition)).other, Lowered::Break, span);
  }

  // Before HLSL 2021, the variables of a `for` belong to the scope round it.
  void appendLoop(const syntax::Stmt& node, ir::Block& outer) {
    const bool hasScope = node.kind == Written::For && context_.declared.rules2021;
    std::optional<Locals::Inner> scope;
    if (hasScope) scope.emplace(context_.here.locals);
    ir::Block& block = hasScope ? nested(outer, Lowered::Scope, node.span).body : outer;
    if (node.initialiser == nullptr) {
      step(block, node.head);
    } else if (node.initialiser->kind == Written::Declaration) {
      declare(*node.initialiser, block, !hasScope);
    } else {
      append(*node.initialiser, block);
    }
    std::optional<ir::Expr> hasTurnsLeft = countTurns(node, block);
    ir::Stmt loop = ir::makeStmt(Lowered::Loop, node.head);
    bool isEndless = node.value == nullptr;
    const auto checkTest = [&] {
      Value test = checkCondition(context_, *node.value);
      isEndless = constantInteger(context_, test).value_or(0) != 0;
      return std::move(test.expr);
    };
    if (node.value != nullptr && node.kind != Written::Do) loop.value = checkTest();
    step(loop.other, node.next != nullptr ? node.next->span : node.value != nullptr ? node.value->span : node.head);
    if (node.next != nullptr) evaluate(*node.next, node.next->span, loop.other);
    ++context_.function.loops;
    appendBody(*node.body, loop.body);
    --context_.function.loops;
    if (node.kind == Written::Do) leaveUnless(checkTest(), loop.other);
    // A helper might never leave a loop that only a `discard` was to end.
    if (isEndless && !hasTurnsLeft) endRunsAtDiscards(loop.body);
    if (hasTurnsLeft) leaveUnless(std::move(*hasTurnsLeft), loop.other);
    block.push_back(std::move(loop));
  }

  // `default` is the label without a number.
  void addLabel(const syntax::Stmt& node, std::set<std::optional<ir::Word>>& seen, ir::Stmt& arm) {
    std::optional<ir::Word> label;
    if (node.value != nullptr) {
      const auto number = requireConstantInteger(context_, checkExpression(context_, *node.value), "a 'case' label");
      if (!number) return;
      label = arm.labels.emplace_back(static_cast<ir::Word>(*number));
    }
    arm.isDefault = arm.isDefault || !label;
    if (!seen.insert(label).second) context_.report(node.span, "this 'switch' already has such a label");
  }

  void appendSwitch(const syntax::Stmt& node, ir::Block& block) {
    Value selector = checkExpression(context_, *node.value);
    const bool isUnsigned = selector.numeric().scalar == ir::Scalar::Uint;
    coerce(context_, selector, numbers(isUnsigned ? ir::Scalar::Uint : ir::Scalar::Int), "the value of a 'switch'");
    step(block, node.head);
    ir::Block& arms = nested(block, Lowered::Switch, node.head, std::move(selector.expr)).body;
    const auto isLabel = [](const syntax::Stmt* one) { return one->kind == Written::Label; };
    Statements rest = node.statements;
    if (!context_.damaged && (rest.empty() || !isLabel(rest.front()) || isLabel(rest.back()))) {
      context_.report(node.head, "a 'switch' must begin with a label and end with a statement");
    }
    const Locals::Inner scope(context_.here.locals);
    std::set<std::optional<ir::Word>> seen;
    ++context_.function.switches;
    while (!rest.empty()) {
      ir::Stmt& arm = nested(arms, Lowered::Case, rest.front()->span);
      for (; !rest.empty() && isLabel(rest.front()); rest = rest.subspan(1)) addLabel(*rest.front(), seen, arm);
      const Statements own = rest.first(static_cast<std::size_t>(std::ranges::find_if(rest, isLabel) - rest.begin()));
      if (!own.empty())
        appendAll(own, nested(arm.body, Lowered::Scope, join(own.front()->span, own.back()->span)).body);
      rest = rest.subspan(own.size());
    }
    --context_.function.switches;
  }

  void appendJump(const syntax::Stmt& node, ir::Block& block) {
    const bool breaks = node.kind == Written::Break;
    if (context_.function.loops + (breaks ? context_.function.switches : 0) == 0) {
      context_.report(node.span,
                      breaks ? "'break' must be inside a loop or a 'switch'" : "'continue' must be inside a loop");
    }
    step(block, node.span);
    nested(block, breaks ? Lowered::Break : Lowered::Continue, node.span);
  }

  void appendReturn(const syntax::Stmt& node, ir::Block& block) {
    context_.function.hasReturn = true;
    step(block, node.span);
    const ir::Type type = context_.module.functions[context_.function.id].returnType;
    std::optional<Value> value;
    if (node.value != nullptr) value = checkExpression(context_, *node.value);
    if (context_.declared.functions[context_.function.id].broken) return;
    if (!value) {
      if (!type.isVoid()) context_.error(node.span, "this 'return' needs a value of type '{}'", nameOf(type));
    } else if (!type.isVoid()) {
      coerce(context_, *value, type, "the value returned");
    } else if (value->type().isVoid() || value->failed()) {
      nested(block, Lowered::Evaluate, node.span, std::exchange(value, std::nullopt)->expr);
    } else {
      context_.report(value->span(), "a 'void' function cannot return a value");
    }
    nested(block, Lowered::Return, node.span, value ? std::optional(std::move(value->expr)) : std::nullopt);
  }

  Context& context_;
};

}  // namespace

ir::Block checkBody(Context& context, const syntax::Stmt& body) {
  ir::Block block;
  BodyChecker(context).appendScope(body.statements, body.span, block);
  return block;
}

void endRunsAtDiscards(ir::Block& block) {
  for (ir::Stmt& stmt : block) {
    endRunsAtDiscards(stmt.body);
    endRunsAtDiscards(stmt.other);
  }
  if (!block.empty() && block.back().kind == ir::Stmt::Kind::Demote) block.back().kind = ir::Stmt::Kind::Discard;
}

}  // namespace fragstep::hlsl
