#pragma once

#include "core/frontends/wgsl/context.h"
#include "core/frontends/wgsl/program/entry_points.h"
#include "core/frontends/wgsl/syntax/tree.h"

namespace fragstep::wgsl {

// Adds the function to the module, unless the module's stage cannot run it or it is an entry point that was not chosen.
Symbol checkFunction(Context& context, const Declaration& declaration, bool isChosenEntry, Heading& heading);

}  // namespace fragstep::wgsl
