#include "core/frontends/common/preprocessor.h"

#include <fmt/format.h>

#include <map>
#include <string>

#include "core/frontends/glsl/dialect_rules.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

using IncludedTexts = std::map<std::string, std::string>;

struct PreprocessorRun {
  explicit PreprocessorRun(const std::string& text, const IncludedTexts& included = {},
                           PreprocessorOptions options = {}, const PreprocessorRules& rules = {})
      : PreprocessorRun({{.name = "main", .text = text}}, included, std::move(options), rules) {}

  PreprocessorRun(const std::vector<SourceFile>& files, const IncludedTexts& included, PreprocessorOptions options,
                  const PreprocessorRules& rules = {}) {
    options.resolveInclude = [&](std::string_view name, bool, const SourceFile&) -> std::optional<SourceFile> {
      const auto found = included.find(std::string(name));
      if (found == included.end()) return std::nullopt;
      return SourceFile{.name = found->first, .path = found->first, .text = found->second};
    };
    std::vector<FileId> ids;
    ids.reserve(files.size());
    for (const SourceFile& file : files) ids.push_back(sources.add(file));
    result = preprocess(sources, ids, options, rules, diagnostics);
  }

  // The tokens, or else the first error.
  std::string text() const {
    for (const Diagnostic& diagnostic : diagnostics.all()) {
      if (diagnostic.severity == Severity::Error) return sources.describe(diagnostic.span) + ": " + diagnostic.message;
    }
    std::string joined;
    for (const Token& token : result.tokens) {
      if (token.kind != TokenKind::End) joined += (joined.empty() ? "" : " ") + std::string(token.text);
    }
    return joined;
  }
  std::string placeOf(std::size_t token) const { return sources.describe(result.tokens.at(token).span); }

  SourceSet sources;
  Diagnostics diagnostics;
  Preprocessed result;
};

std::string preprocessed(const std::string& text, const IncludedTexts& included = {}) {
  return PreprocessorRun(text, included).text();
}

std::string conditionValue(const std::string& condition) {
  return preprocessed("#if " + condition + "\nyes\n#else\nno\n#endif");
}

std::string repeatedText(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

}  // namespace

TEST_CASE("the lexer takes the longest token", "[preprocessor]") {
  CHECK(preprocessed("a+++b<<=c^^d&&=e") == "a ++ + b <<= c ^^ d && = e");
  CHECK(preprocessed("1.5e-3f .5 1. 0x1Fu 0xE+1 1.0.xxx v.x 1e+") == "1.5e-3f .5 1. 0x1Fu 0xE + 1 1.0 . xxx v . x 1e+");
  CHECK(preprocessed(R"(f("a \" // b"))") == R"(f ( "a \" // b" ))");
  CHECK(PreprocessorRun("é").result.tokens.at(0).kind == TokenKind::Invalid);
}

TEST_CASE("comments, odd spaces and continuations separate or join tokens", "[preprocessor]") {
  CHECK(preprocessed("a/**/b/*/ * /*/c// d \\\n e\nf") == "a b c f");
  CHECK(preprocessed("a\xC2\xA0z\xE2\x80\x8By\xE3\x80\x80x") == "a z y x");
  CHECK(preprocessed("flo\\\nat +\\\n= 1\\\n.5") == "float += 1.5");
  CHECK(preprocessed("/* */ # /* \n */ define A 1 /* \n */ 2\nA") == "1 2");
  CHECK(preprocessed("a\n/* b") == "main:2:1: this comment has no '*/'");
}

TEST_CASE("macros are rescanned but never recurse", "[preprocessor]") {
  CHECK(preprocessed("#define A B + A\n#define B A\nA") == "A + A");
  CHECK(preprocessed("#define F(x) (x)\n#define G F\nG(G(1)) F") == "( ( 1 ) ) F");
  CHECK(preprocessed("#define F(x, y) y x\nF((1, 2),\n) F(,3)") == "( 1 , 2 ) 3");
  CHECK(preprocessed("#define F (x)\n#define G() 1\nF G() G") == "( x ) 1 G");
  CHECK(preprocessed("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)") == "2 * 9 * g");
  CHECK(preprocessed("#define I(x) x\n#define A I(A) b\nI(A)") == "A b");
  CHECK(preprocessed("#define N -1\n-N\n#undef N\nN") == "- - 1 N");
  CHECK(preprocessed("#define F(x) x\nF(\n#undef F\n#if 0\n1\n#else\n2\n#endif\n)") == "2");
}

TEST_CASE("## joins unexpanded tokens", "[preprocessor]") {
  const std::string macros = "#define J(a, b) a ## b\n#define K(a, b) J(a, b)\n#define N 3\n#define vec3 ok\n";
  CHECK(preprocessed(macros + "J(vec, N) K(vec, N) J(,x) J(y,) J(,) J(1 +, = 2)") == "vecN ok x y 1 += 2");
  CHECK(preprocessed("#define T(a, b, c) x a ## b ## c\nT(,,z) T(p,,r)") == "x z x pr");
  CHECK(preprocessed(macros + "J(a, +)") == "main:5:1: '##' cannot join 'a' and '+' into one token");
}

