#include "core/system/environment.h"

#include <fcntl.h>
#include <unistd.h>
#include <uv.h>

#include <csignal>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "core/system/interrupts.h"

namespace fragstep {
namespace {

OpenFile copyOfStream(int descriptor, const char* mode) {
  const int copy = ::fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  return OpenFile(copy < 0 ? nullptr : ::fdopen(copy, mode));
}

}  // namespace

bool standardErrorIsTerminal() { return uv_guess_handle(STDERR_FILENO) == UV_TTY; }

bool runsAsRoot() { return ::geteuid() == 0; }

void takeOverSignals() {
  // libuv aborts if it is given the number of a closed standard stream. Opened the wrong way, the stream still fails.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  cleanUpOnInterrupts();
}

void keepFreedMemory() {
#ifdef __GLIBC__
  ::mallopt(M_MMAP_THRESHOLD, 32 << 20);  // The most that glibc allows.
  ::mallopt(M_TRIM_THRESHOLD, 512 << 20);
#endif
}

void closeOwnConsole() {}

StandardStreams takeStandardStreams() {
  StandardStreams streams{copyOfStream(STDIN_FILENO, "rb"), copyOfStream(STDOUT_FILENO, "wb")};
  if (!streams.input || !streams.output) return streams;
  const int nothing = ::open("/dev/null", O_RDONLY | O_CLOEXEC);
  ::dup2(nothing, STDIN_FILENO);
  ::close(nothing);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  return streams;
}

}  // namespace fragstep
