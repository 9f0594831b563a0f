#include "core/source/json_scanner.h"

#include <algorithm>
#include <utility>

#include "core/support/limits.h"

namespace fragstep {
namespace {

// Calls `found(offset, route)` for every byte outside white space, comments and the inside of strings, until
// it returns true. `route` holds the index of the current child at each open level.
template <class Found>
std::size_t scanJson(std::string_view text, Found found) {
  std::vector<std::size_t> route;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (static_cast<unsigned char>(byte) <= ' ') continue;
    if (byte == '/') {
      const bool block = text.substr(at, 2) == "/*";
      at = std::min(text.find(block ? "*/" : "\n", at + 2), text.size()) + (block ? 1 : 0);
      continue;
    }
    if (found(at, route)) return at;
    if (byte == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
    } else if (byte == '{' || byte == '[') {
      route.push_back(0);
    } else if ((byte == '}' || byte == ']') && !route.empty()) {
      route.pop_back();
    } else if (byte == ',' && !route.empty()) {
      ++route.back();
    }
  }
  return 0;
}

}  // namespace

std::size_t findJsonDepth(std::string_view text, int depth) {
  return scanJson(text, [&](std::size_t at, const std::vector<std::size_t>& route) {
    return std::ssize(route) + 1 == depth && (text[at] == '{' || text[at] == '[');
  });
}

std::size_t findJsonValue(std::string_view text, std::span<const std::size_t> route) {
  return scanJson(text, [&](std::size_t /*at*/, const std::vector<std::size_t>& current) {
    return std::ranges::equal(current, route);
  });
}

std::vector<std::string_view> findJsonKeys(std::string_view text) {
  constexpr std::size_t kEnough = 64;
  std::vector<std::string_view> keys;
  scanJson(text, [&](std::size_t at, const std::vector<std::size_t>& route) {
    if (route.size() == 1 && route[0] == keys.size() && text[at] == '"') {
      keys.push_back(text.substr(at + 1, text.find('"', at + 1) - at - 1));
    }
    return keys.size() == kEnough || std::cmp_greater(route.size(), limits::kNesting);
  });
  return keys;
}

bool looksLikeJson(std::string_view text) {
  bool object = false;
  scanJson(text, [&](std::size_t at, const std::vector<std::size_t>& route) {
    object = text[at] == '{';
    return !route.empty() || text[at] != '[';
  });
  return object;
}

}  // namespace fragstep
