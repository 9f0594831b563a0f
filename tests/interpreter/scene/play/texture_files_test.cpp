#include <fmt/format.h>

#include <cmath>
#include <string>

#include "interpreter/scene/settings.h"
#include "tests/interpreter/scene/pictures/made_files.h"
#include "tests/interpreter/scene/played.h"

namespace fragstep {
namespace {

constexpr int kDxgiR8Uint = 62;
constexpr int kVulkanR8Uint = 13;

// Each character is a texel of one byte, which the integer formats hand to the shader unchanged.
std::string twoLevelCube(bool byLevel) {
  return byLevel ? "aaaabbbbccccddddeeeeffff" : "aaaaAbbbbBccccCddddDeeeeEffffF";
}

Scene sceneReading(const ScratchFolder& folder, const std::string& file, const std::string& sampler,
                   const std::string& expression, const std::string& options = "") {
  Scene scene = smallScene(fmt::format(
      "#version 450\nuniform {} t; out vec4 colour; void main() {{ colour = vec4({}); }}", sampler, expression));
  setTexture(scene, "t=" + folder.write("texture", file) + options);
  return scene;
}

float redRead(const std::string& file, const std::string& sampler, const std::string& expression,
              const std::string& options = "") {
  const ScratchFolder folder;
  const Scene scene = sceneReading(folder, file, sampler, expression, options);
  CHECK(playerNotes(scene).empty());
  return playedColour(scene)[0];
}

TEST_CASE("a file's own mip levels are sampled as they are", "[textures]") {
  const std::string dds =
      made::Dds{.width = 4, .height = 4, .format = kDxgiR8Uint, .levels = 2}.with(std::string(16, 'a') + "wxyz");
  const std::string ktx = made::Ktx{.width = 4, .height = 4}.version2(kVulkanR8Uint, {std::string(16, 'a'), "wxyz"});
  for (const std::string& file : {dds, ktx}) {
    CHECK(redRead(file, "sampler2D", "textureLod(t, vec2(0.25), 1.0)") == 'y');
    CHECK(redRead(file, "sampler2D", "textureLod(t, vec2(0.25), 5.0)", ",vflip=false") == 'w');
    CHECK(redRead(file, "sampler2D", "textureLod(t, vec2(0.25), 1.0)", ",filter=linear") == 'a');
    CHECK(redRead(file, "usampler2D", "texelFetch(t, ivec2(1), 1)", ",filter=nearest") == 'x');
    CHECK(redRead(file, "sampler2D", "textureQueryLevels(t)") == 2);
    CHECK(redRead(file, "sampler2DArray", "textureLod(t, vec3(0.25), 1.0)") == 'y');
  }
}

TEST_CASE("a file's cube faces, layers and slices keep their places at every level", "[textures]") {
  const std::string dds =
      made::Dds{.width = 2, .height = 2, .format = kDxgiR8Uint, .levels = 2, .cube = true}.with(twoLevelCube(false));
  const std::string ktx =
      made::Ktx{.width = 2, .height = 2, .faces = 6}.version2(kVulkanR8Uint, {twoLevelCube(true), "ABCDEF"});
  for (const std::string& file : {dds, ktx}) {
    CHECK(redRead(file, "samplerCube", "textureLod(t, vec3(0, -1, 0), 0.0)") == 'd');
    CHECK(redRead(file, "samplerCube", "textureLod(t, vec3(0, 0, 1), 1.0)") == 'E');
  }
  const std::string array = made::Dds{.width = 2, .format = kDxgiR8Uint, .levels = 2, .layers = 3}.with("aaAbbBccC");
  CHECK(redRead(array, "sampler2DArray", "texelFetch(t, ivec3(0, 0, 2), 1)") == 'C');
  const std::string volume = made::Dds{.width = 2, .format = kDxgiR8Uint, .levels = 3, .slices = 4}.with("aabbccddXYZ");
  CHECK(redRead(volume, "sampler3D", "texelFetch(t, ivec3(1, 0, 3), 0)") == 'd');
  CHECK(redRead(volume, "sampler3D", "texelFetch(t, ivec3(0, 0, 1), 1)") == 'Y');
  CHECK(redRead(volume, "sampler3D", "texelFetch(t, ivec3(0), 2)") == 'Z');

  const ScratchFolder folder;
  CHECK_THAT(playerNotes(sceneReading(folder, dds, "sampler2D", "texture(t, vec2(0))")),
             ContainsSubstring("the file holds a cube, but the sampler takes one picture"));
  Scene shadertoy = smallScene("void mainImage(out vec4 c, vec2 p) { c = textureLod(iChannel0, vec3(1, 0, 0), 1.0); }");
  setTexture(shadertoy, "iChannel0=" + folder.write("volume.dds", volume));
  CHECK(playedColour(shadertoy)[0] == ('X' + 'Y') / 2.0F);
}

TEST_CASE("an sRGB pixel format is decoded as a GPU would, unless the option says otherwise", "[textures]") {
  const std::string file = made::Dds{.format = 29}.with(made::bytes({128, 0, 0, 255}));
  CHECK(std::abs(redRead(file, "sampler2D", "texture(t, vec2(0))") - 0.21586F) < 1e-5F);
  CHECK(redRead(file, "sampler2D", "texture(t, vec2(0))", ",srgb=false") == 128 / 255.0F);
}

TEST_CASE("a premultiplied file is not multiplied again for SkSL", "[textures]") {
  const ScratchFolder folder;
  Scene scene = smallScene("uniform shader t; half4 main(float2 p) { return t.eval(p); }", "a.sksl");
  setTexture(scene,
             "t=" + folder.write("a", made::Dds{.format = 28, .alphaMode = 2}.with(made::bytes({51, 0, 0, 102}))));
  CHECK(playedColour(scene) == Colour{0.2F, 0, 0, 0.4F});
}

TEST_CASE("a scene's pictures are counted from their headers, before any is decoded", "[textures]") {
  // The files have no pixels, so decoding any of them would report damage.
  const ScratchFolder folder;
  const std::string header = made::Dds{.width = 8192, .height = 8192}.with("");
  Scene scene = smallScene("uniform sampler2D a, b, c; void main() { gl_FragColor = vec4(1); }");
  for (const std::string name : {"a", "b", "c"}) setTexture(scene, name + "=" + folder.write(name, header));
  CHECK_THAT(playerNotes(scene), ContainsSubstring("201326592 texels, which is past the limit of 134217728"));
  CHECK_THAT(playerNotes(scene), !ContainsSubstring("damaged"));
  // A square picture is copied to all six faces.
  CHECK_THAT(playerNotes(sceneReading(folder, header, "samplerCube", "0")), ContainsSubstring("402653184 texels"));
}

}  // namespace
}  // namespace fragstep
