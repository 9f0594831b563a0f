#include "core/frontends/glsl/program/statements.h"

#include <optional>
#include <span>
#include <unordered_set>
#include <utility>

#include "core/frontends/glsl/expressions/expressions.h"
#include "core/frontends/glsl/program/declarations.h"
#include "core/frontends/glsl/program/sksl.h"
#include "core/frontends/glsl/symbols/notes.h"
#include "core/ir/build.h"
#include "core/ir/constant.h"

namespace fragstep::check {

namespace {

using Statements = std::span<const syntax::Stmt* const>;

// Each `add` function appends a statement to a block. A bool result says whether control can reach the next statement.
class StatementChecker {
 public:
  explicit StatementChecker(Context& context) : context_(context) {}

  // With `sharesScope`, names inside the braces clash with the parameters or the loop's counter.
  bool addBraces(const syntax::Stmt& node, ir::Block& block, bool sharesScope) {
    std::optional<Scopes::Inner> scope;
    if (!sharesScope) scope.emplace(context_.scopes);
    return addSequence(node.statements, openScope(block, node.span));
  }

 private:
  using Kind = ir::Stmt::Kind;

  bool isTraced() const { return !context_.module.functions[context_.function.id].hidden; }

  void addStep(ir::Block& block, Span span) {
    if (!context_.isHidden(span)) block.push_back(ir::makeStmt(Kind::Step, span));
  }

  ir::Block& openScope(ir::Block& block, Span span) {
    return isTraced() ? block.emplace_back(ir::makeStmt(Kind::Scope, span)).body : block;
  }

  void addEvaluation(const syntax::Expr& node, Span span, ir::Block& block) {
    addStep(block, span);
    block.push_back(ir::makeStmt(Kind::Evaluate, span, checkExpression(context_, node).expr));
  }

  bool addSequence(Statements nodes, ir::Block& block) {
    bool continues = true;
    ir::Block dropped;
    std::optional<Span> unreachable;
    const std::size_t reachable = context_.module.unreachable.size();
    for (const syntax::Stmt* node : nodes) {
      if (continues) {
        continues = add(*node, block);
      } else if (node->kind != syntax::Stmt::Kind::Empty) {
        const bool mayRun = std::exchange(context_.function.mayRun, false);
        add(*node, dropped);
        context_.function.mayRun = mayRun;
        unreachable = join(unreachable.value_or(node->span), node->span);
      }
    }
    if (unreachable && !context_.isHidden(*unreachable)) {
      std::vector<Span>& spans = context_.module.unreachable;
      while (spans.size() > reachable && unreachable->contains(spans.back())) spans.pop_back();
      spans.push_back(*unreachable);
    }
    return continues;
  }

  bool add(const syntax::Stmt& node, ir::Block& block) {
    using enum syntax::Stmt::Kind;
    if (context_.shouldStop()) return true;
    noteStatement(context_, node.span);
    switch (node.kind) {
      case Empty: break;
      case Block: return addBraces(node, block, false);
      case Expression: addEvaluation(*node.value, node.span, block); break;
      case Declaration: addDeclaration(node, block); break;
      case If: return addIf(node, block);
      case For:
      case While: addLoop(node, block); break;
      case Do: addDoLoop(node, block); break;
      case Switch: addSwitch(node, block); break;
      case Case:
      case Default: context_.error(node.span, "a label must stand directly inside a 'switch'"); break;
      case Return: addReturn(node, block); return false;
      case Break:
      case Continue:
      case Discard:
      case Demote: addJump(node, block); return node.kind == Demote;
    }
    return true;
  }

  void addDeclaration(const syntax::Stmt& node, ir::Block& block) {
    const syntax::Declaration& declaration = *node.declaration;
    if (declaration.kind == syntax::Declaration::Kind::Variables && !declaration.declarators.empty()) {
      addStep(block, node.span);
    }
    checkDeclaration(context_, declaration, block);
  }

  // The body of an `if` or a `do`, which is a scope even without braces.
  bool addBody(const syntax::Stmt& node, ir::Block& block) {
    if (node.kind == syntax::Stmt::Kind::Block) return addBraces(node, block, false);
    const Scopes::Inner scope(context_.scopes);
    return addUnbraced(node, block);
  }

  // The body of a `for` or a `while` is in the scope of the loop's head. Before GLSL 1.30 and ES 3.00, braces round
  // the body open a scope of their own.
  void addLoopBody(const syntax::Stmt& node, ir::Block& block) {
    if (node.kind == syntax::Stmt::Kind::Block) {
      addBraces(node, block, context_.dialect.enforces(130, 300) || context_.dialect.rules.alwaysOneLoopScope);
    } else {
      addUnbraced(node, block);
    }
  }

