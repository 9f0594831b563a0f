#include <fmt/format.h>

#include <string>
#include <utility>

#include "interpreter/analysis/scan/alpha_watcher.h"
#include "interpreter/analysis/scan/scan.h"
#include "tests/support/analysed_shader.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

constexpr Size kPortableSize{32, 32};

// Rounding has tests of its own.
Scan scanOfPortability(Scene scene) {
  return scanRun(analysed(std::move(scene)), {.muted = {FaultKind::Unstable}}, {});
}

// "check severity line" for each.
std::string portabilityOf(Scene scene) {
  std::string text;
  for (const Finding& finding : scanOfPortability(std::move(scene)).findings) {
    text += fmt::format("{}{} {} {}", text.empty() ? "" : "; ", info(finding.check).name, nameOf(finding.severity),
                        finding.place.line);
  }
  return text;
}

// `body` starts on line 3.
Scene sceneOfUv(const std::string& body, const std::string& globals = "") {
  return analysedScene("#version 450\nin vec2 uv; layout(location = 0) out vec4 c; " + globals +
                           " void main() { c = vec4(0, 0, 0, 1);\n" + body + "\n}\n",
                       kPortableSize);
}

Scene sceneOnAPhone(const std::string& body) {
  Scene scene = analysedScene(
      "#version 300 es\nprecision mediump float; in highp vec2 uv; out vec4 c; void main() { c = vec4(0);\n" + body +
          "\n}\n",
      kPortableSize);
  scene.code.options.mediump16 = true;
  return scene;
}

TEST_CASE("a sum is a loss of precision only where its lost bits show", "[scan][portability]") {
  // Floats lie 2^-3 apart at 2^20 and 2^-4 apart at 600000, and uv moves 2^-5 a pixel.
  const auto [body, expected] = GENERATE(table<std::string, std::string>({
      {"float w = uv.x + 1048576.;\nc.r = sin(w * 4.);", "precision-loss warning 3"},
      {"float w = 600000. - uv.y;\nc.r = sin(w * 4.);", "precision-loss warning 3"},
      {"float w = uv.x + 1048576.;\nc.r = fract(w * 8.);", "precision-loss warning 3"},
      {"float w = uv.x + 1e9;\nc.r = w - floor(w);", "precision-loss warning 3"},
      {"vec4 w = mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1048576, 0, 0, 1) * vec4(uv, 0, 1);\nc.r = w.x - 1048576.;",
       "precision-loss warning 3"},
      {"float deep = 0.75 + uv.x * 5e-7;\nc.r = (deep - 0.75) * 2e6;", "precision-loss note 3"},
      {"float w = uv.x + 4194304.;\nc.r = float(int(w * 8.) & 1);", "precision-loss warning 3"},
      {"float w = mix(2097152., 2097153., uv.x);\nc.r = fract(w * 4.);", "precision-loss warning 3"},
      {"float w = uv.x + 100.;\nc.r = fract(w * 8.);", ""},
      {"c.r = 0.5 + exp(-20. - uv.x);", ""},
      {"c.r = (uv.x + 1048576.) / 2097152.;", ""},
      {"c.r = min(uv.y, uv.x + 1e7);", ""},
  }));
  CAPTURE(body);
  CHECK(portabilityOf(sceneOfUv(body)) == expected);
}

TEST_CASE("a loss of precision gives the spacing of floats and its step", "[scan][portability]") {
  const AnalysedRun subject = analysed(sceneOfUv("float far = 1048576.;\nfloat w = uv.x + far;\nc.r = w - far;"));
  const Scan scan = scanRun(subject, {.muted = {FaultKind::Unstable}}, {});
  REQUIRE(scan.findings.size() == 1);
  CHECK_THAT(scan.findings[0].operands, ContainsSubstring("where floats lie 0.125 apart"));
  CHECK(scan.findings[0].pixels == kPortableSize.pixels());
  const std::optional<StepPlace> place = stepOfFinding(subject, scan.findings[0], {5, 5}, {});
  REQUIRE(place);
  CHECK(place->step == 2);
}

TEST_CASE("vertices far from the origin snap to a grid", "[scan][portability]") {
  const auto [offset, expected] = GENERATE(table<std::string, std::string>({
      {"2097152.", "precision-loss warning 3"},
      {"20.", ""},
  }));
  Scene scene = analysedScene("#version 450\nout vec4 c; void main() { c = vec4(1); }\n", kPortableSize);
  scene.code.passes[0].vertex = VertexCode{SceneSource{
      .name = "a.vert",
      .text = fmt::format("#version 450\nin vec3 position; void main() {{\nvec2 w = position.xy * 0.6 + {0};\n"
                          "gl_Position = vec4(w - {0}, 0, 1); }}\n",
                          offset)}};
  editDrawInputs(scene, 0).mesh = "quad";
  CHECK(portabilityOf(scene) == expected);
}

