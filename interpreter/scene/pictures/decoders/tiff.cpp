#include "interpreter/scene/pictures/decoders/decoder.h"

#ifdef FRAGSTEP_HAS_TIFF
#include <fmt/format.h>
#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <memory>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "core/support/limits.h"
#include "interpreter/scene/pictures/orientation.h"
#include "interpreter/scene/pictures/texels/pixel_format.h"

static_assert(TIFFLIB_VERSION >= 20221213, "libtiff 4.5 or later is needed; or set FRAGSTEP_WITH_TIFF=OFF");
#endif

namespace fragstep {
namespace {

bool startsLikeTiff(std::string_view start) {
  using std::string_view_literals::operator""sv;
  const std::string_view magic = start.substr(0, 4);
  return magic == "II*\0"sv || magic == "MM\0*"sv || magic == "II+\0"sv || magic == "MM\0+"sv;  // '+' is BigTIFF.
}

#ifdef FRAGSTEP_HAS_TIFF
// A strip or tile may hold the largest picture, in four floats a pixel.
constexpr std::size_t kTiffChunkBytes = limits::kPicturePixels * sizeof(Colour);

// The first image of a TIFF file in memory, open in libtiff.
class OpenTiff {
 public:
  explicit OpenTiff(const EncodedPicture& file) : file_(file) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), kTiffChunkBytes);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepMessage, &error_);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keepMessage, &ignoredWarning_);
    tiff_.reset(TIFFClientOpenExt(
        "TIFF", "r", this, read, read, seek, [](thandle_t) { return 0; },
        [](thandle_t self) -> toff_t { return static_cast<OpenTiff*>(self)->file_.bytes.size(); }, nullptr, nullptr,
        options.get()));
    if (!tiff_) fail();
  }
  OpenTiff(const OpenTiff&) = delete;
  OpenTiff& operator=(const OpenTiff&) = delete;

  TIFF* get() const { return tiff_.get(); }
  [[noreturn]] void fail() const { file_.damaged(error_.data()); }

  // `Value` must be the type that libtiff gives for the tag.
  template <class Value>
  Value field(std::uint32_t tag, Value otherwise = 0) const {
    TIFFGetFieldDefaulted(get(), tag, &otherwise);
    return otherwise;
  }

  Size sizeIn(std::uint32_t widthTag, std::uint32_t heightTag) const {
    return {saturatedCount(field<std::uint32_t>(widthTag)), saturatedCount(field<std::uint32_t>(heightTag))};
  }

 private:
  using Message = std::array<char, 200>;

  [[gnu::format(printf, 4, 0)]] static int keepMessage(TIFF* /*tiff*/, void* kept, const char* /*function*/,
                                                       const char* format, va_list values) {
    Message& message = *static_cast<Message*>(kept);
    std::vsnprintf(message.data(), message.size(), format, values);
    return 1;
  }

  static tmsize_t read(thandle_t handle, void* into, tmsize_t wanted) {
    OpenTiff& self = *static_cast<OpenTiff*>(handle);
    if (self.position_ >= self.file_.bytes.size()) return 0;
    const std::size_t count = self.file_.bytes.copy(static_cast<char*>(into), wanted, self.position_);
    self.position_ += count;
    return static_cast<tmsize_t>(count);
  }

  static toff_t seek(thandle_t handle, toff_t offset, int from) {
    OpenTiff& self = *static_cast<OpenTiff*>(handle);
    self.position_ = offset + (from == SEEK_CUR ? self.position_ : from == SEEK_END ? self.file_.bytes.size() : 0);
    return self.position_;
  }

  const EncodedPicture& file_;
  toff_t position_ = 0;
  Message error_{};
  Message ignoredWarning_{};
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

// How each sample of a row is stored. libtiff has put samples of 16, 32 and 64 bits in the machine's byte order.
struct TiffSamples {
  unsigned bits = 0;
  std::uint16_t type = SAMPLEFORMAT_UINT;

  bool supported() const {
    if (type == SAMPLEFORMAT_IEEEFP) return bits == 16 || bits == 32 || bits == 64;
    return (type == SAMPLEFORMAT_UINT || type == SAMPLEFORMAT_INT) && bits >= 1 && (bits <= 16 || bits == 32);
  }

  template <class Value>
  static Value load(const unsigned char* row, std::size_t index) {
    Value value{};
    std::memcpy(&value, row + index * sizeof(Value), sizeof(Value));
    return value;
  }

