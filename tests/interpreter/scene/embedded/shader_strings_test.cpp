#include "interpreter/scene/embedded/shader_strings.h"

#include <fmt/format.h>

#include <map>
#include <string>
#include <vector>

#include "core/support/error.h"
#include "tests/interpreter/scene/embedded/built_shader.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

using enum ProgramLanguage;

// Wraps JavaScript's or Python's field in a shader, after the lines `before`.
std::string filledField(ProgramLanguage language, const std::string& before, const std::string& field,
                        const std::string& after = {}, const std::map<std::string, std::string>& fills = {}) {
  const std::string literal =
      language == Python ? "f'void main(){{vec2({" + field + "});}}'" : "`void main(){vec2(${" + field + "});}`";
  std::string text = builtShader(language, before + "s = " + literal + after, fills);
  return text.erase(text.find(");}"), 3).substr(std::string("void main(){vec2(").size());
}

TEST_CASE("each language's literals give the text that the program would get", "[embedded]") {
  const std::string lines = "#version 100\nvoid main(){}";
  CHECK(builtShader(JavaScript, R"(s = '#version 100\n' + "void \
main(){}";)") == lines);
  CHECK(builtShader(JavaScript, "const s: string = /* glsl */ glsl`#version 100\nvoid main()\\x7b\\u007d`.trim()") ==
        lines);
  CHECK(builtShader(JavaScript,
                    "x = /['`]/; y = a / 2; s = ['#version 100', // it's\n'void main(){}',].join('\\n');") == lines);
  CHECK(builtShader(JavaScript, "var s = '#version 100\\n';\ns += 'void main()';\ns = s + '{}';") == lines);
  CHECK(builtShader(Cpp, "char q = '\"'; const char *s = \"#version 100\\n\" /* \" */\n u8\"void main(){}\\0\";") ==
        lines);
  CHECK(builtShader(Cpp, "auto s = R\"x(#version 100\nvoid main(){})x\";") == lines);
  CHECK(builtShader(Cpp, R"(const char* s[] = {"#version 100\012", "void main(){}"};)") == lines);
  CHECK(builtShader(Cpp, R"(void f() { std::stringstream s; s << "#version " << 100 << std::endl;
                                      s << "void main(){" << "}"; use(s.str()); })") == lines);
  CHECK(builtShader(Python, "# it's\ns = '''#version 100\nvoid main(){}'''") == lines);
  CHECK(builtShader(Python, "s = ('#version %d\\n'\n     'void main(){}') % 100") == lines);
  CHECK(builtShader(Python, "s = '\\n'.join(['#version {v}'.format(v=100), r'void main(){}'])") == lines);
  CHECK(builtShader(Lua, "--[[ ]=] ' ]] s = new[==[\n#version 100\nvoid main(){}]==]") == lines);
  CHECK(builtShader(Lua, "local s = ('#version %d\\10'):format(100) .. 'void \\z\n  main(){}'") == lines);
  CHECK(builtShader(Lua, "local t = {'#version 100'}\nt[#t+1] = 'void main(){}'\nnew(table.concat(t, '\\n'))") ==
        lines);
  CHECK(builtShader(Html, "<!-- <script type=x>void main(){vec2 a;}</script> --><SCRIPT id=fs type='a>b'>" + lines +
                              "</SCRIPT>") == lines);
  CHECK(builtShader(Html,
                    "<script type=x id=f>void main(){}</script><script>s = '#version 100\\n' + "
                    "document.getElementById('f').textContent</script>") == lines);
}

TEST_CASE("C macros make and choose strings", "[embedded]") {
  const std::string lines = "#version 330\nvoid main() { vec2(1, 2); }";
  CHECK(builtShader(Cpp,
                    "#define GLSL(v, s) \"#version \" #v \"\\n\" #s\n"
                    "auto s = GLSL(330,\n  void main() { // why\n vec2(1, 2);\n });") == lines);
  CHECK(builtShader(Cpp, "auto s = FROM_A_HEADER(330, void main() { vec2(1, 2); });") == lines);
  CHECK(builtShader(Cpp,
                    "#define STR(x) #x\n#define XSTR(x) STR(x)\n#define V 330\n"
                    "auto s = \"#version \" XSTR(V) \"\\nvoid main() { vec2(1, 2); }\";") == lines);
  const std::string chosen =
      "auto s = \"#version \"\n#ifdef ES\n\"100\"\n#else\n\"330\"\n#endif\n\"\\nvoid main(){}\";";
  CHECK(builtShader(Cpp, chosen) == "#version 330\nvoid main(){}");
  CHECK(builtShader(Cpp, "#define ES\n" + chosen) == "#version 100\nvoid main(){}");
  CHECK(builtShader(Cpp, chosen, {{"ES", "1"}}) == "#version 100\nvoid main(){}");
  CHECK(builtShader(Cpp, "auto s = HEADER \"void main(){vec2 a;}\";") == "void main(){vec2 a;}<HEADER>");
}

TEST_CASE("a constant is written as its own language writes it", "[embedded]") {
  CHECK(filledField(JavaScript, "const n = 1.0;", "n") == "1");
  CHECK(filledField(JavaScript, "const n = 3;", "(n / 2 + 1).toFixed(2)") == "2.50");
  CHECK(filledField(JavaScript, "const o = {a: 1, n: -0.25};", "o.n") == "-0.25");
  CHECK(filledField(JavaScript, "const on = false;", "on ? 'a' : `b${2 * 3}`") == "b6");
  CHECK(filledField(Python, "n = 1.0\n", "n") == "1.0");
  CHECK(filledField(Python, "n = 7\n", "n // 2") == "3");
  CHECK(filledField(Python, "n = 7\n", "n / 2:.3f") == "3.500");
  CHECK(builtShader(Cpp, R"(const int n = 7; auto s = "void main(){vec2(" + std::to_string(n / 2) + ");}";)") ==
        "void main(){vec2(3);}");
}

TEST_CASE("a value that may be anything at run time is never guessed", "[embedded]") {
  CHECK(filledField(JavaScript, "const n = 1; function f(n) {", "n", "}") == "<n>");
  CHECK(filledField(JavaScript, "const n = 1; f = (n = 2) => {", "n", "}") == "<n>");
  CHECK(filledField(JavaScript, "const n = 1; function g(n) { n++; } function f() {", "n", "}") == "1");
  CHECK(filledField(JavaScript, "let n = 1; if (big) n = 2;", "n") == "<n>");
  CHECK(filledField(JavaScript, "let n = 1; if (big) { n = 2; }", "n") == "<n>");
  CHECK(filledField(JavaScript, "let n = 1; function f() {", "n", "} n = 2;") == "<n>");
  CHECK(filledField(JavaScript, "let n = 1; n = 2;", "n", "; n = 3;") == "2");
  CHECK(filledField(JavaScript, "for (let n = 0; n < 3; n++) {", "n", "}") == "<n>");
  CHECK(filledField(JavaScript, "const n = 1 << k;", "n") == "<n>");
  CHECK(filledField(JavaScript, "const n = m, m = n;", "n") == "<n>");
  CHECK(filledField(JavaScript, "const o = {n: 1}; o.n = 2;", "o.n") == "<o.n>");
  CHECK(filledField(JavaScript, "", "f( 1 )") == "<f(1)>");
  CHECK(filledField(Python, "n = 1\ndef f(n):\n  ", "n") == "<n>");
  CHECK(filledField(Python, "n = 1\nfor n in range(3):\n  ", "n") == "<n>");
  CHECK(filledField(Python, "n = 1\nif big:\n  n = 2\n", "n") == "<n>");
  CHECK(builtShader(Lua, "local n = 1\nfunction f(n) return 'void main(){vec2(' .. n .. ');}' end") ==
        "void main(){vec2();}<n>");
  CHECK(builtShader(JavaScript, "s = 'void main(){vec2 a;';\nif (x) s += 'b;';\ns += '}';") ==
        "void main(){vec2 a;}<x>");

  CHECK(filledField(JavaScript, "", "(n * 2).toFixed(1)", "", {{"n", "2"}}) == "4.0");
  CHECK(filledField(JavaScript, "const n = 1;", "n", "", {{"n", "2.0"}}) == "2.0");
  CHECK(builtShader(JavaScript, "s = `// by ${name}\nvoid main(){vec2 a;}`") == "// by \nvoid main(){vec2 a;}");
}

TEST_CASE("conditions, the program's own functions and its classes' code are followed", "[embedded]") {
  CHECK(filledField(JavaScript, "const v = 154;", "v >= 154 ? 1 : 2") == "1");
  CHECK(filledField(JavaScript, "const v = 154;", "v < 154 ? 1 : v != 154 ? 2 : 3") == "3");
  CHECK(filledField(JavaScript, "const v = 'a';", "v === 'b' ? 1 : !v ? 2 : 3") == "3");
  CHECK(filledField(JavaScript, "", "v > 1 ? 1 : 2") == "<v>");
  CHECK(filledField(JavaScript, "", "v > 1 ? 1 : 2", "", {{"v", "1"}}) == "2");
  CHECK(filledField(Python, "v = 0\n", "1 if v else 2") == "2");
  CHECK(filledField(JavaScript, "", "Math.PI") == "3.141592653589793");

  CHECK(filledField(JavaScript, "const n = 1, m = n; const f = (n, k = 3) => `${n},${m},${k}`;", "f(2)") == "2,1,3");
  CHECK(filledField(JavaScript, "function f(n: number): string { return `${n}`; }", "f(2) + f(k)") == "2<k>");
  CHECK(filledField(JavaScript, "function f(n) { n++; return `${n}`; }", "f(2)") == "<f(2)>");
  CHECK(filledField(JavaScript, "let f = n => `${n}`; f = g;", "f(2)") == "<f(2)>");
  CHECK(filledField(JavaScript, "const f = n => `${f(n)}`;", "f(2)") == "<f(n)>");
  CHECK(filledField(Python, "def f(a, b=1):\n  return '%d,%d' % (a, b)\n", "f(b=3, a=2)") == "2,3");
  const std::string made = "void main(){vec2(4);}";
  CHECK(builtShader(JavaScript, "function f(n) { return `void main(){vec2(${n});}`; } s = f(4);") == made);
  CHECK(builtShader(Lua, "local function f(n) return 'void main(){vec2(' .. n .. ');}' end s = f(4)") == made);
  CHECK(builtShader(Cpp, R"(auto f(const char* n) { return "void main(){vec2("s + n + ");}"; } auto s = f("4");)") ==
        made);
  CHECK(builtShader(Cpp, R"(auto t = "void main(){vec2(%d);}"; void f() { snprintf(s, 99, t, 4); })") == made);

  const std::string inClass = "class A:\n  h = 'float a;'\n  def f(self):\n    s = ";
  CHECK(builtShader(Python, inClass + "self.h + 'void main(){vec2 b;}'") == "float a;void main(){vec2 b;}");
  CHECK(builtShader(Python, inClass + "other.h + 'void main(){vec2 b;}'") == "void main(){vec2 b;}<other.h>");
  CHECK(builtShader(Python, "c.includes['a'] = 'float a;'\ns = '#include <a>\\nvoid main(){vec2 b;}'") ==
        "float a;\nvoid main(){vec2 b;}");
}

TEST_CASE("a template's placeholder is an unknown value, and a remainder is none", "[embedded]") {
  for (const std::string gap : {"${n}", "$n", "$(n)s", "%(n)d", "{{ n }}"}) {
    const std::string page = "<script type=x>void main(){vec2(" + gap + ");}</script>";
    CHECK(builtShader(Html, page) == "void main(){vec2();}<n>");
    CHECK(builtShader(Html, page, {{"n", "4"}}) == "void main(){vec2(4);}");
  }
  CHECK(builtShader(Cpp, R"(s = "#version %d\nvoid main(){vec2(%.1f);}";)", {{"field2", "4"}}) ==
        "#version \nvoid main(){vec2(4.0);}<field1>");
  CHECK(builtShader(Python, "s = 'void main(){{vec2({n});}}'") == "void main(){vec2();}<n>");
  const std::string remainders = "void main(){vec2(a %d, a[0]%s, a %(d), (a)%i); /* $n */}";
  CHECK(builtShader(Python, "s = '" + remainders + "'") == remainders);
  CHECK(builtShader(JavaScript, "t = 'void main(){vec2(LONG_NAME);}'; s = t.replace('LONG_NAME', 4)") ==
        "void main(){vec2(4);}");
}

TEST_CASE("a string's stage and worth are told by its surroundings where its code does not tell", "[embedded]") {
  const auto isVertex = [](const std::string& name) {
    return findShaderStrings(name + " = 'out vec4 sum; void main(){}'", JavaScript, {}).at(0).isVertex;
  };
  CHECK((isVertex("updateVS") && isVertex("VERT_SRC") && isVertex("vs")));
  CHECK_FALSE((isVertex("invert") || isVertex("vertexColour") || isVertex("uvs")));
  CHECK(findShaderStrings("s.replace('void main() {', 'vec2 a; void main() { f();')", JavaScript, {}).empty());
  CHECK(findShaderStrings("s = 'vec2 a; void main() { f();'", JavaScript, {}).size() == 1);
  CHECK(findShaderStrings("help = 'const s = `void main(){vec2 a;}`'", JavaScript, {}).empty());
  CHECK(builtShader(Html, "<script type=worker>const s = `void main(){vec2 a;}`;</script>") == "void main(){vec2 a;}");
  const std::vector<ShaderString> listed =
      findShaderStrings("#version 330\nvoid main(){gl_Position;}\n#version 330\nvoid main(){}", Cpp, {});
  REQUIRE(listed.size() == 2);
  CHECK((listed[1].line == 3 && listed[1].vertex == 0U));
}

TEST_CASE("a fragment shader is paired with the vertex shader that it is used with", "[embedded]") {
  const std::string vertex = " = 'varying vec2 uv; void main(){gl_Position;}';\n";
  const std::string fragment = " = 'varying vec2 uv; void main(){gl_FragColor;}';\n";
  const auto partnerOf = [](const std::string& program, std::size_t index) {
    const std::vector<ShaderString> strings = findShaderStrings(program, JavaScript, {});
    return strings.at(index).vertex ? strings.at(*strings.at(index).vertex).name : "none";
  };
  CHECK(partnerOf("a" + vertex + "b" + vertex + "c" + fragment, 2) == "b");
  CHECK(partnerOf("a" + vertex + "b" + vertex + "c" + fragment + "link(gl, [a, c]);", 2) == "a");
  CHECK(partnerOf("skyVS" + vertex + "seaVS" + vertex + "skyFS" + fragment, 2) == "skyVS");
  const std::string draw = "draw({frag: 'void main(){gl_FragColor;}', vert: 'void main(){gl_Position;}'});";
  CHECK(partnerOf(draw + draw, 2) == "vert#2");
  CHECK(partnerOf("a = 'void main(){gl_Position;}'; c" + fragment, 1) == "none");
  CHECK(partnerOf("f({vertex: 'void main(){gl_Position;}'}); f({vertex: 'void main(){gl_Position;}', "
                  "pixel: 'void main(){gl_FragColor;}'});",
                  2) == "vertex#2");
}

TEST_CASE("a program that would build a huge or a deep string is stopped", "[embedded]") {
  std::string doubling = "a0 = 'void main(){vec2 a;}" + std::string(100'000, ' ') + "';";
  for (int step = 1; step < 40; ++step) {
    doubling += fmt::format("a{0} = a{1} + a{1};", step, step - 1);
  }
  CHECK_THROWS_AS(findShaderStrings(doubling, Python, {}), InputError);
  for (const ProgramLanguageInfo& row : kProgramLanguages) {
    for (const std::string piece : {"(", "`${", "['a',", "f'{", "x ? "}) {
      std::string deep = "s = ";
      for (int level = 0; level < 300; ++level) deep += piece;
      CHECK(findShaderStrings(deep, row.language, {}).empty());
    }
  }
}

}  // namespace
}  // namespace fragstep
