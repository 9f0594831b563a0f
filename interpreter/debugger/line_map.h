#pragma once

#include <string_view>
#include <vector>

namespace fragstep {

// Where the lines of a text went when it was edited.
class LineMap {
 public:
  LineMap(std::string_view before, std::string_view after);

  // A line that was rewritten or deleted goes to what took its place. Lines count from 1.
  int map(int line) const;

 private:
  std::vector<int> lines_;
};

}  // namespace fragstep
