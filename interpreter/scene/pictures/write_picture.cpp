#include <fmt/format.h>
#include <stb_image_write.h>

#include <bit>
#include <cstdint>
#include <vector>

#include "core/support/error.h"
#include "core/system/read_file.h"
#include "core/system/write_file.h"
#include "interpreter/scene/pictures/encode_exr.h"
#include "interpreter/scene/pictures/picture.h"

namespace fragstep {
namespace {

void writePng(const std::string& path, const Picture& picture) {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(picture.pixels.size() * 4);
  for (const Colour& pixel : picture.pixels) {
    for (const float channel : pixel) bytes.push_back(toByte(channel));
  }
  std::string encoded;
  const auto append = [](void* out, void* data, int size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(append, &encoded, picture.size.width, picture.size.height, 4, bytes.data(), 0) == 0) {
    throw InputError(path, "cannot encode the picture: out of memory");
  }
  writeFile(path, encoded);
}

void writeNpy(const std::string& path, const Picture& picture) {
  using namespace std::string_view_literals;
  constexpr std::string_view kMagic = "\x93NUMPY\x01\x00"sv;
  constexpr std::size_t kHeaderBytes = 128;  // NumPy wants the values to start at a multiple of 64.
  std::string header(kMagic);
  header += {static_cast<char>(kHeaderBytes - kMagic.size() - 2), '\0'};
  header +=
      fmt::format("{{'descr': '{}f4', 'fortran_order': False, 'shape': ({}, {}, 4), }}",
                  std::endian::native == std::endian::little ? '<' : '>', picture.size.height, picture.size.width);
  header.resize(kHeaderBytes, ' ');
  header.back() = '\n';

  AtomicFile file(path);
  file.write(header);
  file.write({reinterpret_cast<const char*>(picture.pixels.data()), picture.pixels.size() * sizeof(Colour)});
  file.commit();
}

}  // namespace

Picture pictureOf(const Frame& frame, ir::Origin origin) {
  Picture picture{.size = frame.size, .linear = true};
  picture.pixels.reserve(frame.colours.size());
  for (int row = 0; row < frame.size.height; ++row) {
    const Colour* start = &frame.at({0, origin == ir::Origin::TopLeft ? row : frame.size.height - 1 - row});
    picture.pixels.insert(picture.pixels.end(), start, start + frame.size.width);
  }
  return picture;
}

PictureFormat pictureFormatOf(const std::string& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".exr") return PictureFormat::Exr;
  if (extension == ".npy") return PictureFormat::Npy;
  if (extension == ".png" || path == "-" || (extension.empty() && path.starts_with("/dev/"))) return PictureFormat::Png;
  throw InputError(path, "a picture's name must end in .png, .exr or .npy");
}

void writePicture(const std::string& path, const Picture& picture) {
  switch (pictureFormatOf(path)) {
    case PictureFormat::Png: writePng(path, picture); break;
    case PictureFormat::Exr: writeFile(path, encodeExr(picture, path)); break;
    case PictureFormat::Npy: writeNpy(path, picture); break;
  }
}

}  // namespace fragstep
