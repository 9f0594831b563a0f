#include <string>
#include <utility>
#include <vector>

#include "tests/core/frontends/wgsl/checking.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

using TextsAndMessages = std::vector<std::pair<std::string, std::string>>;

void checkOneErrorSays(const std::string& errors, const std::string& words) {
  CHECK_THAT(errors, ContainsSubstring(words) && !ContainsSubstring("\n"));
}

std::string warningsOfWgsl(const CompileRequest& request) {
  const CompileResult result = compile(request);
  REQUIRE(result.ok());
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics.all()) text += diagnostic.message + "\n";
  return text;
}

constexpr const char* kWgslResources = R"(
  @group(0) @binding(0) var t: texture_2d<f32>;
  @group(0) @binding(1) var s: sampler;
  @group(0) @binding(2) var<uniform> u: vec4f;
  fn both(a: ptr<function, f32>, b: ptr<function, f32>) { *a = *b; })";

}  // namespace

TEST_CASE("a mistake in a WGSL statement gets one message that names it", "[wgsl]") {
  for (const auto& [body, words] : TextsAndMessages{
           {"x = x + n;", "'+' cannot take 'f32' and 'i32'"},
           {"x = n;", "convert it with f32(...)"},
           {"let c = 1; c = 2;", "declared with 'let'"},
           {"const c = x;", "use 'let'"},
           {"float y = 1;", "begins with 'var', 'let' or 'const'"},
           {"x = lerp(x, x, x);", "WGSL calls it 'mix'"},
           {"x = n > 0 ? 1 : 2;", "use select("},
           {"++n;", "'i++;'"},
           {"x++;", "needs an 'i32' or 'u32'"},
           {"n = n & 1 | 2;", "mixing '&' and '|' needs brackets"},
           {"if x {}", "must be 'bool'"},
           {"var target = 1;", "reserved word"},
           {"sin(x);", "must be used"},
           {"u.x = 1;", "read-only 'uniform' buffer"},
           {"var v = u; v.xx = vec2(1);", "repeats a component"},
           {"var v = u; let p = &v.x;", "not a vector's component"},
           {"both(&x, &x);", "two arguments point into 'x'"},
           {"loop { n++; }", "never ends"},
           {"loop { if x > 0 { continue; } let k = 1; continuing { break if k > 0; } }", "can jump over"},
           {"loop { continuing { return; } }", "'return' cannot be used in 'continuing'"},
           {"switch n { case 1 {} }", "needs a 'default'"},
           {"switch n { case 1, 2 - 1 {} default {} }", "already a 'case 1'"},
           {"_ = textureSample(t, s, u.xy, vec2(8));", "from -8 to 7"},
           {"_ = textureLoad(t, u.xy, 0);", "coords: vec2i"},
           {"x = f32(1h);", "needs 'enable f16;'"},
           {"\n#ifdef FOG\nx = 2;\n#endif\n", "WGSL has no preprocessor"},
       }) {
    CAPTURE(body);
    checkOneErrorSays(errorsOfWgslBody(body, kWgslResources), words);
  }
}

TEST_CASE("a WGSL constant expression without a value is an error, unless it is skipped", "[wgsl]") {
  for (const auto& [expression, words] : TextsAndMessages{
           {"n / 0", "divides an integer by zero"},
           {"n << 32", "fewer than 32 bits"},
           {"1i << 31", "no value"},
           {"u32(-1)", "does not fit in 'u32'"},
           {"9223372036854775807 + 1", "no value"},
           {"1e38f * 10", "no value"},
           {"sqrt(-1.0)", "no value"},
           {"vec3f()[3]", "index 3 is outside"},
           {"clamp(x, 2, 1)", "'low' is above 'high'"},
           {"smoothstep(1, 1, x)", "edges are equal"},
       }) {
    CAPTURE(expression);
    checkOneErrorSays(errorsOfWgslBody("_ = " + expression + ";"), words);
    CHECK(errorsOfWgslBody("_ = false && (" + expression + ") == 0;").empty());
  }
  CHECK(errorsOfWgslBody("_ = true || array<bool, 1 + 1>()[1];").empty());
  checkOneErrorSays(errorsOfWgslBody("_ = true || array<bool, 1 - 1>()[0];"), "at least 1");
}

