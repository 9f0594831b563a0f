#include <string>

#include "tests/app/command_line.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

// ESC, the C1 control CSI, DEL, and a right-to-left override with its end.
constexpr const char* kEscapes = "\x1b[2J\xc2\x9b\x7f\xe2\x80\xae\xe2\x80\xac";

bool holdsEscape(const std::string& text) {
  return text.find_first_of("\x1b\x7f\x9b") != std::string::npos || text.find("\xe2\x80\xae") != std::string::npos;
}

struct EscapeShell : ScratchFolder {
  EscapeShell() {
    write(name, "void mainImage(out vec4 c, vec2 p) {\n  float r = sqrt(/*" + escapes + "*/ p.x - 2.);\n  printf(\"" +
                    escapes + "\");\n  c = vec4(r);\n}\n");
  }
  Outcome run(const std::string& arguments) const { return runLine(*this, "fragstep " + arguments + " --size 4x4"); }

  std::string escapes = kEscapes;
  std::string name = "a" + escapes + ".frag";
};

TEST_CASE_METHOD(EscapeShell, "no command passes an escape from a source or a file's name", "[app][terminal]") {
  for (const std::string command :
       {"check", "scan", "profile", "disasm", "scene", "probe --line 2 --expr r", "why --pixel 0,0",
        "diff --pixel 0,0 --pixel 3,0", "trace --pixel 0,0", "trace --pixel 0,0 --format text", "scan --json"}) {
    CAPTURE(command);
    const Outcome outcome = run(command + " a*.frag");
    CHECK(outcome.status == 0);
    CHECK_FALSE(outcome.out.empty());
    CHECK_FALSE(holdsEscape(outcome.out + outcome.errors));
  }
}

TEST_CASE_METHOD(EscapeShell, "no message passes an escape from #error or a scene's names", "[app][terminal]") {
  write("e.frag", "#error \"" + escapes + "\"\n");
  write("s.json", R"({"version": 1, "shader": {"name": "\u001b[2J", "code": "x"}})");
  for (const std::string file : {"e.frag", "s.json"}) {
    const Outcome outcome = run("check " + file);
    CHECK(outcome.status == 1);
    CHECK(outcome.errors.find("\\u001b[2J") != std::string::npos);
    CHECK_FALSE(holdsEscape(outcome.errors));
  }
}

TEST_CASE_METHOD(EscapeShell, "JSON and files keep escapes exactly", "[app][terminal]") {
  CHECK(run("scan --json a*.frag").json()["findings"][0]["file"] == name);
  CHECK(run("trace --pixel 0,0 a*.frag").json()["messages"][0]["text"] == escapes);
  CHECK(run("scene a*.frag").json()["shader"] == name);
  REQUIRE(run("trace --pixel 0,0 --format text -o t.txt a*.frag").status == 0);
  CHECK(read("t.txt").find("> " + escapes) != std::string::npos);
}

}  // namespace
}  // namespace fragstep
