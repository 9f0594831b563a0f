#pragma once

#include <algorithm>
#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "core/frontends/common/compile_request.h"

namespace fragstep {

// What a shader's tokens say about its language and its host, before anything is parsed.
struct Survey {
  struct Function {
    std::string returnType;
    int parameters = 0;
  };
  using Names = std::set<std::string, std::less<>>;

  Version version;
  bool hasVersionLine = false;
  bool balanced = true;  // Every bracket is closed.
  Names mentioned;
  Names globals;
  Names declared;  // In any scope.
  Names macros;
  std::map<std::string, Function, std::less<>> functions;

  bool mentions(std::string_view name) const { return mentioned.contains(name); }
  bool declaresGlobal(std::string_view name) const { return globals.contains(name); }
  // The shader uses the name but does not declare it.
  bool lacks(std::string_view name) const { return mentions(name) && !declared.contains(name); }
  bool lacksAny(std::initializer_list<std::string_view> names) const {
    return std::ranges::any_of(names, [this](std::string_view name) { return lacks(name); });
  }
  const Function* function(std::string_view name) const;
};

// Errors are left for the compile to report.
Survey surveyShader(const CompileRequest& request);

}  // namespace fragstep
