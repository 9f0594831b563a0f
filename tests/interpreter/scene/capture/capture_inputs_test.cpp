#include <cstdint>
#include <limits>

#include "tests/interpreter/scene/capture/made_capture.h"
#include "tests/support/catch.h"

// What a captured draw is given: uniforms, blocks, vertices and textures.
namespace fragstep {
namespace {

Json uniformCall(const std::string& name, Json values) { return {{"name", name}, {"values", std::move(values)}}; }

Colour sampledInCapture(made::Capture capture, const Json& binding, const std::string& expression) {
  const int program = capture.program("uniform highp sampler2D map; void main() { colour = " + expression + "; }");
  capture.draw(program)["textures"] = Json::array({binding});
  return capture.at({0, 0});
}

}  // namespace

TEST_CASE("a captured uniform keeps its value from draw to draw, and a call runs on through an array", "[capture]") {
  made::Capture capture;
  const int program = capture.program("uniform float a[3], far; void main() { colour = vec4(a[0], a[1], a[2], far); }");
  capture.draw(program)["uniforms"] = {uniformCall("a", {1, 2, 3}), uniformCall("far", {"inf"})};
  capture.draw(program)["uniforms"] = {uniformCall("a[1]", {5, 6, 7}), uniformCall("a", {4})};
  CHECK(capture.at({0, 0}) == Colour{4, 5, 6, std::numeric_limits<float>::infinity()});
}

TEST_CASE("in a capture, no uniform gets a host's value, and the user's value wins", "[capture]") {
  made::Capture capture;
  const int program = capture.program(R"(
    struct Light { float gain; };
    uniform Light light;
    uniform float u_time, given;
    uniform mat4 projectionMatrix;
    void main() { colour = vec4(u_time, projectionMatrix[0][0], light.gain, given); })");
  capture.draw(program)["uniforms"] = {uniformCall("gain", {9}), uniformCall("given", {1})};
  Scene scene = capture.scene();
  scene.inputs.time = 5;
  scene.inputs.uniforms["given"] = {2};
  CHECK(Player(scene, compileScene(scene)).render({}).at({0, 0}) == Colour{0, 0, 0, 2});
}

TEST_CASE("a captured draw takes flat values from the vertex that its state names", "[capture]") {
  const bool isFirst = GENERATE(false, true);
  made::Capture capture;
  const int program = capture.program("flat in int id; void main() { colour = vec4(id); }", R"(
    flat out int id;
    void main() { id = gl_VertexID; gl_Position = vec4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1); })");
  capture.draw(program)["state"]["first_provokes"] = isFirst;
  CHECK(capture.at({0, 0})[0] == (isFirst ? 0 : 2));
}

TEST_CASE("a captured block is read in the layout std140", "[capture]") {
  // Each word of the buffer holds its own number.
  const auto read = [](const std::string& block, const std::string& values, const std::string& name = "B") {
    made::Capture capture;
    std::vector<float> words(64);
    for (std::size_t at = 0; at < words.size(); ++at) words[at] = static_cast<float>(at);
    capture.blobs.emplace_back(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(float));
    const int program = capture.program(block + " void main() { colour = vec4(" + values + "); }");
    capture.draw(program)["blocks"] = Json::array({{{"name", name}, {"blob", 0}, {"offset", 0}}});
    return capture.at({0, 0});
  };
  CHECK(read("uniform B { float a; vec2 b; vec3 c; float d; };", "a, b.x, c.x, d") == Colour{0, 2, 4, 7});
  CHECK(read("uniform B { float a; float b[2]; float c; mat2 m; };", "b[1], c, m[0][1], m[1][0]") ==
        Colour{8, 12, 17, 20});
  CHECK(read("struct S { float x; vec2 y; }; uniform B { float a; S s[2]; float z; } b;",
             "b.s[0].x, b.s[1].x, b.s[1].y.y, b.z") == Colour{4, 8, 11, 12});
  CHECK(read("layout(row_major) uniform; uniform B { mat2x3 m; layout(column_major) mat2 n; };",
             "m[0][1], m[1][0], m[1][2], n[1][0]") == Colour{4, 1, 9, 16});
  CHECK(read("uniform B { vec2 v; } b[2];", "b[0].v, b[1].v", "B[1]") == Colour{0, 0, 0, 1});
  CHECK(read("uniform B { layout(offset = 8) float a; vec2 b; layout(offset = 36, align = 32) float c; float d; };",
             "a, b.x, c, d") == Colour{2, 4, 16, 17});
  CHECK(read("layout(align = 8) uniform B { float a, b; layout(align = 4) float c; vec4 d; };", "a, b, c, d.x") ==
        Colour{0, 2, 3, 4});
}

