#include "ui/toolkit/widgets/text_grid.h"

#include <cmath>

#include "core/source/characters.h"
#include "core/source/utf8.h"
#include "ui/toolkit/theme/theme.h"

namespace fragstep {

float cellWidth() {
  constexpr std::string_view kSample = "0000000000000000";
  ImFont* font = fontOf(Face::Code);
  return font->CalcTextSizeA(sizeOfFont(font), FLT_MAX, 0, kSample.data(), kSample.data() + kSample.size()).x /
         kSample.size();
}

int drawOnGrid(ImDrawList* list, ImVec2 origin, std::string_view line, int begin, int end, int cell, ImU32 colour) {
  const float width = cellWidth();
  ImFont* font = fontOf(Face::Code);
  const float left = list->GetClipRectMin().x - 2 * width;
  const float right = list->GetClipRectMax().x;
  for (int column = begin; column < end;) {
    const ImVec2 pen(std::round(origin.x + width * static_cast<float>(cell)), origin.y);
    if (pen.x > right) break;
    const int next = nextCharacter(line, column);
    if (pen.x >= left && !isBlankByte(line[column])) {
      const char32_t code = characterAt(line, column).code;
      if (code < ' ' || isUnicodeSpace(code)) {
        const float height = ImGui::GetFontSize();
        list->AddRect(pen + ImVec2(1, height * 0.3F), pen + ImVec2(width - 1, height * 0.8F), palette().faintText);
      } else {
        list->AddText(font, sizeOfFont(font), pen, colour, line.data() + column, line.data() + next);
      }
    }
    cell = cellAfter(line, column, cell);
    column = next;
  }
  return cell;
}

}  // namespace fragstep
