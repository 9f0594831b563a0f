#include <string>

#include "tests/app/command_line.h"
#include "tests/support/catch.h"

namespace fragstep {

// The picture to compare with comes from apitrace's own replay on Mesa.
TEST_CASE("a frame of a native program replays as its driver draws it") {
  const ScratchFolder folder;
  const Outcome captured =
      runLine(folder, "xvfb-run -a '" FRAGSTEP_PROGRAM "' capture -o gears.capture -- es2gears_x11");
  CAPTURE(captured.errors);
  REQUIRE(captured.status == 0);
  const nlohmann::json draws = runLine(folder, "fragstep draws gears.capture --json").json()["draws"];
  CHECK(draws.size() == 3);
  // Of 90,000 pixels, a few on the gears' edges may go to another triangle.
  CHECK(runLine(folder, "fragstep compare gears.capture --json --tolerance 0.016").json()["differing"] < 100);
}

TEST_CASE("a program or a trace that gives no frame gets a message that says why") {
  const ScratchFolder folder;
  const auto refusal = [&](const std::string& words) {
    return runLine(folder, "fragstep capture -o x " + words).errors;
  };
  CHECK_THAT(refusal("-- no-such-program"), ContainsSubstring("there is no such program"));
  CHECK_THAT(refusal("-- false"), ContainsSubstring("apitrace saw no call of GLX"));
  CHECK_THAT(refusal(folder.write("a.trace", "nothing")), ContainsSubstring("the trace cannot be read"));
  CHECK_THAT(refusal(folder.path("missing.trace")), ContainsSubstring("cannot read the file"));
  CHECK_THAT(refusal(""), ContainsSubstring("give either a PAGE"));
}

}  // namespace fragstep
