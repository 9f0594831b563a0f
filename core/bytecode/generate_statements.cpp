#include <algorithm>
#include <optional>

#include "core/bytecode/generator.h"

namespace fragstep::bytecode {
namespace {

bool continuesItsLoop(const ir::Block& block) {
  return std::ranges::any_of(block, [](const ir::Stmt& stmt) {
    if (stmt.kind == ir::Stmt::Kind::Loop) return false;
    return stmt.kind == ir::Stmt::Kind::Continue || continuesItsLoop(stmt.body) || continuesItsLoop(stmt.other);
  });
}

}  // namespace

void Generator::generate(const ir::Block& block) {
  for (const ir::Stmt& stmt : block) generate(stmt);
}

void Generator::generate(const ir::Stmt& stmt) {
  using Kind = ir::Stmt::Kind;
  switch (stmt.kind) {
    case Kind::Step: emit(Op::TraceLine, stmt.span); break;
    case Kind::Scope:
      emit(Op::TraceScope, stmt.span, 1);
      ++scopes_;
      generate(stmt.body);
      --scopes_;
      emit(Op::TraceScope, stmt.span, -1);
      break;
    case Kind::Declare: declare(stmt); break;
    case Kind::Evaluate: evaluate(*stmt.value, false); break;
    case Kind::If: branch(stmt); break;
    case Kind::Loop: loop(stmt); break;
    case Kind::Switch: switchOn(stmt); break;
    case Kind::Case: generate(stmt.body); break;
    case Kind::Break: jumpTo(breaks_.back(), stmt.span); break;
    case Kind::Continue: jumpTo(continues_.back(), stmt.span); break;
    case Kind::Return: returnFrom(stmt); break;
    case Kind::Discard: emit(Op::Discard, stmt.span); break;
    case Kind::Demote: emit(Op::Demote, stmt.span); break;
    case Kind::Inlined: emit(Op::TraceInlined, stmt.span, stmt.id); break;
  }
}

void Generator::declare(const ir::Stmt& stmt) {
  const Span span = stmt.span.valid() ? stmt.span : module_.variables[stmt.id].span;
  if (stmt.value) {
    push(*stmt.value);
    storeAndTrace(wholeOf(stmt.id, span));
  } else if (inputOf_[stmt.id] != ir::kNone) {
    emit(Op::Input, span, inputOf_[stmt.id]);
    storeAndTrace(wholeOf(stmt.id, span));
  } else {
    emit(Op::Clear, span, stmt.id);
    traceVariable(stmt.id, true);
  }
}

void Generator::branch(const ir::Stmt& stmt) {
  push(*stmt.value);
  emit(Op::If, stmt.value->span);
  generate(stmt.body);
  if (!stmt.other.empty()) {
    emit(Op::Else, stmt.span);
    generate(stmt.other);
  }
  emit(Op::EndIf, stmt.span);
}

void Generator::loop(const ir::Stmt& stmt) {
  breaks_.push_back(openMask(Op::Loop, stmt.span));
  if (stmt.value) {
    const Span test = stmt.value->span;
    push(*stmt.value);
    emit(Op::If, test);
    emit(Op::Else, test);
    jumpTo(breaks_.back(), test);
    emit(Op::EndIf, test);
  }
  if (continuesItsLoop(stmt.body)) {
    continues_.push_back(openMask(Op::Block, stmt.span));
    generate(stmt.body);
    continues_.pop_back();
    closeMask(Op::EndBlock, stmt.span);
  } else {
    generate(stmt.body);
  }
  generate(stmt.other);
  breaks_.pop_back();
  closeMask(Op::EndLoop, stmt.span);
}

// Each case follows the end of a block of its own, the first case's innermost. Leaving that block
// jumps to the case, and falling through needs no code.
void Generator::switchOn(const ir::Stmt& stmt) {
  const ir::Type& type = stmt.value->type;
  const Span head = stmt.value->span;
  push(*stmt.value);
  const Place selector = spillTop(type, head);
  breaks_.push_back(openMask(Op::Block, stmt.span));
  std::vector<JumpTarget> targets(stmt.body.size());
  for (std::size_t i = targets.size(); i-- > 0;) targets[i] = openMask(Op::Block, stmt.span);

  JumpTarget otherwise = breaks_.back();
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (stmt.body[i].isDefault) otherwise = targets[i];
    for (const ir::Word label : stmt.body[i].labels) {
      access(Op::Load, selector);
      emitWith(Op::Push, head, program_.constants, Constant{type, {label}});
      emitWith(Op::Apply, head, program_.signatures,
               Signature{Intrinsic::Same, {type, type}, ir::Type::scalar(ir::Scalar::Bool)});
      emit(Op::If, head).plumbing = true;
      jumpTo(targets[i], head);
      emit(Op::EndIf, head);
    }
  }
  jumpTo(otherwise, head);

  for (const ir::Stmt& item : stmt.body) {
    closeMask(Op::EndBlock, item.span);
    generate(item);
  }
  breaks_.pop_back();
  closeMask(Op::EndBlock, stmt.span);
}

void Generator::returnFrom(const ir::Stmt& stmt) {
  const ir::VariableId result = module_.functions[function_].result;
  if (stmt.value) evaluate(*stmt.value, result != ir::kNone);
  if (stmt.value && result != ir::kNone) storeAndTrace(wholeOf(result, stmt.span));
  closeScopesTo(0, stmt.span);
  emit(Op::Return, stmt.span);
}

void Generator::jumpTo(JumpTarget target, Span span) {
  closeScopesTo(target.scopes, span);
  emit(Op::Break, span, masks_ - target.mask);
}

void Generator::closeScopesTo(int depth, Span span) {
  if (scopes_ > depth) emit(Op::TraceScope, span, depth - scopes_);
}

Generator::JumpTarget Generator::openMask(Op op, Span span) {
  emit(op, span);
  return {++masks_, scopes_};
}

void Generator::closeMask(Op op, Span span) {
  emit(op, span);
  --masks_;
}

}  // namespace fragstep::bytecode
