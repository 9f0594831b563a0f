// A page starts no programs, and gets no signals.
#include <fmt/format.h>

#include "core/support/error.h"
#include "core/system/environment.h"
#include "core/system/piped_process.h"
#include "core/system/process.h"

namespace fragstep {
namespace {

[[noreturn]] void refuseToStart(const std::string& program) {
  throw InputError("", fmt::format("this needs {}, which a browser cannot start; the desktop's fragstep can", program));
}

}  // namespace

std::optional<std::string> findProgram(const std::string& program) { refuseToStart(program); }

ProcessResult runProcess(const std::vector<std::string>& arguments, const std::string& /*folder*/,
                         std::chrono::milliseconds /*limit*/) {
  refuseToStart(arguments.front());
}

TemporaryFolder::TemporaryFolder() { refuseToStart("another program"); }
TemporaryFolder::~TemporaryFolder() = default;

// None is ever made, so the other members are never called.
struct PipedProcess::State {
  std::optional<std::string> ending;
};

PipedProcess::PipedProcess(const std::vector<std::string>& arguments, const std::string& /*temporaryFolder*/) {
  refuseToStart(arguments.front());
}
PipedProcess::~PipedProcess() = default;
void PipedProcess::send(std::string /*bytes*/) {}
std::string PipedProcess::receive(std::chrono::milliseconds /*limit*/) { return {}; }
void PipedProcess::askToEnd() {}
bool PipedProcess::waitForChildren(std::chrono::milliseconds /*limit*/) { return false; }
const std::optional<std::string>& PipedProcess::ending() const { return state_->ending; }
std::string PipedProcess::lastWords() const { return {}; }

InterruptCleanup::~InterruptCleanup() = default;

bool standardErrorIsTerminal() { return false; }
bool runsAsRoot() { return false; }
void takeOverSignals() {}
void keepFreedMemory() {}
void closeOwnConsole() {}
StandardStreams takeStandardStreams() { return {}; }

}  // namespace fragstep
