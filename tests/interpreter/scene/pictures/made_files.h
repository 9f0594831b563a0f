#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <string>
#include <vector>

// Picture files put together byte by byte, from their formats' specifications.
namespace fragstep::made {

// Each value as a little-endian integer of `width` bytes.
inline std::string integers(int width, std::initializer_list<std::int64_t> values) {
  std::string encoded;
  for (const std::int64_t value : values) {
    for (int byte = 0; byte < width; ++byte) encoded += static_cast<char>(value >> 8 * byte);
  }
  return encoded;
}
inline std::string bytes(std::initializer_list<std::int64_t> values) { return integers(1, values); }
inline std::string words(std::initializer_list<std::int64_t> values) { return integers(4, values); }

struct Dds {
  int width = 1;
  int height = 1;
  int format = 61;  // DXGI_FORMAT_R8_UNORM.
  int levels = 1;
  int layers = 1;
  int slices = 0;
  bool cube = false;
  int alphaMode = 0;

  std::string with(const std::string& data) const {
    return legacy(words({4}) + "DX10" + words({0, 0, 0, 0, 0}),
                  words({format, slices > 0 ? 4 : 3, cube ? 4 : 0, layers, alphaMode}) + data);
  }

  // `pixelFormat` is DDS_PIXELFORMAT, less its first word.
  std::string legacy(const std::string& pixelFormat, const std::string& data) const {
    const int caps = (cube ? 0xFE00 : 0) | (slices > 0 ? 0x200000 : 0);
    return "DDS " + words({124, 0x1007, height, width, 0, slices, levels}) + std::string(44, '\0') + words({32}) +
           pixelFormat + words({0x1000, caps, 0, 0, 0}) + data;
  }
};

struct Ktx {
  int width = 1;
  int height = 1;
  int slices = 0;
  int layers = 0;
  int faces = 1;
  std::string key;
  std::string value;

  std::string metadata() const {
    if (key.empty()) return "";
    std::string entry = key + '\0' + value + '\0';
    entry.insert(0, words({std::ssize(entry)}));
    entry.resize((entry.size() + 3) / 4 * 4);
    return entry;
  }

  // Each level must have its padding already.
  std::string version1(int type, int channels, int internalFormat, const std::vector<std::string>& levels) const {
    std::string file = "\xabKTX 11\xbb\r\n\x1a\n" +
                       words({0x04030201, type, 1, channels, internalFormat, channels, width, height, slices, layers,
                              faces, std::ssize(levels), std::ssize(metadata())}) +
                       metadata();
    for (const std::string& level : levels) file += words({std::ssize(level) / (layers == 0 ? faces : 1)}) + level;
    return file;
  }

  // As the specification asks, the smallest level comes first in the file.
  std::string version2(int format, const std::vector<std::string>& levels) const {
    const std::int64_t metadataAt = 80 + 24 * std::ssize(levels);
    std::string index;
    std::string data = metadata();
    for (std::size_t level = levels.size(); level-- > 0;) {
      const std::int64_t length = std::ssize(levels[level]);
      index.insert(0, integers(8, {metadataAt + std::ssize(data), length, length}));
      data += levels[level];
    }
    return "\xabKTX 20\xbb\r\n\x1a\n" +
           words({format, 1, width, height, slices, layers, faces, std::ssize(levels), 0, 0, 0, metadataAt,
                  std::ssize(metadata()), 0, 0, 0, 0}) +
           index + data;
  }
};

}  // namespace fragstep::made
