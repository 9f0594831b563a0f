#include "interpreter/scene/pictures/decoders/decoder.h"

#ifdef FRAGSTEP_HAS_OPENEXR
#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>
#include <fmt/format.h>
#include <openexr.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <ranges>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/support/limits.h"
#endif

namespace fragstep {
namespace {

bool startsLikeExr(std::string_view start) { return start.starts_with("v/1\x01"); }

#ifdef FRAGSTEP_HAS_OPENEXR
Size checkedSizeOfExrPart(exr_const_context_t context, int part, const EncodedPicture& file) {
  exr_storage_t storage{};
  exr_attr_box2i_t window{};
  const exr_attr_chlist_t* channels = nullptr;
  if (exr_get_storage(context, part, &storage) != EXR_ERR_SUCCESS ||
      exr_get_data_window(context, part, &window) != EXR_ERR_SUCCESS ||
      exr_get_channels(context, part, &channels) != EXR_ERR_SUCCESS) {
    file.damaged("bad header");
  }
  if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED) file.refuse("deep EXR files are not supported");
  const auto extent = [](std::int64_t least, std::int64_t most) {
    return most < least ? 0 : saturatedCount(static_cast<std::uint64_t>(most - least + 1));
  };
  const Size size{extent(window.min.x, window.max.x), extent(window.min.y, window.max.y)};
  checkPictureSize(size, file.name);
  Size tile;
  if (storage == EXR_STORAGE_TILED) {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    exr_get_tile_descriptor(context, part, &width, &height, nullptr, nullptr);
    tile = {saturatedCount(width), saturatedCount(height)};
    checkPictureSize(tile, file.name);
  }
  // The library decompresses every channel, wanted or not.
  if (std::max(size.pixels(), tile.pixels()) * channels->num_channels > 4 * limits::kPicturePixels) {
    file.refuse(fmt::format("{} channels of this size are past the limit of {} values in a picture",
                            channels->num_channels, 4 * limits::kPicturePixels));
  }
  return size;
}

// OpenEXR's C library passes over an optional attribute that is longer than the file, and its C++ library allocates it.
void checkExrAttributeSizes(const EncodedPicture& file) {
  std::string_view rest = file.bytes;
  const auto take = [&](std::size_t count) {
    if (count > rest.size()) file.damaged("an attribute is longer than the file");
    return std::exchange(rest, rest.substr(count)).substr(0, count);
  };
  const auto takeName = [&] { return take(std::min(rest.find('\0'), rest.size()) + 1); };
  const bool hasParts = (take(8)[5] & 0x10) != 0;
  do {
    while (takeName().size() > 1) {
      takeName();  // The attribute's type.
      std::size_t size = 0;
      for (const char byte : std::views::reverse(take(4))) size = size << 8 | static_cast<unsigned char>(byte);
      take(size);
    }
  } while (hasParts && !rest.starts_with('\0'));
}

// OpenEXR's C library checks the headers against the file's length. The C++ library allocates whatever they ask for.
PictureShape measureExr(const EncodedPicture& file) {
  std::string_view bytes = file.bytes;
  exr_context_initializer_t source = EXR_DEFAULT_CONTEXT_INITIALIZER;
  source.user_data = &bytes;
  source.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
  source.size_fn = [](exr_const_context_t, void* all) {
    return static_cast<std::int64_t>(static_cast<std::string_view*>(all)->size());
  };
  source.read_fn = [](exr_const_context_t, void* all, void* into, std::uint64_t wanted, std::uint64_t offset,
                      exr_stream_error_func_ptr_t) {
    const std::string_view from = *static_cast<std::string_view*>(all);
    return static_cast<std::int64_t>(offset > from.size() ? 0 : from.copy(static_cast<char*>(into), wanted, offset));
  };
  exr_context_t context = nullptr;
  const std::unique_ptr<exr_context_t, exr_result_t (*)(exr_context_t*)> finish(&context, exr_finish);
  const exr_result_t result = exr_start_read(&context, "EXR", &source);
  if (result != EXR_ERR_SUCCESS) file.damaged(exr_get_default_error_message(result));
  checkExrAttributeSizes(file);
  int parts = 0;
  exr_get_count(context, &parts);
  // Only the first part is decoded, but opening the file allocates tables for every part.
  for (int part = 1; part < parts; ++part) checkedSizeOfExrPart(context, part, file);
  return {checkedSizeOfExrPart(context, 0, file)};
}

// The channels that give red, green, blue and alpha. The file need not have all four.
std::array<std::string, 4> chooseExrChannels(const Imf::ChannelList& channels, const EncodedPicture& file) {
  const auto has = [&](const std::string& name) { return channels.findChannel(name) != nullptr; };
  const auto rgbaOf = [](const std::string& prefix) {
    return std::array{prefix + "R", prefix + "G", prefix + "B", prefix + "A"};
  };
  if (auto second = channels.begin(); second != channels.end() && ++second == channels.end()) {
    const std::string only = channels.begin().name();
    return {only, only, only, only};
  }
  if (has("R")) return rgbaOf("");
  if (has("Y")) return {"Y", "Y", "Y", "A"};
  std::set<std::string> layers;
  channels.layers(layers);
  std::erase_if(layers, [&](const std::string& layer) { return !has(layer + ".R"); });
  if (layers.empty()) file.refuse("the EXR file has no channel named R or Y, in any layer");
  // Blender calls the finished picture "Combined".
  const auto combined = std::ranges::find_if(layers, [](const auto& layer) { return layer.ends_with("Combined"); });
  return rgbaOf((combined == layers.end() ? *layers.begin() : *combined) + ".");
}

// Only the library's RGBA interface can rebuild colours from luminance and subsampled chroma.
void readChromaExr(Imf::IStream& stream, Picture& picture) {
  Imf::RgbaInputFile input(stream, 0);
  const Imath::Box2i window = input.dataWindow();
  std::vector<Imf::Rgba> halves(picture.pixels.size());
  input.setFrameBuffer(Imf::ComputeBasePointer(halves.data(), window), 1, picture.size.width);
  input.readPixels(window.min.y, window.max.y);
  std::ranges::transform(halves, picture.pixels.begin(),
                         [](const Imf::Rgba& pixel) { return Colour{pixel.r, pixel.g, pixel.b, pixel.a}; });
}

Picture readExr(const EncodedPicture& file, Size size) {
  Imf::StdISStream stream;
  stream.str(std::string(file.bytes));
  Imf::InputFile input(stream, 0);
  const Imath::Box2i window = input.header().dataWindow();
  if (Size{window.size().x + 1, window.size().y + 1} != size) file.damaged("bad header");
  const Imf::ChannelList& channels = input.header().channels();
  const std::array<std::string, 4> names = chooseExrChannels(channels, file);
  Picture picture{size, std::vector<Colour>(size.pixels()), true};
  if (names[0] == "Y" && channels.findChannel("RY") != nullptr) {
    stream.seekg(0);
    readChromaExr(stream, picture);
    return picture;
  }
  Imf::FrameBuffer slices;
  for (std::size_t channel = 0; channel < 4; ++channel) {
    if (channel > 0 && names[channel] == names[0]) continue;
    slices.insert(names[channel], Imf::Slice::Make(Imf::FLOAT, &picture.pixels[0][channel], window, sizeof(Colour),
                                                   sizeof(Colour) * size.width, 1, 1, channel == 3 ? 1 : 0));
  }
  input.setFrameBuffer(slices);
  input.readPixels(window.min.y, window.max.y);
  for (std::size_t channel = 1; channel < 4; ++channel) {
    if (names[channel] != names[0]) continue;
    for (Colour& pixel : picture.pixels) pixel[channel] = pixel[0];
  }
  return picture;
}

PictureFile decodeExr(const EncodedPicture& file, const PictureShape& shape) {
  try {
    return fileOfOnePicture(readExr(file, shape.size));
  } catch (const Iex::BaseExc& error) {
    // The library puts the name of the stream, which means nothing to a user, before the cause.
    const std::string_view message = error.what();
    const std::size_t nameEnd = message.rfind("\". ");
    file.damaged(nameEnd == std::string_view::npos ? message : message.substr(nameEnd + 3));
  }
}
#endif

}  // namespace

#ifdef FRAGSTEP_HAS_OPENEXR
const PictureDecoder kExrDecoder{"EXR", startsLikeExr, measureExr, decodeExr};
#else
const PictureDecoder kExrDecoder{.format = "EXR", .recognises = startsLikeExr, .missingLibrary = "OpenEXR"};
#endif

}  // namespace fragstep
