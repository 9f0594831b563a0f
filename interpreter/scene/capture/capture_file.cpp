#include "interpreter/scene/capture/capture_file.h"

#include <fmt/format.h>
#include <zlib.h>

#include <cstdint>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "core/support/error.h"
#include "core/system/read_file.h"
#include "interpreter/scene/capture/capture_limits.h"

namespace fragstep {
namespace {

constexpr std::string_view kCaptureSignature = "fragstep capture ";
constexpr std::uint64_t kCaptureVersion = 1;
constexpr std::size_t kLongestFirstLine = 80;
constexpr std::size_t kBestDeflateRatio = 1032;

[[noreturn]] void refuseDamaged(const std::string& name, std::string_view how) {
  throw InputError(name, fmt::format("this capture is damaged: {}", how));
}

std::string inflated(std::string_view packed, std::size_t size, const std::string& name) {
  if (size / kBestDeflateRatio > packed.size()) refuseDamaged(name, "it is cut short");
  std::string bytes(size, '\0');
  auto length = static_cast<uLongf>(size);
  const int result = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &length,
                                reinterpret_cast<const Bytef*>(packed.data()), static_cast<uLong>(packed.size()));
  if (result != Z_OK || length != size) refuseDamaged(name, "it is cut short, or its bytes were changed");
  return bytes;
}

}  // namespace

std::string_view CaptureContents::blobAt(const JsonNode& number) const {
  return blobs[static_cast<std::size_t>(number.integer(0, std::ssize(blobs) - 1))];
}

bool startsLikeCapture(std::string_view bytes) { return bytes.starts_with(kCaptureSignature); }

CaptureContents unpackCapture(std::string_view file, const std::string& name) {
  const std::size_t lineEnd = file.substr(0, kLongestFirstLine).find('\n');
  if (!startsLikeCapture(file) || lineEnd == std::string_view::npos) refuseDamaged(name, "its first line is wrong");
  std::istringstream line(std::string(file.substr(0, lineEnd).substr(kCaptureSignature.size())));
  std::uint64_t version = 0;
  std::size_t indexBytes = 0;
  std::size_t allBytes = 0;
  if (line >> version && version > kCaptureVersion) {
    throw InputError(name, fmt::format("this capture has version {}, and needs a later fragstep: this one reads {}",
                                       version, kCaptureVersion));
  }
  if (!(line >> indexBytes >> allBytes) || version == 0 || indexBytes > allBytes)
    refuseDamaged(name, "its first line is wrong");
  checkFileSize(name, allBytes, limits::kCaptureBytes, "a capture once unpacked");
  checkFileSize(name, indexBytes, limits::kCaptureIndexBytes, "a capture's list of steps");

  CaptureContents contents;
  contents.bytes = std::make_shared<const std::string>(inflated(file.substr(lineEnd + 1), allBytes, name));
  contents.index = JsonNode::parse(contents.bytes->substr(0, indexBytes), name);
  std::string_view rest = std::string_view(*contents.bytes).substr(indexBytes);
  for (const JsonNode& length : contents.index.at("blobs").items()) {
    contents.blobs.push_back(rest.substr(0, static_cast<std::size_t>(length.integer(0, std::ssize(rest)))));
    rest.remove_prefix(contents.blobs.back().size());
  }
  return contents;
}

std::string packCapture(Json index, std::span<const std::string> blobs) {
  index["blobs"] = Json::array();
  for (const std::string& blob : blobs) index["blobs"].push_back(blob.size());
  std::string bytes = compactJson(index);
  const std::size_t indexBytes = bytes.size();
  for (const std::string& blob : blobs) bytes += blob;
  checkFileSize("", bytes.size(), limits::kCaptureBytes, "a capture once unpacked");

  uLongf length = compressBound(static_cast<uLong>(bytes.size()));
  std::string packed(length, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(bytes.data()),
                static_cast<uLong>(bytes.size()), Z_BEST_SPEED) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(length);
  return fmt::format("{}{} {} {}\n", kCaptureSignature, kCaptureVersion, indexBytes, bytes.size()) + packed;
}

}  // namespace fragstep
