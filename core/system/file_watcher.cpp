#include "core/system/file_watcher.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

namespace fragstep {
namespace {

constexpr int kIdleLookMilliseconds = 1000;
constexpr int kBusyLookMilliseconds = 20;
// An editor may empty or remove a file on its way to saving it, so those states must last longer to count.
constexpr int kLooksAtEmptyFile = 15;

}  // namespace

FileWatcher::FileWatcher(std::function<void()> wake)
    : wake_(std::move(wake)), events_(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)), stop_(::eventfd(0, EFD_CLOEXEC)) {
  if (stop_ < 0) throw std::system_error(errno, std::generic_category(), "cannot watch files");
  thread_ = std::thread([this] { run(); });
}

FileWatcher::~FileWatcher() {
  ::eventfd_write(stop_, 1);
  thread_.join();
  ::close(stop_);
  if (events_ >= 0) ::close(events_);
}

FileWatcher::Stamp FileWatcher::stampOf(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  return {status.st_size, {static_cast<std::int64_t>(status.st_ino), status.st_ctim.tv_sec, status.st_ctim.tv_nsec}};
}

void FileWatcher::watch(const std::vector<std::string>& paths) {
  const std::lock_guard lock(mutex_);
  std::map<std::string, Watched> files;
  for (const std::string& path : paths) {
    const auto known = files_.find(path);
    files[path] = known != files_.end() ? known->second : Watched{stampOf(path)};
  }
  files_ = std::move(files);
  watchFolders();
}

std::set<std::string> FileWatcher::takeChanged() {
  const std::lock_guard lock(mutex_);
  return std::exchange(changed_, {});
}

// Folders rather than files, as many editors save by renaming a new file over the old.
void FileWatcher::watchFolders() {
  constexpr std::uint32_t kEvents = IN_CLOSE_WRITE | IN_MOVE | IN_DELETE | IN_CREATE;
  std::set<int> watches;
  for (const auto& [path, watched] : files_) {
    std::error_code ignored;
    for (const auto& file : {std::filesystem::absolute(path, ignored), std::filesystem::canonical(path, ignored)}) {
      watches.insert(::inotify_add_watch(events_, file.parent_path().c_str(), kEvents));
    }
  }
  for (const int old : folderWatches_) {
    if (!watches.contains(old)) ::inotify_rm_watch(events_, old);
  }
  folderWatches_ = std::move(watches);
}

bool FileWatcher::look() {
  bool unsettled = false;
  bool news = false;
  {
    const std::lock_guard lock(mutex_);
    for (auto& [path, file] : files_) {
      const Stamp now = stampOf(path);
      if (now == file.reported) continue;
      file.steadyLooks = now == file.seen ? file.steadyLooks + 1 : 0;
      file.seen = now;
      if (file.steadyLooks < (now.size > 0 ? 1 : kLooksAtEmptyFile)) {
        unsettled = true;
        continue;
      }
      file.reported = now;
      changed_.insert(path);
      news = true;
    }
    if (news) watchFolders();
  }
  if (news && wake_) wake_();
  return unsettled;
}

void FileWatcher::run() {
  std::array<pollfd, 2> waits{pollfd{stop_, POLLIN, 0}, pollfd{events_, POLLIN, 0}};
  std::array<char, 4096> discarded;
  bool unsettled = false;
  while (true) {
    if (!unsettled) ::poll(waits.data(), 2, kIdleLookMilliseconds);
    if (::poll(waits.data(), 1, kBusyLookMilliseconds) > 0) return;
    while (::read(events_, discarded.data(), discarded.size()) > 0) {
    }
    unsettled = look();
  }
}

}  // namespace fragstep
