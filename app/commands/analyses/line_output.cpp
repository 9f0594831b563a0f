#include "app/commands/analyses/line_output.h"

#include <limits>
#include <string>

namespace fragstep {

ChosenLine lineOf(const Arguments& arguments, const Player& player, Report& report) {
  ChosenLine line;
  const bool namesVertex =
      arguments.has("--corner") || arguments.has("--vertex-id") || arguments.text("--stage") == "vertex";
  arguments.each("--line", [&](const std::string& text) {
    line = chooseLine(player, text, namesVertex ? ir::Stage::Vertex : ir::Stage::Fragment);
  });
  if (const auto column = arguments.integer("--column", 1, std::numeric_limits<int>::max())) {
    line.place.column = static_cast<int>(*column);
  }
  if (!line.warning.empty()) report.say(Severity::Warning, "", "--line: " + line.warning);
  return line;
}

Json withMappedLine(Json object, const Place& place) {
  if (place.mapped) object["mapped"] = {{"file", place.mapped->file}, {"line", place.mapped->line}};
  return object;
}

}  // namespace fragstep
