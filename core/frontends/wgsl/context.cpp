#include "core/frontends/wgsl/context.h"

#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/wgsl/symbols/listing.h"
#include "core/support/limits.h"

namespace fragstep::wgsl {

Value Context::refuse(Span span, std::string message) {
  adopt(Refusal{span, std::move(message)});
  return failure(span);
}

void Context::adopt(const std::optional<Refusal>& refusal) {
  if (!usage->refusal) usage->refusal = refusal;
}

void Context::requireFragment(Span span, std::string_view what) {
  if (!usage->fragmentOnly)
    usage->fragmentOnly = Refusal{span, fmt::format("'{}' can be used only in a fragment shader", what)};
}

bool Context::requireExtension(std::string_view extension, Span span, std::string_view what) {
  if (isWatch() || extensions.contains(extension)) return true;
  error(span, "'{}' needs 'enable {};' at the start of the shader", what, extension);
  return false;
}

bool Context::reportUnlessSkipped(Span span, std::string message) {
  if (skipped == 0) report(span, std::move(message));
  return skipped == 0;
}

void Context::noteAccess(ir::VariableId root, Accesses accesses) {
  const ir::Storage storage = module.variables[root].storage;
  if (storage == ir::Storage::Local) return;
  Accesses& known = usage->variables[root];
  known.read = known.read || accesses.read;
  known.written = known.written || accesses.written;
  usage->writesGlobals = usage->writesGlobals || (accesses.written && storage == ir::Storage::Global);
}

bool Context::spend(std::size_t amount, Span span) {
  const bool wasWithin = work <= limits::kOperations;
  work += amount;
  if (wasWithin && work > limits::kOperations) {
    error(span, "checking the shader's constants and calls takes more than {} operations, which is the limit",
          limits::kOperations);
  }
  return work <= limits::kOperations;
}

bool Context::mustStop() const { return shouldStop() || work > limits::kOperations; }

void Context::declare(const WrittenName& name, Symbol symbol) {
  if (name.text.empty()) return;
  symbol.span = name.span;
  notes::declaration(*this, name, scopes.atGlobal(), [&] { return describeSymbol(name.text, symbol); });
  if (const Symbol* earlier = scopes.findInInnermost(name.text)) {
    error(name.span, "'{}' is already declared, at {}", name.text, module.sources.describe(earlier->span));
    return;
  }
  if (scopes.atGlobal()) declarations.globals.emplace(name.text, symbol);
  scopes.add(name.text, std::move(symbol));
}

}  // namespace fragstep::wgsl
