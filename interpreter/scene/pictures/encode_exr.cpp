#include "interpreter/scene/pictures/encode_exr.h"

#include "core/support/error.h"

#ifdef FRAGSTEP_HAS_OPENEXR
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <cstddef>
#endif

namespace fragstep {

#ifdef FRAGSTEP_HAS_OPENEXR
std::string encodeExr(const Picture& picture, const std::string& /*name*/) {
  Imf::Header header(picture.size.width, picture.size.height);
  header.compression() = Imf::ZIP_COMPRESSION;
  Imf::FrameBuffer slices;
  for (std::size_t channel = 0; channel < 4; ++channel) {
    const std::string letter(1, "RGBA"[channel]);
    header.channels().insert(letter, Imf::Channel(Imf::FLOAT));
    slices.insert(letter, Imf::Slice::Make(Imf::FLOAT, &picture.pixels[0][channel], header.dataWindow(), sizeof(Colour),
                                           sizeof(Colour) * picture.size.width));
  }
  Imf::StdOSStream stream;
  {
    // The destructor writes the table of offsets.
    Imf::OutputFile output(stream, header, 0);
    output.setFrameBuffer(slices);
    output.writePixels(picture.size.height);
  }
  return stream.str();
}
#else
std::string encodeExr(const Picture& /*picture*/, const std::string& name) {
  throw InputError(name, "this fragstep cannot write EXR pictures, because it was built without OpenEXR");
}
#endif

}  // namespace fragstep
