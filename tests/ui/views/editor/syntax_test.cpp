#include "ui/views/editor/syntax.h"

#include <string>

#include "core/frontends/front_ends.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

// A letter under each byte: variable, keyword, type, built-in, function, number, string, comment, directive.
std::string styleLetters(std::string_view text, Language language = Language::Glsl) {
  const TextBuffer buffer(text);
  std::string letters;
  for (const StyledRun& run : Highlighter().runs(buffer, buffer.lineCount() - 1, vocabularyOf("", language))) {
    letters.append(run.end - run.begin, "vktbfnscd "[static_cast<int>(run.style)]);
  }
  return letters;
}

TEST_CASE("each language's words are highlighted", "[editor]") {
  CHECK(styleLetters("in vec3 step=step(1e-3,.5)+f(iTime);") == "kk tttt vvvv bbbb nnnn nn  f bbbbb  ");
  CHECK(styleLetters(" # include \"a//b\" // c") == " ddddddddd ssssss cccc");
  CHECK(styleLetters("half4 0xe+1") == "vvvvv nnn n");
  CHECK(styleLetters("half4 c=s.eval(p)", Language::Sksl) == "ttttt v v bbbb v ");
  CHECK(styleLetters("static float4x4 m=lerp(", Language::Hlsl) == "kkkkkk tttttttt v bbbb ");
  CHECK(styleLetters("@fragment fn m()->vec4f", Language::Wgsl) == "ddddddddd kk f    ttttt");
  CHECK(styleLetters("vec3 c:source_color=UV+X", Language::Godot) == "tttt v kkkkkkkkkkkk bb v");
}

TEST_CASE("block comments span lines, and nest only in WGSL", "[editor]") {
  CHECK(styleLetters("/* /*\n\na*/b") == "cccv");
  CHECK(styleLetters("/* /*\n\na*/b", Language::Wgsl) == "cccc");
  CHECK(styleLetters("// /*\nb") == "v");
  CHECK(styleLetters("/*/a") == "cccc");
}

}  // namespace
}  // namespace fragstep
