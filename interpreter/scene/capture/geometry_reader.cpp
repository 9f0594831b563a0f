#include "interpreter/scene/capture/geometry_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "interpreter/scene/capture/capture_limits.h"
#include "interpreter/scene/capture/gl_codes.h"
#include "interpreter/scene/capture/state_reader.h"
#include "interpreter/scene/play/uniform_table.h"

namespace fragstep::capture {
namespace {

constexpr int kLargest = std::numeric_limits<int>::max();
constexpr int kLastLocation = 63;
constexpr std::uint32_t kRestart = std::numeric_limits<std::uint32_t>::max();

struct ArrayLayout {
  gl_codes::ComponentType type;
  int components = 4;
  bool normalized = false;
  bool integer = false;

  std::size_t bytes() const { return type.packed ? 4 : static_cast<std::size_t>(components * type.bits / 8); }

  ir::Word component(const unsigned char* element, int index) const {
    const int bits = type.packed && index == 3 ? 2 : type.bits;
    const std::uint32_t stored = bitsAt(element, index * type.bits, bits);
    const bool isSigned = type.numeric == Numeric::Sint;
    if (integer) return isSigned ? static_cast<ir::Word>(signExtended(stored, bits)) : stored;
    const bool isFraction = normalized && type.numeric != Numeric::Float;
    const Numeric fraction = isSigned ? Numeric::Snorm : Numeric::Unorm;
    return std::bit_cast<ir::Word>(channelValue(stored, bits, isFraction ? fraction : type.numeric));
  }
};

const unsigned char* unsignedBytes(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

std::uint32_t countAt(const JsonNode& parent, std::string_view key, int otherwise) {
  return static_cast<std::uint32_t>(integerAt(parent, key, 0, kLargest, otherwise));
}

}  // namespace

void GeometryReader::spend(std::size_t words, const JsonNode& node) {
  words_ += words;
  if (words_ <= limits::kCaptureWords) return;
  node.fail(fmt::format("the vertices and indices are past the limit of {} numbers in all", limits::kCaptureWords));
}

std::string_view GeometryReader::bytesAt(const JsonNode& node) const {
  const std::string_view blob = contents_.blobAt(node.at("blob"));
  return blob.substr(std::min<std::size_t>(countAt(node, "offset", 0), blob.size()));
}

GeometryReader::Words GeometryReader::wordsOfBlob(const JsonNode& number) {
  Words& known = blobs_[codeAt(number)];
  if (known) return known;
  const std::string_view bytes = contents_.blobAt(number);
  spend(bytes.size() / sizeof(ir::Word), number);
  std::vector<ir::Word> words(bytes.size() / sizeof(ir::Word));
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), words.size() * sizeof(ir::Word));
  return known = std::make_shared<const std::vector<ir::Word>>(std::move(words));
}

const GeometryReader::Indices& GeometryReader::indicesAt(const JsonNode& node, std::uint32_t count) {
  Indices& known = indices_[{compactJson(node.value()), count}];
  if (known.words) return known;
  const gl_codes::ComponentType type = meaningAt(node.at("type"), gl_codes::componentTypeOf);
  if (type.numeric != Numeric::Uint || type.packed) node.at("type").failToBe("an unsigned type");
  const std::string_view bytes = bytesAt(node);
  const auto size = static_cast<std::size_t>(type.bits / 8);
  const std::optional<JsonNode> restartNode = node.find("restart");
  const std::int64_t restart = restartNode ? std::int64_t{codeAt(*restartNode)} : -1;
  const auto base = static_cast<std::uint32_t>(integerAt(node, "base_vertex", -kLargest, kLargest, 0));
  const std::size_t present = std::min<std::size_t>(count, bytes.size() / size);
  spend(present, node);
  std::vector<ir::Word> words(present);
  for (std::size_t at = 0; at < present; ++at) {
    const std::uint32_t stored = bitsAt(unsignedBytes(bytes) + at * size, 0, type.bits);
    words[at] = stored == restart ? kRestart : stored + base;
    if (words[at] != kRestart) known.vertices = std::max(known.vertices, words[at] + 1);
  }
  known.words = std::make_shared<const std::vector<ir::Word>>(std::move(words));
  return known;
}

Attribute GeometryReader::arrayAt(const JsonNode& node, std::uint32_t vertices, std::uint32_t instances) {
  Attribute array;
  const bool integer = flagAt(node, "integer");
  if (integer) array.constant[3] = 1;
  if (const auto value = node.find("value")) {
    std::ranges::transform(itemsAt(*value, 4), array.constant.begin(), [&](const JsonNode& item) {
      return wordOfNumber(item.number(), integer ? ir::Scalar::Int : ir::Scalar::Float);
    });
    return array;
  }
  const ArrayLayout layout{meaningAt(node.at("type"), gl_codes::componentTypeOf),
                           static_cast<int>(node.at("size").integer(1, 4)), flagAt(node, "normalized"), integer};
  const auto stride = static_cast<std::size_t>(node.at("stride").integer(1, kLargest));
  array.components = static_cast<std::uint32_t>(layout.components);
  array.divisor = countAt(node, "divisor", 0);
  const std::uint32_t offset = countAt(node, "offset", 0);
  const bool holdsWords = layout.type.bits == 32 && (integer || layout.type.numeric == Numeric::Float);
  if (holdsWords && (stride | offset) % sizeof(ir::Word) == 0) {
    array.words = wordsOfBlob(node.at("blob"));
    array.stride = static_cast<std::uint32_t>(stride / sizeof(ir::Word));
    array.offset = offset / sizeof(ir::Word);
    return array;
  }

  const std::string_view bytes = bytesAt(node);
  const std::size_t wanted =
      array.divisor > 0 ? (std::size_t{instances} + array.divisor - 1) / array.divisor : vertices;
  const std::size_t present = bytes.size() < layout.bytes() ? 0 : (bytes.size() - layout.bytes()) / stride + 1;
  const std::size_t elements = std::min(wanted, present);
  Words& known = arrays_[{compactJson(node.value()), elements}];
  if (!known) {
    spend(elements * array.components, node);
    std::vector<ir::Word> words;
    words.reserve(elements * array.components);
    for (std::size_t element = 0; element < elements; ++element) {
      for (int index = 0; index < layout.components; ++index)
        words.push_back(layout.component(unsignedBytes(bytes) + element * stride, index));
    }
    known = std::make_shared<const std::vector<ir::Word>>(std::move(words));
  }
  array.words = known;
  return array;
}

void GeometryReader::read(const JsonNode& step, RecordedDraw& draw) {
  Geometry& geometry = draw.geometry;
  geometry.topology = meaningAt(step.at("mode"), gl_codes::topologyOf);
  geometry.firstProvokes = flagAt(step.at("state"), "first_provokes");
  geometry.count = countAt(step, "count", 0);
  geometry.instances = countAt(step, "instances", 1);
  std::uint32_t vertices = 0;
  if (const auto node = step.find("indices")) {
    const Indices& indices = indicesAt(*node, geometry.count);
    geometry.indices = indices.words;
    geometry.count = static_cast<std::uint32_t>(indices.words->size());
    geometry.restartIndex = kRestart;
    vertices = indices.vertices;
  } else {
    geometry.first = countAt(step, "first", 0);
    vertices = geometry.first + geometry.count;
  }
  for (const JsonNode& array : listAt(step, "arrays")) {
    const auto location = static_cast<int>(array.at("location").integer(0, kLastLocation));
    draw.arrays[location] = arrayAt(array, vertices, geometry.instances);
  }
}

}  // namespace fragstep::capture
