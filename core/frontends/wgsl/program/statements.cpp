#include "core/frontends/wgsl/program/statements.h"

#include <algorithm>
#include <optional>
#include <span>
#include <unordered_set>
#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/wgsl/expressions/expressions.h"
#include "core/frontends/wgsl/program/assignments.h"
#include "core/frontends/wgsl/program/variables.h"
#include "core/frontends/wgsl/symbols/listing.h"
#include "core/ir/build.h"

namespace fragstep::wgsl {
namespace {

// The ways in which control can leave a statement: the specification's "behaviors".
using Exits = unsigned;
constexpr Exits kGoesOn = 1;
constexpr Exits kReturns = 2;
constexpr Exits kBreaks = 4;
constexpr Exits kContinues = 8;

// Each `add` function appends a statement to a block.
class StatementChecker {
 public:
  StatementChecker(Context& context, const Type& result) : context_(context), result_(result) {}

  // The block's names go into the scope that is already open.
  Exits addContents(const Stmt& node, ir::Block& block) {
    checkAttributes(context_, node.attributes, AttributeSite::Statement);
    Exits exits = kGoesOn;
    ir::Block dropped;
    std::optional<Span> unreachable;
    for (const Stmt* inner : node.statements) {
      if ((exits & kGoesOn) != 0) {
        exits = (exits & ~kGoesOn) | add(*inner, block);
      } else if (inner->kind != Stmt::Kind::Empty) {
        // The one span covers whatever is unreachable inside the statement.
        const std::size_t spans = context_.module.unreachable.size();
        add(*inner, dropped);
        context_.module.unreachable.resize(spans);
        unreachable = join(unreachable.value_or(inner->span), inner->span);
      }
    }
    if (unreachable) context_.module.unreachable.push_back(*unreachable);
    return exits;
  }

 private:
  using Kind = ir::Stmt::Kind;

  // Where `break`, `continue` and `return` would go.
  struct Jumps {
    bool mayBreak = false;
    std::optional<Span>* firstContinue = nullptr;  // Of the loop whose body this is.
    bool inContinuing = false;
  };

  class LocalScope {
   public:
    explicit LocalScope(Context& context)
        : context_(context), names_(context.scopes), pointers_(context.pointers.size()) {}
    ~LocalScope() { context_.pointers.resize(pointers_); }
    LocalScope(const LocalScope&) = delete;
    LocalScope& operator=(const LocalScope&) = delete;

   private:
    Context& context_;
    Context::Scopes::Inner names_;
    std::size_t pointers_;
  };

  static void addStep(ir::Block& block, Span span) { block.push_back(ir::makeStmt(Kind::Step, span)); }
  static ir::Block& openScope(ir::Block& block, Span span) {
    return block.emplace_back(ir::makeStmt(Kind::Scope, span)).body;
  }

  ir::Expr condition(const Expr& node) { return lower(context_, checkCondition(context_, node)); }

  Exits addBlock(const Stmt& node, ir::Block& block) {
    const LocalScope scope(context_);
    return addContents(node, openScope(block, node.span));
  }

  Exits addBlock(const Stmt& node, ir::Block& block, Jumps jumps) {
    const Jumps outer = std::exchange(jumps_, jumps);
    const Exits exits = addBlock(node, block);
    jumps_ = outer;
    return exits;
  }

  Exits add(const Stmt& node, ir::Block& block) {
    if (context_.mustStop()) return kGoesOn | kReturns;
    notes::statement(context_, node.span, [&] { return listDeclared(context_); });
    if (node.kind != Stmt::Kind::Block) checkAttributes(context_, node.attributes, AttributeSite::Statement);
    switch (node.kind) {
      case Stmt::Kind::Block: return addBlock(node, block);
      case Stmt::Kind::Declaration: addDeclaration(node, block); break;
      case Stmt::Kind::Assignment:
      case Stmt::Kind::Call: addEvaluation(node, block); break;
      case Stmt::Kind::If: return addIf(node, block);
      case Stmt::Kind::For: return addFor(node, block);
      case Stmt::Kind::Loop: return addLoop(node, block);
      case Stmt::Kind::Switch: return addSwitch(node, block);
      case Stmt::Kind::Return: addReturn(node, block); return kReturns;
      case Stmt::Kind::Break:
      case Stmt::Kind::Continue: return addJump(node, block);
      case Stmt::Kind::BreakIf:
        addStep(block, node.span);
        block.push_back(
            ir::makeStmt(Kind::If, node.span, condition(*node.value), {ir::makeStmt(Kind::Break, node.span)}));
        return kGoesOn | kBreaks;
      case Stmt::Kind::Discard:
        context_.requireFragment(node.span, "discard");
        addStep(block, node.span);
        block.push_back(ir::makeStmt(Kind::Demote, node.span));
        break;
      case Stmt::Kind::Empty:
      case Stmt::Kind::Case: break;
    }
    return kGoesOn;
  }

