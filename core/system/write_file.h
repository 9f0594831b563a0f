#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/support/error.h"
#include "core/system/interrupts.h"

namespace fragstep {

// The other end of a pipe was closed.
class ReaderGone : public InputError {
 public:
  using InputError::InputError;
};

// Streams into a temporary file that replaces `path` on `commit`, so that a failure leaves the old file whole.
// The old file's permissions are kept and symbolic links are followed. "-" is standard output, which like devices
// and pipes is written directly. Every failure throws an InputError that gives its cause.
class AtomicFile {
 public:
  explicit AtomicFile(std::string path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);  // Buffered, so small pieces are cheap.
  void commit();

 private:
  void openTemporary();
  void send(std::string_view bytes);
  int close();
  int check(int result) const;  // Throws for a libuv error code, and gives any other result back.

  std::string path_;
  std::string target_;
  std::string temporary_;  // Empty when writing directly.
  std::string buffer_;
  int descriptor_ = -1;
  std::optional<InterruptCleanup> cleanup_;
};

bool isStandardOutput(const std::string& path);

void writeFile(const std::string& path, std::string_view bytes);

}  // namespace fragstep
