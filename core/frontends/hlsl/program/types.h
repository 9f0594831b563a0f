#pragma once

#include <span>
#include <string_view>

#include "core/frontends/hlsl/context/context.h"

// From written types to the IR's. What cannot be resolved is reported or refused, and gives the error type.
namespace fragstep::hlsl {

struct ResolvedType {
  ir::Type type = ir::Type::error();
  Packing packing = Packing::Unsaid;
  bool isConst = false;
  SpaceId space = ir::kNone;
};

ResolvedType resolveType(Context& context, const syntax::TypeSpecifier& specifier);  // Declares what it defines.
ResolvedType resolvePath(Context& context, const syntax::Path& path);
ir::Type resolveTypeWithSizes(Context& context, const syntax::TypeSpecifier& specifier);
// Only the outermost size may be left out, and only if `mayBeUnsized`; the array's length is then 0.
ir::Type applySizes(Context& context, ir::Type type, const syntax::ArraySizes& sizes, Span span,
                    bool mayBeUnsized = false);
bool namesType(const Context& context, const syntax::Path& path, std::span<const SpaceId> spaces);

// `row_major` or `column_major`, from the declaration or else from the `#pragma pack_matrix` before it.
Packing packingOf(const Context& context, const ResolvedType& type, const syntax::Declaration& declaration);

// structs.cpp. `space` is the struct's own, which for a template's instance already holds its arguments.
ResolvedType defineStruct(Context& context, const syntax::TypeSpecifier& specifier, SpaceId space,
                          std::string_view name);
ResolvedType defineEnum(Context& context, const syntax::TypeSpecifier& specifier);

}  // namespace fragstep::hlsl
