#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/frontends/hlsl/expressions/value.h"
#include "core/frontends/hlsl/program/types.h"

// A template is checked anew for each list of arguments, in a space where its parameters' names stand for them.
namespace fragstep::hlsl {

void declareTemplate(Context& context, const syntax::Declaration& node);
// What stands in a path's angle brackets. Nothing if any of it has an error.
std::optional<std::vector<TemplateValue>> resolveTemplateArguments(Context& context, const syntax::Path& path);

ResolvedType instantiateStruct(Context& context, TemplateId id, const syntax::Path& path);
// Gives only a signature; kNone if the arguments do not settle the template's parameters.
ir::FunctionId instantiateFunction(Context& context, TemplateId id, std::span<const TemplateValue> given,
                                   std::span<const Value> arguments, Span span);
// Has an instance's body checked, once overload resolution has chosen it.
void requestBody(Context& context, ir::FunctionId id, Span call);

}  // namespace fragstep::hlsl
