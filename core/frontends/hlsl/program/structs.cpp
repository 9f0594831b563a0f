// Structs, with their bases and methods, and enums.

#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/frontends/hlsl/context/hlsl_limits.h"
#include "core/frontends/hlsl/expressions/expressions.h"
#include "core/frontends/hlsl/program/declarations.h"
#include "core/frontends/hlsl/program/types.h"
#include "core/frontends/hlsl/symbols/listing.h"
#include "core/support/limits.h"

namespace fragstep::hlsl {
namespace {

class StructBuilder {
 public:
  StructBuilder(Context& context, SpaceId space) : context_(context), record_{.space = space} {}

  void inherit(const syntax::TypeSpecifier& specifier) {
    const ir::Type base = resolveType(context_, specifier).type;
    const Record* record = context_.recordOf(base);
    if (record == nullptr && !base.isError())
      context_.error(specifier.span, "a struct can only inherit from a struct, but this is '{}'", nameOf(base));
    const bool isTooDeep = record != nullptr && record->ancestors == limits::kInheritanceDepth;
    if (isTooDeep) {
      context_.error(specifier.span, "structs inherit more than {} deep, which is the limit",
                     limits::kInheritanceDepth);
    }
    failed_ = record == nullptr || isTooDeep || !context_.expand(record->fields.size() + 1, specifier.span);
    if (failed_) return;
    record_.base = base;
    record_.ancestors = record->ancestors + 1;
    record_.fields = record->fields;
    fields_ = base.fields();
    for (std::size_t index = 0; index < fields_.size(); ++index) numbers_[fields_[index].name] = index;
    context_.declared.spaces[record_.space].used.push_back(record->space);
  }

  void addFields(const syntax::Declaration& member) {
    const ResolvedType resolved = resolveType(context_, member.type);
    for (const syntax::Declarator& declarator : member.declarators) {
      const syntax::Name& name = declarator.name;
      const ir::Type type = applySizes(context_, resolved.type, declarator.sizes, name.span);
      refusePackOffset(context_, declarator);
      if (declarator.initialiser != nullptr)
        context_.report(declarator.initialiser->span, "a member cannot have an initial value");
      if (type.isVoid()) context_.report(name.span, "a member cannot be 'void'");
      if (isBuffer(type)) context_.refuse(name.span, "a buffer inside a struct is not supported");
      failed_ = failed_ || type.isError() || type.isVoid() || isBuffer(type);
      const auto [earlier, isNew] = numbers_.try_emplace(std::string(name.text), fields_.size());
      if (!isNew && record_.base.isStruct() && earlier->second < record_.base.fields().size()) {
        fields_[std::exchange(earlier->second, fields_.size())].name.insert(0, nameOf(record_.base) + "::");
      } else if (!isNew) {
        context_.error(name.span, "this struct already has a member '{}'", name.text);
      }
      fields_.push_back({std::string(name.text), type, isRelaxed(type)});
      record_.fields.push_back({&member, &declarator, packingOf(context_, resolved, member)});
    }
  }

  ir::Type finish(std::string name, Span span) {
    if (failed_) return ir::Type::error();
    record_.type = ir::Type::structure(std::move(name), std::move(fields_), ir::Notation::Hlsl);
    ir::Type type = record_.type;
    record_.weight = type.fields().empty() ? 1 : 0;
    for (const ir::Field& field : type.fields()) record_.weight += context_.weightOf(field.type);
    if (record_.weight > limits::kTypeSlots || context_.factsOf(type).depth > limits::kNesting) {
      context_.error(span, "this struct passes the limit of {} numbers, nested {} deep", limits::kTypeSlots,
                     limits::kNesting);
      return ir::Type::error();
    }
    for (std::size_t index = 0; index < type.fields().size(); ++index) {
      const ir::Field& field = type.fields()[index];
      const syntax::Declarator& declarator = *record_.fields[index].declarator;
      notes::field(context_, declarator.name, field,
                   [&] { return describeField(declarator.name.text, field.type, declarator.semantic.text); });
    }
    context_.declared.records[&type.fields()] = std::move(record_);
    return type;
  }

 private:
  Context& context_;
  Record record_;
  std::vector<ir::Field> fields_;
  std::unordered_map<std::string, std::size_t> numbers_;
  bool failed_ = false;
};

}  // namespace

// The fields come first, since a method may take or return its own struct.
ResolvedType defineStruct(Context& context, const syntax::TypeSpecifier& specifier, SpaceId space,
                          std::string_view name) {
  StructBuilder builder(context, space);
  const SpaceId outer = std::exchange(context.here.space, space);
  const bool declaredLocals = std::exchange(context.here.declaresLocals, false);
  if (specifier.base != nullptr) builder.inherit(*specifier.base);
  for (const syntax::Declaration* member : specifier.members) {
    if (member->kind == syntax::Declaration::Kind::Function || context.shouldStop()) continue;
    if (member->kind == syntax::Declaration::Kind::Variables && !member->type.modifiers.has(syntax::Modifier::Static) &&
        member->templateParameters.empty()) {
      builder.addFields(*member);
    } else {
      checkDeclaration(context, *member, context.module.initialisers);
    }
  }
  const ir::Type type = builder.finish(
      name.empty() ? "struct" : context.declared.spaces[outer].prefix + std::string(name), specifier.span);
  context.space().structure = type;
  Symbol& own = context.space().symbols[std::string(specifier.path.name.text)];
  own = {.kind = type.isError() ? Symbol::Kind::Broken : Symbol::Kind::Type,
         .id = own.id,
         .type = type,
         .span = specifier.path.name.span,
         .space = space,
         .isStructName = true};
  if (type.isStruct() && !name.empty()) {
    context.module.structs.push_back(type);
    notes::declaration(context, specifier.path.name, !declaredLocals,
                       [&] { return describeSymbol(context, specifier.path.name.text, own); });
  }
  for (const syntax::Declaration* member : specifier.members) {
    if (member->kind == syntax::Declaration::Kind::Function && type.isStruct()) checkFunction(context, *member);
  }
  context.here.space = outer;
  context.here.declaresLocals = declaredLocals;
  return {.type = type, .space = space};
}

ResolvedType defineEnum(Context& context, const syntax::TypeSpecifier& specifier) {
  ir::Type type = specifier.base != nullptr ? resolveType(context, *specifier.base).type : numbers(ir::Scalar::Int);
  if (!type.isError() && (!type.isScalar() || !Numeric::of(type).isInteger())) {
    context.error(specifier.base->span, "an enum holds integers, but this is '{}'", nameOf(type));
    type = ir::Type::error();
  }
  const SpaceId space = context.addSpace(specifier.path.name.text, context.here.space);
  context.declare(specifier.path.name, {.kind = Symbol::Kind::Type, .type = type, .space = space});
  ir::Word next = 0;
  for (const syntax::Enumerator& enumerator : specifier.enumerators) {
    const SpaceId outer = std::exchange(context.here.space, space);
    const bool declaredLocals = std::exchange(context.here.declaresLocals, false);
    if (enumerator.value != nullptr) {
      next = static_cast<ir::Word>(
          requireConstantInteger(context, checkExpression(context, *enumerator.value), "an enumerator").value_or(0));
    }
    const Symbol symbol{.kind = Symbol::Kind::Constant, .id = next++, .type = type};
    context.declare(enumerator.name, symbol);
    context.here.space = outer;
    context.here.declaresLocals = declaredLocals;
    if (!specifier.scoped) context.declare(enumerator.name, symbol);
  }
  return {.type = type, .space = space};
}

}  // namespace fragstep::hlsl
