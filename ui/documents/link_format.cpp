#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <nlohmann/json.hpp>

#include "core/source/json_node.h"
#include "core/support/base64.h"
#include "core/support/limits.h"
#include "core/support/text.h"
#include "core/support/typed_text.h"
#include "ui/documents/link.h"

namespace fragstep {
namespace {

constexpr std::string_view kLinkMark = "#fragstep=";
constexpr std::size_t kMoreThanDeflateGains = 2000;

[[noreturn]] void refuseDamagedLink() {
  throw InputError("", "this link is damaged or cut short, as chat and mail programs do to long links");
}

[[noreturn]] void refuseLargeLink() {
  throw InputError("", fmt::format("this is too much for a link, which holds {} characters, {} MiB unpacked and {} "
                                   "files; send the files instead",
                                   Link::kMostCharacters, Link::kMostBytes / limits::kMebibyte, Link::kMostFiles));
}

// A path that stays inside the link's folder on every system.
bool isPlainPath(const std::string& path) {
  const std::string closed = "/" + path + "/";
  return closed.find("//") == std::string::npos && closed.find("./") == std::string::npos &&
         closed.find(" /") == std::string::npos &&
         std::ranges::none_of(path, [](unsigned char byte) { return byte < ' ' || byte == '\\' || byte == ':'; });
}

Json invocationToJson(const Invocation& invocation) {
  Json json{{"draw", invocation.draw}, {"instance", invocation.instance}};
  if (invocation.isVertex()) {
    json["vertex"] = invocation.vertex;
  } else {
    json.update({{"x", invocation.pixel.x}, {"y", invocation.pixel.y}, {"primitive", invocation.primitive}});
  }
  return json;
}

Invocation invocationAt(const JsonNode& node) {
  const auto number = [&](std::string_view key, int most = std::numeric_limits<int>::max()) {
    return static_cast<int>(node.at(key).integer(0, most));
  };
  if (node.find("vertex")) return Invocation::ofVertex(number("draw"), number("vertex"), number("instance"));
  return Invocation::ofFragment(number("draw"), {number("x", limits::kPictureSide), number("y", limits::kPictureSide)},
                                number("primitive"), number("instance"));
}

std::string inflatedLink(std::string digits) {
  std::ranges::replace(digits, '-', '+');
  std::ranges::replace(digits, '_', '/');
  const std::optional<std::string> packed = fromBase64(digits);
  if (!packed) refuseDamagedLink();
  std::string bytes(std::min(Link::kMostBytes, packed->size() * kMoreThanDeflateGains), '\0');
  auto length = static_cast<uLongf>(bytes.size());
  const int result = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &length,
                                reinterpret_cast<const Bytef*>(packed->data()), static_cast<uLong>(packed->size()));
  if (result != Z_OK && length == Link::kMostBytes) refuseLargeLink();
  if (result != Z_OK) refuseDamagedLink();
  bytes.resize(length);
  return bytes;
}

// A line of JSON, and then the files' bytes.
Link linkOfBytes(std::string_view bytes) {
  const std::size_t lineEnd = bytes.find('\n');
  if (lineEnd > limits::kMebibyte) refuseDamagedLink();
  const JsonNode index = JsonNode::parse(std::string(bytes.substr(0, lineEnd)), "the link");
  bytes.remove_prefix(lineEnd + 1);
  Link link{.scene = index.at("scene").string()};
  for (const JsonNode& file : index.at("files").members()) {
    if (!isPlainPath(file.key())) file.fail("a link's files must lie inside its own folder");
    const auto size = static_cast<std::size_t>(file.integer(0, std::ssize(bytes)));
    link.files[file.key()] = bytes.substr(0, size);
    bytes.remove_prefix(size);
    if (link.files.size() > Link::kMostFiles) refuseLargeLink();
  }
  if (!link.files.contains(link.scene)) index.at("scene").failToBe("one of the link's files");
  if (const std::optional<JsonNode> invocation = index.find("invocation")) {
    link.invocation = invocationAt(*invocation);
    link.step = static_cast<std::size_t>(index.at("step").integer(0, std::numeric_limits<int>::max()));
  }
  return link;
}

}  // namespace

std::string packLink(const Link& link) {
  Json index{{"scene", link.scene}, {"files", Json::object()}};
  if (link.invocation) index.update({{"invocation", invocationToJson(*link.invocation)}, {"step", link.step}});
  for (const auto& [path, content] : link.files) {
    if (!isPlainPath(path)) throw InputError(path, "a link cannot hold a file of this name");
    index["files"][path] = content.size();
  }
  std::string bytes = compactJson(index) + '\n';
  for (const auto& [path, content] : link.files) bytes += content;
  if (bytes.size() >= Link::kMostBytes || link.files.size() > Link::kMostFiles) refuseLargeLink();

  uLongf length = compressBound(static_cast<uLong>(bytes.size()));
  std::string packed(length, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(bytes.data()),
           static_cast<uLong>(bytes.size()));
  std::string digits = toBase64({packed.data(), length});
  std::erase(digits, '=');
  std::ranges::replace(digits, '+', '-');
  std::ranges::replace(digits, '/', '_');
  if (digits.size() > Link::kMostCharacters) refuseLargeLink();
  return fmt::format("{}{}.{}", kLinkMark, Link::kVersion, digits);
}

bool looksLikeLink(std::string_view text) {
  text = trimmed(text);
  return text.substr(0, text.find_first_of(" \n")).find(kLinkMark) != std::string_view::npos;
}

Link unpackLink(std::string_view text) {
  if (!looksLikeLink(text)) throw InputError("", "this is not one of fragstep's links");
  text.remove_prefix(text.find(kLinkMark) + kLinkMark.size());
  int version = 0;
  text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), version).ptr - text.data());
  if (version > Link::kVersion) throw InputError("", "a newer version of fragstep made this link");
  if (version < 1 || !dropPrefix(text, ".")) refuseDamagedLink();
  // Mail wraps a long link, and a sentence may put its punctuation after it.
  std::string digits(text.substr(0, text.find_first_of(".,)>\"'")));
  std::erase_if(digits, [](unsigned char byte) { return byte <= ' '; });
  if (digits.size() > Link::kMostCharacters) refuseLargeLink();
  return linkOfBytes(inflatedLink(std::move(digits)));
}

}  // namespace fragstep
