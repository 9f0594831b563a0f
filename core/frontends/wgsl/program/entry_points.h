#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/wgsl/context.h"
#include "core/frontends/wgsl/syntax/tree.h"

namespace fragstep::wgsl {

// A function's parameter or result, or a member of one.
struct Slot {
  std::string name;
  Type type;
  AttributeValues attributes;
  Span span;
};

struct Heading {
  std::vector<Slot> parameters;
  Slot result;
};

std::string_view stageOf(const Declaration& function);  // "vertex", "fragment", "compute", or empty.

// The entry point that the request asks for. Null, with a message, if there is none.
const Declaration* chooseEntryPoint(Context& context, std::span<const Declaration* const> globals);

// The rules that hold for every entry point, chosen or not.
void checkEntryPoint(Context& context, const Declaration& declaration, const Heading& heading, const Usage& usage);

// Makes the module run `function` on the pipeline's inputs, and leave its result in the outputs.
void connectEntryPoint(Context& context, const Declaration& declaration, const Heading& heading,
                       const Function& function);

}  // namespace fragstep::wgsl
