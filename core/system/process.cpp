#include "core/system/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <system_error>
#include <thread>

#include "core/support/error.h"
#include "core/system/environment.h"
#include "core/system/native_path.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"

namespace fragstep {
namespace {

constexpr std::size_t kKeptOutputBytes = std::size_t{1} << 20;
constexpr int kPollMilliseconds = 20;

std::string causeOf(int code) { return std::generic_category().message(code); }

int spawnWithOutput(pid_t& child, const std::vector<std::string>& arguments, const std::string& folder, int output) {
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  ::posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int failure = ::posix_spawn(&child, words[0], &actions, &attributes, words.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  return failure;
}

// False once there is nothing more to read for now.
bool readSomeOutput(int descriptor, std::string& output) {
  pollfd waiting{.fd = descriptor, .events = POLLIN, .revents = 0};
  if (::poll(&waiting, 1, kPollMilliseconds) <= 0) return false;
  std::array<char, 4096> buffer{};
  const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
  if (count > 0 && output.size() < kKeptOutputBytes) output.append(buffer.data(), static_cast<std::size_t>(count));
  return count > 0;
}

}  // namespace

std::optional<std::string> findProgram(const std::string& program) {
  const auto runnable = [](const std::string& path) {
    return isRegularFile(path) && ::access(path.c_str(), X_OK) == 0;
  };
  if (program.find('/') != std::string::npos) {
    return runnable(program) ? std::optional(absolutePath(program)) : std::nullopt;
  }
  std::istringstream folders(environmentVariable("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    // A relative entry would run a program that came with the shader.
    if (!folder.starts_with('/')) continue;
    std::string path = appendPath(folder, program);
    if (runnable(path)) return path;
  }
  return std::nullopt;
}

ProcessResult runProcess(const std::vector<std::string>& arguments, const std::string& folder,
                         std::chrono::milliseconds limit) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw InputError(arguments[0], "cannot be started: " + causeOf(errno));
  pid_t child = 0;
  const int failure = spawnWithOutput(child, arguments, folder, ends[1]);
  ::close(ends[1]);
  if (failure != 0) {
    ::close(ends[0]);
    throw InputError(arguments[0], "cannot be started: " + causeOf(failure));
  }

  ProcessResult result;
  int status = 0;
  const auto deadline = std::chrono::steady_clock::now() + limit;
  for (;;) {
    const bool ended = ::waitpid(child, &status, WNOHANG) != 0;
    while (readSomeOutput(ends[0], result.output) && std::chrono::steady_clock::now() < deadline) {
    }
    if (ended) {
      result.succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
      result.crashed = WIFSIGNALED(status);
      result.ending = WIFEXITED(status) ? fmt::format("exited with status {}", WEXITSTATUS(status))
                                        : fmt::format("was ended by signal {}", WTERMSIG(status));
      break;
    }
    if (std::chrono::steady_clock::now() >= deadline) {
      ::kill(-child, SIGKILL);
      ::waitpid(child, &status, 0);
      result.ending =
          fmt::format("was stopped at the limit of {} seconds", std::chrono::duration<double>(limit).count());
      break;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  ::close(ends[0]);
  return result;
}

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  std::filesystem::path parent = std::filesystem::temp_directory_path(error);
  if (!error) parent = std::filesystem::canonical(parent, error);
  std::string pattern = fromNative(parent / "fragstep-XXXXXX");
  if (error || ::mkdtemp(pattern.data()) == nullptr) {
    throw InputError("", "cannot make a temporary folder: " + (error ? error.message() : causeOf(errno)));
  }
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(toNative(path_), ignored);
}

}  // namespace fragstep
