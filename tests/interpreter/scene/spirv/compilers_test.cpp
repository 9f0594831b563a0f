#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "core/frontends/front_ends.h"
#include "core/frontends/spirv/compilers/compiler.h"
#include "core/frontends/spirv/compilers/hlsl_entry.h"
#include "core/frontends/spirv/compilers/messages.h"
#include "tests/interpreter/scene/spirv/spirv_tools.h"
#include "tests/support/refusal.h"

namespace fragstep {
namespace {

std::string writeScript(const ScratchFolder& folder, const std::string& name, const std::string& body) {
  std::string path = folder.write(name, "#!/bin/sh\n" + body + "\n");
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  return path;
}

std::string placesInOutput(std::string_view output) {
  std::string text;
  for (const CompilerMessage& message : parseCompilerOutput(output)) {
    text += message.file + "|" + std::to_string(message.line) + "|" + std::to_string(message.column) + "|" +
            std::string(nameOf(message.severity)) + "|" + message.text + "\n";
  }
  return text;
}

}  // namespace

TEST_CASE("the HLSL sample paints its pond", "[compilers]") {
  Scene scene = throughGlslang(loadScene(FRAGSTEP_SOURCE_DIR "/samples/ripples.hlsl"));
  scene.inputs.size = {16, 9};
  const Colour first = playedColour(scene, {8, 4});
  CHECK(first[2] > first[0]);
  scene.inputs.time = 0.4;
  CHECK(playedColour(scene, {8, 4}) != first);
}

TEST_CASE("the compiler sees unsaved text, includes and macros, whatever the file is called", "[compilers]") {
  const ScratchFolder folder;
  const std::string shared = folder.write("shared.hlsli", "float shade() { return 1; }");
  const std::string path =
      folder.write("in here/-o $(a); b.hlsl",
                   "#include \"../shared.hlsli\"\nfloat4 pixels() : SV_Target { return float4(shade(), GAIN, 0, 1); }");
  Scene scene = throughGlslang(loadScene(path));
  scene.inputs.size = {2, 2};
  scene.code.options.defines["GAIN"] = "3";
  CHECK(playedColour(scene) == Colour{1, 3, 0, 1});

  const std::shared_ptr<const CompiledScene> edited = compileScene(scene, {{shared, "float shade() { return 2; }"}});
  REQUIRE(edited->ok());
  const Player player(scene, edited);
  CHECK(player.render(player.chosen()).at({}) == Colour{2, 3, 0, 1});
  CHECK(std::ranges::count(edited->dependencies, shared) == 1);
  CHECK(compileMessages(scene, {{shared, "\nfloat shade() { return missing; }"}}).starts_with(shared + ":2:"));
}

TEST_CASE("an entry point that is missing, or is no name, is an error", "[compilers]") {
  Scene scene = throughGlslang(smallScene("float4 main() : SV_Target { return 1; }", "a.hlsl"));
  scene.code.options.entry = "other";
  CHECK_FALSE(compileScene(scene)->ok());
  scene.code.options.entry = "-o";
  CHECK(compileMessages(scene).find("'-o' cannot be the name of an entry point") != std::string::npos);
}

TEST_CASE("the entry point of HLSL is main, or else what returns SV_Target", "[compilers]") {
  CHECK(guessHlslEntry("float4 other() : SV_Target { return f(); } void main(out float4 c : SV_Target) {}") == "main");
  CHECK(guessHlslEntry("// main()\nstruct O { float4 c : SV_Target; }; float4 PS(V v) : SV_TARGET0 { return g(); }") ==
        "PS");
  CHECK(guessHlslEntry("float f() { return 1; } /*").empty());
}

TEST_CASE("each compiler's messages are read with their places", "[compilers]") {
  CHECK(placesInOutput("a.hlsl\nERROR: a.hlsl:8: 'x' : unknown variable \nERROR: a.hlsl:8: 'declaration' : Expected \n"
                       "ERROR: 2 compilation errors.  No code generated.\n") ==
        "a.hlsl|8|0|error|'x' : unknown variable\n");
  CHECK(placesInOutput("a.hlsl:3:9: warning: implicit truncation\n  x = y;\n      ^") ==
        "a.hlsl|3|9|warning|implicit truncation\n");
  CHECK(placesInOutput("a.slang(4): error 30015: undefined identifier 'x'.") ==
        "a.slang|4|0|error|undefined identifier 'x'.\n");
  CHECK(placesInOutput("error[E30015]: undefined identifier\n --> a.slang:4:2\n") ==
        "a.slang|4|2|error|undefined identifier\n");
  CHECK(placesInOutput("error: no definition in scope\n  ┌─ a.wgsl:2:12\n  │\n") ==
        "a.wgsl|2|12|error|no definition in scope\n");
}

TEST_CASE("a named compiler is run with its own options, and what it writes is imported", "[compilers]") {
  const ScratchFolder folder;
  const std::string module = folder.write("made.spv", vulkanModule("void main() { color = vec4(1); }"));
  const std::string script = "echo \"$@\" > '" + folder.path("words") + "'; cp '" + module + "' module.spv";
  const auto wordsFor = [&](Language language, const std::string& name) {
    CHECK(compile({.language = language,
                   .files = {{.name = "a", .text = "main()"}},
                   .throughSpirv = true,
                   .compiler = writeScript(folder, name, script)})
              .ok());
    return folder.read("words");
  };
  CHECK(wordsFor(Language::Hlsl, "dxc").starts_with("-spirv -T ps_6_0 -E main -O0 -fspv-debug=vulkan-with-source -Fo"));
  CHECK(wordsFor(Language::Slang, "slangc").find(".slang -target spirv -g2 -O0") != std::string::npos);
  CHECK(wordsFor(Language::Wgsl, "naga").ends_with("unsaved.wgsl ./module.spv\n"));
}

TEST_CASE("a compiler that is missing, fails oddly or hangs is reported", "[compilers]") {
  const ScratchFolder folder;
  CHECK(refusalOf([&] { findCompiler(Language::Hlsl, folder.path("dxc")); }).find("was not found") !=
        std::string::npos);
  CHECK(refusalOf([&] { findCompiler(Language::Wgsl, "dxc"); }).find("cargo install naga-cli") != std::string::npos);

  const CompileResult result = compile({.language = Language::Hlsl,
                                        .files = {{.name = "a"}},
                                        .throughSpirv = true,
                                        .compiler = writeScript(folder, "dxc", "echo no library; exit 3")});
  REQUIRE_FALSE(result.ok());
  CHECK(result.diagnostics.all().front().message.ends_with("exited with status 3:\nno library\n"));

  const ProcessResult hung =
      runProcess({writeScript(folder, "slow", "sleep 600")}, folder.root(), std::chrono::milliseconds(50));
  CHECK_FALSE(hung.succeeded);
  CHECK(hung.ending == "was stopped at the limit of 0.05 seconds");
}

TEST_CASE("the labels under a source excerpt join their message", "[compilers]") {
  CHECK(placesInOutput("error[E30019]: type mismatch in expression\n"
                       " --> a.slang:4:11\n"
                       "  |\n"
                       "4 | float x = pair; // b.slang(1): error 1: only a comment\n"
                       "  |           ^^^^ expected 'float', got 'Pair'\n"
                       "--'\n") == "a.slang|4|11|error|type mismatch in expression: expected 'float', got 'Pair'\n");
  CHECK(placesInOutput("error[E30015]: undefined identifier\n"
                       "   ╭╼ a.slang:12:8\n"
                       "   │\n"
                       "12 │ return gian;\n"
                       "   │        ━━━━ undefined identifier 'gian'.\n"
                       "───╯\n\n"
                       "note: did you mean 'gain'?\n"
                       "  ╭╼ a.slang:2:7\n"
                       "  │\n"
                       "2 │ float gain;\n"
                       "  │       ────\n"
                       "──╯\n") ==
        "a.slang|12|8|error|undefined identifier 'gian'.\na.slang|2|7|note|did you mean 'gain'?\n");
  CHECK(placesInOutput("error[E00001]: no match\n"
                       " --> a.slang:1:1\n"
                       "  |\n"
                       "1 | left + right\n"
                       "  | ^^^^   ----- -1 is here\n"
                       "  | |\n"
                       "  | `a Pair\n"
                       "--'\n") == "a.slang|1|1|error|no match: -1 is here; a Pair\n");
  CHECK(placesInOutput("Could not parse WGSL:\nerror: bad call\n"
                       "  ┌─ a.wgsl:2:3\n"
                       "  │\n"
                       "2 │   f(1);\n"
                       "  │   ^ `f` is not a function\n"
                       "  │\n"
                       "  = declare it first\n") ==
        "a.wgsl|2|3|error|bad call: `f` is not a function; declare it first\n");
}

TEST_CASE("a compiler's message says error only once", "[compilers]") {
  CHECK(placesInOutput("error: a.hlsl:3:9: error: no such type") == "a.hlsl|3|9|error|no such type\n");
  CHECK(placesInOutput("fatal error: error: bad module") == "|0|0|error|bad module\n");
  CHECK(placesInOutput("(0): error 1: cannot open file") == "|0|0|error|cannot open file\n");
  const ScratchFolder folder;
  const CompileResult result =
      compile({.language = Language::Hlsl,
               .files = {{.name = "a"}},
               .throughSpirv = true,
               .compiler = writeScript(folder, "dxc", "echo dxc failed : error: no memory; exit 1")});
  REQUIRE(result.diagnostics.all().size() == 1);
  CHECK(result.diagnostics.all().front().message.ends_with(":\ndxc failed : no memory\n"));
}

TEST_CASE("an error before the entry point is not followed by a claim that there is none", "[compilers]") {
  const std::string messages =
      compileMessages(throughGlslang(smallScene("#error stop\nfloat4 main() : SV_Target { return 1; }", "a.hlsl")));
  CHECK(messages.find("stop") != std::string::npos);
  CHECK(messages.find("entry point") == std::string::npos);
}

TEST_CASE("the entry point of HLSL may give its target in a struct or an out parameter", "[compilers]") {
  const std::string head =
      "struct V { float4 p : SV_Position; }; struct O { float4 c : SV_Target0; }; "
      "V vertex(float3 p : POSITION) { V v; return v; } ";
  CHECK(guessHlslEntry(head).empty());
  CHECK(guessHlslEntry(head + "O pixel(V v) { O o; return o; }") == "pixel");
  CHECK(guessHlslEntry(head + "void pixel(V v, out float4 c : SV_TARGET) { c = 1; }") == "pixel");
  CHECK(guessHlslEntry(head + "void pixel(V v, out O o) { o.c = 1; }") == "pixel");
  CHECK(guessHlslEntry(head + "O pack(float4 c) { O o; return o; } O pixel(V v) { return pack(1); }") == "pixel");
  CHECK(guessHlslEntry(head + "struct All { O first; }; All pixel() { All a; return a; }") == "pixel");
  CHECK(playedColour(throughGlslang(smallScene(head + "O pixel() { O o; o.c = 2; return o; }", "a.hlsl"))) ==
        Colour{2, 2, 2, 2});
}

TEST_CASE("a pass is named after the language of its source, not after SPIR-V", "[compilers]") {
  const auto titleOf = [](const Scene& scene) {
    const std::shared_ptr<const CompiledScene> compiled = compileScene(scene);
    REQUIRE(compiled->ok());
    return frontEndOf(compiled->passes[0].language).describe(*compiled->passes[0].module);
  };
  CHECK(titleOf(throughGlslang(smallScene("float4 main() : SV_Target { return 1; }", "a.hlsl"))) == "HLSL");
  CHECK(titleOf(moduleScene(vulkanModule("void main() { color = vec4(1); }"))) == "SPIR-V");
}

}  // namespace fragstep
