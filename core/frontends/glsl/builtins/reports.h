#pragma once

#include <string_view>

#include "core/frontends/glsl/expressions/value.h"

// `printf`, `debugPrintfEXT` and `assert`, which a shader may use without declaring them.
namespace fragstep::check {

bool isReport(std::string_view name);
Value checkReport(Context& context, const syntax::Expr& call);

}  // namespace fragstep::check