TEST_CASE("a mistake in a WGSL declaration gets one message that names it", "[wgsl]") {
  for (const auto& [globals, words] : TextsAndMessages{
           {"const a = b; const b = a;", "a -> b -> a"},
           {"fn f() { g(); } fn g() { f(); }", "recursion is not allowed: f -> g -> f"},
           {"fn f() -> f32 { if true { return 1; } }", "without returning a value"},
           {"var<private> g: f32; fn f(p: ptr<private, f32>) { *p = g; } fn h() { f(&g); }", "also uses 'g'"},
           {"const_assert 1 > 2;", "fails"},
           {"let a = 1;", "use 'const' here"},
           {"var a: f32;", "needs the address space"},
           {"var<uniform> a: f32;", "needs '@group' and '@binding'"},
           {"@group(0) @binding(0) var<uniform> a: array<f32>;", "only the 'storage' address space"},
           {"struct S { a: f32; }", "separated by ','"},
           {"override a = vec2f();", "must be a scalar"},
           {"@vertex fn v() {}", "must return a '@builtin(position)'"},
           {"@vertex fn v() -> @builtin(position) vec4f { return vec4(dpdx(1.0)); }", "only in a fragment shader"},
           {"@fragment fn f(@builtin(postion) p: vec4f) {}", "did you mean 'position'"},
           {"/* /* */", "each '/*' needs its own '*/'"},
       }) {
    CAPTURE(globals);
    checkOneErrorSays(errorsOfWgslBody("", globals), words);
  }
}

TEST_CASE("what WGSL has and fragstep lacks is refused by name, if the entry point reaches it", "[wgsl]") {
  const std::string globals = R"(
    @group(0) @binding(0) var<storage, read_write> total: atomic<u32>;
    @group(0) @binding(1) var<storage, read_write> data: array<f32>;
    @group(0) @binding(2) var image: texture_storage_2d<rgba8unorm, write>;
    var<workgroup> tile: f32;
    fn count() { atomicAdd(&total, 1); }
    fn wide() { let d = f64(1); }
    @compute @workgroup_size(8) fn fill() { count(); data[0] = tile; workgroupBarrier(); })";
  CHECK(errorsOfWgslBody("x = data[0];", globals).empty());
  for (const auto& [body, words] : TextsAndMessages{
           {"count();", "atomics ('atomicAdd') are not supported"},
           {"data[0] = 1;", "writable storage buffers"},
           {"textureStore(image, vec2(0), vec4f());", "writable storage textures"},
           {"x = tile;", "compute shaders, which are not supported"},
           {"wide();", "64-bit numbers"},
           {"x = subgroupAdd(x);", "subgroup operations"},
       }) {
    CAPTURE(body);
    checkOneErrorSays(errorsOfWgslBody(body, globals), words);
  }
  checkOneErrorSays(errorsOfWgsl(globals), "compute shaders ('fill') are not supported");
}

TEST_CASE("WGSL that only wgpu accepts opens with a warning", "[wgsl]") {
  const std::string warnings = warningsOfWgsl(requestFor(R"(
    struct Corner { @builtin(position) at: vec4f, @location(0) id: u32 }
    @vertex fn place() -> Corner { return Corner(mat4x4f().w, 1); }
    @fragment fn shade(corner: Corner) {})",
                                                         Language::Wgsl));
  CHECK(warnings ==
        "browsers need '@interpolate(flat)' on an integer that passes between the stages\n"
        "browsers refuse '.w' on a matrix; write '[3]'\n");
}

TEST_CASE("a WGSL entry point is chosen by its stage and name", "[wgsl]") {
  CompileRequest request = requestFor(R"(@fragment fn a() {} @fragment fn b() { discard; }
    @vertex fn v() -> @builtin(position) vec4f { return vec4f(); })",
                                      Language::Wgsl);
  CHECK_THAT(warningsOfWgsl(request), ContainsSubstring("among 'a', 'b', so the first one runs"));
  request.entry = "b";
  CHECK(warningsOfWgsl(request).empty());
  request.entry = "v";
  checkOneErrorSays(errorsOf(request), "no @fragment function 'v'");
  request.stage = ir::Stage::Vertex;
  CHECK(errorsOf(request).empty());
}

}  // namespace fragstep::testing
