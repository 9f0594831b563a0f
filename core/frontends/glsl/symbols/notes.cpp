#include "core/frontends/glsl/symbols/notes.h"

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/glsl/symbols/built_in_help.h"
#include "core/frontends/glsl/symbols/listing.h"

namespace fragstep::check {

void noteDeclaration(Context& context, const syntax::Name& name, const Symbol& symbol) {
  notes::declaration(context, name, context.scopes.atGlobal() && symbol.kind != Symbol::Kind::Block,
                     [&] { return describeSymbol(context, name.text, symbol); });
}

void noteFields(Context& context, const syntax::TypeSpecifier& specifier, const ir::Type& type) {
  if (context.recorder == nullptr) return;
  const ir::Field* field = type.fields().data();
  for (const syntax::Declaration* member : specifier.members) {
    for (const syntax::Declarator& declarator : member->declarators) {
      notes::field(context, declarator.name, *field, [&] { return describeField(context.dialect, *field); });
      ++field;
    }
  }
}

void noteFunction(Context& context, const syntax::Declaration& declaration, ir::FunctionId id,
                  const std::string& text) {
  notes::function(context, declaration.declarators.front().name, id, text, declaration.body != nullptr);
}

void noteName(Context& context, const syntax::Name& name, const Symbol* symbol) {
  if (context.recorder == nullptr || notes::caretAtName(context, name, [&] { return listDeclared(context); })) return;
  // A shader's own declaration of a host's uniform replaces the variable's span, and leaves the symbol's.
  Span declared = symbol != nullptr ? symbol->span : Span{};
  if (symbol != nullptr && symbol->kind == Symbol::Kind::Variable) declared = context.module.variables[symbol->id].span;
  if (declared.valid()) {
    notes::use(context, name, declared);
  } else if (name.text.starts_with("gl_")) {
    notes::useOfBuiltIn(context, name, [&] { return describeBuiltInVariable(context, name.text); });
  }
}

void noteMember(Context& context, const syntax::Expr& node, const ir::Type& base) {
  if (context.recorder == nullptr) return;
  notes::member(context, node.token, base, [&] {
    const syntax::Expr& operand = *node.operands[0];
    const Symbol* symbol = operand.kind == syntax::Expr::Kind::Word ? context.scopes.find(operand.token.text) : nullptr;
    const bool isBoundChild = symbol != nullptr && symbol->kind == Symbol::Kind::Child;
    return listMembers(context.dialect, isBoundChild ? symbol->type : base);
  });
}

void noteCall(Context& context, const syntax::Expr& node, const ir::Expr& result) {
  if (context.recorder == nullptr) return;
  const syntax::Name& name = node.operands[0]->token;
  ir::FunctionId id = ir::kNone;
  if (result.kind == ir::Expr::Kind::Call && context.module.functions[result.id].name == name.text) {
    id = result.id;
  } else if (const auto declared = context.functions.find(name.text);
             result.type.isError() && declared != context.functions.end()) {
    id = likeliestOverload(context.module, declared->second, node.operands.size() - 1);
  }
  if (id == ir::kNone) {
    notes::useOfBuiltIn(context, name, [&] { return describeBuiltInFunction(context.dialect, name.text); });
  } else {
    notes::useOfFunction(context, name, id);
  }
}

void noteStatement(Context& context, Span span) {
  notes::statement(context, span, [&] { return listDeclared(context); });
}

void noteEndOfText(Context& context) {
  notes::endOfText(
      context, [&] { return listDeclared(context); }, [&] { return listBuiltIns(context); },
      [&](const std::string& callee) { return describeBuiltInFunction(context.dialect, callee); });
}

}  // namespace fragstep::check
