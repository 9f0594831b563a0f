#include "core/frontends/glsl/program/functions.h"

#include <algorithm>
#include <utility>

#include "core/frontends/glsl/builtins/functions.h"
#include "core/frontends/glsl/godot/shader.h"
#include "core/frontends/glsl/program/names.h"
#include "core/frontends/glsl/program/qualifiers.h"
#include "core/frontends/glsl/program/sksl.h"
#include "core/frontends/glsl/program/statements.h"
#include "core/frontends/glsl/program/types.h"

#include "core/frontends/common/checking/call_graph.h"
#include "core/frontends/glsl/symbols/notes.h"
#include "core/support/limits.h"

namespace fragstep::check {

namespace {

// A function's declaration, before being matched with earlier declarations.
struct Heading {
  ir::Variable result;
  std::vector<ir::Variable> parameters;
  std::string text;
  bool broken = false;
};

std::string spellType(const syntax::TypeSpecifier& specifier, ir::Type type) {
  std::string text(specifier.name.text);
  for (; type.isArray(); type = type.element()) text += fmt::format("[{}]", type.length());
  return text;
}

// `const`, then the direction, then the precision.
void checkParameterOrder(Context& context, const syntax::Qualifiers& qualifiers) {
  const auto rank = [](const syntax::Qualifiers::Written& word) {
    using enum syntax::Qualifier;
    if (word.qualifier == High || word.qualifier == Medium || word.qualifier == Low) return 2;
    return word.qualifier == Const || word.qualifier == Precise ? 0 : 1;
  };
  const auto stray = std::ranges::is_sorted_until(qualifiers.words, {}, rank);
  if (stray == qualifiers.words.end() || context.dialect.waivesStrictRules) return;
  context.require(Feature::FreeQualifierOrder, stray->span);
}

ir::Variable checkParameter(Context& context, const syntax::Declaration& parameter) {
  using enum syntax::Qualifier;
  const syntax::Qualifiers& qualifiers = parameter.qualifiers;
  const syntax::Declarator& declarator = parameter.declarators.front();
  checkQualifiers(context, qualifiers, Site::Parameter);
  checkParameterOrder(context, qualifiers);
  const WrittenType written = resolveType(context, parameter.type);
  ir::Variable variable{.name = std::string(declarator.name.text),
                        .type = applySizes(context, written.type, declarator.sizes, parameter.span),
                        .storage = ir::Storage::Parameter,
                        .span = declarator.name.span,
                        .readOnly = qualifiers.has(Const),
                        .relaxed = isRelaxed(context, qualifiers, written, parameter.type.span)};
  if (qualifiers.has(Out)) variable.direction = ir::Direction::Out;
  if (qualifiers.has(InOut) || (qualifiers.has(In) && qualifiers.has(Out))) variable.direction = ir::Direction::InOut;
  if (variable.direction != ir::Direction::In && variable.type.isArray() && context.dialect.enforces(110, 0)) {
    context.require(Feature::ArrayValues, parameter.span);
  }
  if (variable.type.isVoid() || isChild(variable.type)) {
    context.error(parameter.span, "a parameter cannot be '{}'", context.nameOf(variable.type));
  } else if (!isSized(variable.type)) {
    context.error(parameter.span, "an array that is a parameter needs a size");
  } else if (variable.direction != ir::Direction::In && variable.type.holdsOpaque()) {
    context.error(parameter.span, "a sampler cannot be an 'out' parameter");
  } else {
    return variable;
  }
  variable.type = ir::Type::error();
  return variable;
}

ir::Variable checkResult(Context& context, const syntax::Declaration& declaration) {
  const syntax::Name& name = declaration.declarators.front().name;
  checkQualifiers(context, declaration.qualifiers, Site::Result);
  const WrittenType written = resolveType(context, declaration.type);
  ir::Variable result{.name = fmt::format("[{}].result", name.text),
                      .type = written.type,
                      .storage = ir::Storage::Result,
                      .span = name.span,
                      .relaxed = isRelaxed(context, declaration.qualifiers, written, declaration.type.span)};
  if (!isSized(result.type) || result.type.holdsOpaque()) {
    context.error(declaration.type.span, "a function cannot return '{}'", context.nameOf(result.type));
    result.type = ir::Type::error();
  } else if (context.holdsArray(result.type)) {
    context.require(Feature::ArrayValues, declaration.type.span);
  }
  return result;
}

Heading checkHeading(Context& context, const syntax::Declaration& declaration) {
  Heading heading{.result = checkResult(context, declaration)};
  heading.broken = heading.result.type.isError();
  std::string list;
  for (const syntax::Declaration* parameter : declaration.parameters) {
    const ir::Variable& variable = heading.parameters.emplace_back(checkParameter(context, *parameter));
    heading.broken = heading.broken || variable.type.isError();
    list += list.empty() ? "" : ", ";
    list += variable.direction == ir::Direction::In ? "" : variable.direction == ir::Direction::Out ? "out " : "inout ";
    list += spellType(parameter->type, variable.type) + (variable.name.empty() ? "" : " ") + variable.name;
  }
  heading.text = fmt::format("{} {}({})", spellType(declaration.type, heading.result.type),
                             declaration.declarators.front().name.text, list);
  return heading;
}

bool hasParameterTypes(const Context& context, const Overload& overload, const Heading& heading) {
  return std::ranges::equal(context.module.functions[overload.id].parameters, heading.parameters,
                            [&](ir::VariableId id, const ir::Variable& parameter) {
                              const ir::Variable& earlier = context.module.variables[id];
                              return earlier.type == parameter.type &&
                                     (!context.dialect.rules.precisionIsInType || earlier.relaxed == parameter.relaxed);
                            });
}

// Whether a second declaration can be of the same function as the first.
bool agreesWith(Context& context, const Overload& overload, const Heading& heading,
                const syntax::Declaration& declaration) {
  const syntax::Name& name = declaration.declarators.front().name;
  const ir::Function& earlier = context.module.functions[overload.id];
  if (!clashes(context, overload.name, name.span) && overload.defined) return false;
  if (overload.broken || heading.broken) return false;
  const auto sameQualifiers = [&](ir::VariableId id, const ir::Variable& parameter) {
    const ir::Variable& first = context.module.variables[id];
    return first.direction == parameter.direction &&
           (first.readOnly == parameter.readOnly || context.dialect.waivesStrictRules);
  };
  const bool otherPrecision = context.dialect.enforces(0, 100) && earlier.result != ir::kNone &&
                              context.module.variables[earlier.result].relaxed != heading.result.relaxed;
  if (overload.defined && declaration.body != nullptr) {
    context.error(name.span, "'{}' is already defined with these parameters, at {}", name.text,
                  context.module.sources.describe(overload.name));
  } else if (earlier.returnType != heading.result.type || otherPrecision ||
             !std::ranges::equal(earlier.parameters, heading.parameters, sameQualifiers)) {
    context.error(name.span, "this does not agree with the earlier declaration '{}'", earlier.declaration);
  } else {
    return true;
  }
  return false;
}

void checkFunctionName(Context& context, const syntax::Name& name) {
  if (!checkNotReserved(context, name)) return;
  const Symbol* symbol = context.scopes.findInInnermost(name.text);
  const Dialect& dialect = context.dialect;
  if (symbol != nullptr &&
      (dialect.enforces(120, 100) || dialect.rules.alwaysOneNamespace || symbol->kind == Symbol::Kind::Type)) {
    reportRedeclaration(context, name, symbol->span);
  } else if (dialect.enforces(0, 300) && isBuiltInFunction(dialect, name.text)) {
    context.error(name.span, "'{}' is a built-in function, which GLSL ES 3 does not let a shader declare", name.text);
  }
}

ir::FunctionId addFunction(Context& context, const Heading& heading, const syntax::Name& name) {
  const auto id = static_cast<ir::FunctionId>(context.module.functions.size());
  ir::Function function{.name = std::string(name.text), .returnType = heading.result.type};

  for (const ir::Variable& parameter : heading.parameters)
    function.parameters.push_back(context.addVariable(parameter));
  if (!function.returnType.isVoid()) function.result = context.addVariable(heading.result);
  context.module.functions.push_back(std::move(function));
  return id;
}

// A definition's names and places replace those of a prototype.
void adoptHeading(Context& context, ir::FunctionId id, Heading heading, const syntax::Declaration& declaration) {
  ir::Function& function = context.module.functions[id];
  function.declaration = std::move(heading.text);
  function.span = declaration.span;
  function.hidden = context.isHidden(declaration.declarators.front().name.span);
  const auto adopt = [&](ir::VariableId variableId, ir::Variable& variable) {
    variable.function = id;
    variable.hidden = function.hidden || variable.name.empty();
    context.module.variables[variableId] = std::move(variable);
  };
  for (std::size_t i = 0; i < heading.parameters.size(); ++i) adopt(function.parameters[i], heading.parameters[i]);
  if (function.result != ir::kNone) adopt(function.result, heading.result);
}

void checkBody(Context& context, ir::FunctionId id, const syntax::Declaration& declaration) {
  const Scopes::Inner scope(context.scopes);
  context.function = {.id = id};
  if (context.godot) context.godot->beginFunction(context, declaration.declarators.front().name.text);
  const std::vector<ir::VariableId> parameters = context.module.functions[id].parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const syntax::Name& name = declaration.parameters[i]->declarators.front().name;
    if (!name.text.empty()) {
      declareName(context, name, {.id = parameters[i]});
    } else if (context.dialect.enforces(110, 0)) {
      context.error(name.span, "a parameter needs a name where its function is defined");
    }
  }
  ir::Block body = checkFunctionBody(context, *declaration.body);
  ir::Function& function = context.module.functions[id];
  function.body = std::move(body);
  const Span name = declaration.declarators.front().name.span;
  const bool hasReturn = std::exchange(context.function, {}).hasReturn;
  // A return may be in text that was skipped.
  if (context.damaged || context.shouldStop() || function.returnType.isError()) return;
  if (!function.returnType.isVoid() && !hasReturn) {
    context.error(name, "'{}' must return '{}', but has no 'return'", function.name,
                  context.nameOf(function.returnType));
  } else if (context.dialect.rules.checksWholeFunctions) {
    checkSkslFunction(context, function, name);
  }
}

}  // namespace

