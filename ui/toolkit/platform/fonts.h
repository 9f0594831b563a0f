#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ui/toolkit/platform/gui.h"

namespace fragstep {

// Fills ImGui's atlas with a regular and a bold monospaced font: JetBrains Mono, another installed one, or ImGui's own.
class Fonts {
 public:
  Fonts();

  void setScale(float scale);
  // Makes room for the characters of `text`, such as comments in Chinese.
  void cover(std::string_view text);
  // Call between frames. True if the atlas changed.
  bool update();

 private:
  void addFace(const std::string& path, bool withFallbacks);

  std::string regular_;
  std::string bold_;
  std::vector<std::string> fallbacks_;
  std::set<ImWchar> extraCharacters_;
  std::vector<ImWchar> extraRanges_;  // The atlas points into this.
  float scale_ = 1;
  bool stale_ = true;
};

}  // namespace fragstep
