#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/model/cached.h"
#include "ui/model/workbench.h"
#include "ui/views/panels/number_fields.h"

namespace fragstep {

// The numbers of a constant such as "vec3(1, 0.5, 0)" or "1.0", one for each slot; nothing for any other expression.
std::optional<std::vector<double>> constantOf(std::string_view expression, const ir::Type& type);

// The varyings of a shader that covers its target. Each is an expression of `uv`, or numbers as for a uniform.
class VaryingRows {
 public:
  struct Varying {
    std::string name;
    ir::Type type;
    std::string compiled;  // The expression in the program that is shown.
  };

  const std::vector<Varying>& of(const Debugger& debugger);
  void draw(Workbench& bench, const Varying& varying, float width);  // The controls, on the current line.

 private:
  Cached<std::pair<std::shared_ptr<const CompiledScene>, std::size_t>, std::vector<Varying>> varyings_;
  NumberFields fields_;
  std::string editing_;  // The varying whose text field has the keyboard.
  std::string typed_;
};

}  // namespace fragstep
