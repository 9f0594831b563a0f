#include "core/frontends/common/checking/checker.h"

#include <algorithm>
#include <span>
#include <tuple>

#include "core/frontends/common/compile_request.h"
#include "core/ir/build.h"
#include "core/support/limits.h"
#include "core/support/spelling.h"

namespace fragstep {

void Checker::report(Span span, std::string message) {
  // An editor needs the whole text checked, so its errors must not add up to the limit.
  if (recorder != nullptr && diagnostics.hasErrors()) return;
  if (isWatch() || !isHidden(span)) {
    diagnostics.error(span, std::move(message));
  } else if (!diagnostics.hasErrors()) {
    diagnostics.error(startOfUserText(), "the host's code does not fit this shader: " + message);
  }
}

bool Checker::isNewlyUnknown(const WrittenName& name) {
  if (recorder != nullptr) report(name.span, "unknown name");
  return recorder == nullptr && !diagnostics.full() && excusedNames.insert(name.text).second;
}

void Checker::reportUnknownAmong(const WrittenName& name, std::string_view what, std::vector<std::string_view> known) {
  std::ranges::sort(known);  // So that a tie does not depend on hashing.
  const std::string_view closest = closestName(name.text, known);
  if (closest.empty() || closest == name.text) {
    error(name.span, "unknown {} '{}'", what, name.text);
  } else {
    error(name.span, "unknown {} '{}'; did you mean '{}'?", what, name.text, closest);
  }
}

bool Checker::shouldStop() const { return diagnostics.full() || slots > limits::kProgramSlots; }

Span Checker::startOfUserText() const {
  // The last visible file is the shader itself, since shared code comes first.
  Span start;
  for (FileId file = 0; file < request->files.size(); ++file) {
    if (!request->files[file].hidden) start = {file, 0, 0};
  }
  return start;
}

ir::VariableId Checker::addVariable(ir::Variable variable) {
  countSlots(variable.type.slots(), variable.span);
  return ir::addVariable(module, std::move(variable));
}

ir::VariableId Checker::addTemporary(ir::Type type, bool relaxed) {
  return addVariable({.name = "temporary",
                      .type = std::move(type),
                      .storage = function.id == ir::kNone ? ir::Storage::Global : ir::Storage::Local,
                      .function = function.id,
                      .hidden = true,
                      .relaxed = relaxed});
}

void Checker::countSlots(std::uint32_t count, Span span) {
  const bool wasWithin = slots <= limits::kProgramSlots;
  slots += count;
  if (wasWithin && slots > limits::kProgramSlots) {
    error(span, "the shader's variables hold more than {} numbers, which is the limit", limits::kProgramSlots);
  }
}

const StructFacts& Checker::factsOf(const ir::Type& structure) {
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

bool Checker::holdsArray(const ir::Type& type) {
  return type.isArray() || (type.isStruct() && factsOf(type).holdsArray);
}

std::optional<std::uint32_t> Checker::findField(const ir::Type& structure, const WrittenName& name) {
  const auto& numbers = factsOf(structure).fieldNumbers;
  if (const auto field = numbers.find(name.text); field != numbers.end()) return field->second;
  if (diagnostics.full()) return std::nullopt;
  std::vector<std::string_view> names;
  for (const ir::Field& member : structure.fields()) names.emplace_back(member.name);
  error(name.span, "'{}' has no member '{}'{}", structure.name(), name.text, suggestName(name.text, names));
  return std::nullopt;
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

bool hasEffects(const ir::Expr& expr) {
  using enum ir::Expr::Kind;
  return expr.kind == Assign || expr.kind == Update || expr.kind == Call || expr.kind == Report ||
         std::ranges::any_of(expr.operands, hasEffects);
}

// A note stays after the message that it explains.
void putInTextOrder(Diagnostics& diagnostics) {
  if (diagnostics.full()) return;
  std::vector<std::span<const Diagnostic>> groups;
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (diagnostic.severity != Severity::Note || groups.empty()) {
      groups.emplace_back(&diagnostic, 1);
    } else {
      groups.back() = {groups.back().data(), groups.back().size() + 1};
    }
  }
  std::ranges::sort(groups, {}, [](std::span<const Diagnostic> group) {
    const Diagnostic& head = group.front();
    return std::tuple(head.span.file, head.span.begin, std::string_view(head.message), &head);
  });
  Diagnostics sorted;
  for (const std::span<const Diagnostic> group : groups) {
    for (const Diagnostic& diagnostic : group) sorted.add(diagnostic.span, diagnostic);
  }
  diagnostics = std::move(sorted);
}

}  // namespace fragstep
