#include <sys/stat.h>

#include <csignal>
#include <filesystem>
#include <string>

#include "tests/app/command_line.h"
#include "tests/support/catch.h"

namespace fragstep {

TEST_CASE("a pipe or a device that a file names is refused", "[cli][pipes]") {
  const ScratchFolder folder;
  REQUIRE(::mkfifo(folder.path("fifo").c_str(), 0600) == 0);
  const std::string special = GENERATE("fifo", "/dev/zero");
  const auto [before, after] = GENERATE(table<std::string, std::string>({
      {R"({"shader": ")", R"("})"},
      {R"({"language": "spirv", "shader": ")", R"("})"},
      {R"({"shader": "plain.frag", "common": ")", R"("})"},
      {R"({"shader": "plain.frag", "textures": {"iChannel0": ")", R"("}})"},
      {R"({"shader": "parent.sksl", "textures": {"child": ")", R"("}})"},
      {"#include \"", "\"\nvoid main() {}"},
  }));
  folder.write("plain.frag", "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }");
  folder.write("parent.sksl", "uniform shader child; half4 main(float2 p) { return child.eval(p); }");
  folder.write("input", before + special + after);
  const Outcome outcome = runLine(folder, "fragstep render input --size 2x2 -o out.png");
  CAPTURE(before);
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, ContainsSubstring(special) && ContainsSubstring("is a pipe or a device, not a file"));
}

TEST_CASE("a pipe that the command line names is read", "[cli][pipes]") {
  const ScratchFolder folder;
  REQUIRE(::mkfifo(folder.path("named.pipe").c_str(), 0600) == 0);
  folder.write("red.frag", "void mainImage(out vec4 c, vec2 p) { c = vec4(1, 0, 0, 1); }");
  folder.write("copy.frag", "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }");
  REQUIRE(runLine(folder, "fragstep render red.frag --size 2x2 -o red.png").status == 0);
  const std::string line =
      GENERATE("cat red.frag | fragstep render -", "cat red.frag | fragstep render /dev/stdin",
               "cat red.frag > named.pipe & fragstep render named.pipe",
               "cat red.png | fragstep render copy.frag --texture iChannel0=/dev/stdin,filter=nearest");
  CHECK(runLine(folder, line + " --size 2x2 -o out.png").status == 0);
  CHECK(folder.read("out.png") == folder.read("red.png"));
}

TEST_CASE("an interrupted compile leaves no temporary folder and no compiler", "[cli][interrupts]") {
  const ScratchFolder folder;
  folder.write("a.hlsl", "float4 main() : SV_Target { return 1; }");
  // `cat` sees the end of the pipe only once the compiler and its child have gone.
  folder.write("dxc", "#!/bin/sh\nexec 3> ~/alive\n(sleep 60; echo survived >&3) &\nkill -TERM $PPID\nwait\n");
  const Outcome outcome = runLine(folder,
                                  "chmod +x dxc; mkdir tmp; mkfifo alive; export TMPDIR=~/tmp; cat alive & "
                                  "fragstep check a.hlsl --compiler ./dxc; status=$?; wait; exit $status");
  CHECK(outcome.status == 128 + SIGTERM);
  CHECK(outcome.out.empty());
  CHECK(std::filesystem::is_empty(folder.path("tmp")));
}

}  // namespace fragstep
