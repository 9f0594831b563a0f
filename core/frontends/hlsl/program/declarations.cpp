#include "core/frontends/hlsl/program/declarations.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/hlsl/context/hlsl_limits.h"
#include "core/frontends/hlsl/program/templates.h"
#include "core/frontends/hlsl/program/types.h"
#include "core/support/typed_text.h"

namespace fragstep::hlsl {
namespace {

void checkTypedef(Context& context, const syntax::Declaration& node) {
  const ResolvedType resolved = resolveType(context, node.type);
  for (const syntax::Declarator& alias : node.declarators) {
    if (alias.initialiser != nullptr) context.report(alias.initialiser->span, "a 'typedef' cannot have a value");
    context.declare(alias.name, {.kind = Symbol::Kind::Type,
                                 .type = applySizes(context, resolved.type, alias.sizes, alias.name.span),
                                 .space = alias.sizes.empty() ? resolved.space : ir::kNone,
                                 .isConst = resolved.isConst,
                                 .packing = packingOf(context, resolved, node)});
  }
}

void checkNamespace(Context& context, const syntax::Declaration& node) {
  const syntax::Name& name = node.declarators.front().name;
  const SpaceId outer = context.here.space;
  const Symbol* earlier = context.findSymbol({&outer, 1}, name.text);
  if (earlier != nullptr && earlier->kind == Symbol::Kind::Namespace) {
    notes::use(context, name, earlier->span);
    context.here.space = earlier->space;
  } else if (!name.text.empty()) {
    const SpaceId inner = context.addSpace(name.text, outer);
    context.declare(name, {.kind = Symbol::Kind::Namespace, .space = inner});
    context.here.space = inner;
  }
  checkGlobals(context, node.members);
  context.here.space = outer;
}

void checkUsingNamespace(Context& context, const syntax::Path& path) {
  std::vector<syntax::Name> names = path.spaces;
  names.push_back(path.name);
  const std::vector<SpaceId> found = context.spacesToSearch(path.fromRoot, names);
  std::vector<SpaceId>& used = context.space().used;
  if (found.empty() || std::ranges::find(used, found.front()) != used.end()) return;
  if (used.size() + found.size() > limits::kUsedNamespaces) {
    return context.error(path.name.span, "more than {} namespaces are in use here, which is the limit",
                         limits::kUsedNamespaces);
  }
  used.push_back(found.front());
}

}  // namespace

const syntax::Attribute* findAttribute(const syntax::Attributes& attributes, std::string_view lowerCaseName) {
  const auto found = std::ranges::find_if(
      attributes, [&](const syntax::Attribute& one) { return lowerCase(one.name.text) == lowerCaseName; });
  return found == attributes.end() ? nullptr : &*found;
}

void checkDeclaration(Context& context, const syntax::Declaration& node, ir::Block& block) {
  switch (node.kind) {
    case syntax::Declaration::Kind::Function: return checkFunction(context, node);
    case syntax::Declaration::Kind::Typedef: return checkTypedef(context, node);
    case syntax::Declaration::Kind::Namespace: return checkNamespace(context, node);
    case syntax::Declaration::Kind::UsingNamespace: return checkUsingNamespace(context, node.type.path);
    case syntax::Declaration::Kind::Buffer: return checkGlobals(context, node.members, true);
    case syntax::Declaration::Kind::Variables:
      return node.templateParameters.empty() ? checkVariables(context, node, block) : declareTemplate(context, node);
  }
}

void checkGlobals(Context& context, std::span<const syntax::Declaration* const> nodes, bool inBuffer) {
  for (const syntax::Declaration* node : nodes) {
    if (context.shouldStop()) return;
    context.here.refusal.reset();
    if (inBuffer && node->kind == syntax::Declaration::Kind::Variables && node->templateParameters.empty()) {
      checkVariables(context, *node, context.module.initialisers, {.inBuffer = true});
    } else {
      checkDeclaration(context, *node, context.module.initialisers);
    }
    checkWaitingBodies(context);
  }
}

}  // namespace fragstep::hlsl
