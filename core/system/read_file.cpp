#include "core/system/read_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/environment.h"
#include "core/system/native_path.h"

namespace fragstep {
namespace {

[[noreturn]] void failToRead(const std::string& path) {
  const int code = errno;
  const std::string cause = code == EISDIR ? "it is a folder" : std::generic_category().message(code);
  throw InputError(path, "cannot read the file: " + cause);
}

}  // namespace

std::string readFileStart(const std::string& path, std::size_t count) {
  const OpenFile file(std::fopen(path.c_str(), "rb"));
  if (!file) failToRead(path);

  std::error_code noSize;
  const std::uintmax_t size = std::filesystem::file_size(toNative(path), noSize);
  // One byte more than the file holds, so that the first read already meets its end.
  std::size_t wanted = std::min<std::uintmax_t>(count, noSize ? 4096 : size + 1);
  std::string bytes;
  while (bytes.size() < wanted) {
    const std::size_t had = bytes.size();
    bytes.resize(wanted);
    bytes.resize(had + std::fread(bytes.data() + had, 1, wanted - had, file.get()));
    if (std::ferror(file.get()) != 0) failToRead(path);
    if (bytes.size() < wanted) break;
    wanted = std::min(count, wanted * 2);
  }
  return bytes;
}

void checkFileSize(const std::string& path, std::size_t size, std::size_t limit, std::string_view kind) {
  if (size <= limit) return;
  throw InputError(path, fmt::format("the file is larger than the size limit of {:g} MiB for {}",
                                     static_cast<double>(limit) / limits::kMebibyte, kind));
}

std::string readFile(const std::string& path, std::size_t limit, std::string_view kind) {
  std::error_code noSize;
  const std::uintmax_t size = std::filesystem::file_size(toNative(path), noSize);
  if (!noSize) checkFileSize(path, size, limit, kind);
  std::string bytes = readFileStart(path, limit + 1);
  checkFileSize(path, bytes.size(), limit, kind);
  return bytes;
}

bool isRegularFile(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(toNative(path), ignored);
}

bool isPipeOrDevice(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_other(toNative(path), ignored);
}

bool isSameFile(const std::string& first, const std::string& second) {
  std::error_code ignored;
  return std::filesystem::equivalent(toNative(first), toNative(second), ignored);
}

std::string extensionOf(std::string_view path) {
  std::string extension = fromNative(toNative(path).extension());
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

}  // namespace fragstep