TEST_CASE("a coordinate that jumps inside a quad makes a seam in a mipmapped read", "[scan][portability]") {
  // uv.x - 0.53 changes sign between pixels 16 and 17, which share a quad.
  const auto [body, filter, expected] = GENERATE(table<std::string, Filter, std::string>({
      {"c = texture(t, vec2(fract(uv.x - 0.53), uv.y));", Filter::Mipmap, "derivative-seam warning 3"},
      {"c = texture(t, vec2(uv.x, fract(uv.y - 0.53)));", Filter::Mipmap, "derivative-seam warning 3"},
      {"vec2 p = fract(uv - 0.53);\nc = textureGrad(t, p, dFdx(p), dFdy(p));", Filter::Mipmap,
       "derivative-seam warning 4"},
      {"c = texture(t, fract(uv * 5. - 0.65));", Filter::Mipmap, "derivative-seam note 3"},
      {"c = texture(t, uv + step(0.53, uv.x) * vec2(1, 0.3));", Filter::Mipmap, "derivative-seam note 3"},
      {"c = texture(t, fract(uv - 0.53), -100.);", Filter::Mipmap, ""},
      {"c = texture(t, uv + step(0.53, uv.x) * 0.5);", Filter::Mipmap, "derivative-seam note 3"},
      {"c = texture(t, vec2(fract(uv.x - 0.53), uv.y));", Filter::Linear, ""},
      {"c = textureGrad(t, fract(uv - 0.53), dFdx(uv), dFdy(uv));", Filter::Mipmap, ""},
      {"c = textureLod(t, fract(uv - 0.53), 0.);", Filter::Mipmap, ""},
      {"c = texture(t, uv * vec2(0.1, 32));", Filter::Mipmap, ""},
      {"c = texture(t, vec2(uv.x, 1) / (uv.y + 0.02));", Filter::Mipmap, ""},
  }));
  CAPTURE(body);
  AnalysedRun subject = analysed(sceneOfUv(body, "uniform sampler2D t;"));
  const TextureLevel base{.width = 64, .height = 64, .texels = std::vector<Colour>(64 * 64)};
  for (TextureBinding& binding : subject.bindings.textures) {
    binding = {std::make_shared<const Texture>(ir::Dimension::Two, base, true), filter};
  }
  std::string found;
  for (const Finding& finding : scanRun(subject, {.muted = {FaultKind::Unstable}}, {}).findings) {
    found += fmt::format("{} {} {}", info(finding.check).name, nameOf(finding.severity), finding.place.line);
    CHECK(stepOfFinding(subject, finding, finding.firstPixel, {}));
  }
  CHECK(found == expected);
}

TEST_CASE("an interpolated value must not be taken as exact", "[scan][portability]") {
  const auto [qualifier, value, body, isFound] = GENERATE(table<std::string, std::string, std::string, bool>({
      {"", "8.0", "if (id == 8.) c.r = 1.;", true},
      {"", "8.0", "c.r = float(int(id));", true},
      {"", "8.0", "c.r = rowOf(id);", true},
      {"", "8.0", "c.r = mod(id, 4.);", true},
      {"noperspective", "0.25", "c.r = floor(id * 4.);", true},
      {"", "8.0", "c.r = floor(clamp(id, 0., 15.));", true},
      {"", "8.0", "c.r = float(int(id + id * 4.));", true},
      {"", "8.0", "float k = 0.; if (uv.x > 0.5) k = id; c.r = float(int(k));", true},
      {"", "8.0", "c.r = floor(id); c.g = fract(id);", true},
      {"", "8.0", "c.r = floor(min(id, 4.));", false},
      {"", "8.0", "float k = id; if (uv.x > 0.5) k = round(k); else k = 1.; c.r = float(int(k));", false},
      {"", "8.0", "c.r = mix(sin(floor(id)), sin(floor(id) + 1.), fract(id));", false},
      {"", "8.0", "c.r = fract(vec2(uv.x, id)).x;", false},
      {"flat", "8.0", "if (id == 8.) c.r = 1.;", false},
      {"", "8.0", "c.r = float(int(id + 0.5));", false},
      {"", "8.0", "c.r = float(round(id) == 8.);", false},
      {"", "8.0", "c.r = float(id == 7.);", false},
      {"", "8.0", "c.r = float(id != id);", false},
      {"", "0.0", "c.r = float(id == 0.);", false},
      {"", "uv.x * 32.0 + 0.5", "c.r = floor(id);", false},
  }));
  CAPTURE(qualifier, value, body);
  Scene scene = sceneOfUv(body, qualifier + " in float id; float rowOf(float i) { return floor(i / 4.); }");
  scene.code.options.varyings["id"] = value;
  const std::string line = body.find("rowOf") != std::string::npos ? "2" : "3";
  CHECK(portabilityOf(scene) == (isFound ? "exact-varying warning " + line : ""));
}

