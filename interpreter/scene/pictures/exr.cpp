#include "interpreter/scene/pictures/exr.h"

#include <fmt/format.h>
#include <tinyexr.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <memory>
#include <vector>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/write_file.h"

namespace fragstep {
namespace {

[[noreturn]] void failExr(const std::string& place, std::string_view what, const char* message) {
  std::string cause = message == nullptr ? "it is damaged" : message;
  if (message != nullptr) FreeEXRErrorMessage(message);
  cause.erase(cause.find_last_not_of(" .\n") + 1);
  throw InputError(place, fmt::format("{}: {}", what, cause));
}

int exrExtent(int least, int most) {
  return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{most} - least + 1, 0, std::numeric_limits<int>::max()));
}

void checkExrHeader(const unsigned char* data, std::size_t length, const std::string& name) {
  EXRVersion version{};
  if (ParseEXRVersionFromMemory(&version, data, length) != TINYEXR_SUCCESS) {
    failExr(name, "cannot decode the picture", nullptr);
  }
  if (version.multipart != 0 || version.non_image != 0) {
    throw InputError(name, "multi-part and deep EXR files are not supported");
  }
  EXRHeader header;
  InitEXRHeader(&header);
  const std::unique_ptr<EXRHeader, int (*)(EXRHeader*)> release(&header, FreeEXRHeader);
  const char* message = nullptr;
  if (ParseEXRHeaderFromMemory(&header, &version, data, length, &message) != TINYEXR_SUCCESS) {
    failExr(name, "cannot decode the picture", message);
  }
  const Size size{exrExtent(header.data_window.min_x, header.data_window.max_x),
                  exrExtent(header.data_window.min_y, header.data_window.max_y)};
  checkPictureSize(size, name);
  if (header.tiled != 0) checkPictureSize({header.tile_size_x, header.tile_size_y}, name);
  // The library decodes every channel, wanted or not.
  if (size.pixels() * static_cast<std::size_t>(header.num_channels) > 4 * limits::kPicturePixels) {
    throw InputError(name, fmt::format("{} channels of this size are past the limit of {} values in a picture",
                                       header.num_channels, 4 * limits::kPicturePixels));
  }
}

}  // namespace

Picture decodeExr(std::string_view bytes, const std::string& name) {
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  checkExrHeader(data, bytes.size(), name);
  Picture picture{.linear = true};
  float* values = nullptr;
  const char* message = nullptr;
  if (LoadEXRFromMemory(&values, &picture.size.width, &picture.size.height, data, bytes.size(), &message) !=
      TINYEXR_SUCCESS) {
    failExr(name, "cannot decode the picture", message);
  }
  const std::unique_ptr<float, void (*)(void*)> release(values, std::free);
  picture.pixels.resize(picture.size.pixels());
  std::memcpy(picture.pixels.data(), values, picture.pixels.size() * sizeof(Colour));
  return picture;
}

void writeExr(const std::string& path, const Picture& picture) {
  // The format wants its channels in alphabetical order.
  constexpr std::string_view kChannelNames = "ABGR";
  std::array<std::vector<float>, 4> planes;
  std::array<unsigned char*, 4> planeStarts{};
  std::array<EXRChannelInfo, 4> channels{};
  std::array<int, 4> types{};
  for (std::size_t channel = 0; channel < 4; ++channel) {
    planes[channel].reserve(picture.pixels.size());
    for (const Colour& pixel : picture.pixels) planes[channel].push_back(pixel[3 - channel]);
    planeStarts[channel] = reinterpret_cast<unsigned char*>(planes[channel].data());
    channels[channel].name[0] = kChannelNames[channel];
    types[channel] = TINYEXR_PIXELTYPE_FLOAT;
  }

  EXRImage image;
  InitEXRImage(&image);
  image.num_channels = 4;
  image.images = planeStarts.data();
  image.width = picture.size.width;
  image.height = picture.size.height;
  EXRHeader header;
  InitEXRHeader(&header);
  header.num_channels = 4;
  header.channels = channels.data();
  header.pixel_types = types.data();
  header.requested_pixel_types = types.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;

  unsigned char* bytes = nullptr;
  const char* message = nullptr;
  const std::size_t length = SaveEXRImageToMemory(&image, &header, &bytes, &message);
  const std::unique_ptr<unsigned char, void (*)(void*)> release(bytes, std::free);
  if (length == 0) failExr(path, "cannot encode the picture", message);
  writeFile(path, {reinterpret_cast<const char*>(bytes), length});
}

}  // namespace fragstep
