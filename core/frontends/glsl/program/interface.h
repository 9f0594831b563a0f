#pragma once

#include "core/frontends/glsl/context/context.h"

// Which types and declarations a qualifier may be used with. Only a shader that names its version and has no host is
// held to these rules.
namespace fragstep::check {

void checkGlobalQualifiers(Context& context, const syntax::Declaration& declaration);
// `type` holds the block's members.
void checkBlockMembers(Context& context, const syntax::Declaration& block, const ir::Type& type);
// Checks an attribute or a varying, and no other variable.
void checkInterfaceType(Context& context, ir::Storage storage, const ir::Type& type, bool flat, Span span);

}  // namespace fragstep::check
