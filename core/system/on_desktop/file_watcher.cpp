#include "core/system/file_watcher.h"

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "core/system/on_desktop/event_loop.h"
#include "core/system/paths.h"

namespace fragstep {
namespace {

constexpr int kIdleCheckMilliseconds = 1000;
constexpr int kBusyCheckMilliseconds = 20;
// An editor may empty or remove a file on its way to saving it, so those states must last longer to count.
constexpr int kChecksOfEmptyFile = 15;

// The size, and then what changes with every write or replacement. All zero unless the file is a regular file.
using FileVersion = std::array<std::uint64_t, 4>;

FileVersion versionOf(const std::string& path) {
  uv_stat_t status{};
  if (statFile(path, status) != 0 || (status.st_mode & S_IFMT) != S_IFREG) return {};
  return {status.st_size, status.st_ino, static_cast<std::uint64_t>(status.st_ctim.tv_sec),
          static_cast<std::uint64_t>(status.st_ctim.tv_nsec)};
}

}  // namespace

struct FileWatcher::State {
  struct WatchedFile {
    FileVersion reported;
    FileVersion seen;
    int steadyChecks = 0;
  };

  using Watches = std::vector<uv_fs_event_t*>;

  std::function<void()> wake;
  Watches closedWatches;  // Outlives the loop, which may still be closing some.
  EventLoop loop;
  uv_async_t* nudge = loop.add(uv_async_init, EventLoop::kStop);
  Watches folderWatches;
  std::atomic<bool> stopping = false;
  std::mutex mutex;  // Guards the next three.
  std::map<std::string, WatchedFile> files;
  std::set<std::string> changed;
  bool foldersStale = false;
  std::thread thread;

  // Folders rather than files, as many editors save by renaming a new file over the old.
  void watchFolders() {
    std::set<std::string> folders;
    for (const auto& [path, file] : files)
      folders.insert({folderOf(absolutePath(path)), folderOf(canonicalPath(path))});
    // On Windows, a watch that is stopped cannot start again before libuv has finished closing it.
    for (uv_fs_event_t* watch : std::exchange(folderWatches, {})) {
      watch->data = &closedWatches;
      uv_close(reinterpret_cast<uv_handle_t*>(watch), [](uv_handle_t* closed) {
        static_cast<Watches*>(closed->data)->push_back(reinterpret_cast<uv_fs_event_t*>(closed));
      });
    }
    for (const std::string& folder : folders) {
      if (closedWatches.empty()) {
        folderWatches.push_back(loop.add(uv_fs_event_init));
      } else {
        uv_fs_event_init(loop.get(), folderWatches.emplace_back(closedWatches.back()));
        closedWatches.pop_back();
      }
      uv_fs_event_start(folderWatches.back(), EventLoop::kStop, folder.c_str(), 0);
    }
  }

  // True while a file is still changing.
  bool checkFiles() {
    bool unsettled = false;
    bool news = false;
    std::unique_lock lock(mutex);
    if (std::exchange(foldersStale, false)) watchFolders();
    for (auto& [path, file] : files) {
      const FileVersion now = versionOf(path);
      if (now == file.reported) continue;
      file.steadyChecks = now == file.seen ? file.steadyChecks + 1 : 0;
      file.seen = now;
      if (file.steadyChecks < (now[0] > 0 ? 1 : kChecksOfEmptyFile)) {
        unsettled = true;
        continue;
      }
      file.reported = now;
      changed.insert(path);
      news = foldersStale = true;
    }
    lock.unlock();
    if (news && wake) wake();
    return unsettled || news;
  }

  void run() {
    uv_timer_start(loop.add(uv_timer_init), EventLoop::kStop, kIdleCheckMilliseconds, kIdleCheckMilliseconds);
    for (bool busy = false; !stopping; busy = checkFiles()) {
      uv_run(loop.get(), busy ? UV_RUN_NOWAIT : UV_RUN_DEFAULT);
      if (!stopping) uv_sleep(kBusyCheckMilliseconds);
    }
  }
};

FileWatcher::FileWatcher(std::function<void()> wake) : state_(std::make_unique<State>()) {
  state_->wake = std::move(wake);
  state_->thread = std::thread(&State::run, state_.get());
}

FileWatcher::~FileWatcher() {
  state_->stopping = true;
  uv_async_send(state_->nudge);
  state_->thread.join();
}

void FileWatcher::watch(const std::vector<std::string>& paths) {
  const std::lock_guard lock(state_->mutex);
  std::map<std::string, State::WatchedFile> files;
  for (const std::string& path : paths) {
    const auto known = state_->files.find(path);
    files[path] = known != state_->files.end() ? known->second : State::WatchedFile{versionOf(path)};
  }
  state_->files = std::move(files);
  state_->foldersStale = true;
  uv_async_send(state_->nudge);
}

std::set<std::string> FileWatcher::takeChanged() {
  const std::lock_guard lock(state_->mutex);
  return std::exchange(state_->changed, {});
}

}  // namespace fragstep
