#include "tests/app/command_line.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

struct ShaderPairFolder : ScratchFolder {
  ShaderPairFolder() {
    write("a.vert",
          "in vec3 aPos, aNormal; out vec3 normal; void main() { gl_Position = vec4(aPos, 1); normal = aNormal; }");
    write("a.frag", "in vec3 normal; out vec4 colour; void main() { colour = vec4(normal, 0.5); }");
  }
  Outcome run(const std::string& line) const { return runLine(*this, "fragstep " + line); }

  // The one pixel of a picture, from the end of its .npy file.
  std::string pixel(const std::string& arguments) const {
    const Outcome outcome = run("render " + arguments + " --size 1x1 -o p.npy && tail -c 16 p.npy | od -An -f | xargs");
    return outcome.out + outcome.errors;
  }
};

TEST_CASE_METHOD(ShaderPairFolder, "the options of a draw reach its picture, and a saved scene", "[app][draws]") {
  const std::string pair = "a.frag --vertex a.vert --mesh quad ";
  CHECK(pixel(pair) == "0 0 1 0.5\n");
  CHECK(pixel(pair + "--attribute aNormal=1,2,3") == "1 2 3 0.5\n");
  CHECK(pixel(pair + "--cull front --clear 1,0,0,1") == "1 0 0 1\n");
  CHECK(pixel(pair + "--depth-test greater") == "0 0 0 0\n");
  CHECK(pixel(pair + "--depth-test greater --clear-depth 0") == "0 0 1 0.5\n");
  CHECK(pixel(pair + "--blend alpha --clear 1,0,0,1") == "0.5 0 0.5 1\n");
  CHECK(pixel(pair + "--blend premultiplied --clear 1,0,0,1") == "0.5 0 1 1\n");
  CHECK(pixel(pair + "--blend add --instances 3") == "0 0 1 0.5\n");
  const std::string thrice = pair + "--blend add --instances 3 --depth-test lequal";
  CHECK(pixel(thrice) == "0 0 3 1.5\n");
  CHECK(pixel(thrice + " --target-format rgba8") == "0 0 1 1\n");
  REQUIRE(run("scene " + thrice + " -o s.json").status == 0);
  CHECK(pixel("s.json") == "0 0 3 1.5\n");
}

TEST_CASE_METHOD(ShaderPairFolder, "one file can hold both stages", "[app][draws]") {
  write("both.glsl",
        "#ifdef VERTEX\nin vec4 position; void main() { gl_Position = position; }\n"
        "#else\nout vec4 colour; void main() { colour = vec4(2); }\n#endif\n");
  CHECK(pixel("both.glsl --vertex both.glsl") == "2 2 2 2\n");
}

TEST_CASE_METHOD(ShaderPairFolder, "a draw's options are checked, and a lone shader is offered a mesh",
                 "[app][draws]") {
  CHECK_THAT(pixel("a.frag"), ContainsSubstring("put it on one with --vertex a.vert --mesh sphere"));
  CHECK_THAT(pixel("a.frag --blend add"),
             ContainsSubstring("warning: --blend does nothing without --mesh or --vertex"));
  for (const char* option : {"--draw 1", "--camera 0,95", "--attribute aPos=side", "--clear 1,2", "--target none"}) {
    CAPTURE(option);
    CHECK(run(std::string("check a.frag --vertex a.vert ") + option).status == 2);
  }
  CHECK(run("check a.frag --mesh gone.obj").status == 1);
  CHECK(run("scene a.frag --vertex a.vert -o a.vert").status != 0);
  CHECK_THAT(run("--complete render a.frag --mesh t").out, ContainsSubstring("torus\n:files\n"));
}

TEST_CASE_METHOD(ShaderPairFolder, "a trace names a vertex shader and a mesh from outside its folder", "[app][draws]") {
  write("own/a.frag", read("a.frag"));
  write("a.obj", "v -1 -1 0\nv 9 -1 0\nv -1 9 0\nf 1 2 3\n");
  const std::string line = "trace own/a.frag --vertex a.vert --mesh a.obj --size 2x2 -o t.json --json --vertex-id 0";
  const nlohmann::json files = run(line).json()["outside_files"];
  REQUIRE(files.size() == 2);
  CHECK_THAT(files.dump(), ContainsSubstring("/a.obj") && ContainsSubstring("/a.vert"));
  CHECK(run(line + " -I .").json().value("outside_files", nlohmann::json::array()).empty());
}

TEST_CASE_METHOD(ShaderPairFolder, "draws lists a frame's draws and targets", "[app][draws]") {
  const nlohmann::json frame = run("draws sample:shadows --json").json();
  REQUIRE(frame["draws"].size() == 3);
  CHECK(frame["draws"][0]["depth_target"] == "shadow map");
  CHECK(frame["draws"][0]["color_targets"].empty());
  CHECK(frame["draws"][1]["primitives"] == 32 * 32 * 2);
  CHECK(frame["draws"][2]["reads"][0] ==
        nlohmann::json{{"sampler", "shadowMap"}, {"target", "shadow map"}, {"draw", 0}, {"last_frame", false}});
  CHECK(frame["targets"][0]["size"] == nlohmann::json::array({512, 512}));
  CHECK(run("draws a.frag").out ==
        "0  Image\n"
        "     shaders  a.frag\n"
        "     covers   its target\n"
        "     writes   screen\n"
        "\nTargets:\n"
        "  screen  640x360 rgba32f\n");
}

}  // namespace
}  // namespace fragstep
