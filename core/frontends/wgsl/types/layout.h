#pragma once

#include "core/frontends/wgsl/context.h"
#include "core/frontends/wgsl/syntax/tree.h"

// Structs, and where a type may be kept. Values are never padded here: sizes and alignments serve only to check
// `@size` and `@align`.
namespace fragstep::wgsl {

bool isConstructible(const Type& type);

// Reports a type that cannot be kept in the address space.
bool checkFitsSpace(Context& context, const Type& type, Space space, Span span);

Type checkStruct(Context& context, const Declaration& declaration);

}  // namespace fragstep::wgsl
