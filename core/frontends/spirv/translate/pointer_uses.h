#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/frontends/spirv/reader/layout.h"
#include "core/ir/module.h"

namespace fragstep::spirv {

// How variables and pointer parameters are used. SPIR-V passes nearly every argument by pointer; this recovers which
// were `in`, `out` and `inout`.
class PointerUses {
 public:
  PointerUses(const Layout& layout, std::span<const FunctionCode* const> calleesFirst);

  ir::Direction directionOf(Id parameter) const;
  bool isWritten(Id root) const;

 private:
  struct Uses {
    bool loaded = false;
    bool stored = false;
    bool writtenByCallee = false;
    int calls = 0;
    std::vector<Id> arguments;  // Of a parameter: the root variables of the pointers passed.
  };

  Id rootOf(Id pointer) const;
  void note(const Instruction& instruction);

  const Layout& layout_;
  std::unordered_map<Id, Uses> uses_;
};

// The names that compilers give to variables of their own.
bool isArgumentTemporary(std::string_view name);
bool isCompilerTemporary(std::string_view name);

}  // namespace fragstep::spirv
