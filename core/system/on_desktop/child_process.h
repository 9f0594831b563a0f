#pragma once

#include <fmt/format.h>
#include <uv.h>

#include <csignal>
#include <cstdint>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "core/system/native_path.h"

// For use inside core/system.
namespace fragstep {

// libuv takes SIGCHLD while it has a child, and then resets it. A program that links the library gets its handler back.
class ChildSignalKeeper {
#ifdef SIGCHLD
 public:
  ChildSignalKeeper() {
    const std::lock_guard lock(mutex_);
    if (keepers_++ == 0) ::sigaction(SIGCHLD, nullptr, &kept_);
  }
  ~ChildSignalKeeper() {
    const std::lock_guard lock(mutex_);
    if (--keepers_ == 0) ::sigaction(SIGCHLD, &kept_, nullptr);
  }

 private:
  static inline std::mutex mutex_;
  static inline int keepers_ = 0;
  static inline struct sigaction kept_;
#endif
};

// A null `folder` is the working folder, and an empty `environment` is this program's. Gives 0 or an error code.
inline int spawnInOwnGroup(uv_loop_t* loop, uv_process_t* child, std::vector<std::string> arguments, const char* folder,
                           std::span<uv_stdio_container_t> streams, uv_exit_cb onExit,
                           std::vector<std::string> environment = {}) {
  const auto listOf = [](std::vector<std::string>& texts) {
    std::vector<char*> list(texts.size() + 1);
    for (std::size_t index = 0; index < texts.size(); ++index) list[index] = texts[index].data();
    return list;
  };
  std::vector<char*> words = listOf(arguments);
  std::vector<char*> variables = listOf(environment);
  const uv_process_options_t options{.exit_cb = onExit,
                                     .file = words[0],
                                     .args = words.data(),
                                     .env = environment.empty() ? nullptr : variables.data(),
                                     .cwd = folder,
                                     // Windows has no process groups, and libuv there ends children with their parent.
                                     .flags = kOnWindows ? UV_PROCESS_WINDOWS_HIDE : UV_PROCESS_DETACHED,
                                     .stdio_count = static_cast<int>(streams.size()),
                                     .stdio = streams.data()};
  return uv_spawn(loop, child, &options);
}

// A negative number names a process group, which Windows does not have.
inline void killWithChildren(int process) {
  if (uv_kill(-process, SIGKILL) != 0) uv_kill(process, SIGKILL);
}

inline std::string endingOf(std::int64_t status, int signal) {
  return signal == 0 ? fmt::format("exited with status {}", status) : fmt::format("was ended by signal {}", signal);
}

}  // namespace fragstep