  bool addUnbraced(const syntax::Stmt& node, ir::Block& block) {
    if (node.kind == syntax::Stmt::Kind::Declaration && !context_.dialect.rules.unbracedDeclarations) {
      context_.error(node.span, "a declaration here needs braces round it");
    }
    return add(node, block);
  }

  bool addIf(const syntax::Stmt& first, ir::Block& block) {
    bool continues = false;
    bool& mayRun = context_.function.mayRun;
    const bool chainRuns = mayRun;
    ir::Block* rest = &block;
    const syntax::Stmt* node = &first;
    for (; node != nullptr && node->kind == syntax::Stmt::Kind::If; node = node->other) {
      addStep(*rest, node->head);
      Value condition = checkCondition(context_, *node->value);
      const auto known = condition.constant ? ir::evaluateConstant(condition.expr, context_.module) : std::nullopt;
      ir::Stmt& branch = rest->emplace_back(ir::makeStmt(Kind::If, node->head, std::move(condition.expr)));
      const bool testRuns = mayRun;
      mayRun = testRuns && (!known || known->front() != 0);
      continues = addBody(*node->body, branch.body) || continues;
      mayRun = testRuns && (!known || known->front() == 0);
      rest = &branch.other;
    }
    continues = node == nullptr || addBody(*node, *rest) || continues;
    mayRun = chainRuns;
    return continues;
  }

  static void addBreakUnless(ir::Expr condition, ir::Block& block) {
    const Span span = condition.span;
    block.emplace_back(ir::makeStmt(Kind::If, span, std::move(condition)))
        .other.push_back(ir::makeStmt(Kind::Break, span));
  }

  // `while (bool more = next())`
  void addDeclaredCondition(const syntax::Declaration& declaration, ir::Block& block) {
    checkDeclaration(context_, declaration, block);
    const syntax::Name& name = declaration.declarators.front().name;
    addBreakUnless(checkCondition(context_, {.kind = syntax::Expr::Kind::Word, .token = name, .span = name.span}).expr,
                   block);
  }

  // Each turn ends with a step: at the next-expression, or else the test, or else the head.
  void addLoop(const syntax::Stmt& node, ir::Block& outer) {
    const bool isWhile = node.kind == syntax::Stmt::Kind::While;
    if (isWhile) context_.require(Feature::WhileLoops, node.head);
    const Scopes::Inner scope(context_.scopes);
    ir::Block& block = openScope(outer, node.span);
    if (node.initialiser != nullptr) {
      add(*node.initialiser, block);
    } else {
      addStep(block, node.head);
    }
    ir::Stmt& loop = block.emplace_back(ir::makeStmt(Kind::Loop, node.head));
    if (node.value != nullptr) loop.value = checkCondition(context_, *node.value).expr;
    if (node.declaration != nullptr) addDeclaredCondition(*node.declaration, loop.body);
    if (node.next != nullptr) {
      addEvaluation(*node.next, node.next->span, loop.other);
    } else {
      addStep(loop.other, node.value != nullptr ? node.value->span : node.head);
    }
    if (context_.dialect.strictEs2 && !isWhile) checkEs2Loop(context_, block);
    ++context_.function.loops;
    addLoopBody(*node.body, loop.body);
    --context_.function.loops;
  }

  void addDoLoop(const syntax::Stmt& node, ir::Block& block) {
    context_.require(Feature::WhileLoops, node.head);
    addStep(block, node.head);
    ir::Stmt& loop = block.emplace_back(ir::makeStmt(Kind::Loop, node.head));
    ++context_.function.loops;
    addBody(*node.body, loop.body);
    --context_.function.loops;
    addStep(loop.other, node.value->span);
    addBreakUnless(checkCondition(context_, *node.value).expr, loop.other);
  }

  struct Labels {
    ir::Type type;
    std::unordered_set<ir::Word> values;
    bool hasDefault = false;
  };

  void addLabel(const syntax::Stmt& node, Labels& labels, ir::Stmt& target) {
    if (labels.hasDefault && context_.dialect.strictEs2) {
      context_.error(node.span, "'default' must be the last label at the ES 2 level");
    }
    if (node.value == nullptr) {
      if (labels.hasDefault) context_.error(node.span, "this 'switch' already has a 'default'");
      labels.hasDefault = target.isDefault = true;
      return;
    }
    Value label = checkExpression(context_, *node.value);
    const std::optional<std::int64_t> number = requireConstantInteger(context_, label, "a 'case' label");
    if (!number) return;
    if (!context_.dialect.has(Feature::IntToUint)) coerce(context_, label, labels.type, "a 'case' label");
    const auto word = static_cast<ir::Word>(*number);
    if (!labels.values.insert(word).second) context_.error(node.value->span, "there is already a 'case {}'", *number);
    target.labels.push_back(word);
  }

