#pragma once

#include <map>
#include <set>

#include "ui/model/arrangement.h"

namespace fragstep {

using AreaRects = std::map<Area, ImRect>;

// Divides `whole` among the areas in `used`, and draws the splitters between them, which change `settings` when
// dragged. Until the user moves its splitter, the picture's area is as high as a picture of `pictureSize` needs.
AreaRects divideWindow(ImRect whole, const std::set<Area>& used, Size pictureSize, Settings& settings);

}  // namespace fragstep
