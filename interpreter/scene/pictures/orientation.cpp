#include "interpreter/scene/pictures/orientation.h"

#include <libexif/exif-data.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <new>
#include <string>

#include "core/support/text.h"

namespace fragstep {

Reorientation reorientationOfTag(int orientation) {
  constexpr std::array<Reorientation, 8> kByTag{{{},
                                                 {.mirrorColumns = true},
                                                 {.mirrorColumns = true, .mirrorRows = true},
                                                 {.mirrorRows = true},
                                                 {.transpose = true},
                                                 {.mirrorRows = true, .transpose = true},
                                                 {.mirrorColumns = true, .mirrorRows = true, .transpose = true},
                                                 {.mirrorColumns = true, .transpose = true}}};
  return orientation < 1 || orientation > 8 ? Reorientation{} : kByTag[static_cast<std::size_t>(orientation - 1)];
}

Reorientation reorientationOfExif(std::string_view bytes) {
  dropPrefix(bytes, kExifSignature);
  const std::string withSignature = std::string(kExifSignature).append(bytes);
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(exif_data_new(), exif_data_unref);
  if (!exif) throw std::bad_alloc();
  exif_data_unset_option(exif.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
  exif_data_load_data(exif.get(), reinterpret_cast<const unsigned char*>(withSignature.data()),
                      static_cast<unsigned>(withSignature.size()));
  // The thumbnail's directory, EXIF_IFD_1, has an orientation of its own.
  const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr || entry->data == nullptr) return {};
  const ExifByteOrder order = exif_data_get_byte_order(exif.get());
  if (entry->format == EXIF_FORMAT_SHORT && entry->size >= 2) {
    return reorientationOfTag(exif_get_short(entry->data, order));
  }
  return entry->size >= 4 ? reorientationOfTag(exif_get_slong(entry->data, order)) : Reorientation{};
}

Picture reoriented(Picture picture, Reorientation change) {
  const auto [width, height] = picture.size;
  const auto rowStart = [&](int row) { return picture.pixels.begin() + std::ptrdiff_t{row} * picture.size.width; };
  for (int row = 0; change.mirrorColumns && row < height; ++row) std::reverse(rowStart(row), rowStart(row + 1));
  for (int row = 0; change.mirrorRows && row < height / 2; ++row) {
    std::swap_ranges(rowStart(row), rowStart(row + 1), rowStart(height - 1 - row));
  }
  if (!change.transpose) return picture;
  Picture transposed{.size = {height, width}, .linear = picture.linear};
  transposed.pixels.reserve(picture.pixels.size());
  for (int column = 0; column < width; ++column) {
    for (int row = 0; row < height; ++row) transposed.pixels.push_back(rowStart(row)[column]);
  }
  return transposed;
}

}  // namespace fragstep
