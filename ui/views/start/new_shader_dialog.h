#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "interpreter/scene/hosts/templates.h"

namespace fragstep {

// Asks which host a new shader is for.
class NewShaderDialog {
 public:
  void open();
  std::optional<ShaderTemplate> draw();  // Returns the template once the user has chosen.

 private:
  void takeKeys();

  std::vector<ShaderTemplate> templates_;  // Empty while the dialog is closed.
  std::size_t chosen_ = 0;
};

}  // namespace fragstep
