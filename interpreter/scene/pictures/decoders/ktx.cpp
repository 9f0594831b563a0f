// Khronos texture files, versions 1 and 2.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/scene/pictures/decoders/decoder.h"
#include "interpreter/scene/pictures/orientation.h"
#include "interpreter/scene/pictures/texels/gpu_formats.h"

namespace fragstep {
namespace {

constexpr std::string_view kKtx1Magic = "\xabKTX 11\xbb\r\n\x1a\n";
constexpr std::string_view kKtx2Magic = "\xabKTX 20\xbb\r\n\x1a\n";
constexpr std::string_view kKtxAdvice = "save the texture uncompressed, or as BC1 to BC7";

bool startsLikeKtx(std::string_view start) { return start.starts_with(kKtx1Magic) || start.starts_with(kKtx2Magic); }

class KtxReader {
 public:
  explicit KtxReader(const EncodedPicture& file)
      : file_(file),
        version1_(file.bytes.starts_with(kKtx1Magic)),
        bigEndian_(version1_ && file.slice(12, 1) == "\4") {}

  PictureShape shape() const {
    // Both versions have the width, height, depth, layers, faces and levels in a row.
    std::array<int, 6> counts{};
    for (std::size_t index = 0; index < counts.size(); ++index) {
      counts[index] = saturatedCount(word((version1_ ? 36 : 20) + 4 * index));
    }
    const auto [width, height, depth, layers, faces, levels] = counts;
    if (faces != 1 && faces != 6) file_.damaged("a texture has one face or six");
    PictureShape declared{.size = {width, std::max(1, height)},
                          .depth = saturatedCount(static_cast<std::uint64_t>(std::max(1, layers)) * faces),
                          .levels = std::max(1, levels),
                          .dimension = faces == 6 ? ir::Dimension::Cube : ir::Dimension::Two,
                          .arrayed = layers > 0};
    if (depth <= 1) return declared;  // Some writers give a flat texture the depth 1, in place of 0.
    if (declared.depth > 1) file_.refuse("an array of volumes is not supported");
    declared.dimension = ir::Dimension::Three;
    declared.depth = depth;
    return declared;
  }

  PictureFile decode(const PictureShape& declared) const {
    PictureFile decoded = version1_ ? decodeVersion1(declared) : decodeVersion2(declared);
    // The orientation is "S=r,T=d" in version 1 and "rd" in version 2: right or left, then down or up.
    const std::string_view orientation = declared.dimension == ir::Dimension::Cube ? "" : metadata("KTXorientation");
    const Reorientation change{.mirrorColumns = orientation.find('l') != std::string_view::npos,
                               .mirrorRows = orientation.find('u') != std::string_view::npos};
    const std::string_view swizzle = metadata("KTXswizzle");
    for (std::vector<Picture>& level : decoded.levels) {
      for (Picture& picture : level) {
        picture = reoriented(std::move(picture), change);
        if (!swizzle.empty()) applySwizzle(swizzle, picture);
      }
    }
    return decoded;
  }

 private:
  std::uint32_t word(std::size_t offset) const {
    return bigEndian_ ? file_.bigEndian(offset) : file_.littleEndian(offset);
  }

  static std::size_t paddedToWords(std::size_t length) { return (length + 3) / 4 * 4; }

  // The text under a key of the key/value data; empty if the key is absent.
  std::string_view metadata(std::string_view key) const {
    const std::size_t start = version1_ ? 64 : word(56);
    const std::size_t end = start + file_.slice(start, word(60)).size();
    for (std::size_t at = start; at + 4 <= end;) {
      std::string_view entry = file_.slice(at + 4, word(at));
      at += 4 + paddedToWords(entry.size());
      if (entry.size() <= key.size() || entry.substr(0, entry.find('\0')) != key) continue;
      entry.remove_prefix(key.size() + 1);
      return entry.substr(0, entry.find('\0'));
    }
    return {};
  }

  void applySwizzle(std::string_view swizzle, Picture& picture) const {
    constexpr std::string_view kSources = "rgba01";
    if (swizzle.size() != 4 || swizzle.find_first_not_of(kSources) != std::string_view::npos) {
      file_.damaged("bad KTXswizzle");
    }
    for (Colour& pixel : picture.pixels) {
      const std::array<float, 6> sources{pixel[0], pixel[1], pixel[2], pixel[3], 0, 1};
      for (std::size_t channel = 0; channel < 4; ++channel) pixel[channel] = sources[kSources.find(swizzle[channel])];
    }
  }

