#include "core/frontends/hlsl/program/templates.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/frontends/hlsl/context/hlsl_limits.h"
#include "core/frontends/hlsl/expressions/expressions.h"
#include "core/frontends/hlsl/program/declarations.h"
#include "core/frontends/hlsl/symbols/listing.h"

namespace fragstep::hlsl {
namespace {

using Bindings = std::vector<std::optional<TemplateValue>>;

// Finds a template's parameters by matching its written parameter types with the arguments' types.
class Deducer {
 public:
  Deducer(const Context& context, const syntax::Declaration& node, Bindings& bindings, std::size_t given)
      : context_(context), node_(node), bindings_(bindings), given_(given) {}

  // A literal yields to any other argument, as in `clampTo(x, 0, 1)`.
  bool deduce(std::span<const Value> arguments) {
    for (const bool literals : {false, true}) {
      yields_ = literals;
      for (std::size_t index = 0; index < std::min(arguments.size(), node_.members.size()); ++index) {
        const syntax::Declaration& parameter = *node_.members[index];
        if (arguments[index].literal == literals)
          match(parameter.type, parameter.declarators.front().sizes, arguments[index].type());
      }
    }
    return agrees_;
  }

 private:
  void bind(const syntax::Path& path, const TemplateValue& value) {
    const auto& parameters = node_.templateParameters;
    const auto found =
        std::ranges::find_if(parameters, [&](const auto& one) { return one.name.text == path.name.text; });
    const auto index = static_cast<std::size_t>(found - parameters.begin());
    if (found == parameters.end() || !path.isPlain() || index < given_) return;
    std::optional<TemplateValue>& bound = bindings_[index];
    if (!bound) bound = value;
    if (!yields_ && (bound->value != value.value || bound->type != value.type)) agrees_ = false;
  }

  void match(const syntax::Expr* written, const TemplateValue& value) {
    if (written != nullptr && written->kind == syntax::Expr::Kind::Path) bind(*written->path, value);
  }

  static TemplateValue count(std::int64_t number) { return {numbers(ir::Scalar::Int), static_cast<ir::Word>(number)}; }

  std::vector<TemplateValue> argumentsOf(const syntax::Path& path, const ir::Type& type) const {
    if (const Record* record = context_.recordOf(type))
      return path.name.text == "ConstantBuffer" ? std::vector<TemplateValue>{{type}} : record->templateArguments;
    if (isBuffer(type)) return {{type.element()}};
    const ir::Spelling spelling = type.spelling();
    if (type.isOpaque())
      return {{Numeric{type.opaque().result, spelling.width}
                   .singleOrVector(spelling.channels == 0 ? 4 : spelling.channels)
                   .type()}};
    if (!type.isNumeric()) return {};
    const Numeric numeric = Numeric::of(type);
    return {
        {numeric.single().type()}, count(numeric.isMatrix() ? numeric.rows : numeric.columns), count(numeric.columns)};
  }

  void match(const syntax::TypeSpecifier& written, const syntax::ArraySizes& sizes, ir::Type type) {
    for (const syntax::Expr* size : sizes) {
      if (!type.isArray()) return;
      match(size, count(type.length()));
      type = type.element();
    }
    if (written.path.arguments.empty()) return bind(written.path, {type});
    const std::vector<TemplateValue> actual = argumentsOf(written.path, type);
    for (std::size_t index = 0; index < std::min(actual.size(), written.path.arguments.size()); ++index) {
      const syntax::TemplateArgument& argument = written.path.arguments[index];
      if (argument.type != nullptr && !actual[index].value)
        match(*argument.type, argument.type->sizes, actual[index].type);
      if (actual[index].value) match(argument.value, actual[index]);
    }
  }

