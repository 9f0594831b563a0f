#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/frontends/glsl/context/context.h"

namespace fragstep::check {

struct WrittenType {
  ir::Type type;
  bool half = false;
};

// Also declares the struct that `specifier` defines, if any.
WrittenType resolveType(Context& context, const syntax::TypeSpecifier& specifier);
ir::Type applySizes(Context& context, ir::Type element, const syntax::ArraySizes& sizes, Span span);
ir::Type makeArray(Context& context, const ir::Type& element, std::int64_t length, Span span);  // Within the limits.
ir::Type completeSizes(const ir::Type& declared, const ir::Type& given);  // Takes missing sizes from `given`.

// The members of a struct or of an interface block, as a struct. With `mayGrow`, an array may lack its size.
ir::Type checkMembers(Context& context, const syntax::TypeSpecifier& specifier, bool isBlock, bool mayGrow = false);

// Whether something declared like this is mediump or below, by its qualifier or else the default.
bool isRelaxed(Context& context, const syntax::Qualifiers& qualifiers, const WrittenType& written, Span span);
void checkPrecisionStatement(Context& context, const syntax::Declaration& declaration);

}  // namespace fragstep::check