TEST_CASE("a colour above its alpha is a finding only where the host premultiplies", "[scan][portability]") {
  const auto sksl = [](const std::string& body) {
    return portabilityOf(analysedScene("half4 main(float2 p) {\n" + body + "\n}\n", kPortableSize, "a.sksl"));
  };
  CHECK(sksl("if (p.x < 9) return half4(0.5);\nreturn half4(1, 0, 0, 0.5);") == "not-premultiplied warning 3");
  CHECK(sksl("return half4(0.5, 0, 0, 0.5);").empty());
  CHECK(sksl("return half4(3, 0, 0, 1);").empty());
  CHECK(portabilityOf(sceneOfUv("c = vec4(1, 0, 0, 0.5);")).empty());
}

TEST_CASE("a draw that blends or keeps no alpha may exceed its alpha", "[scan][portability]") {
  Scene scene = analysedScene("#version 450\nout vec4 c; void main() {\nc = vec4(1, 0, 0, 0.5); }\n", kPortableSize);
  scene.code.options.host = "pixi";
  scene.code.passes[0].vertex = VertexCode{SceneSource{
      .name = "a.vert", .text = "#version 450\nin vec3 position; void main() { gl_Position = vec4(position, 1); }\n"}};
  editDrawInputs(scene, 0).mesh = "quad";
  CHECK(portabilityOf(scene) == "not-premultiplied warning 3");

  AnalysedRun withoutAlpha = analysed(scene);
  CHECK(AlphaWatcher(withoutAlpha).needs(withoutAlpha.program().outputs[0].lastPc));
  withoutAlpha.draw->layout.colours[0]->channels = 3;
  CHECK_FALSE(AlphaWatcher(withoutAlpha).needs(withoutAlpha.program().outputs[0].lastPc));

  editDrawInputs(scene, 0).state.blend.enabled = true;
  CHECK(portabilityOf(scene).empty());
}

TEST_CASE("f16 always has 16 bits", "[scan][portability]") {
  const auto [body, expected] = GENERATE(table<std::string, std::string>({
      {"c = max(zero, 0.00001);", "mediump-underflow warning 3"},
      {"c = select(0h, 1h, zero < 0.00001);", "mediump-underflow warning 3"},
      {"c = f16(uv.x * 1e-5);", "mediump-underflow note 3"},
      {"c = (zero + 0.0001) * 0.0001;", "mediump-underflow note 3"},
      {"c = normalize(vec2h(uv) * 0.001 + 0.004).x + zero;", "mediump-underflow warning 3"},
      {"c = length(vec2h(uv) * 400);", "mediump-overflow error 3"},
      {"c = sin((f16(uv.x) + 200) * 4);", "precision-loss warning 3"},
      {"c = max(zero, 0.001) + length(vec2h(uv) * 100);", ""},
      {"c = f16(i32(zero + 500) * 1000 / 500000);", ""},
  }));
  CAPTURE(body);
  CHECK(portabilityOf(analysedScene("enable f16; @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {\n"
                                    "var c = 0h; let zero = f16(max(uv.x - 0.5, 0));\n" +
                                        body + "\nreturn vec4f(f32(c)); }\n",
                                    kPortableSize, "a.wgsl")) == expected);
}

TEST_CASE("HLSL's short types have 16 bits on a phone", "[scan][portability]") {
  const auto [body, expected] = GENERATE(table<std::string, std::string>({
      {"half b = max(uv.x - 0.5, 0); return max(b, 1e-5);", "mediump-underflow warning 2"},
      {"min16float b = uv.x * 400; return b * b;", "mediump-overflow error 2"},
      {"min16int i = uv.x * 512; return min16int(i * i);", "mediump-int-overflow warning 2"},
  }));
  CAPTURE(body);
  Scene scene =
      analysedScene("float4 main(float2 uv : TEXCOORD0) : SV_Target {\n" + body + "\n}\n", kPortableSize, "a.hlsl");
  CHECK(portabilityOf(scene).empty());
  scene.code.options.mediump16 = true;
  CHECK(portabilityOf(scene) == expected);
}

