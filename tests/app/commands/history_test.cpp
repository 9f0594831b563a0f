#include <cmath>
#include <string>

#include "tests/app/command_line.h"
#include "tests/support/catch.h"
#include "tests/support/drawn_scene.h"

namespace fragstep {
namespace {

struct LayersShell : ScratchFolder {
  LayersShell() {
    write("a.frag", testing::layersFragmentShader());
    write("a.vert", testing::layersVertexShader());
  }
  Outcome run(const std::string& arguments) const {
    return runLine(*this, "fragstep " + arguments + " a.frag --vertex a.vert --vertices 9 --size 8x8");
  }
};

TEST_CASE_METHOD(LayersShell, "history lists fragments, corners, and why a pixel is empty", "[app][history]") {
  const nlohmann::json history = run("history --pixel 3,1 --json").json();
  CHECK(history["visible"] == 1);
  const nlohmann::json& hidden = history["fragments"][2];
  CHECK((hidden["draw"] == 0 && hidden["primitive"] == 2 && hidden["fate"] == "depth"));
  CHECK(hidden["color"] == nlohmann::json{0.75, 8, 0, 0.5});
  CHECK(hidden["before"]["color"] == nlohmann::json{0.75, 5, 0, 0.5});
  CHECK(hidden["before"] == hidden["after"]);
  // The depth target has 24 bits.
  CHECK(std::abs(hidden["depth"].get<double>() - 0.5) < 1e-7);
  CHECK((history["corners"][1]["weight"] == 0.21875 && history["corners"][1]["varyings"]["lifted"] == 6));
  CHECK(run("history --pixel 3,1 --cull front --json").json()["empty"][0]["reason"] == "culled");
  CHECK(run("history --pixel 3,1").out.find("fragment 2: draw 0, primitive 2: failed the depth test\n") !=
        std::string::npos);
  CHECK(run("history").status == 2);
  CHECK(run("vertices --first 4 --count 1 --json").json()["vertices"][0]["outputs"]["lifted"] == 6);
}

TEST_CASE_METHOD(LayersShell, "trace takes any fragment or vertex", "[app][history]") {
  CHECK(run("trace --pixel 3,1").json()["primitive"] == 1);
  const Outcome hidden = run("trace --pixel 3,1 --fragment 2");
  CHECK(hidden.json()["result"]["color"][1] == 8);
  CHECK(hidden.errors.find("does not reach the picture") != std::string::npos);
  const nlohmann::json corner = run("trace --pixel 3,1 --corner 1").json();
  CHECK((corner["stage"] == "vertex" && corner["vertex"] == 4 && corner["result"]["outputs"]["lifted"] == 6));
  CHECK(run("trace --vertex-id 2 --instances 3 --instance 2 --format text")
            .out.starts_with("draw 0, vertex 2 of instance 2\n"));

  const Outcome culled = run("trace --pixel 3,1 --cull front");
  CHECK((culled.status == 1 && culled.errors.find("culled") != std::string::npos));
  CHECK(run("trace --pixel 3,1 --cull front --corner 0").json()["vertex"] == 6);
  CHECK(run("trace --pixel 3,1 --corner 3").status == 2);
  CHECK(run("trace --vertex-id 1 --instance 1").status == 1);
}

TEST_CASE_METHOD(LayersShell, "why takes a line of the vertex shader, and explains an empty pixel", "[app][history]") {
  const nlohmann::json lifted = run("why --pixel 3,1 --corner 1 --line 8 --var lifted --json").json();
  CHECK((lifted["vertex"] == 4 && lifted["tree"]["value"] == "6" && lifted["tree"]["file"] == "a.vert"));
  write("a.vert", testing::layersVertexShader("gl_Position.x = sqrt(place.y);"));
  const nlohmann::json origin = run("why --pixel 3,1 --json").json()["nan_origin"];
  CHECK((origin["file"] == "a.vert" && origin["line"] == 10 && origin["stage"] == "vertex"));
}

}  // namespace
}  // namespace fragstep
