#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "interpreter/scene/load.h"
#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/settings.h"
#include "tests/interpreter/scene/pictures/made_files.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"
#include "ui/gl/gl_runner.h"
#include "ui/gl/gl_texture.h"
#include "ui/toolkit/opengl/headless_context.h"

namespace fragstep {
namespace {

TEST_CASE("random compressed blocks decode as the driver decodes them", "[gl]") {
  struct Case {
    int internalFormat;
    int blockBytes;
    float tolerance;  // BC6H and BC7 are exact by their specification. For the others, drivers round to bytes.
  };
  constexpr float kCoarse = 2.1F / 255;
  const auto [internalFormat, blockBytes, tolerance] = GENERATE_COPY(
      Case{0x83F0, 8, kCoarse}, Case{0x83F1, 8, kCoarse}, Case{0x83F2, 16, kCoarse}, Case{0x83F3, 16, kCoarse},
      Case{0x8DBB, 8, kCoarse}, Case{0x8DBC, 8, 2 * kCoarse}, Case{0x8DBD, 16, kCoarse}, Case{0x8DBE, 16, 2 * kCoarse},
      Case{0x8E8C, 16, 1e-6F}, Case{0x8E8E, 16, 0}, Case{0x8E8F, 16, 0});
  CAPTURE(internalFormat);
  constexpr int kSide = 254;  // The last blocks are partly outside.
  std::mt19937 random(1);
  std::string blocks(64 * 64 * static_cast<std::size_t>(blockBytes), '\0');
  std::ranges::generate(blocks, [&] { return static_cast<char>(random()); });
  // BC7's mode is the number of zeros at the start, so random bytes would seldom reach the later modes.
  for (std::size_t at = 0; internalFormat == 0x8E8C && at < blocks.size(); at += 16) {
    blocks[at] = static_cast<char>((random() | 1) << random() % 8);
  }
  const Picture ours = decodePicture(made::Ktx{kSide, kSide}.version1(0, 0, internalFormat, {blocks}), "a");

  const HeadlessContext context;
  const HeadlessContext::Use current(context);
  const GlTextureName name = GlTextureName::madeBy(glGenTextures);
  glBindTexture(GL_TEXTURE_2D, name.name());
  glCompressedTexImage2D(GL_TEXTURE_2D, 0, internalFormat, kSide, kSide, 0, static_cast<GLsizei>(blocks.size()),
                         blocks.data());
  std::vector<Colour> theirs(ours.pixels.size());
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, theirs.data());
  REQUIRE(glGetError() == GL_NO_ERROR);
  int differing = 0;
  for (std::size_t index = 0; index < 4 * theirs.size(); ++index) {
    const float mine = ours.pixels[index / 4][index % 4];
    const float other = theirs[index / 4][index % 4];
    if (mine == other || std::abs(mine - other) <= tolerance) continue;
    if (++differing < 4) UNSCOPED_INFO(fmt::format("texel {}: {} against {}", index / 4, mine, other));
  }
  CHECK(differing == 0);
}

TEST_CASE("the driver gets a file's own mip levels and cube faces", "[gl]") {
  const ScratchFolder folder;
  const auto redOnDriver = [&](const std::string& file, const char* sampler, const char* call) {
    Scene scene = sceneFromText(
        fmt::format("#version 330\nuniform {} t; out vec4 c; void main() {{ c = {}; }}", sampler, call), "a.frag");
    scene.inputs.size = {2, 2};
    setTexture(scene, "t=" + folder.write("a.dds", file));
    return renderWithGl(Player(scene, compileScene(scene))).frame.at({0, 0})[0];
  };
  constexpr int kR8Uint = 62;
  const std::string flat =
      made::Dds{.width = 4, .height = 4, .format = kR8Uint, .levels = 2}.with(std::string(16, 'a') + "wxyz");
  CHECK(redOnDriver(flat, "sampler2D", "textureLod(t, vec2(0.25), 2.0)") == 'y');
  const std::string cube = made::Dds{.width = 2, .height = 2, .format = kR8Uint, .levels = 2, .cube = true}.with(
      "aaaaAbbbbBccccCddddDeeeeEffffF");
  CHECK(redOnDriver(cube, "samplerCube", "textureLod(t, vec3(0, 0, 1), 1.0)") == 'E');
}

}  // namespace
}  // namespace fragstep
