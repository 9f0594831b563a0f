#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "interpreter/debugger/code_lines.h"
#include "interpreter/debugger/session/seeks.h"

namespace fragstep {

// Carries the place in the code from one trace to the next, across edits, changes of pixel and empty pixels. A trace
// may lack the place; until the user moves, later traces still try for the original place.
class PlaceKeeper {
 public:
  void leave(const TraceCursor& from);
  void arrive(TraceCursor& to, const CodeLines& code);  // `code` belongs to the text that `to` was traced from.
  void forget() { place_.reset(); }

 private:
  std::optional<CodePlace> place_;
  std::string text_;  // Of the place's file, as its line counts.
  ir::Stage stage_ = ir::Stage::Fragment;
  std::uint64_t arrivedAtRevision_ = 0;
};

}  // namespace fragstep
