#include "core/system/write_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <system_error>
#include <tuple>
#include <utility>

#include "core/support/error.h"

namespace fragstep {
namespace {

constexpr std::size_t kWriteBufferBytes = std::size_t{1} << 18;
constexpr int kLinkDepth = 40;

// Unlike std::filesystem::canonical, this follows a link to a file that does not exist yet.
std::filesystem::path followLinks(std::filesystem::path path) {
  std::error_code notALink;
  for (int depth = 0; depth < kLinkDepth; ++depth) {
    const std::filesystem::path next = std::filesystem::read_symlink(path, notALink);
    if (notALink) break;
    path = path.parent_path() / next;
  }
  return path;
}

// Replacing the file behind these would cut it off from the shell that redirected to it.
int standardDescriptor(const std::string& path) {
  if (path == "-" || path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1") return STDOUT_FILENO;
  if (path == "/dev/stderr" || path == "/dev/fd/2" || path == "/proc/self/fd/2") return STDERR_FILENO;
  return -1;
}

}  // namespace

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)) {
  struct stat old{};
  if (const int standard = standardDescriptor(path_); standard >= 0) {
    std::fflush(nullptr);
    descriptor_ = ::fcntl(standard, F_DUPFD_CLOEXEC, 0);
  } else if (::stat(path_.c_str(), &old) != 0) {
    if (errno != ENOENT || path_.empty()) fail(errno);
    openTemporary();
  } else if (S_ISREG(old.st_mode)) {
    // Renaming would get round a read-only file's protection.
    if (::access(path_.c_str(), W_OK) != 0) fail(errno);
    openTemporary();
    // Not every user or file system can keep these, and the contents matter more.
    std::ignore = ::fchown(descriptor_, old.st_uid, old.st_gid);
    std::ignore = ::fchmod(descriptor_, old.st_mode & 07777);
  } else {
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  }
  if (descriptor_ < 0) fail(errno);
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void AtomicFile::openTemporary() {
  const std::filesystem::path target = followLinks(path_);
  target_ = target.string();
  std::random_device random;
  do {
    temporary_ = (target.parent_path() / fmt::format(".fragstep-{:08x}.tmp", random())).string();
    descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  } while (descriptor_ < 0 && errno == EEXIST);
  if (descriptor_ < 0) fail(errno);
}

void AtomicFile::write(std::string_view bytes) {
  if (buffer_.size() + bytes.size() > kWriteBufferBytes) {
    send(buffer_);
    buffer_.clear();
  }
  if (bytes.size() > kWriteBufferBytes) {
    send(bytes);
  } else {
    buffer_ += bytes;
  }
}

void AtomicFile::send(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail(errno);
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void AtomicFile::commit() {
  send(buffer_);
  buffer_.clear();
  // Some file systems only report a full disk now.
  if (!temporary_.empty() && ::fsync(descriptor_) != 0 && errno != EINVAL) fail(errno);
  if (::close(std::exchange(descriptor_, -1)) != 0) fail(errno);
  if (!temporary_.empty() && ::rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
  temporary_.clear();
}

void AtomicFile::fail(int code) const {
  const std::string place = path_ == "-" ? "standard output" : path_;
  const std::string message = "cannot write the file: " + std::generic_category().message(code);
  if (code == EPIPE) throw ReaderGone(place, message);
  throw InputError(place, message);
}

bool isStandardOutput(const std::string& path) { return standardDescriptor(path) == STDOUT_FILENO; }

void writeFile(const std::string& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace fragstep
