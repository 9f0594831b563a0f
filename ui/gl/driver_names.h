#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/module.h"

namespace fragstep {

// Respells a module's words for current desktop GLSL, which reserves some that older versions left free and has
// dropped some built-ins.
class DriverNames {
 public:
  explicit DriverNames(const ir::Module& module);

  std::string spell(std::string_view word, bool called) const;
  std::string spellPath(std::string_view path) const;  // Such as "lights[1].filter".
  std::string spellType(const ir::Type& type) const { return spellPath(type.name()); }
  // A constructor call with every scalar set to `number`. Empty for a type that has no constructor, or is huge.
  std::string constantOf(const ir::Type& type, int number) const;

  struct ScalarPath {
    std::string path;
    ir::Scalar scalar = ir::Scalar::Float;
  };
  // An l-value for each slot of the value at `path`, which is already spelt.
  std::vector<ScalarPath> scalarsOf(const ir::Type& type, const std::string& path) const;

  bool isVariable(std::string_view word) const { return variables_.contains(word); }
  bool isFunction(std::string_view word) const { return functions_.contains(word); }

  // A built-in variable that the driver does not get to see: an ordinary global takes its place.
  static bool isReplaced(std::string_view name);

 private:
  using Names = std::set<std::string, std::less<>>;

  void addNamesIn(const ir::Type& type);

  bool predatesTexture_;
  Names variables_;
  Names functions_;
  Names others_;
};

}  // namespace fragstep
