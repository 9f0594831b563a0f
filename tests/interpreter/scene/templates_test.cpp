#include "interpreter/scene/hosts/templates.h"

#include <algorithm>
#include <filesystem>
#include <stop_token>

#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/player.h"
#include "interpreter/scene/preview.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {

TEST_CASE("each host's template is told as that host's, has no warning, and draws something", "[templates]") {
  CHECK(hostTemplates().size() == allHosts().size());
  CHECK(shaderTemplates().back().extension == ".wgsl");
  for (const ShaderTemplate& start : shaderTemplates()) {
    INFO(start.title);
    Scene scene = sceneOfUnsavedText(std::string(start.text), "untitled" + std::string(start.extension));
    scene.inputs.size = {16, 8};
    const auto compiled = compileScene(scene);
    CAPTURE(compiled->messages());
    REQUIRE(compiled->messages().empty());
    CHECK(compiled->passes[0].host->name == start.host);
    const Player player(scene, compiled);
    CHECK(player.unsetUniformNotes(0).all().empty());
    const Frame frame = player.render({});
    CHECK(std::ranges::count(frame.colours, frame.colours[0]) < std::ssize(frame.colours) * 3 / 4);
    CHECK(std::ranges::all_of(frame.colours, [](const Colour& colour) { return colour[3] > 0.99F; }));
  }
}

TEST_CASE("a new file's template follows its host, or else its extension", "[templates]") {
  const ScratchFolder folder;
  const auto textOf = [&](const char* name, const char* host = "") {
    return std::string(templateOfNewFile(folder.path(name), host, std::nullopt).value_or("none"));
  };
  CHECK_THAT(textOf("a.frag"), ContainsSubstring("mainImage"));
  CHECK_THAT(textOf("a.SKSL"), ContainsSubstring("half4 main"));
  CHECK_THAT(textOf("a.vert"), ContainsSubstring("gl_Position"));
  CHECK_THAT(textOf("a.hlsl"), ContainsSubstring("SV_Target"));
  CHECK_THAT(textOf("a.frag", "glslviewer"), ContainsSubstring("u_resolution"));
  folder.write("there.frag", "");
  for (const char* name : {"there.frag", "a.png", "a.scene.json", "a.spv", "rendr"}) CHECK(textOf(name) == "none");
  CHECK_THROWS_WITH(textOf("nowhere/a.frag"), ContainsSubstring("no folder"));
  CHECK_THROWS_WITH(textOf("a.frag", "nobody"), ContainsSubstring("no host"));
  CHECK_FALSE(std::filesystem::exists(folder.path("a.frag")));
}

TEST_CASE("a preview has a picture or says why not", "[templates]") {
  const ScratchFolder folder;
  const auto previewOf = [&](const char* text) { return renderPreview(folder.write("a.frag", text), {4, 2}); };
  const Preview red = previewOf("void main() { gl_FragColor = vec4(1, 0, 0, 1); }");
  CHECK(red.frame.colours == std::vector<Colour>(8, {1, 0, 0, 1}));
  CHECK(previewOf("void main() { oops }").problem == "Has errors");
  CHECK(previewOf("void main() { while (gl_FragCoord.x > 0.0) gl_FragColor += 1.0; }").problem ==
        "Too slow to preview");
  CHECK(renderPreview(folder.path("gone.frag"), {4, 2}).problem == "Not found");
  CHECK(renderPreview(folder.root(), {4, 2}).problem == "Not found");
  std::stop_source cancelled;
  cancelled.request_stop();
  CHECK_THROWS_AS(renderPreview("sample:orbs", {64, 64}, cancelled.get_token()), Cancelled);
}

}  // namespace fragstep
