#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "interpreter/scene/capture/capture_file.h"
#include "interpreter/scene/capture/recorded_frame.h"

namespace fragstep::capture {

// Decodes the indices and the vertex arrays of draws. Draws that use the same bytes in the same way share the result.
class GeometryReader {
 public:
  explicit GeometryReader(const CaptureContents& contents) : contents_(contents) {}

  void read(const JsonNode& step, RecordedDraw& draw);  // Throws InputError.

 private:
  using Words = std::shared_ptr<const std::vector<ir::Word>>;
  struct Indices {
    Words words;
    std::uint32_t vertices = 0;  // One past the highest index.
  };

  const Indices& indicesAt(const JsonNode& node, std::uint32_t count);
  Attribute arrayAt(const JsonNode& node, std::uint32_t vertices, std::uint32_t instances);
  Words wordsOfBlob(const JsonNode& number);
  std::string_view bytesAt(const JsonNode& node) const;
  void spend(std::size_t words, const JsonNode& node);

  const CaptureContents& contents_;
  std::size_t words_ = 0;
  std::map<std::uint32_t, Words> blobs_;
  std::map<std::pair<std::string, std::uint32_t>, Indices> indices_;  // By the text of the JSON, and the count.
  std::map<std::pair<std::string, std::size_t>, Words> arrays_;
};

}  // namespace fragstep::capture
