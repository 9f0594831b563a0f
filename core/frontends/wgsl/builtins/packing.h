#pragma once

#include <string_view>
#include <vector>

#include "core/frontends/wgsl/context.h"

// The built-ins on a word's bits that are made of several intrinsics.
namespace fragstep::wgsl {

bool worksOnBytes(std::string_view name);  // Such as pack4xI8 and dot4U8Packed.
Value callOnBytes(Context& context, std::string_view name, std::vector<Value> arguments, Span span);

Value bitcast(Context& context, const Type& to, std::vector<Value> arguments, Span span);

}  // namespace fragstep::wgsl