  // Reads the layers, faces or slices of a level from `at`, and moves `at` past them.
  std::vector<Picture> takeLevel(std::size_t& at, const PixelFormat& format, Size size, int count,
                                 std::size_t rowAlignment) const {
    std::vector<Picture> pictures;
    for (int index = 0; index < count; ++index) {
      std::string bytes(file_.slice(at, surfaceBytes(format, size, rowAlignment)));
      at += bytes.size();
      const std::size_t swapped = bigEndian_ ? word(20) : 1;  // glTypeSize.
      for (std::size_t first = 0; swapped > 1 && swapped <= bytes.size() - first; first += swapped) {
        std::reverse(&bytes[first], &bytes[first] + swapped);
      }
      pictures.push_back(decodeSurface(format, bytes, size, rowAlignment));
    }
    return pictures;
  }

  PictureFile decodeVersion1(const PictureShape& declared) const {
    const std::optional<PixelFormat> format = pixelFormatOfOpenGl(word(16), word(24), word(28));
    if (!format) {
      file_.refuse(fmt::format("the KTX pixel format {:#06x} (an OpenGL internal format) is not supported; {}",
                               word(28), kKtxAdvice));
    }
    PictureFile decoded{.srgb = format->numeric == Numeric::Srgb};
    std::size_t at = 64 + file_.slice(64, word(60)).size();
    for (int level = 0; level < declared.levels; ++level) {
      const Size size = declared.sizeAt(level);
      const int count = declared.depthAt(level);
      // Rows should be padded to 4 bytes, but some writers pack them, which shows in the level's stated length. That
      // length is of one face for a single cube, and otherwise of the whole level.
      const std::size_t packed = surfaceBytes(*format, size);
      const bool perFace = declared.dimension == ir::Dimension::Cube && !declared.arrayed;
      const std::size_t rowAlignment = word(at) == packed * (perFace ? 1 : count) ? 1 : 4;
      at += 4;
      decoded.levels.push_back(takeLevel(at, *format, size, count, rowAlignment));
      at = paddedToWords(at);
    }
    return decoded;
  }

  PictureFile decodeVersion2(const PictureShape& declared) const {
    const std::uint32_t code = word(12);
    if (code == 0) file_.refuse(fmt::format("Basis Universal KTX files are not supported; {}", kKtxAdvice));
    if (word(44) != 0) {
      file_.refuse("KTX files with Zstandard or zlib supercompression are not supported; save the texture without it");
    }
    const std::optional<PixelFormat> format = pixelFormatOfVulkan(code);
    if (!format) file_.refuse(fmt::format("the KTX pixel format VkFormat {} is not supported; {}", code, kKtxAdvice));
    constexpr std::size_t kDescriptorFlags = 15;  // In the data format descriptor. Bit 0 marks premultiplied alpha.
    PictureFile decoded{
        .srgb = format->numeric == Numeric::Srgb,
        .premultiplied = word(52) > kDescriptorFlags && (file_.littleEndian(word(48) + kDescriptorFlags, 1) & 1) != 0};
    for (int level = 0; level < declared.levels; ++level) {
      const std::size_t entry = 80 + std::size_t{24} * level;  // In the level index, whose offsets have 64 bits.
      if (word(entry + 4) != 0) file_.damaged("a level lies past the end");
      std::size_t at = word(entry);
      decoded.levels.push_back(takeLevel(at, *format, declared.sizeAt(level), declared.depthAt(level), 1));
    }
    return decoded;
  }

  const EncodedPicture& file_;
  bool version1_;
  bool bigEndian_;
};

PictureShape measureKtx(const EncodedPicture& file) { return KtxReader(file).shape(); }
PictureFile decodeKtx(const EncodedPicture& file, const PictureShape& shape) { return KtxReader(file).decode(shape); }

}  // namespace

const PictureDecoder kKtxDecoder{"KTX", startsLikeKtx, measureKtx, decodeKtx};

}  // namespace fragstep
