#include <string>

#include "interpreter/scene/pictures/picture.h"
#include "tests/app/command_line.h"
#include "tests/support/catch.h"

// What HLSL and WGSL need outside their front ends: options, inputs, meshes, and their own spelling.
namespace fragstep {
namespace {

struct TwoLanguages : ScratchFolder {
  Outcome run(const std::string& line) const { return runLine(*this, "unset FRAGSTEP_COMPILER; " + line); }
  std::string said(const std::string& arguments) const {
    const Outcome outcome = run("fragstep " + arguments + " --size 4x2");
    return outcome.out + outcome.errors;
  }

  // At 4x2 the top left pixel has uv (0.125, 0.25).
  Colour topLeft(const std::string& arguments) const {
    const Outcome outcome = run("fragstep render -o out.exr --size 4x2 --strict " + arguments);
    CAPTURE(outcome.errors);
    REQUIRE(outcome.status == 0);
    return readPicture(path("out.exr")).pixels[0];
  }
};

TEST_CASE_METHOD(TwoLanguages, "HLSL is compiled here unless a compiler for it is named", "[languages]") {
  write("a.hlsl", "float4 main() : SV_Target { return fmod(-3.5, 3); }");
  CHECK(topLeft("a.hlsl")[0] == -0.5F);
  CHECK(run("FRAGSTEP_COMPILER=/nowhere/naga fragstep check a.hlsl").status == 0);
  CHECK_THAT(run("export FRAGSTEP_COMPILER=/nowhere/dxc; fragstep check a.hlsl").errors,
             ContainsSubstring("was not found"));
  CHECK_THAT(said("check a.hlsl --compiler /nowhere/dxc"), ContainsSubstring("was not found"));
  CHECK_THAT(said("disasm a.hlsl --stage cfg"), ContainsSubstring("digraph"));
  CHECK_THAT(run("PATH=/nowhere fragstep disasm a.hlsl --stage cfg").errors,
             ContainsSubstring("no compiler was found"));
  said("scene a.hlsl --compiler glslangValidator -o saved.json");
  CHECK_THAT(read("saved.json"), ContainsSubstring("a.hlsl") && !ContainsSubstring("glslang"));
}

TEST_CASE_METHOD(TwoLanguages, "--hlsl 2021 short-circuits, and a scene keeps it", "[languages]") {
  write("a.hlsl", "float4 main() : SV_Target { int n = 0; bool b = false && n++ > 0; return n; }");
  CHECK(topLeft("a.hlsl")[0] == 1);
  CHECK(topLeft("a.hlsl --hlsl 2021")[0] == 0);
  said("scene a.hlsl --hlsl 2021 -o saved.json");
  CHECK(topLeft("saved.json")[0] == 0);
  CHECK(topLeft("saved.json --hlsl 2018")[0] == 1);
  CHECK(run("fragstep check a.hlsl --hlsl 2020").status == 2);
}

TEST_CASE_METHOD(TwoLanguages, "an include is found as Windows would find it", "[languages]") {
  write("Shared/Gain.hlsli", "#define GAIN 3");
  write("a.hlsl", "#include \"shared\\GAIN.hlsli\"\nfloat4 main() : SV_Target { return GAIN; }");
  CHECK(topLeft("a.hlsl")[0] == 3);
}

TEST_CASE_METHOD(TwoLanguages, "an input is named by its path, last name or semantic", "[languages]") {
  write("a.hlsl", R"(struct In { float2 st : TEXCOORD1; float4 c : COLOR; };
    float4 main(In input) : SV_Target { return float4(input.st, input.c.xy); })");
  CHECK(topLeft("a.hlsl") == Colour{0.125F, 0.25F, 1, 1});
  CHECK(topLeft("a.hlsl --input 'texcoord1=float2(1, 2)' --input COLOR=3") == Colour{1, 2, 3, 3});
  CHECK(topLeft("a.hlsl --input 'input.st=2 * uv' --input 'c=vec4(fract(1.5))'") == Colour{0.25F, 0.5F, 0.5F, 0.5F});
  CHECK_THAT(said("check a.hlsl --input TEXCOORD2=1"), ContainsSubstring("did you mean 'TEXCOORD1'"));
  write("a.wgsl",
        "@fragment fn f(@location(0) st: vec2f, @location(1) n: vec3f) -> @location(0) vec4f { return vec4f(st, n.xy); "
        "}");
  CHECK(topLeft("a.wgsl --input 'st=vec2f(3)'") == Colour{3, 3, 0.125F, 0.25F});
}

TEST_CASE_METHOD(TwoLanguages, "an input's expression is in the shader's language", "[languages]") {
  write("a.hlsl", "float4 main(float2 st : ST, float3 t : T) : SV_Target { return float4(st, t.xy); }");
  CHECK(topLeft("a.hlsl --input 'st=mul((float2x2)2, uv)'") == Colour{0.75F, 0.75F, 0.125F, 0.25F});
  write("a.wgsl", "@fragment fn f(@location(0) st: vec2f) -> @location(0) vec4f { return st.xyxy; }");
  CHECK(topLeft("a.wgsl --input 'st=select(uv, vec2(2), uv > vec2(0.2))'") == Colour{0.125F, 2, 0.125F, 2});
}

TEST_CASE_METHOD(TwoLanguages, "an output goes by its name, its semantic, or glslang's name for it", "[languages]") {
  write("a.hlsl", R"(struct Out { float4 c : SV_Target; float4 n : SV_Target1; };
    Out main() { Out o = {1, 1, 1, 1, 2, 2, 2, 2}; return o; })");
  for (const std::string name : {"n", "sv_target1", "entryPointOutput.n"})
    CHECK(topLeft("a.hlsl --output " + name)[0] == 2);
  CHECK(topLeft("a.hlsl --output SV_Target")[0] == 1);
  CHECK_THAT(said("check a.hlsl --output entryPointOutput"), ContainsSubstring("the outputs are: c, n"));
  write("a.hlsl", "float4 main() : SV_Target { return 3; }");
  CHECK(topLeft("a.hlsl --output entryPointOutput")[0] == 3);
}

TEST_CASE_METHOD(TwoLanguages, "a buffer is as long as what it is given", "[languages]") {
  write("a.wgsl", R"(struct All { gain: f32, items: array<vec2f> }
    @group(0) @binding(0) var<storage> all_: All;
    @fragment fn f() -> @location(0) vec4f {
      let n = arrayLength(&all_.items);
      return vec4f(f32(n), all_.items[n - 1], all_.gain);
    })");
  CHECK(topLeft("a.wgsl") == Colour{1, 0, 0, 0});
  CHECK(topLeft("a.wgsl --uniform all_=9,1,2,3,4") == Colour{2, 3, 4, 9});
  CHECK(topLeft("a.wgsl --uniform items=1,2,3,4,5,6") == Colour{3, 5, 6, 0});
  CHECK(topLeft("a.wgsl --uniform 'items=array<vec2<f32>, 2>(vec2f(), vec2f(3))'") == Colour{2, 3, 3, 0});
  CHECK(topLeft("a.wgsl --uniform 'all_.items[4].y=7'") == Colour{5, 0, 7, 0});
  write("a.hlsl", R"(StructuredBuffer<float> data;
    float4 main() : SV_Target { uint n, stride; data.GetDimensions(n, stride); return float4(n, data[2], 0, 0); })");
  CHECK(topLeft("a.hlsl --uniform data=5,6,7") == Colour{3, 7, 0, 0});
}

TEST_CASE_METHOD(TwoLanguages, "overrides follow each other, and f16 uniforms are rounded", "[languages]") {
  write("a.wgsl", R"(enable f16;
    @id(7) override a = 1.0;
    override b = a * 2;
    @group(0) @binding(0) var<uniform> h: f16;
    @fragment fn f() -> @location(0) vec4f { return vec4f(a, b, f32(h), 0); })");
  CHECK(topLeft("a.wgsl --uniform 7=3 --uniform h=2049") == Colour{3, 6, 2048, 0});
  CHECK(topLeft("a.wgsl --uniform b=5") == Colour{1, 5, 0, 0});
}

TEST_CASE_METHOD(TwoLanguages, "flat values come from the first vertex, in a strip too", "[languages]") {
  write("a.wgsl", R"(struct Corner { @builtin(position) at: vec4f, @location(0) @interpolate(flat) id: u32 }
    @vertex fn place(@builtin(vertex_index) i: u32) -> Corner {
      return Corner(vec4f(f32(i / 2) * -2 + 1, f32(i % 2) * 2 - 1, 0.25, 1), i);
    }
    @fragment fn shade(c: Corner, @builtin(front_facing) front: bool) -> @location(0) vec4f {
      return vec4f(f32(c.id), c.at.z, f32(front), 1);
    })");
  // The strip's second triangle, of vertices 1, 3 and 2, has the top left corner and runs counter-clockwise.
  CHECK(topLeft("a.wgsl --vertex-entry place --vertices 4 --topology triangle-strip") == Colour{1, 0.25F, 1, 1});
}

TEST_CASE_METHOD(TwoLanguages, "a mesh uses the file's own vertex shader, whichever way it multiplies", "[languages]") {
  const auto drawn = [&](const std::string& product) {
    write("a.hlsl", R"(float4x4 worldViewProjection;
      struct VERTEX { float4 at : SV_Position; float4 n : NORMAL; };
      VERTEX place(float3 p : POSITION, float3 n : NORMAL) { VERTEX v = {)" +
                        product + R"(, n, 7}; return v; }
      float4 shade(float3 n : NORMAL) : SV_Target { return float4(n, 1); })");
    return topLeft("a.hlsl --mesh cube --camera 90,0,1.2 --cull back");
  };
  CHECK(drawn("mul(float4(p, 1), worldViewProjection)") == Colour{1, 0, 0, 1});
  CHECK(drawn("mul(worldViewProjection, float4(p, 1))") == Colour{1, 0, 0, 1});
}

TEST_CASE_METHOD(TwoLanguages, "a file's own vertex shader is not passed over in silence", "[languages]") {
  write("a.hlsl",
        R"(float4 place(float3 p : POSITION, out float3 n : NORMAL) : SV_Position { n = p; return float4(p, 1); }
    float4 shade(float3 n : NORMAL1) : SV_Target { return float4(n, 1); })");
  CHECK_THAT(said("check a.hlsl --mesh quad"), ContainsSubstring("does not fit") && ContainsSubstring("NORMAL1"));
  CHECK_THAT(said("render a.hlsl -o out.png"), ContainsSubstring("--mesh sphere"));
}

TEST_CASE_METHOD(TwoLanguages, "among several entry points, a stage is paired with one that fits", "[languages]") {
  write("a.wgsl", R"(struct A { @builtin(position) at: vec4f, @location(0) v: f32 }
    struct B { @builtin(position) at: vec4f, @location(1) v: vec4f }
    @vertex fn a(@location(0) position: vec3f) -> A { return A(vec4f(position, 1), 1); }
    @vertex fn b(@location(0) position: vec3f) -> B { return B(vec4f(position, 1), vec4f(2)); }
    @fragment fn fa(a: A) -> @location(0) vec4f { return vec4f(a.v); }
    @fragment fn fb(b: B) -> @location(0) vec4f { return b.v; })");
  CHECK(topLeft("a.wgsl --mesh quad")[0] == 1);
  CHECK(topLeft("a.wgsl --mesh quad --vertex-entry b")[0] == 2);
  CHECK(topLeft("a.wgsl --mesh quad --entry fb")[0] == 2);
}

TEST_CASE_METHOD(TwoLanguages, "a corner's position says that it is not the one that the shader wrote", "[languages]") {
  write("a.wgsl",
        R"(@vertex fn v(@location(0) position: vec2f) -> @builtin(position) vec4f { return vec4f(position, 0.25, 1); }
    @fragment fn f() -> @location(0) vec4f { return vec4f(); })");
  CHECK_THAT(said("history a.wgsl --mesh quad --pixel 0,0"), ContainsSubstring("-0.5, 1) in OpenGL's clip space"));
}

TEST_CASE_METHOD(TwoLanguages, "a comment does not change a file's stage", "[languages]") {
  write("a.wgsl", "// @fragment comes later\n@vertex fn v() -> @builtin(position) vec4f { return vec4f(); }");
  write("b.glsl", "// Like SV_Position.\nvoid main() { gl_Position = vec4(0); }");
  write("c.glsl", "// The @vertex fn is elsewhere.\nvoid main() { gl_FragColor = vec4(0); }");
  CHECK_THAT(said("check a.wgsl"), ContainsSubstring("WGSL, vertex shader"));
  CHECK_THAT(said("check b.glsl"), ContainsSubstring("vertex shader)"));
  CHECK(topLeft("c.glsl") == Colour{0, 0, 0, 0});
}

TEST_CASE_METHOD(TwoLanguages, "what WGSL defines is a warning, and not an error", "[languages]") {
  write("a.wgsl", R"(@fragment fn f(@builtin(position) p: vec4f) -> @location(0) vec4f {
      let n = i32(p.x);
      return vec4f(vec4(5 / n, 5 % n, array(1, 2)[n], 0));
    })");
  CHECK_THAT(said("scan a.wgsl"), ContainsSubstring("0 errors, 3 warnings"));
}

TEST_CASE_METHOD(TwoLanguages, "an output that a returned struct lacks is not blamed on a uniform", "[languages]") {
  write("a.hlsl", R"(float gain;
    struct Out { float4 c : SV_Target; float d : SV_Depth; };
    Out main(float4 p : SV_Position) { Out o; o.c = gain; if (p.x > 2) o.d = 0.5; return o; })");
  CHECK_THAT(said("scan a.hlsl"),
             ContainsSubstring("without setting all of its output 'o'") && !ContainsSubstring("only because"));
}

TEST_CASE_METHOD(TwoLanguages, "a fragment shader alone gets a made vertex shader", "[languages]") {
  write("a.hlsl", "float4 main(float3 normal : TEXCOORD2, uint id : ID) : SV_Target { return float4(normal, id); }");
  CHECK(topLeft("a.hlsl --mesh quad") == Colour{0, 0, 1, 0});
}

TEST_CASE_METHOD(TwoLanguages, "findings and cures are in the shader's language", "[languages]") {
  write("a.hlsl", "float4 main(float4 p : SV_Position) : SV_Target { return rsqrt(p.x - 1) + atan2(0 * p.x, 0); }");
  CHECK_THAT(said("scan a.hlsl"), ContainsSubstring("rsqrt of zero or a negative number: rsqrt(-0.5)") &&
                                      ContainsSubstring("atan2(0, 0) has no angle"));
  write("a.wgsl", R"(enable f16;
    @group(0) @binding(0) var t: texture_2d<f32>;
    @fragment fn f(@builtin(position) p: vec4f) -> @location(0) vec4f {
      let big = f16(p.x) * 60000h;
      return textureLoad(t, vec2i(p.xy), 0) + f32(big);
    })");
  CHECK_THAT(said("scan a.wgsl"), ContainsSubstring("declare it f32") && !ContainsSubstring("texelFetch"));
}

TEST_CASE_METHOD(TwoLanguages, "types keep their spelling in listings, probes and saved traces", "[languages]") {
  write("a.hlsl", R"(int2x3 m;
    float4 main() : SV_Target {
      half1x2 row = m[1].xy;
      return row._m01;
    })");
  CHECK_THAT(said("check a.hlsl --uniform m=1,2,3,4,5,6"),
             ContainsSubstring("int2x3") && ContainsSubstring("((1, 2, 3), (4, 5, 6))"));
  CHECK_THAT(said("probe a.hlsl --line 4 --expr row"), ContainsSubstring("half1x2 row"));
  said("trace a.hlsl --uniform m=1,2,3,4,5,6 --pixel 0,0 -o first.json");
  run("fragstep trace first.json -o second.json");
  CHECK_THAT(read("first.json"), ContainsSubstring(R"("notation": "hlsl", "form": "matrix", "width": "half")"));
  CHECK(read("second.json") == read("first.json"));
}

}  // namespace
}  // namespace fragstep
