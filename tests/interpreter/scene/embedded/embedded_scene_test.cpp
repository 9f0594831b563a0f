#include "interpreter/scene/embedded/embedded_scene.h"

#include <algorithm>
#include <string>
#include <vector>

#include "core/frontends/symbol_queries.h"
#include "core/support/error.h"
#include "tests/interpreter/scene/played.h"

namespace fragstep {
namespace {

const char* const kTwoShaderProgram = R"(const half = `float half_of(float x) { return x / 2.0; }`;
const quad = `attribute vec2 position; varying float v; void main() { v = 3.0; gl_Position = vec4(position, 0, 1); }`;
const first = `${half}
  varying float v; void main() { gl_FragColor = vec4(half_of(v)); }`;
const second = "void main() {\n" +
  "  gl_FragColor = vec4(${gain});\n}".replace("${gain}", gain);
)";

TEST_CASE("a program opens on its first shader, paired, and names the others", "[embedded]") {
  const Scene scene = smallScene(kTwoShaderProgram, "a.js");
  CHECK(chosenStringsOf(scene) == StringChoice{"first", "quad"});
  CHECK(playedColour(scene)[0] == 1.5F);
  REQUIRE(scene.notes.size() == 1);
  CHECK_THAT(scene.notes.front().message, ContainsSubstring("first (line 3), second (line 5)"));
  CHECK(chosenStringsOf(smallScene(kTwoShaderProgram, "Pasted")) == StringChoice{"first", "quad"});
}

TEST_CASE("a choice and its fills survive a saved scene", "[embedded]") {
  const ScratchFolder folder;
  const std::string path = folder.write("a.js", kTwoShaderProgram);
  CHECK(chosenStringsOf(loadScene(path, "4,none")) == StringChoice{"first", ""});
  CHECK_THROWS_WITH(loadScene(path, "third"), ContainsSubstring("second (line 5)"));
  Scene scene = loadScene(path, "second");
  CHECK_THAT(compileMessages(scene),
             ContainsSubstring("a.js:6:59: error: only the running program knows the value of 'gain'"));
  scene.code.options.fills["gain"] = "0.25";
  scene.inputs.size = {2, 2};
  saveScene(scene, folder.path("a.scene.json"));
  CHECK(playedColour(loadScene(folder.path("a.scene.json")))[0] == 0.25F);
}

TEST_CASE("a chunk of three.js that a program pastes in is read from the user's copy", "[embedded]") {
  const ScratchFolder folder;
  folder.write("node_modules/three/src/renderers/shaders/ShaderChunk/shade_fragment.glsl.js",
               "export default `\nfloat shade = 0.25;\n`;");
  const std::string use = GENERATE("${THREE.ShaderChunk.shade_fragment}", "${ShaderChunk['shade_fragment']}",
                                   "` + THREE.ShaderChunk[ \"shade_fragment\" ] + `");
  const std::string program = "const shader = `void main() { " + use + " gl_FragColor = vec4(shade); }`;";
  Scene scene = loadScene(folder.write("a.js", program));
  scene.inputs.size = {2, 2};
  CHECK(playedColour(scene)[0] == 0.25F);
}

TEST_CASE("errors have the program's lines and columns, after escapes and in other strings", "[embedded]") {
  CHECK_THAT(
      compileMessages(smallScene("// é\nauto s = \"void main() {\\n\\tvec2 a;\"\n   \"\\n a = b; }\";", "a.cpp")),
      ContainsSubstring("a.cpp:3:12: error"));
  CHECK_THAT(
      compileMessages(smallScene("lib = 'float f() { return b; }'\ns = lib + 'void main() { vec2 a; }'", "a.py")),
      ContainsSubstring("a.py:1:27: error"));
}

TEST_CASE("an edit of the program is cut afresh, and completion sees only the string", "[embedded]") {
  const std::string program = "let outside = 1;\nconst s = `float inside; void main() { gl_FragColor = vec4(1); }`;";
  const Scene scene = smallScene(program, "a.js");
  CHECK(compileMessages(scene, {{"a.js", "// moved\n" + program}}).empty());
  CHECK_THAT(compileMessages(scene, {{"a.js", "const s = `void mian() { vec2 a; }`;"}}), ContainsSubstring("'main'"));
  CHECK_THAT(compileMessages(scene, {{"a.js", "const t = 1;"}}), ContainsSubstring("there is no shader 's'"));

  const CompileRequest request = compileScene(scene)->passes.front().request;
  const Suggestions found = suggestInShader(request, "a.js", program.substr(0, program.find("gl_Frag")));
  CHECK(std::ranges::count(found.names, "inside", &SymbolInfo::name) == 1);
  CHECK(std::ranges::count(found.names, "outside", &SymbolInfo::name) == 0);
  CHECK(suggestInShader(request, "a.js", "let out").names.empty());
}

TEST_CASE("a constant is read at each compile from the file that is imported", "[embedded]") {
  const ScratchFolder folder;
  const std::string one = folder.write("lib/one.glsl", "float one() { return 1.0; }");
  folder.write("lib/more.ts", "export const two = 2;");
  Scene scene = loadScene(folder.write("src/a.js", R"(import one from '../lib/one.glsl?raw';
    import {two as deux} from '../lib/more';
    s = `${one} void main() { gl_FragColor = vec4(one() + float(${deux})); }`;)"));
  scene.inputs.size = {1, 1};
  CHECK(playedColour(scene)[0] == 3);
  CHECK(std::ranges::count(compileScene(scene)->dependencies, one) == 1);
  folder.write("lib/one.glsl", "float one() { return 10.0; }");
  CHECK(playedColour(scene)[0] == 12);
  scene.code.options.fills["deux"] = "5";
  CHECK(playedColour(scene)[0] == 15);
}

TEST_CASE("a constant comes only from a file that the program can see", "[embedded]") {
  const ScratchFolder folder;
  const auto opens = [&](const std::string& name, const std::string& before, const std::string& joiner = "+") {
    const std::string code = "s = \"void main() { gl_FragColor = vec4(\" " + joiner + " N " + joiner + " \"); }\";";
    return compileScene(loadScene(folder.write(name, before + code)))->ok();
  };
  folder.write("globals.js", "var N = 4;");
  CHECK(opens("src/a.js", ""));
  CHECK_FALSE(opens("src/a.js", "import 'other';"));
  folder.write("rival.js", "var N = 5;");
  CHECK_FALSE(opens("src/a.js", ""));
  folder.write("lib/sizes.py", "M = 4\nN = M");
  CHECK(opens("a.py", "from .lib.sizes import (M as N)\n"));
  CHECK_FALSE(opens("lib/a.py", ""));
  folder.write("sizes.h", "#define N \"4\"");
  CHECK(opens("a.cpp", "#include \"sizes.h\"\nauto ", ""));
  CHECK_FALSE(opens("a.cpp", "auto ", ""));
  folder.write("sizes.lua", "local N = 4");
  CHECK_FALSE(opens("a.lua", "", ".."));
  folder.write("sizes.lua", "N = 4");
  CHECK(opens("a.lua", "", ".."));
}

TEST_CASE("a shader with a program's extension is still a shader, and a program without one says so", "[embedded]") {
  CHECK(playedColour(smallScene("// it's `plain`\nvoid main() { gl_FragColor = vec4(2); }", "a.h"))[0] == 2);
  CHECK_THROWS_WITH(smallScene("int main() { glm::vec3 a; load(\"a.frag\"); }", "a.cpp"),
                    ContainsSubstring("holds a shader"));
}

TEST_CASE("a family that does not run is named in one line, but only if the file fails", "[families]") {
  const auto refusal = [](const std::string& text, const std::string& name) {
    const std::vector<std::string> messages = compileScene(smallScene(text, name))->messages();
    REQUIRE(messages.size() == 1);
    return messages.front();
  };
  CHECK_THAT(refusal("Shader \"A\" { SubShader { Pass { CGPROGRAM half4 f() : SV_Target {} ENDCG } } }", "a.shader"),
             ContainsSubstring("ShaderLab"));
  CHECK_THAT(refusal("#include \"ReShade.fxh\"\nfloat4 f() : SV_Target { return 1; }", "a.fx"),
             ContainsSubstring("ReShade"));
  CHECK_THAT(refusal("#include \"/Engine/Private/Common.ush\"\nvoid MainPS() {}", "a.txt"),
             ContainsSubstring("Unreal"));
  CHECK_THAT(refusal("#include <metal_stdlib>\nfragment half4 f() { return 1; }", "a"), ContainsSubstring("Metal"));
  CHECK_THAT(refusal("#import bevy_pbr::forward_io\n@fragment fn f() {}", "a.wgsl"), ContainsSubstring("Bevy"));
  CHECK_THAT(refusal("#version 150\n#moj_import <fog.glsl>\nvoid main() {}", "a.fsh"), ContainsSubstring("Minecraft"));
  CHECK_THAT(refusal("#version 430\nlayout(local_size_x = 8) in;\nvoid main() {}", "a.glsl"),
             ContainsSubstring("compute"));
  CHECK_THAT(refusal("#version 330\nlayout(points) in;\nvoid main() { EmitVertex(); }", "a.glsl"),
             ContainsSubstring("geometry"));
  CHECK_THAT(refusal("#version 400\nvoid main() { gl_Position = vec4(gl_TessCoord, 1); }", "a.glsl"),
             ContainsSubstring("tessellation"));
  CHECK_THAT(refusal("s = `@compute @workgroup_size(1) fn f() {}`", "a.js"), ContainsSubstring("compute"));

  CHECK(playedColour(
            smallScene("void main() { float numthreads = 2.0; gl_FragColor = vec4(numthreads); }", "a.comp"))[0] == 2);
  CHECK_THAT(refusal("#include \"/lib/a.glsl\"\nvoid main() {}", "a.fsh"), ContainsSubstring("Minecraft"));
  CHECK_THAT(compileMessages(smallScene("#include \"/lib/a.glsl\"\nvoid main() {}", "a.frag")),
             ContainsSubstring("cannot find the include"));
  CHECK_THAT(refusal("// CGPROGRAM\nvoid main() { float numthreads; gl_FragColor = typo; }", "a.frag"),
             ContainsSubstring("typo"));
}

}  // namespace
}  // namespace fragstep