TEST_CASE("an argument keeps its place, and the rest takes that of the use", "[preprocessor]") {
  const PreprocessorRun run("#define IN 2\n#define F(x) x + IN\n  F(\n a)");
  CHECK(run.placeOf(0) == "main:4:2");
  CHECK(run.placeOf(2) == "main:3:3");
  CHECK(run.sources.text(run.result.tokens[1].span) == "F(\n a)");

  const PreprocessorRun wrapped({{.name = "main", .text = "#define ENTRY body"}, {.text = "ENTRY", .hidden = true}}, {},
                                {});
  CHECK(wrapped.placeOf(0) == "main:1:15");
  CHECK(wrapped.placeOf(1) == "main:1:19");
}

TEST_CASE("conditions have C's arithmetic", "[preprocessor]") {
  for (const char* condition :
       {"1 + 2 * 3 == 7", "10 - 3 - 2 == 5", "-7 / 2 == -3 && -7 % 2 == -1", "010 == 8 && 0x10u == 16", "~0 == -1",
        "1 << 2 + 1 == 8", "(6 & 3 | 8 ^ 1) == 11", "1 || 1 / 0", "!UNKNOWN", "defined FRAGSTEP && !defined(X)",
        "2 > 1 == 1 >= 1", "(-9223372036854775807 - 1) / -1"}) {
    INFO(condition);
    CHECK(conditionValue(condition) == "yes");
  }
  CHECK(conditionValue("0 && 1 / 0") == "no");
  CHECK(preprocessed("#if 0\n#if ?\n#junk\n#else\na\n#endif\n#elif 1\nb\n#elif\nc\n#else\nd\n#endif") == "b");
}

TEST_CASE("a malformed directive is reported at its place", "[preprocessor]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"#if 1 / 0\n#endif", "1:7: division by zero"},
      {"#if 1.5\n#endif", "1:5: expected an integer"},
      {"#if (1\n#endif", "expected ')'"},
      {"#if 1 2\n#endif", "1:7: expected an operator"},
      {"#if defined\n#endif", "expected a macro's name"},
      {"\n#ifdef A", "2:2: this conditional has no #endif"},
      {"#endif", "#endif without #if"},
      {"#if 1\n#else\n#elif 1\n#endif", "3:2: #elif after #else"},
      {"#defien A", "did you mean '#define'?"},
      {"#define 1", "expected a macro's name"},
      {"#define F(a, a)", "two parameters named 'a'"},
      {"#define F(a", "expected ',' or ')'"},
      {"#define F ## a", "'##' needs a token on each side"},
      {"#define __LINE__ 1", "built in"},
      {"#define F(a) a\nF(1, 2)", "2:1: macro 'F' takes 1 argument, not 2"},
      {"#define F(a) a\nF(1", "have no ')'"},
      {"#error stop  here", "#error stop here"},
      {"#line x", "expected a line number"},
      {"#include \"absent\"", "1:10: cannot find the include 'absent'"},
      {"#include absent", "expected \"file\" or <file>"},
      {"#extension GL_ARB_gpu_shader_fp64 : require", "'GL_ARB_gpu_shader_fp64' is not supported"},
      {"#extension GL_ARB_gpu_shader5", "expected '#extension NAME : require'"},
      {"a\n#version 330", "#version must come before"},
      {"#version 200", "no version 200"},
      {"#version 300", "'#version 300 es'"},
      {"#version 330 es", "no profile 'es'"},
      {"#version 120 core", "no profile 'core'"},
  }));
  CHECK_THAT(preprocessed(text), ContainsSubstring(message));
}

TEST_CASE("only text that names its version is held to the letter", "[preprocessor]") {
  const std::string text =
      GENERATE("#define A 1\n#define A 2\n", "#define GL_MINE\n", "#if 1\n#endif junk\n", "#if UNKNOWN\n#endif\n");
  CHECK(preprocessed(text + "ok") == "ok");
  CHECK(PreprocessorRun("#version 300 es\n" + text).diagnostics.hasErrors());
  CHECK(preprocessed("#version 300 es\n#define A 1 + 2\n#define A 1  +  2\nA") == "1 + 2");
}

TEST_CASE("the version decides the predefined macros, even in a prelude", "[preprocessor]") {
  CHECK(preprocessed(
            "// first\n#version 100\n__VERSION__ GL_ES GL_FRAGMENT_PRECISION_HIGH GL_OES_standard_derivatives") ==
        "100 1 1 1");
  CHECK(preprocessed("#version 450 core\n__VERSION__ GL_ES GL_ARB_gpu_shader5 FRAGSTEP") == "450 GL_ES 1 1");
  const PreprocessorRun run({{.text = "__VERSION__", .hidden = true}, {.text = "#version 310 es\nN"}}, {},
                            {.assumedVersion = {100, true}, .defines = {{"N", "1+2"}}});
  CHECK(run.text() == "310 1 + 2");
  CHECK(run.result.version.es);
}