  void addDeclaration(const Stmt& node, ir::Block& block) {
    const Declaration& declaration = *node.declaration;
    if (declaration.kind == Declaration::Kind::Assertion) return checkAssertion(context_, declaration);
    addStep(block, node.span);
    context_.declare(declaration.name, checkVariable(context_, declaration, block));
  }

  void addEvaluation(const Stmt& node, ir::Block& block) {
    addStep(block, node.span);
    std::vector<ir::Expr> effects;
    if (node.kind == Stmt::Kind::Assignment) {
      effects = checkAssignment(context_, node);
    } else {
      const Expr& call = *node.value;
      effects.push_back(
          (call.kind == Expr::Kind::Call ? checkCall(context_, call, true) : checkExpression(context_, call)).expr);
    }
    for (ir::Expr& effect : effects) block.push_back(ir::makeStmt(Kind::Evaluate, node.span, std::move(effect)));
  }

  Exits addIf(const Stmt& first, ir::Block& block) {
    Exits exits = 0;
    ir::Block* rest = &block;
    const Stmt* node = &first;
    for (; node != nullptr && node->kind == Stmt::Kind::If; node = node->other) {
      addStep(*rest, node->head);
      ir::Stmt& branch = rest->emplace_back(ir::makeStmt(Kind::If, node->head, condition(*node->value)));
      exits |= addBlock(*node->body, branch.body);
      rest = &branch.other;
    }
    return exits | (node == nullptr ? kGoesOn : addBlock(*node, *rest));
  }

  Exits leaveLoop(const Stmt& node, Exits inside) {
    const Exits exits = (inside & kReturns) | ((inside & kBreaks) != 0 ? kGoesOn : 0);
    if (exits != 0) return exits;
    if (!context_.damaged) context_.error(node.head, "this loop never ends: nothing in it breaks or returns");
    return kGoesOn | kReturns;
  }

  // Each turn ends with a step: at the update, or else the test, or else the head.
  Exits addFor(const Stmt& node, ir::Block& outer) {
    const LocalScope scope(context_);
    ir::Block& block = openScope(outer, node.span);
    if (node.initialiser != nullptr) {
      add(*node.initialiser, block);
    } else {
      addStep(block, node.head);
    }
    ir::Stmt& loop = block.emplace_back(ir::makeStmt(Kind::Loop, node.head));
    if (node.value != nullptr) loop.value = condition(*node.value);
    if (node.other != nullptr) {
      add(*node.other, loop.other);
    } else {
      addStep(loop.other, node.value != nullptr ? node.value->span : node.head);
    }
    std::optional<Span> firstContinue;
    const Exits inside = addBlock(*node.body, loop.body, {true, &firstContinue, jumps_.inContinuing});
    return leaveLoop(node, inside | (node.value != nullptr ? kBreaks : 0));
  }

  // The body's variables are in scope in `continuing`, which therefore ends the body where it can. A `continue` needs
  // it in the loop's second block, after the body's scope has ended, so there those variables are declared again.
  Exits addContinuing(const Stmt& node, ir::Stmt& loop, Exits ofBody, std::optional<Span> firstContinue) {
    const Jumps jumps{.inContinuing = true};
    ir::Block& body = loop.body.front().body;
    ir::Block dropped;
    if (!firstContinue) return addBlock(node, (ofBody & kGoesOn) != 0 ? body : dropped, jumps);
    const Span jumped = join(*firstContinue, {node.span.file, node.span.begin, node.span.begin});
    ir::Block& block = openScope(loop.other, node.span);
    for (const ir::Stmt& stmt : body) {
      if (stmt.kind != Kind::Declare || jumped.contains(context_.module.variables[stmt.id].span)) continue;
      block.push_back(ir::makeDeclare(
          stmt.id, ir::makeVariable(context_.module, stmt.id, context_.module.variables[stmt.id].span)));
    }
    std::erase_if(context_.pointers, [&](const ShownPointer& pointer) {
      return jumped.contains(context_.module.variables[pointer.variable].span);
    });
    context_.bypassed.push_back(jumped);
    const Exits exits = addBlock(node, block, jumps);
    context_.bypassed.pop_back();
    return exits;
  }

  Exits addLoop(const Stmt& node, ir::Block& block) {
    addStep(block, node.head);
    ir::Stmt& loop = block.emplace_back(ir::makeStmt(Kind::Loop, node.head));
    const LocalScope scope(context_);
    std::optional<Span> firstContinue;
    const Jumps outer = std::exchange(jumps_, {true, &firstContinue, jumps_.inContinuing});
    Exits inside = addContents(*node.body, openScope(loop.body, node.body->span));
    jumps_ = outer;
    if (node.other != nullptr) {
      const Exits ofContinuing = addContinuing(*node.other, loop, inside, firstContinue);
      if ((inside & (kGoesOn | kContinues)) != 0) inside |= ofContinuing;
    }
    addStep(loop.other, node.head);
    return leaveLoop(node, inside);
  }

