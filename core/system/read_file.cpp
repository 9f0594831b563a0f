#include "core/system/read_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <map>
#include <memory>
#include <mutex>
#include <system_error>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/environment.h"
#include "core/system/folders.h"
#include "core/system/native_path.h"

namespace fragstep {
namespace {

[[noreturn]] void failToRead(const std::string& path) {
  const int code = errno;
  const std::string cause = isFolder(path) ? "it is a folder" : std::generic_category().message(code);
  throw InputError(path, "cannot read the file: " + cause);
}

// Windows has no such file, so the name stands for the stream itself.
bool namesOwnInput(const std::string& path) { return kOnWindows && path == "/dev/stdin"; }

OpenFile openToRead(const std::string& path) {
  OpenFile file(namesOwnInput(path) ? stdin : std::fopen(path.c_str(), "rb"));
  if (!file) failToRead(path);
  return file;
}

// Extends `bytes` to `count`, or to the end of the file.
void readUpTo(std::FILE* file, const std::string& path, std::size_t count, std::string& bytes) {
  constexpr std::size_t kSmallestRead = 4096;
  // One byte more than the file holds, so that the first read already meets its end.
  const auto firstRead = static_cast<std::size_t>(fileStampOf(path).size + 1);
  while (bytes.size() < count && std::feof(file) == 0) {
    const std::size_t had = bytes.size();
    bytes.resize(std::min(count, std::max({kSmallestRead, firstRead, 2 * had})));
    bytes.resize(had + std::fread(bytes.data() + had, 1, bytes.size() - had, file));
    if (std::ferror(file) != 0) failToRead(path);
  }
}

struct AllowedPipe {
  std::mutex mutex;
  OpenFile file;
  std::string bytesSoFar;
};

struct AllowedPipes {
  std::mutex mutex;
  std::map<std::string, std::shared_ptr<AllowedPipe>> byPath;
};

AllowedPipes& allowedPipes() {
  static AllowedPipes pipes;
  return pipes;
}

std::shared_ptr<AllowedPipe> findAllowedPipe(const std::string& path) {
  const std::lock_guard lock(allowedPipes().mutex);
  const auto found = allowedPipes().byPath.find(path);
  return found != allowedPipes().byPath.end() ? found->second : nullptr;
}

}  // namespace

void allowPipe(const std::string& path) {
  const std::lock_guard lock(allowedPipes().mutex);
  allowedPipes().byPath.erase(path);
  if (isPipeOrDevice(path)) allowedPipes().byPath.emplace(path, std::make_shared<AllowedPipe>());
}

void refusePipeOrDevice(const std::string& path) {
  if (isPipeOrDevice(path)) throw InputError(path, "this is a pipe or a device, not a file");
}

std::string readFileStart(const std::string& path, std::size_t count) {
  if (const std::shared_ptr<AllowedPipe> pipe = findAllowedPipe(path); pipe && isPipeOrDevice(path)) {
    const std::lock_guard lock(pipe->mutex);
    if (!pipe->file) pipe->file = openToRead(path);
    readUpTo(pipe->file.get(), path, count, pipe->bytesSoFar);
    return pipe->bytesSoFar.substr(0, count);
  }
  refusePipeOrDevice(path);
  std::string bytes;
  readUpTo(openToRead(path).get(), path, count, bytes);
  return bytes;
}

std::string readFilePart(const std::string& path, std::uint64_t offset, std::size_t count) {
  refusePipeOrDevice(path);
  std::ifstream file(toNative(path), std::ios::binary);
  if (!file) failToRead(path);
  std::string bytes(count, '\0');
  file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(count));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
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
  return namesOwnInput(path) || std::filesystem::is_other(toNative(path), ignored);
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
