#include "ui/documents/stored_path.h"

#include <fmt/format.h>

#include <cstdlib>

#include "core/system/paths.h"

namespace fragstep {

std::string lastingPath(const std::string& path) {
  const std::string whole = absolutePath(path);
  const std::string folder = canonicalPath(folderOf(whole));
  return path.empty() ? path : folder.empty() ? whole : appendPath(folder, fileNameOf(whole));
}

std::string escapePath(std::string_view path) {
  std::string escaped;
  for (const char byte : path) {
    const bool plain = byte != '%' && (byte & 0x80) == 0;
    escaped += plain ? std::string(1, byte) : fmt::format("%{:02X}", byte & 0xFF);
  }
  return escaped;
}

std::string unescapePath(const std::string& escaped) {
  std::string path;
  for (std::size_t at = 0; at < escaped.size(); at += escaped[at] == '%' ? 3 : 1) {
    path += escaped[at] == '%' ? static_cast<char>(std::strtol(escaped.substr(at + 1, 2).c_str(), nullptr, 16))
                               : escaped[at];
  }
  return path;
}

}  // namespace fragstep
