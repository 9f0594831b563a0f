#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ui/toolkit/platform/gui.h"
#include "ui/toolkit/widgets/icons.h"

namespace fragstep {

struct GutterMark {
  Icon icon = Icon::Warning;
  ImU32 colour = 0;
  std::string tooltip;
  std::function<void()> onClick;  // May be empty.
};

// A thumbnail after the line's text, enlarged on hover.
struct LineThumbnail {
  ImTextureID texture{};
  float aspect = 1;  // Width over height.
  std::string tooltip;
  std::function<void()> onClick;
};

struct LineAnnotation {
  std::vector<GutterMark> marks;
  ImU32 background = 0;
  std::string note;  // After the line's text.
  std::optional<LineThumbnail> thumbnail;
};

// What an analysis shows in one file. The annotations follow their lines while the user edits.
struct FileAnnotations {
  std::string text;                     // The file's text when the analysis ran.
  std::map<int, LineAnnotation> lines;  // Counted from 1.
};
using Annotations = std::map<std::string, FileAnnotations, std::less<>>;  // By SourceFile::name.

}  // namespace fragstep