  static bool isLabel(const syntax::Stmt* node) {
    return node->kind == syntax::Stmt::Kind::Case || node->kind == syntax::Stmt::Kind::Default;
  }

  void addSwitch(const syntax::Stmt& node, ir::Block& block) {
    context_.require(Feature::Switch, node.head);
    Value selector = checkExpression(context_, *node.value);
    if (!selector.failed() && (!selector.type().isScalar() || !isInteger(selector.type()))) {
      context_.error(selector.span(), "'switch' needs an integer, but this is '{}'", context_.nameOf(selector.type()));
      selector = failure(selector.span());
    }
    Labels labels{.type = selector.type()};
    addStep(block, node.head);
    ir::Block& cases = block.emplace_back(ir::makeStmt(Kind::Switch, node.head, std::move(selector.expr))).body;
    const Scopes::Inner scope(context_.scopes);
    ++context_.function.switches;
    for (Statements rest = node.statements; !rest.empty();) {
      ir::Stmt& target = cases.emplace_back(ir::makeStmt(Kind::Case, rest.front()->span));
      if (!isLabel(rest.front()) && !context_.damaged) {
        context_.error(target.span, "a statement in a 'switch' must follow a 'case' or 'default'");
      }
      for (; !rest.empty() && isLabel(rest.front()); rest = rest.subspan(1)) addLabel(*rest.front(), labels, target);
      const Statements body(rest.begin(), std::ranges::find_if(rest, isLabel));
      if (body.empty() && context_.dialect.enforces(130, 300) && !context_.dialect.enforces(440, 310) &&
          !context_.damaged) {
        context_.error(target.span, "the last label of a 'switch' needs a statement");
      }
      std::optional<Scopes::Inner> caseScope;
      if (context_.dialect.rules.scopedCases) caseScope.emplace(context_.scopes);
      addSequence(body,
                  body.size() > 1 ? openScope(target.body, join(body.front()->span, body.back()->span)) : target.body);
      rest = rest.subspan(body.size());
    }
    --context_.function.switches;
  }

  void addJump(const syntax::Stmt& node, ir::Block& block) {
    const FunctionState& function = context_.function;
    Kind kind = node.kind == syntax::Stmt::Kind::Demote ? Kind::Demote : Kind::Discard;
    if (node.kind == syntax::Stmt::Kind::Break) {
      kind = Kind::Break;
      if (function.loops + function.switches == 0)
        context_.error(node.span, "'break' must be inside a loop or a 'switch'");
    } else if (node.kind == syntax::Stmt::Kind::Continue) {
      kind = Kind::Continue;
      if (function.loops == 0) context_.error(node.span, "'continue' must be inside a loop");
    } else {
      context_.require(Feature::Discard, node.span);
      context_.requireFragment(kind == Kind::Demote ? "'demote'" : "'discard'", node.span);
    }
    addStep(block, node.span);
    block.push_back(ir::makeStmt(kind, node.span));
  }

  void addReturn(const syntax::Stmt& node, ir::Block& block) {
    context_.function.hasReturn = true;
    const ir::Type type = context_.module.functions[context_.function.id].returnType;
    addStep(block, node.span);
    ir::Stmt jump = ir::makeStmt(Kind::Return, node.span);
    Value value = node.value != nullptr ? checkExpression(context_, *node.value) : Value{};
    if (value.failed() || type.isError()) {
      // Reported already.
    } else if (node.value == nullptr) {
      if (!type.isVoid()) context_.error(node.span, "this 'return' needs a value of type '{}'", context_.nameOf(type));
    } else if (!type.isVoid()) {
      if (coerce(context_, value, type, "the value returned")) jump.value = std::move(value.expr);
    } else if (value.type().isVoid() && context_.dialect.waivesStrictRules) {
      block.push_back(ir::makeStmt(Kind::Evaluate, node.span, std::move(value.expr)));
    } else {
      context_.error(value.span(), "a 'void' function cannot return a value");
    }
    block.push_back(std::move(jump));
  }

  Context& context_;
};

}  // namespace

ir::Block checkFunctionBody(Context& context, const syntax::Stmt& body) {
  ir::Block block;
  StatementChecker(context).addBraces(body, block, context.dialect.enforces(110, 300));
  return block;
}

}  // namespace fragstep::check