void checkFunction(Context& context, const syntax::Declaration& declaration) {
  const syntax::Name& name = declaration.declarators.front().name;
  const bool defines = declaration.body != nullptr;
  if (!context.scopes.atGlobal() &&
      (defines || context.dialect.enforces(120, 100) || context.dialect.rules.alwaysGlobalPrototypes)) {
    context.error(name.span, "a function cannot be declared inside another");
    context.excusedNames.insert(name.text);
    return;
  }
  Heading heading = checkHeading(context, declaration);
  if (!context.functions.contains(name.text)) checkFunctionName(context, name);
  std::vector<Overload>& overloads = context.functions[std::string(name.text)];
  if (overloads.size() >= limits::kOverloads) {
    context.error(name.span, "'{}' has more than {} overloads, which is the limit", name.text, limits::kOverloads);
    return;
  }
  auto overload =
      std::ranges::find_if(overloads, [&](const Overload& one) { return hasParameterTypes(context, one, heading); });
  const bool isNew = overload == overloads.end() || !agreesWith(context, *overload, heading, declaration);
  if (isNew) {
    if (overload == overloads.end()) overload = overloads.emplace(overloads.end());
    *overload = {.id = addFunction(context, heading, name), .broken = heading.broken};
  }
  noteFunction(context, declaration, overload->id, heading.text);
  if (!isNew && !defines) return;
  overload->name = name.span;
  overload->defined = defines;
  const ir::FunctionId id = overload->id;
  adoptHeading(context, id, std::move(heading), declaration);
  if (defines) checkBody(context, id, declaration);
}

void checkCallGraph(Context& context, ir::FunctionId entry) {
  std::vector<Overload> all;
  for (const auto& [name, overloads] : context.functions) all.insert(all.end(), overloads.begin(), overloads.end());
  const glsl::DialectRules& rules = context.dialect.rules;
  checkCalls(context, all, entry, {rules.callDepth, rules.definesEveryCallee, rules.blamesStartOfRecursion});
}

}  // namespace fragstep::check
