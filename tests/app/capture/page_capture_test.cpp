#include <string>

#include "tests/app/command_line.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

std::string ownPage(const std::string& name) { return FRAGSTEP_SOURCE_DIR "/tests/app/capture/pages/" + name; }

// The browser's profile goes into the folder too, so that a test can see what is left.
Outcome capturePage(const ScratchFolder& folder, const std::string& page, const std::string& options = "") {
  return runLine(folder, "mkdir -p t && TMPDIR=$PWD/t fragstep capture '" + page + "' -o frame.capture " + options);
}

}  // namespace

TEST_CASE("a captured page replays as the browser drew it, and the browser leaves nothing behind") {
  const ScratchFolder folder;
  const Outcome captured = capturePage(folder, ownPage("features.html"));
  CAPTURE(captured.errors);
  REQUIRE(captured.status == 0);
  CHECK_THAT(captured.errors, ContainsSubstring("holds the program's shaders"));
  CHECK(runLine(folder, "fragstep compare frame.capture --fail-above 0.012").status == 0);
  CHECK(runLine(folder, "fragstep compare frame.capture --fail-above 0.012 --uniform gain=1").status == 3);
  CHECK(runLine(folder, "ls -A t").out.empty());
  CHECK(runLine(folder, "grep -l \"data-dir=$PWD/[t]\" /proc/[0-9]*/cmdline").out.empty());
}

TEST_CASE("a page replays with the browser's own antialiased edges, and with the state of its extensions") {
  const ScratchFolder folder;
  const Outcome captured = capturePage(folder, ownPage(GENERATE("antialiased.html", "extensions.html")));
  REQUIRE(captured.status == 0);
  CHECK_THAT(captured.errors, !ContainsSubstring("not replayed"));
  CHECK(runLine(folder, "fragstep compare frame.capture --fail-above 0.012").status == 0);
}

TEST_CASE("a page that keeps changing its state, and gives fractions for whole numbers, replays in any frame") {
  const ScratchFolder folder;
  const Outcome captured = capturePage(folder, ownPage("restless.html"), GENERATE("--frame 1", "--frame 7"));
  REQUIRE(captured.status == 0);
  CHECK_THAT(captured.errors, !ContainsSubstring("not replayed") && !ContainsSubstring("could not be"));
  CHECK(runLine(folder, "fragstep compare frame.capture --fail-above 0.02").status == 0);
}

TEST_CASE("an offscreen canvas is captured as it was when its last picture was taken from it") {
  const ScratchFolder folder;
  REQUIRE(capturePage(folder, ownPage("offscreen.html")).status == 0);
  CHECK(runLine(folder, "fragstep compare frame.capture --fail-above 0").status == 0);
  CHECK(runLine(folder, "fragstep compare frame.capture --fail-above 0 --uniform shade=0").status == 3);
}

TEST_CASE("a page that keeps its data in a WebAssembly memory replays, with each slice of its 3D texture") {
  const ScratchFolder folder;
  REQUIRE(capturePage(folder, ownPage("heap.html")).status == 0);
  CHECK(runLine(folder, "fragstep compare frame.capture --fail-above 0.012").status == 0);
  CHECK(runLine(folder, "fragstep compare frame.capture --fail-above 0.012 --uniform gain=1,1,1,1").status == 3);
}

TEST_CASE("in a page that draws once, scan finds the NaN and the unset uniform, and why follows the NaN back") {
  const ScratchFolder folder;
  REQUIRE(capturePage(folder, ownPage("once.html")).status == 0);
  const nlohmann::json findings = runLine(folder, "fragstep scan frame.capture --json").json()["findings"];
  CAPTURE(findings.dump());
  REQUIRE(findings.size() == 2);
  CHECK(findings[0]["kind"] == "domain");
  CHECK(findings[0]["file"] == "dome.frag");
  CHECK(findings[0]["line"] == 3);
  CHECK(findings[1]["kind"] == "unset-uniform");
  CHECK_THAT(findings[1].dump(), ContainsSubstring("'tint'"));
  CHECK_THAT(runLine(folder, "fragstep why frame.capture --pixel 32,16 --depth 20").out,
             ContainsSubstring("dome.frag:3"));
}

TEST_CASE("a target is read afresh after a change, whether or not the frame that changed it was recorded") {
  const ScratchFolder folder;
  const char* const frame = GENERATE("--frame 4", "--frame 8");
  REQUIRE(capturePage(folder, ownPage("repaint.html"), frame).status == 0);
  CHECK(runLine(folder, "fragstep compare frame.capture --fail-above 0").status == 0);
}

TEST_CASE("a page that gives no frame gets a message that says why") {
  const ScratchFolder folder;
  const auto refusal = [&](const std::string& script, const std::string& options) {
    const Outcome outcome =
        capturePage(folder, folder.write("a b#.html", "<body><script>" + script + "</script>"), options);
    CHECK(outcome.status == 1);
    CHECK(folder.read("frame.capture").empty());
    return outcome.errors;
  };
  const std::string canvas = "const canvas = document.body.appendChild(document.createElement('canvas'));";
  CHECK_THAT(refusal("nothing();", ""),
             ContainsSubstring("the page uses no WebGL; its script failed with ReferenceError"));
  CHECK_THAT(refusal(canvas + "canvas.getContext('webgl').getExtension('WEBGL_lose_context').loseContext();", ""),
             ContainsSubstring("lost its WebGL context"));
  CHECK_THAT(refusal(canvas + "canvas.transferControlToOffscreen();", ""), ContainsSubstring("draws in a worker"));
  CHECK_THAT(refusal("for (;;);", "--timeout 1"), ContainsSubstring("no frame was captured in 1 s"));
  CHECK_THAT(refusal(canvas + "canvas.getContext('webgl'); setTimeout(() => { for (;;); }, 100);", "--timeout 10"),
             ContainsSubstring("the page stopped answering"));
  CHECK_THAT(refusal("", "--browser no-such-browser"), ContainsSubstring("there is no such browser"));
  CHECK_THAT(refusal("", "--browser /bin/false"), ContainsSubstring("exited with status 1 without opening the page"));
  CHECK_THAT(runLine(folder, "PATH=/nowhere fragstep capture *.html -o x").errors,
             ContainsSubstring("needs Chromium or Chrome"));
}

TEST_CASE("an address is a page, even if it ends like a trace") {
  const ScratchFolder folder;
  CHECK_THAT(capturePage(folder, "http://localhost/ray.trace", "--browser no-such-browser").errors,
             ContainsSubstring("there is no such browser"));
}

}  // namespace fragstep
