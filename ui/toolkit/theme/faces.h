#pragma once

#include <cstdint>

#include "ui/toolkit/platform/gui.h"

namespace fragstep {

// In the order of ImGui's atlas, so Text is the default. Text, Bold and Code have the same line height.
enum class Face : std::uint8_t { Text, Bold, Code, Title, Caption, Icons, SmallIcons };

ImFont* fontOf(Face face);

// Sets the face until the end of the scope, which must come before the end of a window that began outside the scope.
class UseFace {
 public:
  explicit UseFace(Face face) { pushFont(fontOf(face)); }
  ~UseFace() { ImGui::PopFont(); }
  UseFace(const UseFace&) = delete;
  UseFace& operator=(const UseFace&) = delete;
};

}  // namespace fragstep