  const Context& context_;
  const syntax::Declaration& node_;
  Bindings& bindings_;
  std::size_t given_;
  bool yields_ = false;
  bool agrees_ = true;
};

std::optional<TemplateValue> resolveArgument(Context& context, const syntax::TemplateArgument& argument) {
  if (argument.type != nullptr) {
    const ir::Type type = resolveTypeWithSizes(context, *argument.type);
    return type.isError() ? std::nullopt : std::optional(TemplateValue{type});
  }
  const Value value = checkExpression(context, *argument.value);
  const std::optional<std::int64_t> number = requireConstantInteger(context, value, "a template's argument");
  return number ? std::optional(TemplateValue{numbers(ir::Scalar::Int), static_cast<ir::Word>(*number)}) : std::nullopt;
}

std::string spellArgument(const TemplateValue& argument) {
  return argument.value ? std::to_string(static_cast<std::int32_t>(*argument.value)) : nameOf(argument.type);
}

// Two structs may have one name, and two buffers differ in length.
std::string keyOf(const ir::Type& type) {
  const ir::Type element = innermostElement(type);
  return fmt::format("{}:{}:{},", nameOf(type), type.slots(),
                     element.isStruct() ? static_cast<const void*>(&element.fields()) : nullptr);
}

std::string keyOf(const Bindings& bindings) {
  std::string key;
  for (const auto& bound : bindings)
    key += !bound ? "default," : bound->value ? spellArgument(*bound) + "," : keyOf(bound->type);
  return key;
}

// Declares the parameters in the current space, and gives the unbound ones their defaults. False if one has neither.
bool declareBindings(Context& context, const syntax::Declaration& node, Bindings& bindings) {
  for (std::size_t index = 0; index < bindings.size(); ++index) {
    const syntax::TemplateParameter& parameter = node.templateParameters[index];
    std::optional<TemplateValue>& bound = bindings[index];
    if (!bound && (parameter.fallback.type != nullptr || parameter.fallback.value != nullptr))
      bound = resolveArgument(context, parameter.fallback);
    if (!bound || bound->value.has_value() != (parameter.valueType != nullptr)) return false;
    Symbol symbol{.kind = Symbol::Kind::Type, .type = bound->type};
    if (const Record* record = context.recordOf(bound->type)) symbol.space = record->space;
    if (bound->value) {
      const ir::Type type = resolveType(context, *parameter.valueType).type;
      if (!type.isScalar() || Numeric::of(type).scalar == ir::Scalar::Float) return false;
      const bool isTruth = Numeric::of(type).scalar == ir::Scalar::Bool;
      symbol = {.kind = Symbol::Kind::Constant,
                .id = isTruth && *bound->value != 0 ? ir::kTrue : *bound->value,
                .type = type};
    }
    context.declare(parameter.name, symbol);
  }
  return true;
}

bool mayInstantiate(Context& context, std::size_t tokens, Span span) {
  if (context.detours <= limits::kTemplateDepth) return context.expand(tokens, span);
  context.error(span, "templates' instances are nested more than {} deep, which is the limit", limits::kTemplateDepth);
  return false;
}

// An editor wants the names in a template even if nothing uses it. Its parameters stand for unknown types.
void recordTemplate(Context& context, const syntax::Declaration& node) {
  const Detour detour(context, context.addSpace("", context.here.space));
  for (const syntax::TemplateParameter& parameter : node.templateParameters)
    context.declare(parameter.name, {.kind = Symbol::Kind::Broken});
  if (node.kind != syntax::Declaration::Kind::Function) return;
  context.waitingBodies.push_back(addInstance(context, node, {}));
}

}  // namespace

void declareTemplate(Context& context, const syntax::Declaration& node) {
  const bool isFunction = node.kind == syntax::Declaration::Kind::Function;
  if (isFunction ? node.body == nullptr : node.type.kind != syntax::TypeSpecifier::Kind::Struct) {
    if (isFunction)
      context.report(
          node.span,
          "a prototype of a template, or of a function that takes a buffer, is not supported; define it here");
    return;
  }
  const auto id = static_cast<TemplateId>(context.declared.templates.size());
  context.declared.templates.push_back({&node, context.here.space});
  if (isFunction) {
    const syntax::Name& name = node.declarators.front().name;
    context.space().functions[std::string(name.text)].templates.push_back(id);
    notes::declaration(context, name, true, [&] { return describeTemplate(context, id); });
  } else {
    context.declare(node.type.path.name, {.kind = Symbol::Kind::StructTemplate, .id = id, .isStructName = true});
  }
  if (context.recorder != nullptr) recordTemplate(context, node);
}

std::optional<std::vector<TemplateValue>> resolveTemplateArguments(Context& context, const syntax::Path& path) {
  std::vector<TemplateValue> values;
  for (const syntax::TemplateArgument& argument : path.arguments) {
    std::optional<TemplateValue> value = resolveArgument(context, argument);
    if (!value) return std::nullopt;
    values.push_back(std::move(*value));
  }
  return values;
}

ResolvedType instantiateStruct(Context& context, TemplateId id, const syntax::Path& path) {
  const std::optional<std::vector<TemplateValue>> given = resolveTemplateArguments(context, path);
  if (!given) return {};
  Template& pattern = context.declared.templates[id];
  const syntax::Declaration& node = *pattern.node;
  Bindings bindings(given->begin(), given->end());
  bindings.resize(node.templateParameters.size());
  const std::string key = keyOf(bindings);
  if (const auto known = pattern.instances.find(key); known != pattern.instances.end()) {
    const Symbol* own = context.findSymbol({&known->second, 1}, node.type.path.name.text);
    if (own == nullptr || own->type.isVoid()) context.error(path.name.span, "'{}' cannot hold itself", path.name.text);
    if (own != nullptr) context.useBroken(*own, path.name.span);
    return own == nullptr || own->type.isVoid() ? ResolvedType{}
                                                : ResolvedType{.type = own->type, .space = known->second};
  }
  if (!mayInstantiate(context, node.tokens, path.name.span)) return {};
  ResolvedType resolved;
  std::optional<Refusal> refusal;
  {
    const Detour detour(context, context.addSpace("", pattern.space));
    if (given->size() > bindings.size() || !declareBindings(context, node, bindings)) {
      context.error(path.name.span, "these arguments do not fit the template '{}'", path.name.text);
      return {};
    }
    std::string name = fmt::format("{}<", node.type.path.name.text);
    std::vector<TemplateValue> arguments;
    for (const auto& bound : bindings)
      name += (arguments.empty() ? "" : ", ") + spellArgument(arguments.emplace_back(bound.value_or(TemplateValue{})));
    constexpr std::size_t kLongestName = 200;
    name = name.substr(0, kLongestName) + ">";
    const SpaceId space = pattern.instances[key] = context.addSpace(name, context.here.space);
    Symbol& own = context.declared.spaces[space].symbols[std::string(node.type.path.name.text)] = {
        .kind = Symbol::Kind::StructTemplate, .id = id};
    resolved = defineStruct(context, node.type, space, name);
    if (resolved.type.isStruct())
      context.declared.records[&resolved.type.fields()].templateArguments = std::move(arguments);
    refusal = own.refusal = context.here.refusal;
  }
  if (refusal) context.refuse(path.name.span, refusal->message);
  return resolved;
}

ir::FunctionId instantiateFunction(Context& context, TemplateId id, std::span<const TemplateValue> given,
                                   std::span<const Value> arguments, Span span) {
  Template& pattern = context.declared.templates[id];
  const syntax::Declaration& node = *pattern.node;
  if (given.size() > node.templateParameters.size() || arguments.size() > node.members.size()) return ir::kNone;
  Bindings bindings(given.begin(), given.end());
  bindings.resize(node.templateParameters.size());
  if (!Deducer(context, node, bindings, given.size()).deduce(arguments)) return ir::kNone;
  std::string key = keyOf(bindings);
  std::vector<ir::Type> types;
  for (const Value& argument : arguments)
    key += isBuffer(types.emplace_back(argument.type())) ? keyOf(argument.type()) : "";
  const auto [instance, isNew] = pattern.instances.try_emplace(key, ir::kNone);
  if (isNew && mayInstantiate(context, node.tokens, span)) {
    const Detour detour(context, context.addSpace("", pattern.space));
    if (declareBindings(context, node, bindings)) instance->second = addInstance(context, node, types);
  }
  if (instance->second == ir::kNone) return ir::kNone;
  const FunctionFacts& facts = context.declared.functions[instance->second];
  if (facts.broken && facts.refusal) context.refuse(span, facts.refusal->message);
  return instance->second;
}

void requestBody(Context& context, ir::FunctionId id, Span call) {
  FunctionFacts& facts = context.declared.functions[id];
  if (!facts.isInstance || facts.firstCall.valid()) return;
  facts.firstCall = call;
  facts.templateDepth =
      context.function.id == ir::kNone ? 1 : context.declared.functions[context.function.id].templateDepth + 1;
  if (facts.templateDepth <= limits::kTemplateDepth) return context.waitingBodies.push_back(id);
  context.error(call, "templates' instances are nested more than {} deep, which is the limit", limits::kTemplateDepth);
}

}  // namespace fragstep::hlsl
