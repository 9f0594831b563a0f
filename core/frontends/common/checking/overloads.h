#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/module.h"

// Choosing among functions of one name. What passing an argument costs is each language's own matter.
namespace fragstep {

struct Overload {
  ir::FunctionId id = ir::kNone;
  Span name;  // In the function's definition, or else in the first prototype.
  bool defined = false;
  bool broken = false;  // A parameter's type or the return type had an error.
};

// A function that can take a call's arguments.
struct ViableOverload {
  std::uint32_t id = 0;    // Whatever tells the caller which function this is.
  std::vector<int> costs;  // Of passing each argument: 0 for an exact match.
};

struct OverloadChoice {
  const ViableOverload* best = nullptr;  // Null if none is viable.
  bool ambiguous = false;                // Another is as good, or better on some argument.
};

// The overload that no other beats on any argument.
OverloadChoice chooseAmong(std::span<const ViableOverload> viable);

// "'f' cannot take (int, int); it is declared as 'float f(float x)'", where `arguments` is "(int, int)".
std::string explainNoOverload(const ir::Module& module, std::string_view name, std::string_view arguments,
                              std::span<const Overload> overloads);

// For an editor, where a call's arguments have errors: the overload that takes as many, or else the first.
ir::FunctionId likeliestOverload(const ir::Module& module, std::span<const Overload> overloads, std::size_t arguments);

}  // namespace fragstep
