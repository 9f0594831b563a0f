#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "interpreter/scene/samples/samples.h"
#include "interpreter/scene/settings.h"
#include "tests/interpreter/scene/played.h"
#include "tests/support/refusal.h"

namespace fragstep {
namespace {

constexpr std::string_view kApiToy = R"({"Shader": {"info": {"name": "Toy"}, "renderpass": [
  {"type": "image", "code": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel1, p) + texture(iChannel0, p).r; }",
   "inputs": [{"channel": 1, "id": 258, "ctype": "buffer", "sampler": {"filter": "nearest", "wrap": "clamp", "vflip": "true"}},
              {"channel": 0, "id": 5, "ctype": "texture", "src": "/media/a/abc.exr",
               "sampler": {"filter": "nearest", "wrap": "clamp", "vflip": "false", "srgb": "false"}}]},
  {"type": "sound", "code": "nonsense"},
  {"type": "buffer", "name": "Buf A", "outputs": [{"id": 258}], "inputs": [{"channel": 0, "id": 257, "ctype": "buffer"}],
   "code": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) * 2.0; }"},
  {"type": "buffer", "name": "", "outputs": [{"id": 257}], "code": "void mainImage(out vec4 c, vec2 p) { c = vec4(K); }"},
  {"type": "common", "code": "#define K 50.0"}]}})";

std::string siteToy(std::string_view id, int value) {
  return fmt::format(R"({{"info": {{"id": "{}"}}, "renderpass": [
    {{"type": "image", "outputs": [], "inputs": [{{"channel": 0, "id": "XdfGR8", "type": "buffer", "filepath": "x"}}],
     "code": "void mainImage(out vec4 c, vec2 p) {{ c = texture(iChannel0, p); }}"}},
    {{"type": "buffer", "outputs": [{{"id": "XdfGR8"}}], "code": "void mainImage(out vec4 c, vec2 p) {{ c = vec4({}); }}"}}]}})",
                     id, value);
}

Colour colourOfFile(const std::string& path, const std::string& shader = {}) {
  Scene scene = loadScene(path, shader);
  scene.inputs.size = {2, 2};
  return playedColour(scene);
}