TEST_CASE("extensions are switched on and off", "[preprocessor]") {
  const PreprocessorRun run(
      "x\n#extension GL_EXT_frag_depth : enable\n#extension GL_ARB_gpu_shader5 : require\n"
      "#extension GL_EXT_frag_depth : disable\n#extension GL_NO_such : enable\n");
  CHECK(run.text() == "x");
  CHECK(run.result.extensions == std::vector<std::string>{"GL_ARB_gpu_shader5"});
  CHECK(run.diagnostics.all().size() == 1);
}

TEST_CASE("#line renumbers messages, __LINE__ and __FILE__", "[preprocessor]") {
  CHECK(preprocessed("#define L __LINE__\nL __FILE__\n#line 40 2\n\nL __FILE__") == "2 0 41 2");
  CHECK(preprocessed("#version 120\n#line 40\n__LINE__") == "41");
  CHECK(preprocessed("#line 7 \"other.glsl\"\n#error") == "other.glsl:7:2: #error");
}

TEST_CASE("includes nest, and tokens name their own file", "[preprocessor]") {
  const IncludedTexts included{{"a/b.glsl", "#pragma once\n#include \"c\"\nb"}, {"c", "\n c"}, {"open", "#if 1"}};
  const PreprocessorRun run("#include <a/b.glsl>\n#include \"a/b.glsl\"\n#define C \"c\"\n#include C\nm", included);
  CHECK(run.text() == "c b c m");
  CHECK(run.placeOf(0) == "c:2:2");
  CHECK(run.placeOf(3) == "main:5:1");
  CHECK(run.sources.size() == 3);
  CHECK(preprocessed("#include \"open\"\n#endif", included) == "open:1:2: this conditional has no #endif");
}

TEST_CASE("SkSL has only #version", "[preprocessor]") {
  const PreprocessorRun run("#version 300\n__LINE__", {}, {}, glsl::kSkslRules.preprocessor);
  CHECK(run.text() == "__LINE__");
  CHECK(run.result.version.number == 300);
  CHECK_THAT(PreprocessorRun("#define A", {}, {}, glsl::kSkslRules.preprocessor).text(),
             ContainsSubstring("no preprocessor"));
}

TEST_CASE("a watch expression sees the shader's macros", "[preprocessor]") {
  PreprocessorRun run("#define SQUARE(x) x * x\n#define P (2)\n#define GONE 1\n#undef GONE");
  const FileId file = run.sources.add({.text = "SQUARE(P) GONE", .hidden = true});
  const MacroTable macros = run.result.macros;
  run.result = preprocessExpression(run.sources, file, macros, run.diagnostics);
  CHECK(run.text() == "( 2 ) * ( 2 ) GONE");
}

TEST_CASE("text that would explode is refused by the name of a limit", "[preprocessor][limits]") {
  std::string doubling;
  std::string chain;
  IncludedTexts included{{"self", "#include \"self\"\n#include \"self\""}, {"60", ""}};
  for (int i = 0; i < 60; ++i) {
    doubling += fmt::format("#define M{} M{} M{}\n", i, i + 1, i + 1);
    included[std::to_string(i)] = repeatedText(fmt::format("#include \"{}\"\n", i + 1), 2);
  }
  for (int i = 0; i < 300; ++i) chain += fmt::format("#define M{} M{}\n", i, i + 1);
  const auto nested = [](const std::string& opener, int depth) {
    return repeatedText(opener, depth) + "x" + repeatedText(")", depth);
  };
  const auto tokenLimit = ContainsSubstring("limit of 4000000 tokens");

  CHECK_THAT(preprocessed(doubling + "#define M60 " + std::string(4000, 'x') + "\nM0"), tokenLimit);
  CHECK_THAT(
      preprocessed("#define D(x) x x\n#define X " + std::string(4000, 'x') + "\n#define x X\n" + nested("D(", 60)),
      tokenLimit);
  CHECK_THAT(preprocessed("#define J(x) x##x\n#define D(x) J(x)\n" + nested("D(", 60)),
             ContainsSubstring("4096 bytes"));
  CHECK_THAT(preprocessed(chain + "M0"), ContainsSubstring("macros nest past the limit"));
  CHECK_THAT(preprocessed("#define I(x) x\n" + nested("I(", 300)), ContainsSubstring("macros nest past the limit"));
  CHECK_THAT(preprocessed("#include \"self\"", included), ContainsSubstring("includes nest past the limit"));
  CHECK_THAT(preprocessed("#include \"0\"", included), ContainsSubstring("limit of 65536 includes"));
  CHECK_THAT(preprocessed(repeatedText("#if 1\n", 300)), ContainsSubstring("conditionals nest past the limit"));
  CHECK_THAT(conditionValue(nested("(", 1000)), ContainsSubstring("nests past the limit"));
  CHECK_THAT(preprocessed(std::string(5000, 'x')), ContainsSubstring("4096 bytes"));
}

}  // namespace fragstep
