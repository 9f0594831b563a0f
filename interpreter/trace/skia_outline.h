#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/module.h"

// Facts that Skia's traces omit, recovered from their source text without compiling that text.
namespace fragstep {

struct SourceOutline {
  std::vector<Span> definitions;  // Each top-level declaration that has braces, in file 0.
  std::set<std::string, std::less<>> uniforms;
};
SourceOutline outlineOf(std::string_view source);

struct DeclarationOutline {
  std::string name;
  std::map<std::string, ir::Direction> parameters;
};
DeclarationOutline outlineOfDeclaration(std::string_view declaration);  // "float f(inout vec2 v)"

}  // namespace fragstep
