#include "interpreter/debugger/line_map.h"

#include <algorithm>

#include "core/source/line_diff.h"

namespace fragstep {

LineMap::LineMap(std::string_view before, std::string_view after) {
  const LinePairs pairs(before, after);
  const auto lastLine = static_cast<int>(std::ranges::count(after, '\n'));
  int next = 0;
  for (int line = 0, count = static_cast<int>(std::ranges::count(before, '\n')) + 1; line < count; ++line) {
    const int paired = pairs.newLine(line);
    lines_.push_back(paired != LinePairs::kAbsent ? paired : std::min(next, lastLine));
    if (paired != LinePairs::kAbsent) next = paired + 1;
  }
}

int LineMap::map(int line) const { return line < 1 || line > std::ssize(lines_) ? line : lines_[line - 1] + 1; }

}  // namespace fragstep
