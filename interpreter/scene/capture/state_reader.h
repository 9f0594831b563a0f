#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/source/json_node.h"
#include "interpreter/scene/capture/recorded_frame.h"

// Reads the parts of a capture's steps that need no memory of earlier steps. All throw InputError.
namespace fragstep::capture {

std::uint32_t codeAt(const JsonNode& node);

// `meaningOf` is a function of gl_codes.h.
template <class Meaning>
Meaning meaningAt(const JsonNode& node, std::optional<Meaning> (*meaningOf)(std::uint32_t)) {
  const std::optional<Meaning> meaning = meaningOf(codeAt(node));
  if (!meaning) node.failToBe("one of OpenGL's numbers for it");
  return *meaning;
}

std::vector<JsonNode> itemsAt(const JsonNode& node, std::size_t count);
std::vector<JsonNode> listAt(const JsonNode& parent, std::string_view key);  // Empty if the key is absent.
bool flagAt(const JsonNode& parent, std::string_view key);                   // False if the key is absent.
int integerAt(const JsonNode& parent, std::string_view key, int least, int most, int otherwise);
std::array<int, 4> fourIntegersAt(const JsonNode& node);  // Kept within a viewport's reach.
std::optional<Rect> scissorAt(const JsonNode& parent);

DrawState drawStateAt(const JsonNode& state);
Clear clearAt(const JsonNode& step);
TextureBinding readingAt(const JsonNode& binding);

}  // namespace fragstep::capture