TEST_CASE("captured vertex arrays are decoded as OpenGL does", "[capture]") {
  made::Capture capture;
  const int program = capture.program("flat in vec4 v; void main() { colour = v; }", R"(
    in vec2 bytes; in vec4 tens; in ivec2 whole; in mat2 columns;
    flat out vec4 v;
    void main() {
      v = vec4(bytes.y, tens.w, whole.x, columns[1].x);
      gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
    })");
  capture.index["programs"][0]["attributes"] = {{"bytes", 0}, {"tens", 1}, {"whole", 2}, {"columns", 3}};
  Json& draw = capture.draw(program);
  // The last vertex gives a flat varying its value.
  draw["indices"] = {
      {"blob", capture.blob<std::uint8_t>({9, 2, 3, 4})}, {"offset", 1}, {"type", 0x1401}, {"base_vertex", -2}};
  draw["arrays"] = Json::array({{{"location", 0},
                                 {"blob", capture.blob<std::int8_t>({0, 0, 0, 0, 0, 0, 0, -128})},
                                 {"stride", 3},
                                 {"size", 2},
                                 {"type", 0x1400},
                                 {"normalized", true}},
                                {{"location", 1},
                                 {"blob", capture.blob<std::uint32_t>({3U << 30})},
                                 {"stride", 4},
                                 {"size", 4},
                                 {"type", 0x8368},
                                 {"divisor", 1}},
                                {{"location", 2},
                                 {"blob", capture.blob<std::int16_t>({1, 2, -300})},
                                 {"stride", 2},
                                 {"size", 1},
                                 {"type", 0x1402},
                                 {"integer", true}},
                                {{"location", 4}, {"value", {7, 0, 0, 1}}}});
  CHECK(capture.at({0, 0}) == Colour{-1, 3, -300, 7});
}

TEST_CASE("a captured sampler has a filter for each direction, and a wrap for each axis", "[capture]") {
  using Made = made::Capture;
  Made capture;
  const int map = capture.texture("map", Made::kRgba32f, {2, 2});
  capture.upload({map, 0, 0}, {0, 0, 0, 0, 4, 0, 0, 0, 8, 0, 0, 0, 12, 0, 0, 0});
  capture.upload({map, 1, 0}, {100, 0, 0, 0});
  const auto red = [&](int min, int mag, const std::string& level) {
    return sampledInCapture(capture, Made::binding(map, min, mag, 2),
                            "textureLod(map, vec2(0.375, 0.25), " + level + ")")[0];
  };
  // At that point the first level gives 0 when nearest, and 1 when linear.
  CHECK(red(Made::kNearest, Made::kLinear, "0.0") == 1);
  CHECK(red(Made::kNearest, Made::kLinear, "0.25") == 0);
  CHECK(red(0x2702, Made::kLinear, "0.25") == 25);  // NEAREST_MIPMAP_LINEAR
  CHECK(red(0x2701, Made::kNearest, "0.25") == 1);  // LINEAR_MIPMAP_NEAREST
  CHECK(red(0x2701, Made::kNearest, "0.75") == 100);
  CHECK(red(0x2703, Made::kLinear, "0.25") == 25.75F);  // LINEAR_MIPMAP_LINEAR

  Json binding = Made::binding(map, 0x2703, Made::kLinear, 2);
  binding["lod_range"] = {1, 1000};
  CHECK(sampledInCapture(capture, binding, "texture(map, vec2(0.25))")[0] == 100);
  binding = Made::binding(map);
  binding["wrap"] = {Made::kRepeat, Made::kClamp, Made::kClamp};
  CHECK(sampledInCapture(capture, binding, "texture(map, vec2(1.25))")[0] == 8);
}

