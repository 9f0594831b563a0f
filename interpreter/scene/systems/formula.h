#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "interpreter/engine/pixels/frame.h"

// A formula is a list of expressions, such as "width('Source') * 2, floor($HEIGHT / $steps)". It has C's arithmetic,
// comparisons, `!`, `&&` and `||`; floor, ceil, round, abs, sqrt, min, max and pow; and what a FormulaScope gives.
// It is worked out in single precision, as the players do. The size of a texture that does not exist is NaN, which
// spreads through arithmetic and counts as false.
namespace fragstep {

struct FormulaScope {
  // For `frame`, `time` and `$name`, which is passed with its dollar. Nothing for an unknown name.
  std::function<std::optional<double>(std::string_view name)> valueOf;
  // For width('name'), height('name') and has('name'). Without an argument, the name is empty.
  std::function<std::optional<Size>(std::string_view name)> sizeOf;
  std::function<bool(std::string_view pass)> runs;  // For runs('pass').
};

std::vector<double> evaluateFormula(std::string_view formula, const FormulaScope& scope);  // Throws InputError.

bool holdsTrue(double value);

}  // namespace fragstep
