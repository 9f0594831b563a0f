#pragma once

#include <span>
#include <string>
#include <vector>

#include "interpreter/trace/trace.h"

namespace fragstep {

// A leaf (a whole scalar, vector, matrix or handle) after a store to any part of that leaf.
struct WrittenLeaf {
  std::string name;  // Such as "lights[1].gain".
  ir::Type type;
  std::span<const ir::Word> words;
};

// Follows one lane's writes from the start of a trace, for formats that show whole leaves.
class LeafTracker {
 public:
  LeafTracker(const Trace& trace, int lane) : trace_(trace), lane_(lane), variables_(trace.variables.size()) {}

  // The words stay valid until the next call.
  std::vector<WrittenLeaf> apply(const TraceEvent& write);
  std::string textureName(ir::Word handle) const;  // The name of the uniform that holds the handle, if any.

 private:
  struct Tracked {
    std::vector<ir::Leaf> leaves;
    std::vector<ir::Word> words;
  };

  const Trace& trace_;
  int lane_;
  std::vector<Tracked> variables_;
  std::vector<std::pair<ir::Word, std::string>> textures_;
};

}  // namespace fragstep
