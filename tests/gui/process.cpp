#include "tests/gui/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

namespace fragstep {

Process::Process(const std::vector<std::string>& arguments, const std::string& folder) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) pointers.push_back(const_cast<char*>(argument.c_str()));
  pointers.push_back(nullptr);
  int ends[2];
  if (::pipe2(ends, O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  id_ = ::fork();
  if (id_ < 0) throw std::runtime_error("cannot start " + arguments.front());
  if (id_ == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    ::dup2(ends[1], STDOUT_FILENO);
    if (::chdir(folder.c_str()) == 0) ::execvp(pointers.front(), pointers.data());
    ::_exit(127);
  }
  ::close(ends[1]);
  output_ = ends[0];
}

Process::~Process() {
  signal(SIGTERM);
  wait();
  ::close(output_);
}

std::string Process::readLine() {
  std::string line;
  for (char character = 0; ::read(output_, &character, 1) == 1 && character != '\n';) line += character;
  return line;
}

void Process::reap(int options) {
  int status = 0;
  if (status_ || ::waitpid(id_, &status, options) != id_) return;
  status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::optional<int> Process::exitStatus() {
  reap(WNOHANG);
  return status_;
}

int Process::wait() {
  reap(0);
  return status_.value_or(-1);
}

void Process::signal(int number) {
  if (!status_) ::kill(id_, number);
}

}  // namespace fragstep
