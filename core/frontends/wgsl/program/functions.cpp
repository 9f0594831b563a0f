#include "core/frontends/wgsl/program/functions.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "core/frontends/wgsl/program/stage_values.h"
#include "core/frontends/wgsl/program/statements.h"
#include "core/frontends/wgsl/syntax/words.h"
#include "core/frontends/wgsl/types/layout.h"
#include "core/frontends/wgsl/types/resolve.h"
#include "core/ir/build.h"

namespace fragstep::wgsl {
namespace {

Slot checkSlot(Context& context, const Expr& written, const Attributes& attributes, AttributeSite site,
               bool ofEntryPoint) {
  Slot slot{"", resolveType(context, written), checkAttributes(context, attributes, site), written.span};
  const bool isParameter = site == AttributeSite::Parameter;
  if (!slot.type.isError() && !isConstructible(slot.type) &&
      !(isParameter && (slot.type.pointer || slot.type.isHandle()))) {
    context.error(written.span, "a function cannot {} '{}'", isParameter ? "take" : "return", slot.type.name());
    slot.type = {};
  }
  if (!ofEntryPoint && !attributes.empty()) {
    context.error(attributes[0].span, "'@{}' is only for a @vertex or @fragment function", attributes[0].name.text);
  } else {
    checkStageAttributes(context, slot.attributes, slot.type, written.span);
  }
  return slot;
}

void checkFunctionAttributes(Context& context, const Declaration& declaration) {
  const Attributes& attributes = declaration.attributes;
  checkAttributes(context, attributes, AttributeSite::Function);
  const std::string_view stage = stageOf(declaration);
  const auto isOtherStage = [&](const Attribute& one) {
    return one.name.text != stage && isAmong(one.name.text, "vertex fragment compute");
  };
  if (std::ranges::any_of(attributes, isOtherStage)) {
    context.error(declaration.name.span, "a function can be the entry point of only one stage");
  } else if ((stage == "compute") != (findAttribute(attributes, "workgroup_size") != nullptr)) {
    context.error(declaration.name.span, "'@compute' and '@workgroup_size' must be used together");
  }
  if (findAttribute(attributes, "must_use") != nullptr && declaration.type == nullptr) {
    context.error(declaration.name.span, "'@must_use' is for a function that returns a value");
  }
}

void readHeading(Context& context, const Declaration& declaration, Function& function, Heading& heading) {
  checkFunctionAttributes(context, declaration);
  function.name = declaration.name.text;
  function.isEntryPoint = !stageOf(declaration).empty();
  function.mustUse = findAttribute(declaration.attributes, "must_use") != nullptr;
  std::vector<std::string> spellings;
  for (const Declaration* parameter : declaration.members) {
    Slot slot =
        checkSlot(context, *parameter->type, parameter->attributes, AttributeSite::Parameter, function.isEntryPoint);
    slot.name = parameter->name.text;
    slot.span = parameter->name.span;
    spellings.push_back(fmt::format("{}: {}", slot.name, slot.type.name()));
    function.parameters.push_back({slot.type});
    heading.parameters.push_back(std::move(slot));
  }
  heading.result = {.type = {ir::Type()}};
  if (declaration.type != nullptr) {
    heading.result = checkSlot(context, *declaration.type, declaration.resultAttributes, AttributeSite::Result,
                               function.isEntryPoint);
  }
  function.result = heading.result.type;
  function.declaration = fmt::format("fn {}({}){}", function.name, fmt::join(spellings, ", "),
                                     function.result.isVoid() ? "" : " -> " + function.result.name());
}

// A parameter has slots of its own, so one that points to a runtime-sized array can serve only one length.
ir::Type storedTypeOf(Context& context, const Slot& parameter) {
  const ir::Type& type = parameter.type.stored;
  if (!isRuntimeSized(type)) return type;
  const auto& lengths = context.bufferTypes[type.name(ir::Notation::Wgsl)];
  if (lengths.size() == 1) return lengths.begin()->second;
  return context
      .refuse(parameter.span, "a pointer parameter that could lead to buffers of different lengths is not supported")
      .type.stored;
}

ir::VariableId declareParameter(Context& context, const Slot& parameter, const WrittenName& name) {
  Symbol symbol{.kind = SymbolKind::Parameter, .value = {.type = parameter.type}};
  symbol.value.type.stored = storedTypeOf(context, parameter);
  const ir::VariableId id = context.addVariable({.name = parameter.name,
                                                 .type = symbol.value.type.stored,
                                                 .storage = ir::Storage::Parameter,
                                                 .span = name.span,
                                                 .function = context.function.id,
                                                 .readOnly = !parameter.type.pointer});
  symbol.value.expr = ir::makeVariable(context.module, id);
  if (parameter.type.pointer || parameter.type.isHandle()) context.declarations.locals.insert_or_assign(id, symbol);
  context.declare(name, std::move(symbol));
  return id;
}

ir::Function lowerFunction(Context& context, const Declaration& declaration, Function& function,
                           const Heading& heading) {
  ir::Function lowered{.name = function.name,
                       .declaration = function.declaration,
                       .returnType = function.result.stored,
                       .span = declaration.span};
  if (!function.result.isVoid()) {
    lowered.result = context.addVariable({.name = fmt::format("[{}].result", function.name),
                                          .type = lowered.returnType,
                                          .storage = ir::Storage::Result,
                                          .span = declaration.name.span,
                                          .function = context.function.id});
  }
  const Context::Scopes::Inner scope(context.scopes);
  for (std::size_t i = 0; i < heading.parameters.size(); ++i) {
    lowered.parameters.push_back(declareParameter(context, heading.parameters[i], declaration.members[i]->name));
  }
  lowered.body = checkFunctionBody(context, declaration, function.result);
  for (std::size_t i = 0; i < lowered.parameters.size(); ++i) {
    const Accesses accesses = function.parameters[i].throughPointer = function.usage.variables[lowered.parameters[i]];
    function.usage.variables.erase(lowered.parameters[i]);
    if (accesses.written) context.module.variables[lowered.parameters[i]].direction = ir::Direction::InOut;
  }
  return lowered;
}

}  // namespace

Symbol checkFunction(Context& context, const Declaration& declaration, bool isChosenEntry, Heading& heading) {
  ir::Module& module = context.module;
  const auto function = std::make_shared<Function>();
  Usage* const outer = std::exchange(context.usage, &function->usage);
  readHeading(context, declaration, *function, heading);

  const std::size_t variables = module.variables.size();
  const std::size_t unreachable = module.unreachable.size();
  const std::uint64_t slots = context.slots;
  context.function = {.id = static_cast<ir::FunctionId>(module.functions.size())};
  ir::Function lowered = lowerFunction(context, declaration, *function, heading);
  const Usage& usage = function->usage;
  if (function->isEntryPoint) checkEntryPoint(context, declaration, heading, usage);

  const bool canRun = !usage.refusal && (!usage.fragmentOnly || module.stage == ir::Stage::Fragment);
  if (canRun && (isChosenEntry || !function->isEntryPoint)) {
    function->id = context.function.id;
    module.functions.push_back(std::move(lowered));
  } else if (!context.mustStop()) {
    for (; module.variables.size() > variables; module.variables.pop_back()) {
      context.declarations.locals.erase(static_cast<ir::VariableId>(module.variables.size() - 1));
    }
    module.unreachable.resize(unreachable);
    context.slots = slots;
  }
  context.function = {};
  context.usage = outer;
  return {.kind = SymbolKind::Function, .function = function};
}

}  // namespace fragstep::wgsl
