#pragma once

#include <cstdint>
#include <optional>

#include "interpreter/debugger/code_lines.h"
#include "interpreter/debugger/session/seeks.h"

namespace fragstep {

// Carries the place in the code from one trace to the next, across edits and changes of pixel. A trace may lack the
// place; until the user moves, later traces still try for the original place.
class PlaceKeeper {
 public:
  // `from` is null if there was no trace before. `code` belongs to the text that `to` was traced from.
  void carry(const TraceCursor* from, TraceCursor& to, const CodeLines& code);

 private:
  std::optional<CodePlace> place_;
  std::uint64_t carriedAtRevision_ = 0;
};

}  // namespace fragstep
