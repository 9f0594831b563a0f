#include <string>
#include <vector>

#include "core/system/paths.h"
#include "tests/app/command_line.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

struct SentShader : ScratchFolder {
  SentShader() {
    runLine(*this, "mkdir sent sent/lib sent-too && ln -s ../private.txt sent/link.txt && ln -s ../sent-too sent/near");
    for (const char* file : {"private.txt", "sent/lib/own.txt", "sent-too/other.txt"}) write(file, "secret words\n");
  }

  // The names of the files that exporting reports, for a shader that includes `name` in a dropped macro argument.
  std::vector<std::string> reported(const std::string& name, const std::string& arguments = "sent/a.frag") const {
    write("sent/a.frag", "#define DROP(x)\nDROP(\n#include \"" + name +
                             "\"\n)\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(1); }\n");
    const Outcome outcome = runLine(*this, "fragstep trace --pixel 0,0 -o out --json " + arguments);
    REQUIRE(outcome.status == 0);
    std::vector<std::string> names;
    for (const std::string& path : outcome.json().value("outside_files", std::vector<std::string>())) {
      CHECK(outcome.errors.find("warning: the trace holds text from '" + path + "'") != std::string::npos);
      names.push_back(fileNameOf(path));
    }
    return names;
  }
};

TEST_CASE_METHOD(SentShader, "exporting a trace names the files from outside the shader's folder", "[app][export]") {
  using Names = std::vector<std::string>;
  CHECK(reported("../private.txt") == Names{"private.txt"});
  CHECK(read("out").find("secret words") != std::string::npos);
  CHECK(reported("../private.txt", "sent/a.frag --format skia") == Names{"private.txt"});
  CHECK(reported(root() + "/private.txt") == Names{"private.txt"});
  CHECK(reported("link.txt") == Names{"private.txt"});
  CHECK(reported("near/other.txt") == Names{"other.txt"});
  CHECK(reported("../private.txt", "- -I sent/lib -I sent < sent/a.frag") == Names{"private.txt"});

  write("sent/scene.json", R"({"version": 1, "shader": "a.frag", "include": [".."]})");
  CHECK(reported("private.txt", "sent/scene.json") == Names{"private.txt"});
}

TEST_CASE_METHOD(SentShader, "exporting a trace says nothing of files that the user expects", "[app][export]") {
  CHECK(reported("lib/own.txt").empty());
  CHECK(reported("../sent/lib/own.txt").empty());
  CHECK(reported("other.txt", "sent/a.frag -I sent/near").empty());
  CHECK(reported("../private.txt", "sent/a.frag --format text").empty());
  CHECK(read("out").find("secret words") == std::string::npos);
}

}  // namespace
}  // namespace fragstep
