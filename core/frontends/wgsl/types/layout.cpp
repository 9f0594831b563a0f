#include "core/frontends/wgsl/types/layout.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/wgsl/program/stage_values.h"
#include "core/frontends/wgsl/symbols/listing.h"
#include "core/frontends/wgsl/types/resolve.h"

namespace fragstep::wgsl {
namespace {

struct Footprint {
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
};

std::uint64_t roundedUp(std::uint64_t size, std::uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

// Null unless the type is one of the shader's structs, or an array of them.
const Structure* structureWithin(const Context& context, const ir::Type& type) {
  const ir::Type inner = innermostElement(type);
  const auto found =
      inner.isStruct() ? context.declarations.structures.find(inner.name()) : context.declarations.structures.end();
  return found == context.declarations.structures.end() ? nullptr : &found->second;
}

Footprint footprintOf(const Context& context, const ir::Type& type) {
  if (type.isArray() || type.isMatrix()) {
    const Footprint element = footprintOf(context, type.element());
    return {roundedUp(element.size, element.alignment) * type.length(), element.alignment};
  }
  if (const Structure* structure = structureWithin(context, type)) return {structure->size, structure->alignment};
  const std::uint64_t bytes = type.isHalf() ? 2 : 4;
  return {bytes * type.slots(), bytes * (type.slots() == 3 ? 4 : type.slots())};
}

bool holdsBool(const Context& context, const ir::Type& type) {
  const Structure* structure = structureWithin(context, type);
  return structure != nullptr ? structure->holdsBool : innermostElement(type).shape().scalar == ir::Scalar::Bool;
}

bool checkMemberType(Context& context, const Declaration& member, const Type& type, bool isLast) {
  if (type.isError()) return false;
  if (isConstructible(type) || (isLast && type.isArray() && !type.overrideSized)) return true;
  if (type.isArray() && !type.overrideSized) {
    context.error(member.type->span, "only a struct's last member can be an array without a length");
  } else {
    context.error(member.type->span, "a struct cannot hold '{}'", type.name());
  }
  return false;
}

void placeMember(Context& context, const Declaration& member, const Type& type, Structure& structure) {
  const AttributeValues& attributes = structure.attributes.back();
  Footprint footprint = footprintOf(context, type.stored);
  if (const Structure* inner = structureWithin(context, type.stored); inner != nullptr && !structure.misaligned) {
    structure.misaligned = inner->misaligned;
  }
  if (attributes.size && isRuntimeSized(type.stored)) {
    context.error(member.span, "'@size' cannot be used on an array without a length");
  } else if (attributes.size && std::cmp_less(*attributes.size, footprint.size)) {
    context.error(member.span, "'@size' must be at least {}, the size of '{}'", footprint.size, type.name());
  }
  if (attributes.align && std::cmp_less(*attributes.align, footprint.alignment) && !structure.misaligned) {
    structure.misaligned = Refusal{member.span, fmt::format("in a buffer, '@align' of '{}' must be at least {}",
                                                            type.name(), footprint.alignment)};
  }
  if (attributes.size) footprint.size = static_cast<std::uint64_t>(*attributes.size);
  if (attributes.align) footprint.alignment = static_cast<std::uint64_t>(*attributes.align);
  structure.size = roundedUp(structure.size, footprint.alignment) + footprint.size;
  structure.alignment = std::max(structure.alignment, footprint.alignment);
  structure.holdsBool = structure.holdsBool || holdsBool(context, type.stored);
}

}  // namespace

bool isConstructible(const Type& type) {
  return (type.isNumeric() || type.isArray() || type.isStruct()) && !isRuntimeSized(type.stored);
}

bool checkFitsSpace(Context& context, const Type& type, Space space, Span span) {
  const bool isBuffer = space >= Space::Uniform;
  const Structure* structure = structureWithin(context, type.stored);
  if (type.pointer || type.isHandle()) {
    context.error(span, "'{}' cannot be kept in the '{}' address space", type.name(), spell(space));
  } else if (type.overrideSized && space != Space::Workgroup) {
    context.error(span, "only an array in the 'workgroup' address space can take its length from an override");
  } else if (!type.overrideSized && isRuntimeSized(type.stored) && space != Space::Storage) {
    context.error(span, "only the 'storage' address space can hold an array without a length");
  } else if (isBuffer && holdsBool(context, type.stored)) {
    context.error(span, "a buffer cannot hold a 'bool'; use 'u32'");
  } else if (isBuffer && structure != nullptr && structure->misaligned) {
    context.report(structure->misaligned->span, structure->misaligned->message);
  } else {
    return true;
  }
  return false;
}

Type checkStruct(Context& context, const Declaration& declaration) {
  Structure structure;
  std::vector<ir::Field> fields;
  std::vector<const Declaration*> written;
  std::unordered_set<std::string_view> names;
  for (const Declaration* member : declaration.members) {
    const Type type = resolveType(context, *member->type);
    const AttributeValues attributes = checkAttributes(context, member->attributes, AttributeSite::Member);
    if (!names.insert(member->name.text).second)
      context.error(member->name.span, "'{}' is already a member", member->name.text);
    if (!checkMemberType(context, *member, type, member == declaration.members.back())) continue;
    checkStageAttributes(context, attributes, type, member->span);
    structure.attributes.push_back(attributes);
    structure.memberNames.push_back(member->name.span);
    placeMember(context, *member, type, structure);
    fields.push_back({std::string(member->name.text), type.stored});
    written.push_back(member);
  }
  if (declaration.members.empty()) context.error(declaration.name.span, "a struct needs at least one member");
  // An editor is better served by the members that are right than by none.
  if (fields.empty() || (fields.size() < declaration.members.size() && context.recorder == nullptr)) return {};

  structure.size = roundedUp(structure.size, structure.alignment);
  const ir::Type stored = structure.type =
      ir::Type::structure(std::string(declaration.name.text), std::move(fields), ir::Notation::Wgsl);
  for (std::size_t i = 0; i < written.size(); ++i) {
    notes::field(context, written[i]->name, stored.fields()[i], [&] { return describeField(stored.fields()[i]); });
  }
  Type type = withinLimits(context, {stored}, declaration.name.span);
  if (type.isError()) return type;
  context.module.structs.push_back(stored);
  context.declarations.structures.emplace(declaration.name.text, std::move(structure));
  return type;
}

}  // namespace fragstep::wgsl
