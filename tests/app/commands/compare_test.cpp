#include "tests/app/command_line.h"
#include "tests/interpreter/scene/systems/player_shaders.h"
#include "tests/support/catch.h"
#include "tests/support/skip.h"

namespace fragstep {
namespace {

bool saysOpenGlIsMissing(const Outcome& outcome) {
  return outcome.errors.find("no OpenGL") != std::string::npos ||
         outcome.errors.find("without OpenGL") != std::string::npos;
}

TEST_CASE_METHOD(ScratchFolder, "compare trips on a difference, and says why it cannot run SkSL", "[app][opengl]") {
  write("a.frag", "void main() { gl_FragColor = vec4(0.5); }");
  const Outcome same = runLine(*this, "fragstep compare a.frag --size 4x4 --fail-above 0.01 --json");
  if (saysOpenGlIsMissing(same)) return testing::skipUnlessInCi(same.errors);
  CHECK((same.status == 0 && same.json()["differing"] == 0));

  // No two implementations of sin agree well enough for a hash.
  write("a.frag",
        "void main() { gl_FragColor = vec4(fract(sin(dot(gl_FragCoord.xy, vec2(1217.1, 3311.7))) * 4375854.5)); }");
  CHECK(runLine(*this, "fragstep compare a.frag --size 64x64 --fail-above 0.01").status == 3);

  write("a.frag", "half4 main(float2 p) { return half4(1); }");
  const Outcome refused = runLine(*this, "fragstep compare a.frag --size 4x4");
  CHECK(refused.status == 1);
  CHECK_THAT(refused.errors, ContainsSubstring("SkSL"));
}

TEST_CASE_METHOD(ScratchFolder, "The driver draws a player's passes with their parameters", "[app][opengl]") {
  const auto compare = [&](const std::string& file) {
    return runLine(*this, "fragstep compare " + file + " --size 8x8 --fail-above 0.01");
  };
  write("a.slang", slangShader("vec4(uv * block.GAIN, texture(Source, uv).b, 1)", "float GAIN;", "",
                               "#pragma parameter GAIN \"Gain\" 0.75 0 1"));
  write("a.slangp", "shaders = 2\nshader0 = a.slang\nshader1 = a.slang");
  const Outcome preset = compare("a.slangp");
  if (saysOpenGlIsMissing(preset)) return testing::skipUnlessInCi(preset.errors);
  CHECK(preset.status == 0);

  write("a.glsl", mpvHook("//!HOOK LUMA\n//!BIND HOOKED", "HOOKED_texOff(0) + 0.25"));
  CHECK(compare("a.glsl").status == 0);

  write("b.slang", slangShader("texture(PassFeedback0, uv)", "", "uniform sampler2D PassFeedback0;"));
  write("b.slangp", "shaders = 2\nshader0 = a.slang\nshader1 = b.slang");
  CHECK_THAT(compare("b.slangp").errors, ContainsSubstring("cannot read the last frame"));
}

}  // namespace
}  // namespace fragstep
