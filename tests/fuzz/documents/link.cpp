#include "ui/documents/link.h"

#include <zlib.h>

#include <stdexcept>
#include <string>

#include "core/support/base64.h"
#include "core/system/paths.h"
#include "tests/fuzz/targets/targets.h"

namespace fragstep::fuzz {
namespace {

// Nearly every change to a packed link fails its checksum, so other bytes are packed here.
std::string linkAround(std::string_view bytes) {
  uLongf length = compressBound(static_cast<uLong>(bytes.size()));
  std::string packed(length, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(bytes.data()),
           static_cast<uLong>(bytes.size()));
  return "#fragstep=1." + toBase64({packed.data(), length});
}

}  // namespace

Reach link(std::string_view bytes) {
  Link read;
  try {
    read = unpackLink(looksLikeLink(bytes) ? std::string(bytes) : linkAround(bytes));
  } catch (const InputError&) {
    return Reach::Refused;
  }
  for (const auto& [path, content] : read.files) {
    if (!normalPath(appendPath("folder", path)).starts_with("folder/")) throw std::logic_error("a file escapes");
  }
  if (unpackLink(packLink(read)) != read) throw std::logic_error("a link changes when it is packed again");
  return Reach::Ran;
}

}  // namespace fragstep::fuzz