  std::uint32_t integerAt(const unsigned char* row, std::size_t index) const {
    if (bits == 8) return row[index];
    if (bits == 16) return load<std::uint16_t>(row, index);
    if (bits == 32) return load<std::uint32_t>(row, index);
    std::uint32_t value = 0;
    for (std::size_t bit = index * bits; bit < (index + 1) * bits; ++bit) {
      value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1U);
    }
    return value;
  }

  float valueAt(const unsigned char* row, std::size_t index) const {
    if (bits == 64) return static_cast<float>(load<double>(row, index));
    const Numeric integers = type == SAMPLEFORMAT_INT ? Numeric::Snorm : Numeric::Unorm;
    return channelValue(integerAt(row, index), static_cast<int>(bits),
                        type == SAMPLEFORMAT_IEEEFP ? Numeric::Float : integers);
  }
};

// Calls `use(pixel, sampleNumber, row, indexInRow)` for the first `wanted` samples of every pixel, whether the file
// has strips or tiles, and interleaved samples or planes.
template <class Use>
void forEachTiffSample(const OpenTiff& tiff, Size size, std::size_t wanted, Use use) {
  const bool tiled = TIFFIsTiled(tiff.get()) != 0;
  const bool planar = tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const std::size_t stride = planar ? 1 : tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  const int stripRows = std::min(saturatedCount(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP)), size.height);
  const Size chunk = tiled ? tiff.sizeIn(TIFFTAG_TILEWIDTH, TIFFTAG_TILELENGTH) : Size{size.width, stripRows};
  const auto rowBytes = static_cast<std::size_t>(tiled ? TIFFTileRowSize(tiff.get()) : TIFFScanlineSize(tiff.get()));
  if (rowBytes == 0 || chunk.pixels() == 0) tiff.fail();
  std::vector<unsigned char> bytes(rowBytes * static_cast<std::size_t>(chunk.height));
  const auto room = static_cast<tmsize_t>(bytes.size());
  const auto readChunk = [&](Pixel corner, std::uint16_t plane) {
    const auto [x, y] = corner;
    const tmsize_t filled =
        tiled ? TIFFReadEncodedTile(tiff.get(), TIFFComputeTile(tiff.get(), x, y, 0, plane), bytes.data(), room)
              : TIFFReadEncodedStrip(tiff.get(), TIFFComputeStrip(tiff.get(), y, plane), bytes.data(), room);
    const int rows = std::min(chunk.height, size.height - y);
    if (filled < static_cast<tmsize_t>(rowBytes) * rows) tiff.fail();
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < std::min(chunk.width, size.width - x); ++column) {
        for (std::size_t sample = 0; sample < (planar ? 1 : wanted); ++sample) {
          use(Pixel{x + column, y + row}, plane + sample, &bytes[row * rowBytes], column * stride + sample);
        }
      }
    }
  };
  for (std::size_t plane = 0; plane < (planar ? wanted : 1); ++plane) {
    for (int y = 0; y < size.height; y += chunk.height) {
      for (int x = 0; x < size.width; x += chunk.width) readChunk({x, y}, static_cast<std::uint16_t>(plane));
    }
  }
}

std::vector<Colour> readTiffPalette(const OpenTiff& tiff, unsigned bits) {
  std::uint16_t* red = nullptr;
  std::uint16_t* green = nullptr;
  std::uint16_t* blue = nullptr;
  if (bits > 16 || TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, &red, &green, &blue) == 0) tiff.fail();
  std::vector<Colour> palette;
  for (std::size_t index = 0; index < std::size_t{1} << bits; ++index) {
    palette.push_back(
        {static_cast<float>(red[index]), static_cast<float>(green[index]), static_cast<float>(blue[index]), 0});
  }
  // Writers widen a palette of bytes to 16 bits in three ways: times 257, times 256, or not at all.
  const auto everyEntry = [&](auto holds) {
    return std::ranges::all_of(palette, [&](const Colour& entry) { return std::ranges::all_of(entry, holds); });
  };
  float white = 65535;
  if (everyEntry([](float value) { return std::fmod(value, 256.0F) == 0; })) white = 255 * 256;
  if (everyEntry([](float value) { return value < 256; })) white = 255;
  for (Colour& entry : palette) entry = {entry[0] / white, entry[1] / white, entry[2] / white, 1};
  return palette;
}

