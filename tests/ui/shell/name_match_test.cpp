#include "ui/shell/palette/name_match.h"

#include "tests/support/catch.h"
#include "ui/shell/commands/commands.h"

namespace fragstep {
namespace {

TEST_CASE("a name is found by its words in any order and case, by its initials and by its menu", "[palette]") {
  for (const char* query : {"", "step", "OVER back", "ack", "sbo", "debug over"}) {
    CAPTURE(query);
    CHECK(rankOfMatch(query, "Step back over", "Debug"));
  }
  CHECK(rankOfMatch("color", "Why this colour?", "Analyse"));
  CHECK(rankOfMatch("maximize", "Maximise the panel", "Window"));
  CHECK_FALSE(rankOfMatch("step into", "Step back over", "Debug"));
  CHECK_FALSE(rankOfMatch("%s##", "Step back over", "Debug"));
}

TEST_CASE("a name that starts with the query comes before one that only holds it", "[palette]") {
  CHECK(rankOfMatch("watch", "Watches", "Panel").value() < rankOfMatch("watch", "Add a watch…", "Debug").value());
  CHECK(rankOfMatch("run", "Run", "Debug").value() < rankOfMatch("run", "Run backwards", "Debug").value());
}

TEST_CASE("typing a command's whole name puts it first", "[palette]") {
  for (const CommandMenu& menu : commandMenus()) {
    for (const UiCommand& command : menu.commands) {
      const int own = rankOfMatch(command.label, command.label, menu.title).value();
      for (const UiCommand& other : menu.commands) {
        if (&other == &command || rankOfMatch(command.label, other.label, menu.title).value_or(own + 1) > own) continue;
        FAIL(other.label << " hides " << command.label);
      }
    }
  }
  CHECK_FALSE(commandMenus().empty());
}

}  // namespace
}  // namespace fragstep
