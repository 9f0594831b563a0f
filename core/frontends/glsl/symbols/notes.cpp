#include "core/frontends/glsl/symbols/notes.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/frontends/common/symbol_recorder.h"
#include "core/frontends/glsl/symbols/built_in_help.h"
#include "core/frontends/glsl/symbols/listing.h"

namespace fragstep::check {

namespace {

WrittenName asWritten(const syntax::Name& name) { return {name.text, name.span}; }

bool isCaret(const Context& context, const syntax::Name& name) {
  return context.recorder->caret && name.text == kCaretWord;
}

// A built-in is defined at its first use, so that its uses can be found.
template <class Describe>
void useBuiltIn(Context& context, const syntax::Name& name, const Describe& describe) {
  SymbolRecorder& recorder = *context.recorder;
  std::optional<DefinitionId> id = recorder.find({name.text, {}});
  if (!id) {
    std::optional<SymbolInfo> info = describe();
    if (info) id = recorder.define(context.module.sources, {name.text, {}}, std::move(*info), false);
  }
  recorder.use(context.module.sources, asWritten(name), id);
}

// Where the arguments have errors, the overload that takes as many of them.
ir::FunctionId likeliestOverload(const Context& context, const syntax::Expr& call) {
  const auto declared = context.functions.find(call.operands[0]->token.text);
  if (declared == context.functions.end()) return ir::kNone;
  const auto fitting = std::ranges::find_if(declared->second, [&](const Overload& overload) {
    return context.module.functions[overload.id].parameters.size() + 1 == call.operands.size();
  });
  return (fitting != declared->second.end() ? *fitting : declared->second.front()).id;
}

}  // namespace

void noteDeclaration(Context& context, const syntax::Name& name, const Symbol& symbol) {
  if (context.recorder == nullptr || name.text.empty()) return;
  context.recorder->define(context.module.sources, asWritten(name), describeSymbol(context, name.text, symbol),
                           context.scopes.atGlobal() && symbol.kind != Symbol::Kind::Block);
}

void noteFields(Context& context, const syntax::TypeSpecifier& specifier, const ir::Type& type) {
  if (context.recorder == nullptr) return;
  const ir::Field* field = type.fields().data();
  for (const syntax::Declaration* member : specifier.members) {
    for (const syntax::Declarator& declarator : member->declarators) {
      context.recorder->fields[field] = context.recorder->define(context.module.sources, asWritten(declarator.name),
                                                                 describeField(context.dialect, *field), false);
      ++field;
    }
  }
}

void noteFunction(Context& context, const syntax::Declaration& declaration, ir::FunctionId id,
                  const std::string& text) {
  if (context.recorder == nullptr) return;
  SymbolRecorder& recorder = *context.recorder;
  const WrittenName name = asWritten(declaration.declarators.front().name);
  SymbolInfo info{SymbolKind::Function, std::string(name.text), {text}};
  const auto known = recorder.functions.find(id);
  if (known == recorder.functions.end()) {
    recorder.functions[id] = recorder.define(context.module.sources, name, std::move(info), true);
  } else if (declaration.body != nullptr) {
    recorder.redefine(context.module.sources, known->second, name, std::move(info));
  } else {
    recorder.use(context.module.sources, name, known->second);
  }
}

void noteName(Context& context, const syntax::Name& name, const Symbol* symbol) {
  if (context.recorder == nullptr) return;
  if (isCaret(context, name)) {
    context.recorder->caret->declared = listDeclared(context);
    return;
  }
  // A shader's own declaration of a host's uniform replaces the variable's span, and leaves the symbol's.
  Span declared = symbol != nullptr ? symbol->span : Span{};
  if (symbol != nullptr && symbol->kind == Symbol::Kind::Variable) declared = context.module.variables[symbol->id].span;
  if (declared.valid()) {
    context.recorder->use(context.module.sources, asWritten(name), context.recorder->find({name.text, declared}));
  } else if (name.text.starts_with("gl_")) {
    useBuiltIn(context, name, [&] { return describeBuiltInVariable(context, name.text); });
  }
}

void noteMember(Context& context, const syntax::Expr& node, const ir::Type& base) {
  if (context.recorder == nullptr) return;
  if (isCaret(context, node.token)) {
    const syntax::Expr& operand = *node.operands[0];
    const Symbol* symbol = operand.kind == syntax::Expr::Kind::Word ? context.scopes.find(operand.token.text) : nullptr;
    const bool isBoundChild = symbol != nullptr && symbol->kind == Symbol::Kind::Child;
    context.recorder->caret->members = listMembers(context.dialect, isBoundChild ? symbol->type : base);
  } else if (base.isStruct()) {
    const auto field = std::ranges::find(base.fields(), node.token.text, &ir::Field::name);
    const auto& known = context.recorder->fields;
    const auto found = field == base.fields().end() ? known.end() : known.find(&*field);
    if (found != known.end()) context.recorder->use(context.module.sources, asWritten(node.token), found->second);
  }
}

void noteCall(Context& context, const syntax::Expr& node, const ir::Expr& result) {
  if (context.recorder == nullptr) return;
  const syntax::Name& name = node.operands[0]->token;
  ir::FunctionId id = result.type.isError() ? likeliestOverload(context, node) : ir::kNone;
  if (result.kind == ir::Expr::Kind::Call && context.module.functions[result.id].name == name.text) id = result.id;
  if (id == ir::kNone) {
    useBuiltIn(context, name, [&] { return describeBuiltInFunction(context.dialect, name.text); });
  } else if (const auto known = context.recorder->functions.find(id); known != context.recorder->functions.end()) {
    context.recorder->use(context.module.sources, asWritten(name), known->second);
  }
}

void noteStatement(Context& context, Span span) {
  if (context.recorder == nullptr || !context.recorder->caret) return;
  SymbolRecorder::Caret& caret = *context.recorder->caret;
  if (caret.span.valid() && span.contains(caret.span)) caret.declared = listDeclared(context);
}

void noteEndOfText(Context& context) {
  if (context.recorder == nullptr || !context.recorder->caret) return;
  SymbolRecorder::Caret& caret = *context.recorder->caret;
  // Where the caret is in a child, the child's text ends first.
  if (!caret.builtIns.empty() || (!caret.span.valid() && !context.isWatch())) return;
  if (!caret.declared) caret.declared = listDeclared(context);
  caret.builtIns = listBuiltIns(context);
  caret.builtInCallee = describeBuiltInFunction(context.dialect, caret.callee);
}

}  // namespace fragstep::check
