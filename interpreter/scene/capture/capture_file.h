#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/json_node.h"

// The container of a capture: a line of text, then an index and its blobs, compressed. See docs/capture-format.md.
namespace fragstep {

struct CaptureContents {
  JsonNode index;
  std::vector<std::string_view> blobs;
  std::shared_ptr<const std::string> bytes;  // Holds the blobs.

  std::string_view blobAt(const JsonNode& number) const;
};

bool startsLikeCapture(std::string_view bytes);
CaptureContents unpackCapture(std::string_view file, const std::string& name);  // Throws InputError.
std::string packCapture(Json index, std::span<const std::string> blobs);        // Adds the key "blobs".

}  // namespace fragstep
