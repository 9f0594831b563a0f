#include "core/system/write_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <random>
#include <system_error>
#include <utility>

#include "core/support/error.h"
#include "core/system/folders.h"
#include "core/system/native_path.h"
#include "core/system/on_desktop/event_loop.h"
#include "core/system/paths.h"

namespace fragstep {
namespace {

constexpr std::size_t kWriteBufferBytes = std::size_t{1} << 18;
constexpr int kLinkDepth = 40;
constexpr int kStandardOutput = 1;
constexpr int kStandardError = 2;

// Unlike canonicalPath, this follows a link to a file that does not exist yet.
std::string followLinks(std::string path) {
  std::error_code notALink;
  for (int depth = 0; depth < kLinkDepth; ++depth) {
    const std::string next = fromNative(std::filesystem::read_symlink(toNative(path), notALink));
    if (notALink) break;
    path = appendPath(folderOf(path), next);
  }
  return path;
}

// Replacing the file behind these names would disconnect the shell's redirection.
int standardDescriptor(const std::string& path) {
  if (path == "-" || path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1") return kStandardOutput;
  if (path == "/dev/stderr" || path == "/dev/fd/2" || path == "/proc/self/fd/2") return kStandardError;
  return -1;
}

}  // namespace

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)), descriptor_(standardDescriptor(path_)) {
  uv_stat_t old{};
  if (descriptor_ >= 0) {
    std::fflush(nullptr);
  } else if (const int failure = statFile(path_, old)) {
    if (failure != UV_ENOENT || path_.empty()) check(failure);
    openTemporary();
  } else if ((old.st_mode & S_IFMT) == S_IFREG) {
    // Renaming would get round a read-only file's protection.
    check(callFileSystem(uv_fs_access, path_.c_str(), W_OK));
    openTemporary();
    // Not every user or file system can keep the owner and permissions, and the contents matter more.
    callFileSystem(uv_fs_fchown, descriptor_, old.st_uid, old.st_gid);
    callFileSystem(uv_fs_fchmod, descriptor_, old.st_mode & 07777);
  } else {
    descriptor_ = check(callFileSystem(uv_fs_open, path_.c_str(), UV_FS_O_WRONLY, 0));
  }
}

AtomicFile::~AtomicFile() {
  close();
  if (!temporary_.empty()) tryToRemove(temporary_);
}

void AtomicFile::openTemporary() {
  target_ = followLinks(path_);
  std::random_device random;
  const auto delay = delayInterrupts();
  do {
    temporary_ = appendPath(folderOf(target_), fmt::format(".fragstep-{:08x}.tmp", random()));
    descriptor_ = callFileSystem(uv_fs_open, temporary_.c_str(), UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL, 0666);
  } while (descriptor_ == UV_EEXIST);
  check(descriptor_);
  cleanup_.emplace([temporary = temporary_] { tryToRemove(temporary); });
}

int AtomicFile::close() {
  const int descriptor = std::exchange(descriptor_, -1);
  return descriptor < 0 || descriptor == standardDescriptor(path_) ? 0 : callFileSystem(uv_fs_close, descriptor);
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
    const uv_buf_t piece = uv_buf_init(const_cast<char*>(bytes.data()), std::min(bytes.size(), kWriteBufferBytes));
    bytes.remove_prefix(check(callFileSystem(uv_fs_write, descriptor_, &piece, 1, -1)));
  }
}

void AtomicFile::commit() {
  send(std::exchange(buffer_, {}));
  // Some file systems only report a full disk now.
  const int synced = temporary_.empty() ? 0 : callFileSystem(uv_fs_fsync, descriptor_);
  if (synced != UV_EINVAL) check(synced);
  check(close());
  if (!temporary_.empty()) check(callFileSystem(uv_fs_rename, temporary_.c_str(), target_.c_str()));
  temporary_.clear();
}

int AtomicFile::check(int result) const {
  if (result >= 0) return result;
  const std::string place = path_ == "-" ? "standard output" : path_;
  const std::string message = "cannot write the file: " + causeOf(result);
  if (result == UV_EPIPE) throw ReaderGone(place, message);
  throw InputError(place, message);
}

bool isStandardOutput(const std::string& path) { return standardDescriptor(path) == kStandardOutput; }

}  // namespace fragstep
