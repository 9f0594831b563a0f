#pragma once

#include <fmt/format.h>

#include <cctype>
#include <charconv>
#include <cstddef>
#include <string>
#include <string_view>

namespace fragstep {

// A % that two hexadecimal digits do not follow stays as it is.
inline std::string percentDecoded(std::string_view uri) {
  std::string text;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = uri.data() + at + 1;
    const bool escape =
        uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += escape ? static_cast<char>(byte) : uri[at];
    if (escape) at += 2;
  }
  return text;
}

// Keeps '/' and the characters that mean nothing in a URI.
inline std::string percentEncoded(std::string_view path) {
  std::string uri;
  for (const unsigned char byte : path) {
    const bool plain =
        std::isalnum(byte) != 0 || std::string_view("/-._~").find(static_cast<char>(byte)) != std::string_view::npos;
    uri += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

}  // namespace fragstep
