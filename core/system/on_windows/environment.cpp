#include "core/system/environment.h"

#include <fcntl.h>
#include <io.h>
#include <uv.h>

#include <array>
#include <cstdlib>

#include "core/system/interrupts.h"

namespace fragstep {
namespace {

OpenFile copyOfStream(std::FILE* stream, const char* mode) {
  const int copy = ::_dup(::_fileno(stream));
  return OpenFile(copy < 0 ? nullptr : ::_fdopen(copy, mode));
}

// The code page outlives the program, so the shell gets its own back.
void showUtf8InConsole() {
  static const UINT kPageOfShell = ::GetConsoleOutputCP();
  if (::SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { ::SetConsoleOutputCP(kPageOfShell); });
  HANDLE errors = ::GetStdHandle(STD_ERROR_HANDLE);
  if (DWORD mode = 0; ::GetConsoleMode(errors, &mode) != 0)
    ::SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

}  // namespace

bool standardErrorIsTerminal() { return uv_guess_handle(::_fileno(stderr)) == UV_TTY; }

bool runsAsRoot() { return false; }

void takeOverSignals() {
  for (std::FILE* stream : {stdin, stdout, stderr}) ::_setmode(::_fileno(stream), _O_BINARY);
  showUtf8InConsole();
  cleanUpOnInterrupts();
  delayInterrupts().unlock();  // Starts listening now, since Wine's own answer to Ctrl+C is to exit with 0.
}

void keepFreedMemory() {}

void closeOwnConsole() {
  std::array<DWORD, 2> users{};
  if (::GetConsoleProcessList(users.data(), users.size()) == 1) ::FreeConsole();
}

StandardStreams takeStandardStreams() {
  StandardStreams streams{copyOfStream(stdin, "rb"), copyOfStream(stdout, "wb")};
  if (!streams.input || !streams.output) return streams;
  const int nothing = ::_open("NUL", _O_RDONLY);
  ::_dup2(nothing, ::_fileno(stdin));
  ::_close(nothing);
  ::_dup2(::_fileno(stderr), ::_fileno(stdout));
  return streams;
}

}  // namespace fragstep