// Grey, palette and RGB files, at their full precision.
Picture readTiffSamples(const OpenTiff& tiff, const EncodedPicture& file, Size size, std::uint16_t photometric) {
  const TiffSamples samples{tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE),
                            tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT)};
  if (!samples.supported()) {
    file.refuse(
        fmt::format("TIFF samples of {} bits in sample format {} are not supported", samples.bits, samples.type));
  }
  const std::size_t colours = photometric == PHOTOMETRIC_RGB ? 3 : 1;
  const std::size_t stored = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  if (stored < colours) file.damaged("too few samples in a pixel");
  const std::vector<Colour> palette =
      photometric == PHOTOMETRIC_PALETTE ? readTiffPalette(tiff, samples.bits) : std::vector<Colour>{};

  Picture picture{size, std::vector<Colour>(size.pixels(), {0, 0, 0, 1}), samples.type != SAMPLEFORMAT_UINT};
  // The first extra sample is alpha even if its meaning is "unspecified", which is how Photoshop saves an alpha
  // channel.
  forEachTiffSample(tiff, size, std::min(stored, colours + 1),
                    [&](Pixel at, std::size_t sample, const unsigned char* row, std::size_t index) {
                      Colour& pixel = picture.pixels[size.indexOf(at)];
                      const float value = samples.valueAt(row, index);
                      if (sample == colours || colours == 3) {
                        pixel[sample == colours ? 3 : sample] = value;
                      } else if (palette.empty()) {
                        std::fill_n(pixel.begin(), 3, photometric == PHOTOMETRIC_MINISWHITE ? 1 - value : value);
                      } else {
                        pixel = palette[samples.integerAt(row, index)];
                      }
                    });
  std::uint16_t extras = 0;
  std::uint16_t* meanings = nullptr;
  TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &extras, &meanings);
  if (extras > 0 && meanings[0] == EXTRASAMPLE_ASSOCALPHA) unpremultiplyPicture(picture);
  return picture;
}

// YCbCr, CMYK and Lab files, which libtiff converts to RGB of 8 bits.
Picture readConvertedTiff(const OpenTiff& tiff, Size size, int orientation) {
  std::vector<std::uint32_t> packed(size.pixels());
  // Asking for the file's own orientation leaves the rows as they are stored. libtiff cannot transpose them.
  if (TIFFReadRGBAImageOriented(tiff.get(), size.width, size.height, packed.data(), orientation, 1) == 0) tiff.fail();
  Picture picture{.size = size};
  picture.pixels.reserve(packed.size());
  const auto unit = [](std::uint32_t byte) { return static_cast<float>(byte) / 255; };
  for (const std::uint32_t pixel : packed) {
    picture.pixels.push_back(
        {unit(TIFFGetR(pixel)), unit(TIFFGetG(pixel)), unit(TIFFGetB(pixel)), unit(TIFFGetA(pixel))});
  }
  return picture;
}

PictureShape measureTiff(const EncodedPicture& file) {
  const OpenTiff tiff(file);
  const Size size = tiff.sizeIn(TIFFTAG_IMAGEWIDTH, TIFFTAG_IMAGELENGTH);
  checkPictureSize(size, file.name);
  const bool tiled = TIFFIsTiled(tiff.get()) != 0;
  if (tiled) checkPictureSize(tiff.sizeIn(TIFFTAG_TILEWIDTH, TIFFTAG_TILELENGTH), file.name);
  if ((tiled ? TIFFTileSize64(tiff.get()) : TIFFStripSize64(tiff.get())) > kTiffChunkBytes) {
    file.refuse(fmt::format("a strip or tile is past the limit of {} bytes", kTiffChunkBytes));
  }
  return {size};
}

PictureFile decodeTiff(const EncodedPicture& file, const PictureShape& shape) {
  const OpenTiff tiff(file);
  const auto compression = tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION);
  if (TIFFIsCODECConfigured(compression) == 0) {
    file.refuse(fmt::format("TIFF compression {} is not supported by this build of libtiff", compression));
  }
  const int orientation = tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION);
  const bool colour = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) >= 3;
  const auto photometric =
      tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, colour ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  Picture picture;
  switch (photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_RGB:
    case PHOTOMETRIC_PALETTE: picture = readTiffSamples(tiff, file, shape.size, photometric); break;
    case PHOTOMETRIC_YCBCR:
    case PHOTOMETRIC_SEPARATED:
    case PHOTOMETRIC_CIELAB:
      if (std::array<char, 1024> reason{}; TIFFRGBAImageOK(tiff.get(), reason.data()) == 0) {
        file.refuse(fmt::format("this kind of TIFF is not supported ({})", reason.data()));
      }
      picture = readConvertedTiff(tiff, shape.size, orientation);
      break;
    default: file.refuse(fmt::format("TIFF's photometric interpretation {} is not supported", photometric));
  }
  return fileOfOnePicture(reoriented(std::move(picture), reorientationOfTag(orientation)));
}
#endif

}  // namespace

#ifdef FRAGSTEP_HAS_TIFF
const PictureDecoder kTiffDecoder{"TIFF", startsLikeTiff, measureTiff, decodeTiff};
#else
const PictureDecoder kTiffDecoder{.format = "TIFF", .recognises = startsLikeTiff, .missingLibrary = "libtiff"};
#endif

}  // namespace fragstep
