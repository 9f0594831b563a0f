#include <bit>

#include "tests/core/frontends/hlsl/hlsl_shader.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

// A texture of 4 by 4, whose texels hold their x, their y and their level.
Bindings numberedLevels() {
  std::vector<TextureLevel> levels;
  for (int side = 4; side > 0; side /= 2) {
    TextureLevel level{.width = side, .height = side};
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x)
        level.texels.push_back({static_cast<float>(x), static_cast<float>(y), static_cast<float>(levels.size()), 1});
    }
    levels.push_back(std::move(level));
  }
  return {.textures = {{std::make_shared<const Texture>(ir::Dimension::Two, std::move(levels)), Filter::Mipmap}}};
}

Colour sampled(std::string_view body) {
  return hlslColour(body, "Texture2D t; SamplerState s; SamplerComparisonState c; sampler2D old;", numberedLevels());
}

}  // namespace

TEST_CASE("HLSL's textures sample at the level that is asked for", "[hlsl]") {
  CHECK(sampled("return t.Sample(s, p.xy / 4, int2(2, 1));") == Colour{2, 1, 0, 1});
  CHECK(sampled("return t.SampleLevel(s, float2(0.75, 0.25), 1);") == Colour{1, 0, 1, 1});
  CHECK(sampled("return float4(t.Sample(s, p.xy / 2).z, t.SampleBias(s, p.xy / 4, 0.5).z,"
                "t.SampleGrad(s, 0, float2(1, 0), 0).z, t.CalculateLevelOfDetailUnclamped(s, p.xy * 2));") ==
        Colour{1, 0.5, 2, 3});
  CHECK(sampled("return float4(t.Sample(s, p.xy / 4, 0, 1.5).z, t.Sample(s, p.xy / 2, 0, 0.5).z,"
                "t.SampleBias(s, p.xy / 2, 0.75, 0, 1.5).z, t.Sample(s, p.xy / 4, int2(3, 0), -p.x).x);") ==
        Colour{1.5, 1, 1.75, 3});
  CHECK(sampled("return float4(tex2D(old, p.xy / 4).x, tex2Dlod(old, float4(0, 0, 0, 2)).z,"
                "tex2Dbias(old, float4(p.xy / 4, 0, 1)).z, tex2Dproj(old, float4(5, 1, 0, 8)).x);") ==
        Colour{0, 2, 1, 2});
}

TEST_CASE("HLSL's textures load, gather, compare and measure", "[hlsl]") {
  CHECK(sampled("return float4(t.Load(int3(3, 2, 0)).xy, t[uint2(1, 0)].x, t.mips[1][uint2(0, 1)].z);") ==
        Colour{3, 2, 1, 1});
  CHECK(sampled("return t.Load(int3(4, 0, 0)) + t.Load(int3(0, -1, 0)) + t.Load(int3(0, 0, 3));") == Colour{});
  CHECK(sampled("return t.Gather(s, 0.5) + 10 * t.GatherGreen(s, 0.5);") == Colour{21, 22, 12, 11});
  CHECK(sampled("return t.GatherCmp(c, 0.5, 1.5) + t.SampleCmpLevelZero(c, 0.5, 1.5);") == Colour{0.5, 1.5, 1.5, 0.5});
  CHECK(sampled("float4 r; uint levels; t.GetDimensions(r.x, r.y); t.GetDimensions(1, r.z, r.z, levels);"
                "r.w = levels; return r;") == Colour{4, 4, 2, 3});
}

TEST_CASE("HLSL's buffers are as long as their values, and give zeros past the end", "[hlsl]") {
  Bindings bindings;
  for (const float number : {1.0F, 2.0F, 3.0F, 4.0F}) bindings.uniforms.push_back(std::bit_cast<ir::Word>(number));
  const auto read = [&](std::string_view body, std::string_view globals) {
    CompileRequest request = hlslRequest(pixelShader(body, globals));
    request.givenUniforms.counts["b"] = bindings.uniforms.size();
    return colourFor(request, bindings);
  };
  CHECK(read("uint n, stride; b.GetDimensions(n, stride); return float4(second(b), b[2].x, n, stride);",
             "struct S { float x, y; }; StructuredBuffer<S> b;"
             "float second(StructuredBuffer<S> from) { return from.Load(1).y; }") == Colour{4, 0, 2, 8});
  CHECK(read("return float4(asfloat(b.Load2(4)), b.Load<float>(12), b.Load(16));", "ByteAddressBuffer b;") ==
        Colour{2, 3, 4, 0});
  CHECK(read("return float4(m[1], m._12, m._11);", "cbuffer C : register(b0) { column_major float2x2 m; }") ==
        Colour{3, 4, 2, 1});
  CHECK(read("return b.v.wzyx;", "struct S { float4 v; }; ConstantBuffer<S> b : register(b1, space2);") ==
        Colour{4, 3, 2, 1});
}

}  // namespace fragstep::testing