  // The selector and the labels, in the one type that they must share.
  std::vector<Value> checkSwitchValues(const Stmt& node) {
    std::vector<Value> values = valuesOf(checkValue(context_, *node.value));
    for (const Stmt* clause : node.statements) {
      for (const Expr* label : clause->selectors) {
        if (label == nullptr) continue;
        Value& value = values.emplace_back(checkValue(context_, *label));
        if (value.failed() || value.isConstant()) continue;
        context_.error(value.span, "a 'case' label must be a constant");
        value = failure(value.span);
      }
    }
    const auto concrete =
        std::ranges::find_if(values, [](const Value& one) { return one.type.isIntegerScalar() && !one.type.abstract; });
    const Type type = concrete != values.end() ? concrete->type : numericType(Component::I32);
    for (Value& value : values) {
      const char* role = &value == values.data() ? "the value of a 'switch'" : "a 'case' label";
      value = coerce(context_, std::move(value), type, role);
    }
    return values;
  }

  Exits addSwitch(const Stmt& node, ir::Block& block) {
    checkAttributes(context_, node.bodyAttributes, AttributeSite::Statement);
    std::vector<Value> values = checkSwitchValues(node);
    addStep(block, node.head);
    ir::Block& cases =
        block.emplace_back(ir::makeStmt(Kind::Switch, node.head, lower(context_, std::move(values[0])))).body;
    auto next = values.begin() + 1;
    std::unordered_set<std::int64_t> seen;
    int defaults = 0;
    Exits exits = 0;
    for (const Stmt* clause : node.statements) {
      ir::Stmt& target = cases.emplace_back(ir::makeStmt(Kind::Case, clause->head));
      for (const Expr* written : clause->selectors) {
        if (written == nullptr) {
          target.isDefault = true;
          if (++defaults == 2) context_.error(clause->head, "this 'switch' already has a 'default'");
        } else if (const Value& label = *next++; !label.failed()) {
          if (!seen.insert(label.integer()).second)
            context_.error(label.span, "there is already a 'case {}'", label.integer());
          target.labels.push_back(static_cast<ir::Word>(label.integer()));
        }
      }
      exits |= addBlock(*clause->body, target.body, {true, jumps_.firstContinue, jumps_.inContinuing});
      target.body.push_back(ir::makeStmt(Kind::Break, clause->head));
    }
    if (defaults == 0 && !context_.damaged) context_.error(node.head, "a 'switch' needs a 'default'");
    return (exits & ~kBreaks) | ((exits & kBreaks) != 0 || defaults == 0 ? kGoesOn : 0);
  }

  Exits addJump(const Stmt& node, ir::Block& block) {
    const bool breaks = node.kind == Stmt::Kind::Break;
    if (breaks ? jumps_.mayBreak : jumps_.firstContinue != nullptr) {
      if (!breaks && !*jumps_.firstContinue) *jumps_.firstContinue = node.span;
    } else if (jumps_.inContinuing) {
      context_.report(node.span, breaks ? "only 'break if' can leave a 'continuing' block"
                                        : "'continue' cannot be used in 'continuing'");
    } else {
      context_.report(node.span,
                      breaks ? "'break' must be inside a loop or a 'switch'" : "'continue' must be inside a loop");
    }
    addStep(block, node.span);
    block.push_back(ir::makeStmt(breaks ? Kind::Break : Kind::Continue, node.span));
    return breaks ? kBreaks : kContinues;
  }

  void addReturn(const Stmt& node, ir::Block& block) {
    if (jumps_.inContinuing) context_.error(node.span, "'return' cannot be used in 'continuing'");
    addStep(block, node.span);
    ir::Stmt jump = ir::makeStmt(Kind::Return, node.span);
    if (node.value == nullptr) {
      if (!result_.isVoid() && !result_.isError())
        context_.error(node.span, "this 'return' needs a value of type '{}'", result_.name());
    } else if (Value value = checkValue(context_, *node.value); !result_.isVoid()) {
      jump.value = lower(context_, coerce(context_, std::move(value), result_, "the value returned"));
    } else if (!value.failed()) {
      context_.error(value.span, "this function returns nothing; give it a result type with '-> {}'",
                     value.type.concrete().name());
    }
    block.push_back(std::move(jump));
  }

  Context& context_;
  const Type& result_;
  Jumps jumps_;
};

}  // namespace

ir::Block checkFunctionBody(Context& context, const Declaration& function, const Type& result) {
  const Stmt& body = *function.body;
  ir::Block block{ir::makeStmt(ir::Stmt::Kind::Scope, body.span)};
  const Exits exits = StatementChecker(context, result).addContents(body, block.front().body);
  context.pointers.clear();
  if ((exits & kGoesOn) != 0 && !result.isVoid() && !context.damaged && !context.mustStop()) {
    context.error({body.span.file, body.span.end - 1, body.span.end},
                  "'{}' can reach its end without returning a value", function.name.text);
  }
  return block;
}

}  // namespace fragstep::wgsl
