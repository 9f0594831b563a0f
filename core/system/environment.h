#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace fragstep {

// Empty if the variable is not set.
std::string environmentVariable(const char* name);

bool standardErrorIsTerminal();
bool runsAsRoot();

// For a program's main, not for the library: a write that fails then gives an error with its cause, not a signal,
// and an interrupt leaves no temporary file or child process behind.
void takeOverSignals();

// For a program's main. Frames free and take pictures of the same sizes again and again, and fresh pages are slow.
void keepFreedMemory();

// Windows opens a console for a program that is started by a click. A program with a window of its own needs none.
void closeOwnConsole();

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

// Private, binary copies of standard input and output; null where a stream is closed. For the rest of the program,
// standard input is then empty and standard output goes to standard error.
struct StandardStreams {
  OpenFile input;
  OpenFile output;
};
StandardStreams takeStandardStreams();

}  // namespace fragstep
