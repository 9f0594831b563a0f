#include "core/frontends/glsl/context/context.h"

#include <algorithm>

#include "core/frontends/common/compile_request.h"
#include "core/ir/build.h"
#include "core/support/limits.h"
#include "core/support/spelling.h"

namespace fragstep::check {

void Context::report(Span span, std::string message) {
  // An editor needs the whole text checked, so its errors must not add up to the limit.
  if (recorder != nullptr && diagnostics.hasErrors()) return;
  if (isWatch() || !isHidden(span)) {
    diagnostics.error(span, std::move(message));
  } else if (!diagnostics.hasErrors()) {
    diagnostics.error(startOfUserText(), "the host's code does not fit this shader: " + message);
  }
}

void Context::reportUnknown(const syntax::Name& name, std::string_view what, std::vector<std::string_view> others) {
  if (recorder != nullptr) return report(name.span, "unknown name");
  if (diagnostics.full() || !excusedNames.insert(name.text).second) return;
  const std::vector<std::string_view> visible = scopes.names();
  others.insert(others.end(), visible.begin(), visible.end());
  for (const auto& entry : functions) others.emplace_back(entry.first);
  std::ranges::sort(others);  // So that a tie does not depend on hashing.
  const std::string_view closest = closestName(name.text, others);
  if (std::string reason = explainLeftOut(name.text); !reason.empty() && dialect.rules.explainsLeftOutGlsl) {
    report(name.span, std::move(reason));
  } else if (closest.empty() || closest == name.text) {
    error(name.span, "unknown {} '{}'", what, name.text);
  } else {
    error(name.span, "unknown {} '{}'; did you mean '{}'?", what, name.text, closest);
  }
}

bool Context::shouldStop() const { return diagnostics.full() || slots > limits::kProgramSlots; }

bool Context::require(Feature feature, Span span) {
  if (dialect.has(feature)) return true;
  report(span, dialect.explainLack(feature));
  return false;
}

bool Context::requireFragment(std::string_view what, Span span) {
  if (dialect.forVertex) error(span, "{} is only for fragment shaders, and this is a vertex shader", what);
  return !dialect.forVertex;
}

Span Context::startOfUserText() const {
  // The last visible file is the shader itself, since shared code comes first.
  Span start;
  for (FileId file = 0; file < request->files.size(); ++file) {
    if (!request->files[file].hidden) start = {file, 0, 0};
  }
  return start;
}

ir::VariableId Context::addVariable(ir::Variable variable) {
  countSlots(variable.type.slots(), variable.span);
  return ir::addVariable(module, std::move(variable));
}

ir::VariableId Context::addTemporary(ir::Type type, bool relaxed) {
  return addVariable({.name = "temporary",
                      .type = std::move(type),
                      .storage = function.id == ir::kNone ? ir::Storage::Global : ir::Storage::Local,
                      .function = function.id,
                      .hidden = true,
                      .relaxed = relaxed});
}

void Context::countSlots(std::uint32_t count, Span span) {
  const bool wasWithin = slots <= limits::kProgramSlots;
  slots += count;
  if (wasWithin && slots > limits::kProgramSlots) {
    error(span, "the shader's variables hold more than {} numbers, which is the limit", limits::kProgramSlots);
  }
}

const StructFacts& Context::factsOf(const ir::Type& structure) {
  const std::vector<ir::Field>& fields = structure.fields();
  if (const auto known = structFacts.find(&fields); known != structFacts.end()) return known->second;
  StructFacts facts{.type = structure};
  for (std::uint32_t number = 0; number < fields.size(); ++number) {
    const ir::Field& field = fields[number];
    facts.fieldNumbers.emplace(field.name, number);
    facts.holdsArray = facts.holdsArray || holdsArray(field.type);
    int depth = 1;
    ir::Type inner = field.type;
    for (; inner.isArray(); inner = inner.element()) ++depth;
    facts.depth = std::max(facts.depth, depth + (inner.isStruct() ? factsOf(inner).depth : 0));
  }
  return structFacts.emplace(&fields, std::move(facts)).first->second;
}

bool Context::holdsArray(const ir::Type& type) {
  return type.isArray() || (type.isStruct() && factsOf(type).holdsArray);
}

ir::Type innermostElement(ir::Type type) {
  while (type.isArray()) type = type.element();
  return type;
}

bool isSized(ir::Type type) {
  for (; type.isArray(); type = type.element()) {
    if (type.length() == 0) return false;
  }
  return true;
}

}  // namespace fragstep::check