TEST_CASE("a captured texture reads as its format has it", "[capture]") {
  using Made = made::Capture;
  const auto texel = [](int internalFormat, int format) {
    Made capture;
    const int map = capture.texture("map", internalFormat, {1, 1});
    const int blob =
        format == Made::kRgba ? capture.blob<std::uint8_t>({255, 188, 0, 51}) : capture.blob<std::uint8_t>({51});
    capture.step(
        {{"op", "upload"}, {"image", {map, 0, 0}}, {"format", format}, {"type", Made::kUnsignedByte}, {"blob", blob}});
    return sampledInCapture(capture, Made::binding(map), "texture(map, vec2(0.5))");
  };
  CHECK(texel(0x8229, Made::kRgba) == Colour{1, 0, 0, 1});              // R8
  CHECK(texel(0x1909, 0x1909) == Colour{0.2F, 0.2F, 0.2F, 1});          // LUMINANCE
  CHECK(texel(0x8C43, Made::kRgba)[1] == Approx(0.5029).margin(1e-4));  // SRGB8_ALPHA8
  CHECK(texel(0x8C43, Made::kRgba)[3] == 0.2F);
}

TEST_CASE("an integer that no float holds survives a capture", "[capture]") {
  made::Capture capture;
  const int map = capture.texture("map", 0x8236, {1, 1});  // R32UI
  capture.step({{"op", "upload"},
                {"image", {map, 0, 0}},
                {"format", 0x8D94},
                {"type", 0x1405},
                {"blob", capture.blob<std::uint32_t>({0x7fffff01})}});
  const int program = capture.program(
      "uniform highp usampler2D map; void main() { colour = vec4(texelFetch(map, ivec2(0), 0) & 0xffu); }");
  capture.draw(program)["textures"] = Json::array({made::Capture::binding(map)});
  CHECK(capture.at({0, 0}) == Colour{1, 0, 0, 1});
}

TEST_CASE("an incomplete texture reads black, and a warning says why", "[capture]") {
  made::Capture capture;
  const int map = capture.texture("map", made::Capture::kRgba32f, {2, 1});
  capture.upload({map, 0, 0}, {1, 1, 1, 1, 1, 1, 1, 1});
  const int program = capture.program("uniform sampler2D map; void main() { colour = texture(map, vec2(0.5)); }");
  capture.draw(program)["textures"] = Json::array({made::Capture::binding(map, 0x2702)});
  CHECK(capture.at({0, 0}) == Colour{0, 0, 0, 1});
  const std::vector<Problem> notes = capture.player().problems(Player::Notes::OnInputs);
  REQUIRE(notes.size() == 1);
  CHECK_THAT(notes[0].message, ContainsSubstring("its filter reads mipmaps"));
}

TEST_CASE("in WebGL a shader with no version is GLSL ES 1.00, and a multi-draw numbers its draws", "[capture]") {
  made::Capture capture;
  capture.program("");
  capture.index["shaders"] = {R"(#extension GL_ANGLE_multi_draw : require
    attribute vec2 at;
    varying float id;
    void main() { id = float(gl_DrawID); gl_Position = vec4(at, 0, 1); })",
                              R"(
    #ifdef GL_ES
    precision mediump float;
    varying float id;
    void main() { gl_FragColor = vec4(__VERSION__, floor(id + 0.5), 0, 0); }
    #endif)"};
  capture.index["programs"][0]["attributes"] = {{"at", 0}};
  Json& draw = capture.draw(0);
  draw["draw_id"] = 3;
  draw["arrays"] = Json::array({{{"location", 0},
                                 {"blob", capture.blob<float>({-1, -1, 3, -1, -1, 3})},
                                 {"stride", 8},
                                 {"size", 2},
                                 {"type", 0x1406}}});
  CHECK(capture.at({1, 1}) == Colour{100, 3, 0, 0});
}

}  // namespace fragstep
