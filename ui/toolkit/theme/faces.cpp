#include "ui/toolkit/theme/faces.h"

#include <algorithm>

namespace fragstep {

ImFont* fontOf(Face face) {
  const ImVector<ImFont*>& fonts = ImGui::GetIO().Fonts->Fonts;
  return fonts[std::min(static_cast<int>(face), fonts.Size - 1)];
}

}  // namespace fragstep