TEST_CASE("values that leave 16 bits are found where they do", "[scan][portability]") {
  const auto [body, expected] = GENERATE(table<std::string, std::string>({
      {"float b = max(uv.x - 0.5, 0.);\nc.r = max(b, 1e-5) * 2.;", "mediump-underflow warning 4"},
      {"float guard = 1e-5;\nc.r = guard + c.g;", "mediump-underflow warning 3"},
      {"vec2 v = uv * 0.001 + 0.001;\nc.rg = normalize(v);", "mediump-underflow warning 4"},
      {"float s = uv.x;\nc.r = pow(s, 8.) * 0.5;", "mediump-underflow note 4"},
      {"float b = max(uv.x - 0.5, 0.);\nif (b < 1e-6) discard;", "mediump-underflow warning 4"},
      {"float b = uv.x;\nc.r = 1. / (b + 1e-6);", "mediump-underflow note 4"},
      {"float b = max(uv.x - 0.5, 0.);\nif (b > 1e-6) c.r = 1. / b;", ""},
      {"float b = max(uv.x - 0.5, 0.);\nc.r = max(b, 1e-3);", ""},
      {"highp float b = max(uv.x - 0.5, 0.);\nb = max(b, 1e-5);", ""},
      {"int i = int(uv.x * 256.);\nint j = i * 200;\nc.r = float(j / 2);", "mediump-int-overflow warning 4"},
      {"uint i = uint(uv.x * 256.);\nc.r = float(i * 747796405u + 2891336453u);", "mediump-int-overflow warning 4"},
      {"int i = int(uv.x * 70000.);\nc.r = float(i);", "mediump-int-overflow warning 3"},
      {"uint i = uint(uv.x * 256.);\nc.r = float(i * 200u + (~i & 3u));", ""},
      {"highp int i = int(uv.x * 256.);\nc.r = float(i * 200);", ""},
  }));
  CAPTURE(body);
  CHECK(portabilityOf(sceneOnAPhone(body)) == expected);
}

TEST_CASE("a mediump integer wraps at 16 bits", "[scan][portability]") {
  const AnalysedRun subject =
      analysed(sceneOnAPhone("int i = 200; uint u = 300u;\nc.rg = vec2(i * i == 40000 - 65536, u * u == 24464u);"));
  const Colour colour = subject.player.render(subject.run, {}).at({0, 0});
  CHECK(colour[0] == 1);
  CHECK(colour[1] == 1);
}

TEST_CASE("mediump floats are compared in 16 bits", "[scan][portability]") {
  const AnalysedRun subject =
      analysed(sceneOnAPhone("float m = 0.1; highp float h = 0.1;\nc.rg = vec2(m == 0.1, m == h);"));
  const Colour colour = subject.player.render(subject.run, {}).at({0, 0});
  CHECK(colour[0] == 1);
  CHECK(colour[1] == 0);
}

TEST_CASE("an output that only some paths write is a finding", "[scan][portability]") {
  const std::string second = "layout(location = 1) out vec4 extra;";
  CHECK(portabilityOf(sceneOfUv("if (uv.x > 0.5) gl_FragDepth = 0.25;")) == "unwritten-output warning 3");
  CHECK(portabilityOf(sceneOfUv("if (uv.x > 0.5) extra = c;", second)) == "unwritten-output warning 3");
  CHECK(portabilityOf(sceneOfUv("if (uv.x > 0.5) gl_FragDepth = 0.25; else discard;")).empty());
  CHECK(portabilityOf(analysedScene(
            "void main() { gl_FragData[0] = vec4(1);\nif (gl_FragCoord.x > 9.) gl_FragData[1] = vec4(1); }",
            kPortableSize)) == "unwritten-output warning 2");
  CHECK(portabilityOf(sceneOfUv("extra = c;", second)).empty());
  CHECK(portabilityOf(sceneOfUv("", second)).empty());
}

TEST_CASE("the reads of one unset variable are one finding", "[scan][portability]") {
  CHECK(portabilityOf(analysedScene("void mainImage(out vec4 O, vec2 p) {\nO -= O;\n}")) == "uninitialized warning 2");
  const Scan scan =
      scanOfPortability(sceneOfUv("float a, b;\nif (uv.x < 0.5) c.r = a + 1.;\nif (uv.y < 0.5) c.g = a * a + b;"));
  REQUIRE(scan.findings.size() == 2);
  CHECK(scan.findings[0].place.line == 4);
  CHECK(scan.findings[0].pixels == 3 * kPortableSize.pixels() / 4);
  CHECK_THAT(scan.findings[1].problem, ContainsSubstring("'b'"));
}

}  // namespace
}  // namespace fragstep::testing
