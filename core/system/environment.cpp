#include "core/system/environment.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

namespace fragstep {
namespace {

OpenFile copyOfStream(int descriptor, const char* mode) {
  const int copy = ::fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  return OpenFile(copy < 0 ? nullptr : ::fdopen(copy, mode));
}

}  // namespace

std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void setEnvironmentVariable(const char* name, const std::string& value) { ::setenv(name, value.c_str(), 1); }

bool standardErrorIsTerminal() { return ::isatty(STDERR_FILENO) != 0; }

void takeOverSignals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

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
