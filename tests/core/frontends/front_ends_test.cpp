#include "core/frontends/front_ends.h"

#include <set>
#include <string>

#include "tests/support/catch.h"

namespace fragstep {
namespace {

std::string_view languageDetectedIn(const std::string& name, const std::string& text) {
  const CompileRequest request{.files = {{.name = name, .text = text}}};
  return nameOf(detectLanguage(request.files.front(), surveyShader(request)));
}

TEST_CASE("every language has a front end, found by its name and its extensions", "[front ends]") {
  std::set<std::string_view> names;
  for (const auto& frontEnd : frontEnds()) {
    const LanguageTraits& traits = frontEnd->traits();
    names.insert(nameOf(traits.language));
    CHECK(&frontEndOf(traits.language) == frontEnd.get());
    CHECK(languageNamed(nameOf(traits.language)) == traits.language);
    CHECK(traits.vocabulary != nullptr);
    REQUIRE_FALSE(traits.extensions.empty());
    for (const std::string_view extension : traits.extensions) {
      CHECK(languageOfExtension("a" + std::string(extension)) == traits.language);
    }
  }
  CHECK(names.size() == kLanguageNames.size());
  CHECK(languageNamed("agsl") == Language::Sksl);
  CHECK_FALSE(languageNamed("metal"));
}

TEST_CASE("clear content decides the language, and otherwise the extension does", "[front ends]") {
  const std::string glsl = "void main() { gl_FragColor = vec4(1); }";
  const std::string skslOrHlsl = "float4 main(float2 p) { return p.xyxy; }";
  CHECK(languageDetectedIn("a.sksl", glsl) == "glsl");
  CHECK(languageDetectedIn("a.hlsl", glsl) == "glsl");
  CHECK(languageDetectedIn("a.slang", glsl) == "slang");
  CHECK(languageDetectedIn("a.frag", skslOrHlsl) == "sksl");
  CHECK(languageDetectedIn("a.hlsl", skslOrHlsl) == "hlsl");
  CHECK(languageDetectedIn("a.frag", "float4 main(float2 p : P) : SV_Target { return 1; }") == "hlsl");
  CHECK(languageDetectedIn("a.txt", "@fragment fn f() -> @location(0) vec4f { return vec4f(); }") == "wgsl");
  CHECK(languageDetectedIn("a.txt", "half4 tint() { return half4(1); }") == "sksl");
  CHECK(languageDetectedIn("a.frag", "half4 tint() { return half4(1); }") == "glsl");
  CHECK(languageDetectedIn("a.rts", "") == "sksl");
  CHECK(languageDetectedIn("a", "") == "glsl");
}

TEST_CASE("a binary module is known by its first word, in either byte order", "[front ends]") {
  CHECK(languageOfSignature("\x03\x02\x23\x07 and more") == Language::Spirv);
  CHECK(languageOfSignature("\x07\x23\x02\x03") == Language::Spirv);
  CHECK_FALSE(languageOfSignature("\x03\x02\x23"));
  CHECK_FALSE(languageOfSignature(""));
}

TEST_CASE("a front end prints a type in its own words", "[front ends]") {
  const ir::Type type = ir::Type::array(ir::Type::matrix(2, 3), 4);
  CHECK(frontEndOf(Language::Glsl).typeName(type) == "mat2x3[4]");
  CHECK(frontEndOf(Language::Sksl).typeName(type) == "float2x3[4]");
}

TEST_CASE("a stage that the front end lacks is an error", "[front ends]") {
  CompileRequest request{.language = Language::Sksl, .files = {{.text = "half4 main(float2 p) { return half4(1); }"}}};
  CHECK(compile(request).ok());
  request.stage = ir::Stage::Vertex;
  CHECK_FALSE(compile(request).ok());
}

}  // namespace
}  // namespace fragstep
