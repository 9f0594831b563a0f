#include "interpreter/scene/pictures/picture_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/limits.h"
#include "core/system/read_file.h"
#include "tests/interpreter/scene/pictures/made_files.h"
#include "tests/support/catch.h"
#include "tests/support/refusal.h"

namespace fragstep {
namespace {

// Pillow, GraphicsMagick, libtiff and OpenEXR saved the files of this folder from one picture: these cells of 8x8
// pixels, three across and two down. A file called "turned" is stored on its side, with orientation 6.
constexpr std::string_view kCellsFolder = FRAGSTEP_SOURCE_DIR "/tests/interpreter/scene/pictures/cells/";
constexpr std::array<std::array<int, 3>, 6> kCellColours{
    {{200, 40, 40}, {40, 200, 40}, {40, 40, 200}, {200, 200, 40}, {120, 120, 120}, {0, 160, 240}}};

std::string cellsFile(const std::string& name) {
  return readFile(std::string(kCellsFolder) + name, limits::kPictureFileBytes, "a picture");
}

// Names the cells, as in "012/345" for the upright picture. A colour that is no cell's is '?'.
std::string cellsOf(const Picture& picture, float levelsOff) {
  std::string cells;
  for (int y = 4; y < picture.size.height; y += 8) {
    if (y > 4) cells += '/';
    for (int x = 4; x < picture.size.width; x += 8) {
      const Colour& pixel = picture.pixels[picture.size.indexOf({x, y})];
      const auto found = std::ranges::find_if(kCellColours, [&](const std::array<int, 3>& colour) {
        return std::equal(colour.begin(), colour.end(), pixel.begin(), [&](int level, float value) {
          return std::abs(value * 255 - static_cast<float>(level)) <= levelsOff;
        });
      });
      cells +=
          found == kCellColours.end() || pixel[3] != 1 ? '?' : static_cast<char>('0' + (found - kCellColours.begin()));
    }
  }
  return cells;
}

// A TIFF of one strip, whose tags each hold a single 16-bit value.
std::string tiffFile(const std::map<int, int>& tags, const std::string& strip) {
  std::map<int, int> all = tags;
  all.insert({{256, 1}, {257, 1}, {258, 8}, {262, 1}, {273, 8}, {279, static_cast<int>(strip.size())}});
  std::string file = "II" + made::integers(2, {42}) + made::words({8 + std::ssize(strip)}) + strip +
                     made::integers(2, {std::ssize(all)});
  for (const auto& [tag, value] : all) file += made::integers(2, {tag, 3}) + made::words({1, value});
  return file + made::words({0});
}

// `rest` is the end of a header longer than 40 bytes.
std::string bmpFile(Size size, int bits, int compression, const std::string& rest, const std::string& palette,
                    const std::string& data) {
  return "BM" + made::words({0, 0, 54 + std::ssize(rest + palette), 40 + std::ssize(rest), size.width, size.height}) +
         made::integers(2, {1, bits}) + made::words({compression, 0, 0, 0, 0, 0}) + rest + palette + data;
}

std::vector<Colour> pixelsOfFile(const std::string& bytes) { return decodePicture(bytes, "a").pixels; }

TEST_CASE("every format gives the picture that a tool saved in it", "[pictures]") {
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(kCellsFolder)) {
    const std::string name = entry.path().filename().string();
    CAPTURE(name);
    if (kOnWindows && name == "jpeg.tif") continue;  // Its libtiff is built without libjpeg.
    const bool lossy = name == "rgb.jpg" || name == "jpeg.tif" || name == "lossy.webp" || name.starts_with("dwa");
    const std::string bytes = cellsFile(name);
    CHECK(cellsOf(decodePicture(bytes, "WRONG.PNG"), lossy ? 4 : name.ends_with(".exr") ? 0.5F : 0.01F) == "012/345");
    CHECK(measurePictureFile(bytes, name).texels() == 24 * 16);
    CHECK_THAT(refusalOf([&] { decodePicture(bytes.substr(0, std::min<std::size_t>(bytes.size() / 3, 400)), "cut"); }),
               ContainsSubstring("cut: error: "));
    ++files;
  }
  CHECK(files > 30);
}

TEST_CASE("a picture that lacks its last pixels is refused", "[pictures]") {
  for (const char* name : {"rgb.bmp", "palette.bmp", "rle.bmp", "bottom-up.tga", "rle-top-down.tga", "rle-palette.tga",
                           "rgb.dds", "lossless.webp", "dwaa.exr", "none.exr"}) {
    CAPTURE(name);
    const std::string bytes = cellsFile(name);
    const std::size_t footer = std::string_view(name).ends_with(".tga") ? 26 : 0;
    CHECK_THAT(refusalOf([&] { decodePicture(bytes.substr(0, bytes.size() - footer - 6), "cut"); }),
               ContainsSubstring("cut short"));
  }
}

TEST_CASE("an EXR attribute that is longer than its file is refused before it is allocated", "[pictures]") {
  std::string bytes = cellsFile("none.exr");
  // The last of the required attributes is a float, after its type and its size.
  const std::string last("screenWindowWidth\0float\0", 24);
  const std::size_t at = bytes.find(last);
  REQUIRE(at != std::string::npos);
  bytes.insert(at + last.size() + 8, std::string("note\0string\0", 12) + made::words({0x7000'0000}) + '\0');
  CHECK_THAT(refusalOf([&] { measurePictureFile(bytes, "long"); }), ContainsSubstring("damaged"));
}

TEST_CASE("each of the eight orientations turns a picture upright", "[pictures]") {
  // EXIF says where the stored first row and first column belong: for 6, at the right and at the top.
  const std::array<std::string, 8> expected{"012/345",  "210/543",  "543/210",  "345/012",
                                            "03/14/25", "30/41/52", "52/41/30", "25/14/03"};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    CAPTURE(orientation);
    const std::string exif =
        "MM" + made::bytes({0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0, 0, 0, 0, 0});
    const std::string comment = made::bytes({0xFF, 0xFE, 0, 4}) + "hi";
    const std::string segment = made::bytes({0xFF, 0xE1, 0, std::ssize(exif) + 8, 'E', 'x', 'i', 'f', 0, 0}) + exif;
    CHECK(cellsOf(decodePicture(cellsFile("rgb.jpg").insert(2, comment + segment), "a"), 4) ==
          expected[orientation - 1]);
    const std::string chunk = made::bytes({0, 0, 0, std::ssize(exif)}) + "eXIf" + exif + made::words({0});
    CHECK(cellsOf(decodePicture(cellsFile("rgb.png").insert(33, chunk), "a"), 0.01F) == expected[orientation - 1]);

    const Picture tiff = decodePicture(tiffFile({{256, 3}, {257, 2}, {274, orientation}}, "012345"), "a");
    std::string digits;
    for (const Colour& pixel : tiff.pixels) digits += static_cast<char>(toByte(pixel[0]));
    CHECK(digits.insert(tiff.size.width, "/").substr(0, 5) == expected[orientation - 1].substr(0, 5));
  }
}

TEST_CASE("TIFF keeps its precision, and loses its premultiplication", "[pictures]") {
  CHECK(pixelsOfFile(tiffFile({{258, 16}}, made::integers(2, {1})))[0][1] == 1 / 65535.0F);
  CHECK(pixelsOfFile(tiffFile({{258, 32}, {339, 3}}, made::words({0xC0200000})))[0] == Colour{-2.5F, -2.5F, -2.5F, 1});
  CHECK(pixelsOfFile(tiffFile({{258, 16}, {339, 3}}, made::integers(2, {0x4900})))[0][0] == 10);
  // One bit a pixel, where 0 is white.
  CHECK(pixelsOfFile(tiffFile({{256, 2}, {258, 1}, {262, 0}}, made::bytes({0x80, 0}))) ==
        std::vector<Colour>{{0, 0, 0, 1}, {1, 1, 1, 1}});
  const auto withAlpha = [](int meaning) {
    return pixelsOfFile(tiffFile({{262, 2}, {277, 4}, {338, meaning}}, made::bytes({51, 0, 102, 102})))[0];
  };
  CHECK(withAlpha(1) == Colour{0.5F, 0, 1, 0.4F});
  CHECK(withAlpha(2) == Colour{0.2F, 0, 0.4F, 0.4F});
  CHECK_THAT(refusalOf([] { pixelsOfFile(tiffFile({{256, 60000}, {257, 60000}}, "ab")); }), ContainsSubstring("limit"));
}

TEST_CASE("BMP has masks, either direction, and runs", "[pictures]") {
  const std::string masks = made::words({0x0F00, 0x00F0, 0x000F, 0xF000});
  CHECK(pixelsOfFile(bmpFile({1, -2}, 16, 3, masks, "", made::words({0x3F00, 0xF00F}))) ==
        std::vector<Colour>{{1, 0, 0, 0.2F}, {0, 0, 1, 1}});
  CHECK(pixelsOfFile(bmpFile({1, 1}, 32, 0, "", "", made::bytes({255, 0, 0, 0})))[0] == Colour{0, 0, 1, 1});
  // A run of two alternating indices, a skip of one pixel, three literal indices, and the end.
  const std::string runs = made::bytes({2, 0x12, 0, 2, 1, 0, 0, 3, 0x21, 0x10, 0, 1});
  const Colour black{0, 0, 0, 1};
  const Colour red{1, 0, 0, 1};
  const Colour blue{0, 0, 1, 1};
  CHECK(pixelsOfFile(bmpFile({6, 1}, 4, 2, "", made::words({0, 0xFF0000, 0xFF}), runs)) ==
        std::vector{red, blue, black, blue, red, red});
}

TEST_CASE("TGA may run from right to left, and text is never taken for TGA", "[pictures]") {
  const std::string header = made::bytes({0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 8, 0x10});
  CHECK(pixelsOfFile(header + made::bytes({0, 255})) == std::vector<Colour>{{1, 1, 1, 1}, {0, 0, 0, 1}});
  CHECK_FALSE(startsLikePicture(made::integers(2, {'\r', '\n', ' ', ' ', ' ', ' ', ' ', ' ', ' ', ' '})));
  CHECK_FALSE(startsLikePicture("BM_TYPE shade(vec2 uv) { return uv.x; }"));
}

TEST_CASE("a GIF's canvas is transparent around its first frame", "[pictures]") {
  // A canvas of 2x1 with a blue background, and a frame of one red pixel: the LZW codes clear, 0 and end.
  const std::string gif = "GIF89a" + made::bytes({2, 0, 1, 0, 0x80, 1, 0, 255, 0, 0, 0,    0,    255, ',', 0,
                                                  0, 0, 0, 1, 0,    1, 0, 0,   2, 2, 0x44, 0x01, 0,   ';'});
  CHECK(pixelsOfFile(gif) == std::vector<Colour>{{1, 0, 0, 1}, {0, 0, 0, 0}});
  CHECK_THAT(refusalOf([&] { pixelsOfFile(gif.substr(0, gif.size() - 3)); }), ContainsSubstring("cut short"));
}

TEST_CASE("DDS has packed, float and signed pixel formats", "[pictures]") {
  const auto pixel = [](int format, const std::string& data) {
    return pixelsOfFile(made::Dds{.format = format}.with(data))[0];
  };
  CHECK(pixel(87, made::bytes({255, 0, 51, 102})) == Colour{0.2F, 0, 1, 0.4F});
  CHECK(pixel(85, made::integers(2, {0xF800})) == Colour{1, 0, 0, 1});
  CHECK(pixel(10, made::integers(2, {0x3C00, 0xC000, 0x0001, 0x3800})) == Colour{1, -2, 0x1p-24F, 0.5F});
  CHECK(pixel(51, made::bytes({-128, 127})) == Colour{-1, 1, 0, 1});
  CHECK(pixel(59, made::integers(2, {-300})) == Colour{-300, 0, 0, 1});
  CHECK(pixel(26, made::words({15 << 6 | 16 << 17 | 14 << 27})) == Colour{1, 2, 0.5F, 1});
  CHECK(pixel(67, made::words({256 | 128 << 9 | 3 << 18 | std::int64_t{24} << 27})) == Colour{256, 128, 3, 1});
  CHECK(pixel(65, made::bytes({51})) == Colour{0, 0, 0, 0.2F});

  const auto legacy = [](const std::string& format, const std::string& data) {
    return pixelsOfFile(made::Dds{}.legacy(format, data))[0];
  };
  CHECK(legacy(made::words({0x20001, 0, 16, 0xFF, 0, 0, 0xFF00}), made::bytes({51, 102})) ==
        Colour{0.2F, 0.2F, 0.2F, 0.4F});
  CHECK(legacy(made::words({4, 114, 0, 0, 0, 0, 0}), made::words({0x40200000})) == Colour{2.5F, 0, 0, 1});
  // Red and black, with every texel a third of the way from red.
  CHECK(legacy(made::words({4}) + "DXT1" + made::words({0, 0, 0, 0, 0}), made::words({0xF800, 0xAAAAAAAA})) ==
        Colour{2 / 3.0F, 0, 0, 1});
  CHECK_THAT(refusalOf([&] { legacy(made::words({4}) + "UYVY" + made::words({0, 0, 0, 0, 0}), "abcd"); }),
             ContainsSubstring("UYVY is not supported"));
  CHECK_THAT(refusalOf([] { pixelsOfFile(made::Dds{.levels = 2}.with("ab")); }), ContainsSubstring("2 mip levels"));
  CHECK_THAT(refusalOf([] { pixelsOfFile(made::Dds{.width = 4096, .height = 4096, .cube = true}.with("")); }),
             ContainsSubstring("4096x4096x6 is past the picture size limit"));
}

TEST_CASE("KTX has padded rows, an orientation and a swizzle", "[pictures]") {
  constexpr int kBytes = 0x1401;
  constexpr int kRgb = 0x1907;
  const std::vector<Colour> redOverBlue{{1, 0, 0, 1}, {0, 0, 1, 1}};
  const std::string padded = made::bytes({255, 0, 0, 9, 0, 0, 255, 9});
  const std::string packed = made::bytes({255, 0, 0, 0, 0, 255});
  CHECK(pixelsOfFile(made::Ktx{.height = 2}.version1(kBytes, kRgb, kRgb, {padded})) == redOverBlue);
  CHECK(pixelsOfFile(made::Ktx{.height = 2}.version1(kBytes, kRgb, kRgb, {packed})) == redOverBlue);
  CHECK(pixelsOfFile(made::Ktx{.height = 2}.version2(23, {packed})) == redOverBlue);
  const made::Ktx upwards{.height = 2, .key = "KTXorientation", .value = "S=r,T=u"};
  CHECK(pixelsOfFile(upwards.version1(kBytes, kRgb, kRgb, {padded}))[0] == redOverBlue[1]);
  CHECK(pixelsOfFile(made::Ktx{}.version1(0x8363, kRgb, kRgb, {made::words({0xF800})}))[0] == redOverBlue[0]);
  CHECK(pixelsOfFile(made::Ktx{.key = "KTXswizzle", .value = "rrr1"}.version2(9, {"\x33"}))[0] ==
        Colour{0.2F, 0.2F, 0.2F, 1});

  std::string bigEndian = made::Ktx{}.version1(0x1406, 0x1903, 0x822E, {made::words({0x40200000})});
  bigEndian[20] = 4;  // glTypeSize.
  for (auto word = bigEndian.begin() + 12; word != bigEndian.end(); word += 4) std::reverse(word, word + 4);
  CHECK(pixelsOfFile(bigEndian)[0] == Colour{2.5F, 0, 0, 1});

  CHECK_THAT(refusalOf([] { pixelsOfFile(made::Ktx{}.version2(0, {"a"})); }), ContainsSubstring("Basis Universal"));
  CHECK_THAT(refusalOf([] { pixelsOfFile(made::Ktx{}.version1(0, 0, 0x9274, {"12345678"})); }),
             ContainsSubstring("0x9274"));
}

}  // namespace
}  // namespace fragstep