TEST_CASE("a file's kind comes from its content", "[scene][load]") {
  const ScratchFolder folder;
  const auto kindOf = [&](const std::string& bytes) { return kindOfFile(folder.write("a.txt", bytes)); };
  CHECK(kindOf("/* {} */ void main() {}") == FileKind::Shader);
  CHECK(kindOf("") == FileKind::Shader);
  CHECK(kindOf("\x03\x02\x23\x07") == FileKind::Spirv);
  CHECK(kindOf(std::string(kApiToy)) == FileKind::Shadertoy);
  CHECK(kindOf("[" + siteToy("a", 1) + "]") == FileKind::Shadertoy);
  CHECK(kindOf("\xef\xbb\xbf// mine\n{\"shader\": \"a\"}") == FileKind::Scene);
  CHECK(kindOf(R"({"format": "fragstep-trace", "ver)") == FileKind::Trace);
  CHECK(kindOf(R"({"version": "20220209", "source": [")" + std::string(100'000, 'x') + R"("], "slots": []})") ==
        FileKind::Trace);
  CHECK_THAT(refusalOf([&] { loadScene(folder.path("a.txt")); }), ContainsSubstring("this is a trace"));
  CHECK_THAT(refusalOf([&] { loadScene(writeCountingPicture(folder, "a.png", {1, 1})); }),
             ContainsSubstring("this is a picture"));
}

TEST_CASE("Shadertoy's buffers are told apart by id, and its media is found or stood in for", "[scene][load]") {
  const ScratchFolder folder;
  const std::string path = folder.write("toy.json", kApiToy);
  Scene scene = loadScene(path);
  scene.inputs.size = {2, 2};
  REQUIRE(scene.code.passes.size() == 3);
  CHECK(scene.code.passes[1].name == "Buffer B");
  CHECK(scene.code.passes[1].source.pointer == "/Shader/renderpass/2/code");
  CHECK(scene.notes == std::vector<Problem>{{.severity = Severity::Note, .message = "the sound pass is skipped"}});
  CHECK_THAT(playerNotes(scene), ContainsSubstring("stand-in for the texture /media/a/abc.exr") &&
                                     ContainsSubstring("'iChannel0' in Image shows a stand-in"));
  CHECK(playedColour(scene)[0] > 100);

  // This replaces the media but not Buffer B's own iChannel0, and takes over the file's sampler.
  setTexture(scene, "iChannel0=" + writeCountingPicture(folder, "other.exr", {2, 2}));
  CHECK(playedColour(scene)[0] == 104);
  writeCountingPicture(folder, "abc.exr", {1, 1}, 7);
  CHECK(colourOfFile(path)[0] == 107);
}

TEST_CASE("Shadertoy's exports hold one shader or many", "[scene][load]") {
  const ScratchFolder folder;
  CHECK(colourOfFile(folder.write("one.json", siteToy("a", 3)))[0] == 3);
  const std::string account =
      folder.write("all.json", R"({"userName": "u", "shaders": [)" + siteToy("a", 3) + "," + siteToy("b", 4) + "]}");
  CHECK(colourOfFile(account)[0] == 3);
  CHECK(colourOfFile(account, "b")[0] == 4);
  CHECK(colourOfFile(folder.write("scene.json", R"({"shader": "one.json"})"))[0] == 3);
}

TEST_CASE("a faulty JSON file is refused at the place of its fault", "[scene][load]") {
  const auto [text, refusal] = GENERATE(table<std::string, std::string>({
      {R"({"Error": "Shader not found"})",
       "1:2: error: Shadertoy sent an error in place of a shader: Shader not found"},
      {R"({"renderpass": []})", "1:2: error: the shader has no image pass"},
      {R"({"renderpass": [{"code": 1}]})", "1:18: error: 'code' must be a string"},
      {R"({"version": 3, "novelty": 1})",
       "1:2: error: the scene has version 3, but this fragstep reads only up to version 2"},
      {R"({"name": "a package"})", "unknown key 'name'"},
      {R"({"shader": "a", "unifroms": {}})", "1:17: error: unknown key 'unifroms'; did you mean 'uniforms'?"},
      {R"({"shader": "a", "size": [0, 1]})", "1:26: error: 'size' must be a whole number"},
      {R"({"shader": "a", "size": [16384, 16384]})", "picture size limit"},
      {R"({"shader": "a", "textures": {"t": {"file": "a", "wrap": "tile"}}})",
       "1:49: error: in 'wrap': expected one of repeat"},
      {R"({"shader": "a", "pass": "B"})", "there is no pass 'B'"},
      {R"({"shader": "a", "passes": [{"name": "Image", "shader": "b"}]})", "a name of its own"},
      {R"({"shader": "a", })", "remove the last comma"},
      {R"({"shader": "a", "time": NaN})", "with quotes"},
      {"ELF" + std::string(40, '\1'), "neither text nor SPIR-V"},
      {"```json\n{}\n```", "Markdown code fence"},
      {R"({"shader": "a",)", "1:16: error: bad JSON"},
  }));
  CHECK_THAT(refusalOf([&given = text] { sceneFromText(given, "a.json"); }), ContainsSubstring(refusal));
}

TEST_CASE("a scene cannot name itself, and a huge shader is refused", "[scene][load]") {
  const ScratchFolder folder;
  CHECK_THAT(refusalOf([&] { loadScene(folder.write("a.json", R"({"shader": "a.json"})")); }),
             ContainsSubstring("another scene"));
  std::filesystem::resize_file(folder.write("a.frag", "void"), limits::kSourceBytes + 1);
  CHECK_THAT(refusalOf([&] { loadScene(folder.path("a.frag")); }), ContainsSubstring("limit of 16 MiB for a shader"));
}

TEST_CASE("a hand-written scene names files from its own folder, and is saved likewise", "[scene][load]") {
  const ScratchFolder folder;
  folder.write("lib/gain.glsl", "uniform float gain;");
  folder.write(
      "src/a.frag",
      "#include \"gain.glsl\"\nuniform sampler2D t; void main() { gl_FragColor = texture2D(t, vec2(0)) * gain * N; }");
  writeCountingPicture(folder, "t.exr", {1, 1}, 2);
  const Scene scene = loadScene(folder.write("src/scene.json", R"({
    // Comments are allowed.
    "shader": "a.frag", "size": "2x2", "include": "../lib", "defines": {"N": 5}, "uniforms": {"gain": 3},
    "textures": {"t": "../t.exr"}, "debugger": {"breakpoints": [{"file": "../lib/gain.glsl", "line": 1}, {"line": 2}]}
  })"));
  CHECK(playedColour(scene)[0] == 30);
  CHECK(scene.debugger.breakpoints[1].file == folder.path("src/a.frag"));
  CHECK(compileScene(scene)->dependencies == std::vector{folder.path("lib/gain.glsl"), folder.path("src/a.frag"),
                                                         folder.path("src/scene.json"), folder.path("t.exr")});

  saveScene(scene, folder.path("saved.json"));
  CHECK_THAT(folder.read("saved.json"),
             ContainsSubstring(R"("shader": "src/a.frag")") && !ContainsSubstring(folder.root()));
  Scene again = loadScene(folder.path("saved.json"));
  again.path = scene.path;
  CHECK(again == scene);
  CHECK_THAT(refusalOf([&] { saveScene(scene, folder.path("src/a.frag")); }),
             ContainsSubstring("replace its own shader"));
}

TEST_CASE("a scene of version 1 opens, and saves without loss", "[scene][load]") {
  const ScratchFolder folder;
  std::filesystem::copy_file(FRAGSTEP_SOURCE_DIR "/tests/formats/scene-1.json", folder.path("a.json"));
  const std::string frozen = folder.read("a.json");
  const Scene scene = loadScene(folder.path("a.json"));
  CHECK(playedColour(scene) == Colour{6, 10, 1, 2});
  CHECK(scene.debugger.breakpoints == std::vector<SavedBreakpoint>{{"Image", 2, "p.x > 1.0", ">=2", "{p}", false}});
  saveScene(scene, folder.path("a.json"));
  CHECK(nlohmann::json::parse(folder.read("a.json")) == nlohmann::json::parse(frozen));
}

TEST_CASE("unsaved text stands in for sources and includes", "[scene][load]") {
  const ScratchFolder folder;
  const std::string include = folder.write("lib/k.glsl", "#define K 1.0");
  const Scene scene =
      loadScene(folder.write("a.frag", "#include \"lib/k.glsl\"\nvoid main() { gl_FragColor = vec4(K); }"));
  CHECK(Player(scene, compileScene(scene, {{include, "#define K 2.0"}})).render({}).at({})[0] == 2);
  CHECK_THAT(compileMessages(scene, {{folder.path("a.frag"), "\nfloat f = nothing;"}}),
             ContainsSubstring("a.frag:2:11: error"));
  std::filesystem::remove(folder.path("a.frag"));
  CHECK_THAT(compileMessages(scene), ContainsSubstring("cannot read the file"));
}

TEST_CASE("only some changes need a new compile", "[scene][load]") {
  Scene before = smallScene("void main() {}");
  setTexture(before, "t=a.png");
  Scene after = before;
  after.inputs.time = 1;
  after.inputs.size = {9, 9};
  setUniform(after, "a=1");
  setTexture(after, "t=a.png,wrap=clamp");
  CHECK_FALSE(needsRecompile(before, after));
  setDefine(after, "A");
  CHECK(needsRecompile(before, after));
}

TEST_CASE("every sample opens by name, without a message", "[scene][load]") {
  for (const Sample& sample : samples())
    CHECK(compileMessages(loadScene("sample:" + std::string(sample.name))).empty());
  CHECK_THAT(refusalOf([] { loadScene("sample:none"); }), ContainsSubstring("the samples are: "));
}

}  // namespace
}  // namespace fragstep
