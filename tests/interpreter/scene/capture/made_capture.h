#pragma once

#include <initializer_list>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "interpreter/scene/capture/capture_file.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/player.h"

namespace fragstep::made {

// Writes a capture step by step. Texture 0 is the screen, which holds floats.
class Capture {
 public:
  static constexpr int kRgba = 0x1908;
  static constexpr int kRgba32f = 0x8814;
  static constexpr int kFloat = 0x1406;
  static constexpr int kUnsignedByte = 0x1401;
  static constexpr int kTexture2d = 0x0DE1;
  static constexpr int kNearest = 0x2600;
  static constexpr int kLinear = 0x2601;
  static constexpr int kRepeat = 0x2901;
  static constexpr int kClamp = 0x812F;
  static constexpr const char* kTriangle =
      "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }";

  explicit Capture(Size size = {2, 2}) { texture("screen", kRgba32f, size); }

  template <class Number>
  int blob(std::initializer_list<Number> numbers) {
    blobs.emplace_back(reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number));
    return static_cast<int>(blobs.size()) - 1;
  }

  int texture(const std::string& name, int format, Size size, int target = kTexture2d, int layers = 1) {
    index["textures"].push_back(
        {{"name", name}, {"target", target}, {"format", format}, {"size", {size.width, size.height, layers}}});
    return static_cast<int>(index["textures"].size()) - 1;
  }

  // `fragment` gives its result to `vec4 colour`.
  int program(const std::string& fragment, const std::string& vertex = kTriangle) {
    const std::size_t first = index["shaders"].size();
    index["shaders"].push_back("#version 300 es\n" + vertex);
    index["shaders"].push_back("#version 300 es\nprecision highp float;\nout vec4 colour;\n" + fragment);
    index["programs"].push_back({{"vertex", first}, {"fragment", first + 1}});
    return static_cast<int>(index["programs"].size()) - 1;
  }

  Json& step(Json step) {
    index["steps"].push_back(std::move(step));
    return index["steps"].back();
  }

  Json& draw(int program, const Json& image = {0, 0, 0}) {
    return step({{"op", "draw"},
                 {"program", program},
                 {"mode", 4},
                 {"count", 3},
                 {"colors", Json::array({image})},
                 {"state", Json::object()}});
  }

  void upload(Json image, std::initializer_list<float> texels) {
    step({{"op", "upload"}, {"image", std::move(image)}, {"format", kRgba}, {"type", kFloat}, {"blob", blob(texels)}});
  }

  static Json binding(int texture, int min = kNearest, int mag = kNearest, int levels = 1) {
    return {{"unit", 0},  {"texture", texture}, {"levels", levels},
            {"min", min}, {"mag", mag},         {"wrap", {kClamp, kClamp, kClamp}}};
  }

  std::string file() const { return packCapture(index, blobs); }
  Scene scene() const { return sceneFromText(file(), "made.capture"); }
  Player player() const {
    const Scene read = scene();
    return {read, compileScene(read)};
  }
  Colour at(Pixel pixel) const {
    const Player played = player();
    return played.render(played.chosen()).at(pixel);
  }

  Json index =
      Json::parse(R"({"api": "webgl2", "screen": 0, "shaders": [], "programs": [], "textures": [], "steps": []})");
  std::vector<std::string> blobs;
};

}  // namespace fragstep::made
