#include "core/frontends/hlsl/context/context.h"

#include <algorithm>
#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/frontends/hlsl/context/hlsl_limits.h"
#include "core/frontends/hlsl/symbols/listing.h"
#include "core/support/limits.h"

namespace fragstep::hlsl {

void Context::warn(Span span, std::string message) {
  constexpr std::size_t kMostMessages = 200;
  if (isWatch() || isHidden(span) || diagnostics.all().size() >= kMostMessages) return;
  diagnostics.warning(span, std::move(message));
}

void Context::refuse(Span span, std::string message) {
  if (isWatch()) return report(span, std::move(message));
  if (!here.refusal) here.refusal = {span, std::move(message)};
}

void Context::refuseFeature(Span span, std::string_view name, std::string_view what) {
  refuse(span, fmt::format("'{}' cannot be used: {} not supported", name, what));
}

bool Context::requireFragment(std::string_view name, Span span) {
  if (module.stage == ir::Stage::Fragment) return true;
  refuse(span, fmt::format("'{}' is only for pixel shaders, and this is a vertex shader", name));
  return false;
}

bool Context::expand(std::size_t amount, Span span) {
  expansion += amount;
  if (expansion <= limits::kHlslExpansion) return true;
  if (!shouldStop()) {
    error(span, "templates, casts, initialisers and empty structs expand to more than {} parts, which is the limit",
          limits::kHlslExpansion);
  }
  slots = std::uint64_t{limits::kProgramSlots} + 1;  // Makes shouldStop() true.
  return false;
}

SpaceId Context::addSpace(std::string_view name, SpaceId parent) {
  const std::string& outer = declared.spaces[parent].prefix;
  std::string prefix = name.empty() ? outer : fmt::format("{}{}::", outer, name);
  // Only views show a prefix, and every name in the space repeats it.
  if (prefix.size() > limits::kTokenBytes) prefix = fmt::format("...::{}::", name);
  declared.spaces.push_back({.prefix = std::move(prefix), .parent = parent});
  return static_cast<SpaceId>(declared.spaces.size() - 1);
}

const Record* Context::recordOf(const ir::Type& type) const {
  const auto found = type.isStruct() ? declared.records.find(&type.fields()) : declared.records.end();
  return found == declared.records.end() ? nullptr : &found->second;
}

std::uint64_t Context::weightOf(const ir::Type& type) const {
  if (type.isArray()) return type.length() * weightOf(type.element());
  const Record* record = recordOf(type);
  return record != nullptr ? record->weight : type.slots();
}

bool Context::inherits(const ir::Type& derived, const ir::Type& base) const {
  for (const Record* record = recordOf(derived); record != nullptr; record = recordOf(record->base)) {
    if (base.isStruct() && record->base == base) return true;
  }
  return false;
}

void Context::declare(const syntax::Name& name, Symbol symbol) {
  if (name.text.empty()) return;
  symbol.span = name.span;
  if (symbol.type.isError()) symbol.kind = Symbol::Kind::Broken;
  if (symbol.kind == Symbol::Kind::Broken) symbol.refusal = here.refusal;
  notes::declaration(*this, name, !here.declaresLocals, [&] { return describeSymbol(*this, name.text, symbol); });
  if (here.declaresLocals) {
    const Symbol* earlier = here.locals.findInInnermost(name.text);
    if (earlier != nullptr && !earlier->leaksFromLoop && symbol.leaksFromLoop) {
      warn(name.span,
           fmt::format("the loop's '{}' hides the earlier one, even after the loop; not so in HLSL 2021", name.text));
    } else if (earlier != nullptr && !earlier->leaksFromLoop) {
      error(name.span, "'{}' is already declared in this scope", name.text);
    }
    here.locals.add(name.text, std::move(symbol));
    return;
  }
  const std::optional<BuiltInType> builtIn = findBuiltInType(name.text);
  if (builtIn && builtIn->reserved) return error(name.span, "'{}' is the name of a built-in type", name.text);
  const auto [known, isNew] = space().symbols.try_emplace(std::string(name.text), symbol);
  if (!isNew && known->second.isStructName && symbol.kind == Symbol::Kind::Variable) {
    space().hiddenStructs.emplace(name.text, std::exchange(known->second, std::move(symbol)));
    return;
  }
  const bool repeatsTypedef = symbol.kind == Symbol::Kind::Type && known->second.kind == symbol.kind &&
                              identical(symbol.type, known->second.type);
  if (!isNew && !repeatsTypedef) error(name.span, "'{}' is already declared in this scope", name.text);
}

std::vector<SpaceId> Context::spacesWithin(SpaceId id) const {
  std::vector<SpaceId> spaces{id};
  for (std::size_t next = 0; next < spaces.size() && spaces.size() <= limits::kUsedNamespaces; ++next) {
    for (const SpaceId used : declared.spaces[spaces[next]].used) {
      if (std::ranges::find(spaces, used) == spaces.end()) spaces.push_back(used);
    }
  }
  return spaces;
}

std::vector<SpaceId> Context::spacesToSearch(bool fromRoot, std::span<const syntax::Name> qualifiers) {
  std::vector<SpaceId> spaces;
  for (SpaceId id = fromRoot ? 0 : here.space; id != ir::kNone; id = declared.spaces[id].parent) {
    const std::vector<SpaceId> within = spacesWithin(id);
    spaces.insert(spaces.end(), within.begin(), within.end());
  }
  for (const syntax::Name& name : qualifiers) {
    const Symbol* symbol = &name == qualifiers.data() && !fromRoot ? here.locals.find(name.text) : nullptr;
    if (symbol == nullptr || symbol->kind == Symbol::Kind::Variable) symbol = findSymbol(spaces, name.text);
    if (symbol == nullptr && name.text == "vk") {
      refuseFeature(name.span, "vk::", "Vulkan's own intrinsics are");
    } else if (symbol == nullptr) {
      reportUnknown(name, "namespace", spaces);
    } else if (symbol->kind == Symbol::Kind::Broken) {
      useBroken(*symbol, name.span);
    } else if (symbol->space == ir::kNone) {
      error(name.span, "'{}' is not a namespace, a struct or an enum", name.text);
    }
    if (symbol == nullptr || symbol->kind == Symbol::Kind::Broken || symbol->space == ir::kNone) return {};
    notes::use(*this, name, symbol->span);
    spaces = spacesWithin(symbol->space);
  }
  return spaces;
}

const Symbol* Context::findSymbol(std::span<const SpaceId> spaces, std::string_view name) const {
  for (const SpaceId id : spaces) {
    const NameMap<Symbol>& symbols = declared.spaces[id].symbols;
    if (const auto found = symbols.find(name); found != symbols.end()) return &found->second;
  }
  return nullptr;
}

const FunctionSet* Context::findFunctions(std::span<const SpaceId> spaces, std::string_view name) const {
  for (const SpaceId id : spaces) {
    const NameMap<FunctionSet>& functions = declared.spaces[id].functions;
    if (const auto found = functions.find(name); found != functions.end()) return &found->second;
  }
  return nullptr;
}

void Context::reportUnknown(const syntax::Name& name, std::string_view what, std::span<const SpaceId> spaces,
                            std::vector<std::string_view> others) {
  if (!isNewlyUnknown(name)) return;
  for (const std::string_view local : here.locals.names()) others.push_back(local);
  for (const SpaceId id : spaces) {
    for (const auto& entry : declared.spaces[id].symbols) others.emplace_back(entry.first);
    for (const auto& entry : declared.spaces[id].functions) others.emplace_back(entry.first);
  }
  reportUnknownAmong(name, what, std::move(others));
}

void Context::useBroken(const Symbol& symbol, Span span) {
  if (symbol.refusal) refuse(span, symbol.refusal->message);
}

Detour::Detour(Context& context, SpaceId space)
    : context_(context),
      before_(std::exchange(context.here, {.space = space})),
      function_(std::exchange(context.function, {})) {
  ++context.detours;
}

Detour::~Detour() {
  --context_.detours;
  context_.here = std::move(before_);
  context_.function = function_;
}

}  // namespace fragstep::hlsl
