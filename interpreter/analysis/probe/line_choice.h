#pragma once

#include <string>
#include <string_view>

#include "interpreter/analysis/common/subject.h"

namespace fragstep {

struct ChosenLine {
  PassRun run;
  Place place;
  std::string warning;  // Set if the text could also have meant another line; says how to choose that line.
  ir::Stage stage = ir::Stage::Fragment;
};

// Reads a line as messages print it: "12", "FILE:12", "FILE:12:5" or "PASS:12". FILE may be the end of a path, or a
// name from `#line`. The number follows `#line`; it is a physical line if that finds no statement, or if it is
// written "@12". Throws InputError, as where `#line` gives several statements the same number.
// `preferred` is the stage of a bare number, and of a line that both stages have.
ChosenLine chooseLine(const Player& player, std::string_view text, ir::Stage preferred = ir::Stage::Fragment);

}  // namespace fragstep
