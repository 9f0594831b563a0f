#include "interpreter/scene/pictures/picture.h"

#include <cmath>
#include <cstring>
#include <limits>

#include "tests/support/catch.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {
namespace {

using std::string_view_literals::operator""sv;

// Two grey pixels of 16 bits: 1 and 32768.
constexpr std::string_view kDeepPng =
    "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00\x00\x01\x10\x00"
    "\x00\x00\x00\x81\xd9\xfc\x15\x00\x00\x00\x0d\x49\x44\x41\x54\x78\x9c\x63\x60\x60\x6c\x60\x00\x00\x01\x08"
    "\x00\x82\x36\x8c\x76\xa3\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60\x82"sv;

// One pixel whose coefficients are all zero, which is the level 128.
constexpr std::string_view kGreyJpeg =
    "\xff\xd8\xff\xdb\x00\x43\x00\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01"
    "\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01"
    "\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\xff\xc0\x00\x0b\x08\x00\x01"
    "\x00\x01\x01\x01\x11\x00\xff\xc4\x00\x14\x00\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
    "\x00\x00\xff\xc4\x00\x14\x10\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\xff\xda"
    "\x00\x08\x01\x01\x00\x00\x3f\x00\x3f\xff\xd9"sv;

Picture oddValues() {
  return {{2, 2}, {{0, 0.5F, 1, 1}, {-1, 2, 0.2F, 0}, {1e-20F, 1e20F, 0.1F, 0.25F}, {1, 0, 0, 1}}};
}

TEST_CASE("PNG clamps and rounds to eight bits", "[pictures]") {
  const ScratchFolder folder;
  writePicture(folder.path("a.PNG"), oddValues());
  const Picture read = readPicture(folder.path("a.PNG"));
  REQUIRE(read.size == Size{2, 2});
  CHECK(read.pixels[0] == Colour{0, 128 / 255.0F, 1, 1});
  CHECK(read.pixels[1] == Colour{0, 1, 51 / 255.0F, 0});
  CHECK(toByte(std::numeric_limits<float>::quiet_NaN()) == 0);
}

TEST_CASE("EXR keeps every float", "[pictures]") {
  const ScratchFolder folder;
  Picture picture = oddValues();
  picture.pixels[3][1] = std::numeric_limits<float>::infinity();
  writePicture(folder.path("a.exr"), picture);
  const Picture read = readPicture(folder.path("a.exr"));
  CHECK(read.pixels == picture.pixels);
  CHECK(read.linear);
}

TEST_CASE("a .npy file is a padded header and then the floats", "[pictures]") {
  const ScratchFolder folder;
  writePicture(folder.path("a.npy"), {{1, 2}, {{1, 2, 3, 4}, {5, 6, 7, -8}}});
  const std::string bytes = folder.read("a.npy");
  REQUIRE(bytes.size() == 128 + 32);
  CHECK(bytes.starts_with("\x93NUMPY\x01\x00\x76\x00{'descr': '<f4', 'fortran_order': False, 'shape': (2, 1, 4), }"sv));
  CHECK(bytes[127] == '\n');
  float last = 0;
  std::memcpy(&last, &bytes[bytes.size() - 4], 4);
  CHECK(last == -8);
}

TEST_CASE("16-bit PNG, JPEG and HDR are read", "[pictures]") {
  const Picture deep = decodePicture(kDeepPng, "a");
  CHECK(deep.pixels[0][0] == 1 / 65535.0F);
  CHECK(deep.pixels[1] == Colour{32768 / 65535.0F, 32768 / 65535.0F, 32768 / 65535.0F, 1});
  CHECK(decodePicture(kGreyJpeg, "a").pixels.at(0)[1] == 128 / 255.0F);
  // Each mantissa is over 256, times two to the exponent less 128.
  const Picture bright = decodePicture("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x83", "a");
  CHECK(bright.pixels.at(0) == Colour{4, 2, 1, 1});
  const Picture packed = decodePicture(
      "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\x08\x88\x80\x88\x40\x88\x20\x88\x83"sv, "a");
  CHECK(packed.pixels.at(7) == Colour{4, 2, 1, 1});
}

TEST_CASE("a picture that is too large is refused from its header", "[pictures]") {
  std::string png(kDeepPng);
  png.replace(16, 8, "\0\1\0\0\0\1\0\0"sv);
  CHECK_THAT(refusalOf([&] { decodePicture(png, "a.png"); }),
             ContainsSubstring("65536x65536 is past the picture size limit"));
  CHECK_THAT(refusalOf([] { decodePicture("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16000 +X 16000\n", "a.hdr"); }),
             ContainsSubstring("picture size limit"));
}

TEST_CASE("a damaged picture is refused", "[pictures]") {
  const ScratchFolder folder;
  for (const char* name : {"a.png", "a.exr"}) {
    writePicture(folder.path(name), oddValues());
    const std::string bytes = folder.read(name);
    for (std::size_t length = 0; length + 16 < bytes.size(); length += 7) {
      CHECK_THAT(refusalOf([&] { decodePicture(bytes.substr(0, length), "cut"); }), ContainsSubstring("cut: error: "));
    }
  }
  CHECK_THAT(refusalOf([] { decodePicture("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\x08\x88"sv, "a"); }),
             ContainsSubstring("cut short"));
  CHECK_THAT(refusalOf([] { decodePicture("8BPS", "a"); }), ContainsSubstring("this is not a PNG, JPEG, "));
}

TEST_CASE("a picture has the top row first, whatever the shader's origin", "[pictures]") {
  Frame frame({1, 2});
  frame.colours = {{1, 0, 0, 0}, {2, 0, 0, 0}};
  CHECK(pictureOf(frame, ir::Origin::BottomLeft).pixels[0][0] == 2);
  CHECK(pictureOf(frame, ir::Origin::TopLeft).pixels[0][0] == 1);
}

}  // namespace
}  // namespace fragstep
