#include "interpreter/scene/pictures/picture_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/read_file.h"
#include "interpreter/scene/pictures/decoders/decoder.h"
#include "interpreter/scene/pictures/orientation.h"

namespace fragstep {
namespace {

// Enough to recognise every format, and to hold the whole header of a DDS or KTX file.
constexpr std::size_t kPictureHeaderBytes = 256;

// TGA has no signature, so its row comes last.
constexpr std::array kPictureDecoders{&kPngDecoder, &kJpegDecoder, &kWebpDecoder, &kGifDecoder,
                                      &kBmpDecoder, &kTiffDecoder, &kHdrDecoder,  &kExrDecoder,
                                      &kDdsDecoder, &kKtxDecoder,  &kTgaDecoder};

const PictureDecoder* findDecoder(std::string_view bytes) {
  const auto found =
      std::ranges::find_if(kPictureDecoders, [&](const PictureDecoder* row) { return row->recognises(bytes); });
  return found == kPictureDecoders.end() ? nullptr : *found;
}

const PictureDecoder& decoderFor(const EncodedPicture& file) {
  checkFileSize(file.name, file.bytes.size(), limits::kPictureFileBytes, "a picture");
  const PictureDecoder* decoder = findDecoder(file.bytes);
  if (decoder == nullptr) file.refuse(fmt::format("this is not a {} picture", readablePictureFormats()));
  if (decoder->decode == nullptr) {
    file.refuse(fmt::format("this fragstep cannot read {} pictures, because it was built without {}", decoder->format,
                            decoder->missingLibrary));
  }
  return *decoder;
}

void checkPictureShape(const PictureShape& shape, const EncodedPicture& file) {
  checkPictureSize(shape.size, file.name);
  const auto [width, height] = shape.size;
  if (shape.depth > limits::kPictureSide || shape.texels() > limits::kPicturePixels) {
    file.refuse(fmt::format("{}x{}x{} is past the picture size limit of {} a side and {} pixels in all", width, height,
                            shape.depth, limits::kPictureSide, limits::kPicturePixels));
  }
  if (shape.dimension == ir::Dimension::Cube && width != height) file.damaged("the cube's faces are not square");
  const int longest = std::max({width, height, shape.dimension == ir::Dimension::Three ? shape.depth : 1});
  if (shape.levels > static_cast<int>(std::bit_width(static_cast<unsigned>(longest)))) {
    file.damaged(fmt::format("{}x{} cannot have {} mip levels", width, height, shape.levels));
  }
}

}  // namespace

Size PictureShape::sizeAt(int level) const {
  return {std::max(1, size.width >> level), std::max(1, size.height >> level)};
}

int PictureShape::depthAt(int level) const {
  return dimension == ir::Dimension::Three ? std::max(1, depth >> level) : depth;
}

void checkPictureSize(Size size, const std::string& place) {
  if (size.width < 1 || size.height < 1) {
    throw InputError(place, fmt::format("a picture of {}x{} has no pixels", size.width, size.height));
  }
  if (size.width > limits::kPictureSide || size.height > limits::kPictureSide ||
      size.pixels() > limits::kPicturePixels) {
    throw InputError(place, fmt::format("{}x{} is past the picture size limit of {} a side and {} pixels in all",
                                        size.width, size.height, limits::kPictureSide, limits::kPicturePixels));
  }
}

bool startsLikePicture(std::string_view bytes) { return findDecoder(bytes) != nullptr; }

bool isPictureFile(const std::string& path) {
  return isRegularFile(path) && startsLikePicture(readFileStart(path, kPictureHeaderBytes));
}

PictureShape measurePictureFile(std::string_view bytes, const std::string& name) {
  const EncodedPicture file{bytes, name};
  const PictureShape shape = decoderFor(file).measure(file);
  checkPictureShape(shape, file);
  return shape;
}

Size uprightSizeOf(std::string_view bytes, const std::string& name) {
  const Size stored = measurePictureFile(bytes, name).size;
  const PictureDecoder* decoder = findDecoder(bytes);
  const bool mayBeTurned = decoder == &kTiffDecoder ||
                           (decoder == &kWebpDecoder && bytes.find("EXIF") != std::string_view::npos) ||
                           bytes.substr(0, std::size_t{64} << 10).find(kExifSignature) != std::string_view::npos;
  return mayBeTurned ? decodePicture(bytes, name).size : stored;
}

PictureFile decodePictureFile(std::string_view bytes, const std::string& name) {
  const EncodedPicture file{bytes, name};
  const PictureShape shape = measurePictureFile(bytes, name);
  PictureFile decoded = decoderFor(file).decode(file, shape);
  decoded.shape = shape;
  return decoded;
}

Picture decodePicture(std::string_view bytes, const std::string& name) {
  return std::move(decodePictureFile(bytes, name).levels.front().front());
}

Picture readPicture(const std::string& path) {
  return decodePicture(readFile(path, limits::kPictureFileBytes, "a picture"), path);
}

std::optional<ir::Dimension> declaredDimensionOf(const std::string& path) {
  if (!isRegularFile(path)) return std::nullopt;
  try {
    const std::string header = readFileStart(path, kPictureHeaderBytes);
    const PictureDecoder* decoder = findDecoder(header);
    if (decoder != &kDdsDecoder && decoder != &kKtxDecoder) return std::nullopt;
    const ir::Dimension dimension = decoder->measure({header, path}).dimension;
    return dimension == ir::Dimension::Two ? std::nullopt : std::optional(dimension);
  } catch (const InputError&) {
    return std::nullopt;  // Loading the texture reports the error.
  }
}

std::string readablePictureFormats() {
  std::vector<std::string_view> names;
  for (const PictureDecoder* decoder : kPictureDecoders) {
    if (decoder->decode != nullptr) names.push_back(decoder->format);
  }
  return fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

}  // namespace fragstep
