#pragma once

#include <span>
#include <string_view>

namespace fragstep::check {

struct HelpLine {
  std::string_view names;       // Separated by spaces. A name that ends in '*' stands for all that start so.
  std::string_view parameters;  // Their names, separated by spaces. An overload with fewer takes the last ones.
  std::string_view text;
};

std::span<const HelpLine> functionHelpLines();  // Not of the texture functions, whose lines are made from their parts.
std::span<const HelpLine> variableHelpLines();

}  // namespace fragstep::check
