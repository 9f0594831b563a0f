#include <algorithm>
#include <string>

#include "core/frontends/symbol_queries.h"
#include "tests/core/frontends/wgsl/checking.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

// The caret is at the '|'.
Suggestions suggestedInWgsl(std::string text) {
  const std::size_t caret = text.find('|');
  text.erase(caret, 1);
  return suggestInShader(requestFor(text, Language::Wgsl), "test", text.substr(0, caret));
}

bool offersInWgsl(const std::string& text, std::string_view name) {
  return std::ranges::count(suggestedInWgsl(text).names, name, &SymbolInfo::name) == 1;
}

// "LINE: declaration" of the name that begins the last `use` in the text.
std::string definitionInWgsl(const std::string& text, std::string_view use) {
  const SymbolIndex index = indexShader(requestFor(text, Language::Wgsl));
  const auto found =
      std::ranges::find(index.uses, text.rfind(use), [](const SymbolUse& one) { return one.span.begin; });
  if (found == index.uses.end()) return "nothing";
  const Definition& definition = index.definitions[found->definition];
  return fmt::format("{}: {}", definition.span.valid() ? index.sources.locate(definition.span).line : 0,
                     definition.declarations.at(0));
}

}  // namespace

TEST_CASE("each WGSL name leads to its declaration, wherever that stands", "[wgsl][symbols]") {
  const std::string text = R"(@fragment fn main() -> @location(0) vec4f {
  let gain = gain * lit(&scene.lights[0]);
  return vec4f(saturate(gain));
}
const gain = 2.5;
fn lit(light: ptr<storage, Light>) -> f32 { return light.power; }
@group(0) @binding(0) var<storage> scene: Scene;
struct Scene { lights: array<Light> }
struct Light { power: f32 })";
  CHECK(definitionInWgsl(text, "gain * ") == "5: const gain: abstract-float = 2.5");
  CHECK(definitionInWgsl(text, "gain))") == "2: let gain: f32");
  CHECK(definitionInWgsl(text, "lit(&") == "6: fn lit(light: ptr<storage, Light, read>) -> f32");
  CHECK(definitionInWgsl(text, "scene.") == "7: var<storage> scene: Scene");
  CHECK(definitionInWgsl(text, "lights[") == "8: lights: array<Light>");
  CHECK(definitionInWgsl(text, "power;") == "9: power: f32");
  CHECK(definitionInWgsl(text, "saturate") == "0: fn saturate(e: T) -> T");
}

TEST_CASE("WGSL completion offers what is in scope at the caret", "[wgsl][symbols]") {
  const std::string text = "fn f(a: f32) { { let gone = 1; } let b = 2; let c = | ; let d = 3; } fn later() {}";
  for (const char* name : {"a", "b", "later", "textureSample", "vec3f"}) CHECK(offersInWgsl(text, name));
  for (const char* name : {"gone", "c", "d", "gl_FragCoord"}) CHECK(!offersInWgsl(text, name));
  CHECK(offersInWgsl("fn f() { loop { let k = 1; continuing { break if | } } }", "k"));
  CHECK(offersInWgsl("fn f(p: ptr<function, S>) { p.| } struct S { member: f32 }", "member"));
  CHECK(offersInWgsl("fn f() { let v = made().| } fn made() -> vec3f { return vec3f(); }", "xyz"));
  CHECK(offersInWgsl("struct S { a: | } struct Later { b: f32 }", "Later"));
  CHECK(offersInWgsl("@|", "fragment"));
  CHECK(offersInWgsl("@fragment fn f(@builtin(|", "front_facing"));
  CHECK(offersInWgsl("var<|", "uniform"));
  CHECK(suggestedInWgsl("fn f() { let | }").names.empty());
  CHECK(suggestedInWgsl("fn f() { /* /* */ | */ }").names.empty());

  const Suggestions inCall = suggestedInWgsl("fn f() { _ = g(1, | } fn g(a: i32, b: u32) -> i32 { return a; }");
  REQUIRE(inCall.call);
  CHECK(inCall.call->callee.declarations.at(0) == "fn g(a: i32, b: u32) -> i32");
  CHECK(inCall.call->argument == 1);
}

TEST_CASE("every WGSL built-in has help, and is highlighted", "[wgsl][symbols]") {
  const std::string highlighted = fmt::format(" {} ", traitsOf(Language::Wgsl).vocabulary->builtIns);
  std::vector<SymbolInfo> functions = suggestedInWgsl("const a = |").names;
  std::erase_if(functions, [](const SymbolInfo& info) { return info.kind != SymbolKind::Function; });
  REQUIRE(functions.size() > 100);
  for (const SymbolInfo& info : functions) {
    INFO(info.name);
    CHECK((info.help.ends_with('.') && !info.declarations.empty()));
    CHECK_THAT(highlighted, ContainsSubstring(" " + info.name + " "));
  }
}

TEST_CASE("WGSL that is cut short or has a gap anywhere can be checked, indexed and completed", "[wgsl][symbols]") {
  const std::string text =
      "struct S { @location(0) v: vec2f }\n@group(0) @binding(0) var<storage> b: array<S>;\n"
      "@fragment fn m(s: S) { var a = array(1, 2); let p = &a[f(&b)]; for (var i = 0; i < 2; i++) { *p += i; }\n"
      "loop { switch *p { case 1, default { continue; } } continuing { break if s.v.x > 0; } } }\n"
      "fn f(q: ptr<storage, array<S>>) -> u32 { return arrayLength(q); }";
  REQUIRE(errorsOfWgsl(text).empty());
  for (std::size_t cut = 0; cut < text.size(); ++cut) {
    const std::string gapped = text.substr(0, cut) + text.substr(std::min(cut + 3, text.size()));
    INFO(gapped);
    CHECK_NOTHROW(errorsOfWgsl(gapped));
    const SymbolIndex index = indexShader(requestFor(cut % 2 == 0 ? gapped : text.substr(0, cut), Language::Wgsl));
    CHECK(std::ranges::all_of(index.uses, [&](const SymbolUse& use) {
      return index.sources.text(use.span) == index.definitions[use.definition].name;
    }));
    const bool inBody = cut > text.find("var a") && cut < text.find("fn f");
    if (inBody && text[cut - 1] == '(') CHECK(offersInWgsl(std::string(text).insert(cut, "|"), "b"));
  }
}

}  // namespace fragstep::testing
