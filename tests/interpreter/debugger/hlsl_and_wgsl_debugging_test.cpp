#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "interpreter/debugger/assist/expression_scope.h"
#include "interpreter/debugger/debugger.h"
#include "interpreter/scene/load.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

// A shader that is paused at its last statement.
class PausedAtReturn {
 public:
  PausedAtReturn(const std::string& text, const std::string& name) : text_(text) {
    Scene scene = sceneFromText(text, name);
    scene.inputs.size = {4, 2};
    scene.debugger.pixel = {1, 0};
    debugger.open(std::move(scene));
    debugger.wait();
    REQUIRE(debugger.session() != nullptr);
    while (!debugger.session()->cursor().atEnd()) debugger.session()->stepper().stepOver();
    debugger.session()->stepper().stepOver(Heading::Backwards);
  }

  std::string watched(std::string_view expression) {
    return shown(debugger.session()->inspector().evaluate(expression));
  }
  std::string copied(std::string_view expression) {
    const Evaluation evaluation = debugger.session()->inspector().evaluate(expression);
    return evaluation.value ? evaluation.value->literal() : evaluation.error;
  }
  // Over the first byte of `text`.
  std::string hovered(std::string_view text) {
    const std::optional<Hover> hover =
        debugger.session()->inspector().hover(0, static_cast<std::uint32_t>(text_.rfind(text)));
    return hover ? shown(hover->evaluation) : "nothing";
  }
  bool offers(std::string_view before, std::string_view name) const {
    return std::ranges::count(ExpressionScope::ofWatches(debugger)->suggest(before).names, name, &SymbolInfo::name) > 0;
  }

  Debugger debugger{{.threads = 1}};

 private:
  static std::string shown(const Evaluation& evaluation) {
    return evaluation.value ? evaluation.value->type.name() + " " + evaluation.value->text() : evaluation.error;
  }

  std::string text_;
};

constexpr const char* kPausedHlsl = R"(#define FRONT v.xy
Texture2D<float> depths;
namespace Maths { float twice(float x) { return 2 * x; } }
float4 main() : SV_Target {
  float x = -2.75; float4 v = {1, 2, 3, 4}; float2x3 m = {1, 2, 3, 4, 5, 6};
  float3 spread = x; float2 cut = v ; uint whole = x ; float2 written = (int2)x + FRONT;
  float3 read = depths[int2(0, 0)];
  return v;
})";

constexpr const char* kPausedWgsl = R"(const kHalf = 0.5;
fn twice(x: f32) -> f32 { return 2 * x; }
@fragment fn main() -> @location(0) vec4f {
  var v = vec4f(1, 2, 3, 4); let m = mat2x3f(1, 2, 3, 4, 5, 6); let list = array(1u, 2u);
  return v;
})";

}  // namespace

TEST_CASE("watches and copied values are in HLSL", "[languages]") {
  PausedAtReturn shader(kPausedHlsl, "a.hlsl");
  CHECK(shader.watched("mul(m, v.xyz)") == "float2 (14, 32)");
  CHECK(shader.watched("(float2)m._m10") == "float2 (4, 4)");
  CHECK(shader.watched("(m * m)[1]") == "float3 (16, 25, 36)");
  CHECK(shader.watched("mix(vec2(x), cut, 1.0)") == "float2 (1, 2)");
  CHECK(shader.copied("m") == "float2x3(1.0, 2.0, 3.0, 4.0, 5.0, 6.0)");
}

TEST_CASE("watches and copied values are in WGSL", "[languages]") {
  PausedAtReturn shader(kPausedWgsl, "a.wgsl");
  CHECK(shader.watched("m * v.xy") == "vec3f (9, 12, 15)");
  CHECK(shader.watched("twice(kHalf)") == "f32 1");
  CHECK(shader.copied("list") == "array<u32, 2>(1u, 2u)");
  CHECK(shader.watched(shader.copied("m")) == "mat2x3f ((1, 2, 3), (4, 5, 6))");
}

TEST_CASE("hover in HLSL shows what is written, and not what it is converted to", "[languages]") {
  PausedAtReturn shader(kPausedHlsl, "a.hlsl");
  CHECK(shader.hovered("x; float2 cut") == "float -2.75");
  CHECK(shader.hovered("v ;") == "float4 (1, 2, 3, 4)");
  CHECK(shader.hovered("x ;") == "float -2.75");
  CHECK(shader.hovered("(int2)x") == "int2 (-2, -2)");
  CHECK(shader.hovered("FRONT;") == "float2 (1, 2)");
  CHECK(shader.hovered("[int2") == "float 0");
}

TEST_CASE("watches and conditions know the names of HLSL and WGSL", "[languages]") {
  const PausedAtReturn hlsl(kPausedHlsl, "a.hlsl");
  CHECK(hlsl.offers("", "spread"));
  CHECK(hlsl.offers("m.", "_m12"));
  CHECK(hlsl.offers("depths.", "Load"));
  CHECK(ExpressionScope::ofLine(hlsl.debugger, "a.hlsl", 8)->checkCondition("Maths::twice(m._m00) > x").empty());
  const PausedAtReturn wgsl(kPausedWgsl, "a.wgsl");
  CHECK(wgsl.offers("", "twice"));
  CHECK(ExpressionScope::ofLine(wgsl.debugger, "a.wgsl", 5)->checkCondition("twice(kHalf) > v.x").empty());
}

}  // namespace fragstep
