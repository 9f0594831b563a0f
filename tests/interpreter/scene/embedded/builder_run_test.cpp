#include <map>
#include <string>
#include <vector>

#include "tests/interpreter/scene/embedded/built_shader.h"

namespace fragstep {
namespace {

using enum ProgramLanguage;
using Given = std::map<std::string, std::string>;

// What `statements` add to the body of the shader `s`, with "<name>" for each value that is not known.
std::string addedBy(ProgramLanguage language, const std::string& statements, const Given& fills = {}) {
  const std::string opening = "void main(){vec2 a;";
  const std::string program = language == Lua      ? "local s = '" + opening + "'\n" + statements + "\ns = s .. '}'"
                              : language == Python ? "s = '" + opening + "'\n" + statements + "\ns += '}'"
                              : language == Cpp
                                  ? "void f() { std::string s = \"" + opening + "\";\n" + statements + "\ns += \"}\"; }"
                                  : "let s = '" + opening + "';\n" + statements + "\ns += '}';";
  std::string text = builtShader(language, program, fills).substr(opening.size());
  std::erase(text, '}');
  return text;
}

TEST_CASE("the loops that build a shader are followed in each language", "[embedded]") {
  CHECK(addedBy(JavaScript, "for (let i = -1; i <= 1; i++) s += `${i};`;") == "-1;0;1;");
  CHECK(addedBy(JavaScript, "const w = [4, 5]\nfor (const x of w) { s += x / 2 + ';' }") == "2;2.5;");
  CHECK(addedBy(JavaScript, "var i = 8; while (i > 1) { i /= 2; if (i == 2) continue; s += i; }") == "41");
  CHECK(addedBy(JavaScript, "for (let i = 0; i < 9; ++i) { if (i % 3 === 2) break; else s += i }") == "01");
  CHECK(addedBy(Lua, "for i = 3, 1, -1 do s = s .. i ^ 2 .. ';' end") == "9;4;1;");
  CHECK(addedBy(Lua, "for i, x in ipairs({7, 8}) do\n if i ~= 1 then s = s .. x elseif 0 then s = s .. 'z' end\nend") ==
        "z8");
  CHECK(addedBy(Lua, "local t = {}\nfor i = 1, 2 do t[#t + 1] = -i % 3 end\ns = s .. t[1] .. t[2] .. #t") == "212");
  CHECK(addedBy(Python,
                "for i in range(1, 6, 2):\n  if i == 3:\n    s += 'x'\n  elif i > 3: s += 'y'\n  else:\n    s += f'{i "
                "/ 1}'") == "1.0xy");
  CHECK(addedBy(Python, "for i, x in enumerate([2, 3]):\n  s += '%d:%d;' % (i, max(x, 2) ** 2)") == "0:4;1:9;");
  CHECK(
      addedBy(Cpp,
              "for (int i = 1; i < 4; i += 2) { float x = i; s += std::to_string(i / 2) + std::to_string(x / 2); }") ==
      "00.50000011.500000");
  CHECK(addedBy(Cpp, "int n = 2.9; while (n) { s += \"x\"; n--; }") == "xx");
}

TEST_CASE("a block's own variable ends with the block", "[embedded]") {
  CHECK(addedBy(JavaScript, "let x = 1; for (let i = 0; i < 1; i++) { let x = 2; s += x; } s += x;") == "21");
  CHECK(addedBy(JavaScript, "var x = 1; for (let i = 0; i < 1; i++) { var x = 2; s += x; } s += x;") == "22");
  CHECK(addedBy(Lua, "local x, y = 1, 2\nfor x = 5, 5 do x, y = y, x end\ns = s .. x .. y") == "15");
}

TEST_CASE("a builder asks for the value that decides a loop or a branch", "[embedded]") {
  const std::string loop = "const n = Math.floor(radius / 2); for (let i = 0; i < n; i++) s += i;";
  CHECK(addedBy(JavaScript, loop) == "<radius>");
  CHECK(addedBy(JavaScript, loop, {{"radius", "7"}}) == "012");
  CHECK(addedBy(JavaScript, loop, {{"n", "1"}}) == "0");
  CHECK(addedBy(Python, "if fog:\n  s += 'f'", {{"fog", "False"}}).empty());
  CHECK(addedBy(JavaScript, "if (debug) log(1); for (let i = 0; i < 2; i++) s += i;") == "01");
}

TEST_CASE("what a builder may change unseen is unknown", "[embedded]") {
  const auto isUnknown = [](ProgramLanguage language, const std::string& statements) {
    CAPTURE(statements);
    CHECK_THAT(addedBy(language, statements), ContainsSubstring("<"));
  };
  const std::string loop = " for (let i = 0; i < n; i++) s += i;";
  isUnknown(JavaScript, "let n = 1; grow(); function grow() { n++; }\n" + loop);
  isUnknown(JavaScript, "let n = 1; const m = n++;" + loop);
  isUnknown(JavaScript, "let n = 1; switch (k) { case 1: n = 2; }\n" + loop);
  isUnknown(JavaScript, "let n = 1; [n] = [2];" + loop);
  isUnknown(JavaScript, "const t = [1]; fill(t); const n = t.length;" + loop);
  isUnknown(JavaScript, "const t = [1], u = t; u.push(2); const n = t.length;" + loop);
  isUnknown(JavaScript, "for (let i = 0; i < 3; i++) { if (done()) break; s += i; }");
  isUnknown(JavaScript, "while (true) s += 1;");
  isUnknown(Cpp, "int n = 1; read(n); for (int i = 0; i < n; i++) s += \"x\";");
  isUnknown(Cpp, "int n = 1; int& m = n; m = 2; for (int i = 0; i < n; i++) s += \"x\";");
  isUnknown(Cpp, "int n = 1;\n#ifdef BIG\nn = 2;\n#endif\nfor (int i = 0; i < n; i++) s += \"x\";");
  isUnknown(Python, "n = 1\ntry:\n  n = 2\nexcept E:\n  pass\nfor i in range(n):\n  s += 'x'");
}

TEST_CASE("a builder's arguments are those of its first call, and are named", "[embedded]") {
  const std::string builder = R"(local function blur(taps)
      taps = math.max(taps, 2)
      local code = {'void main(){vec2 a;'}
      for i = 1, taps do table.insert(code, ('%.1f;'):format(1 / taps)) end
      code[#code + 1] = '}'
      return newShader(table.concat(code))
    end
  )";
  const std::string halves = "void main(){vec2 a;0.5;0.5;}";
  const std::string called = builder + "local n, m = 1, 0\nblur(n + m)\nfunction set(v) n = v; blur(n) end";
  CHECK(builtShader(Lua, called) == halves);
  const auto argumentsIn = [](const std::string& program, const Given& fills) {
    return findShaderStrings(program, Lua, fills).back().arguments;
  };
  CHECK(argumentsIn(called, {}) == Given{{"taps", "1"}});
  CHECK(builtShader(Lua, called, {{"taps", "5"}}) == "void main(){vec2 a;0.2;0.2;0.2;0.2;0.2;}");
  CHECK(builtShader(Lua, called, {{"taps", "0"}}) == halves);
  CHECK(argumentsIn(called, {{"taps", "5"}}).empty());
  CHECK(argumentsIn(builder + "function set(v) blur(tonumber(v) or 2) end", {}) == Given{{"taps", "2"}});
  CHECK_THAT(builtShader(Lua, builder + "function set(v) blur(v) end"), ContainsSubstring("}<taps>"));
  CHECK_THAT(builtShader(Lua, builder), ContainsSubstring("}<taps>"));
}

}  // namespace
}  // namespace fragstep
