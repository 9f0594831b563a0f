#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ui/toolkit/platform/gui.h"

namespace fragstep {

// Fills ImGui's atlas with a font for each Face, from those that are compiled into the program.
class Fonts {
 public:
  void setScale(float scale);
  // Has the next update add glyphs for the characters of `text`, such as comments in Chinese.
  void cover(std::string_view text);
  // Call between frames. True if the atlas changed.
  bool update();

 private:
  void addTextFace(std::span<const unsigned char> font);

  std::optional<std::vector<std::string>> fallbacks_;  // Font files, read when a text first needs them.
  std::set<ImWchar> extraCharacters_;
  std::vector<ImWchar> extraRanges_;  // The atlas keeps a pointer to these ranges.
  float scale_ = 1;
  bool stale_ = true;
};

}  // namespace fragstep
