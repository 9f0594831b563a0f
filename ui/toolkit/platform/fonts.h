#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ui/toolkit/platform/gui.h"

namespace fragstep {

// Fills ImGui's atlas with the regular and bold monospaced fonts that are compiled into the program.
class Fonts {
 public:
  void setScale(float scale);
  // Has the next update add glyphs for the characters of `text`, such as comments in Chinese.
  void cover(std::string_view text);
  // Call between frames. True if the atlas changed.
  bool update();

 private:
  std::optional<std::vector<std::string>> fallbacks_;  // Paths, looked for when a text first needs them.
  std::set<ImWchar> extraCharacters_;
  std::vector<ImWchar> extraRanges_;  // The atlas keeps a pointer to these ranges.
  float scale_ = 1;
  bool stale_ = true;
};

}  // namespace fragstep
