#include "interpreter/scene/pictures/decoders/decoder.h"

#ifdef FRAGSTEP_HAS_WEBP
#include <webp/decode.h>
#include <webp/demux.h>

#include <cstdint>
#include <memory>
#include <utility>

#include "interpreter/scene/pictures/orientation.h"
#include "interpreter/scene/pictures/texels/pixel_format.h"
#endif

namespace fragstep {
namespace {

bool startsLikeWebp(std::string_view start) {
  return start.size() >= 12 && start.starts_with("RIFF") && start.substr(8, 4) == "WEBP";
}

#ifdef FRAGSTEP_HAS_WEBP
PictureShape measureWebp(const EncodedPicture& file) {
  Size size;
  if (WebPGetInfo(file.data(), file.bytes.size(), &size.width, &size.height) == 0) file.damaged("bad header");
  return {size};
}

Reorientation reorientationOfWebp(const WebPDemuxer* container) {
  WebPChunkIterator exif;
  if (WebPDemuxGetChunk(container, "EXIF", 1, &exif) == 0) return {};
  const std::string_view bytes(reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size);
  WebPDemuxReleaseChunkIterator(&exif);
  return reorientationOfExif(bytes);
}

// The decoder of animations takes a still picture as an animation of one frame.
PictureFile decodeWebp(const EncodedPicture& file, const PictureShape& shape) {
  const WebPData data{file.data(), file.bytes.size()};
  const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                             WebPAnimDecoderDelete);
  WebPAnimInfo info;
  std::uint8_t* canvas = nullptr;
  int milliseconds = 0;
  if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0 ||
      Size{saturatedCount(info.canvas_width), saturatedCount(info.canvas_height)} != shape.size ||
      WebPAnimDecoderGetNext(decoder.get(), &canvas, &milliseconds) == 0) {
    file.damaged("bad data");
  }
  Picture picture = decodeSurface(pixelFormatOf("R8G8B8A8"),
                                  {reinterpret_cast<const char*>(canvas), shape.size.pixels() * 4}, shape.size);
  return fileOfOnePicture(
      reoriented(std::move(picture), reorientationOfWebp(WebPAnimDecoderGetDemuxer(decoder.get()))));
}
#endif

}  // namespace

#ifdef FRAGSTEP_HAS_WEBP
const PictureDecoder kWebpDecoder{"WebP", startsLikeWebp, measureWebp, decodeWebp};
#else
const PictureDecoder kWebpDecoder{.format = "WebP", .recognises = startsLikeWebp, .missingLibrary = "libwebp"};
#endif

}  // namespace fragstep
