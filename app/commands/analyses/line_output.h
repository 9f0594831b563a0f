#pragma once

#include "app/cli/arguments.h"
#include "app/cli/report.h"
#include "interpreter/analysis/probe/line_choice.h"

// How the analyses' commands take a line, and give a line in JSON.
namespace fragstep {

ChosenLine lineOf(const Arguments& arguments, const Player& player, Report& report);  // --line and --column.

// Adds "mapped" to an object that has "file" and "line", if `#line` applies at the place.
Json withMappedLine(Json object, const Place& place);

}  // namespace fragstep
