#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

namespace fragstep {

// Notices files being written, replaced, deleted or made. It sleeps until the kernel reports something in their
// folders, and also looks once a second, since network and shared file systems report nothing.
class FileWatcher {
 public:
  explicit FileWatcher(std::function<void()> wake);  // Called on another thread when there are changes to take.
  ~FileWatcher();
  FileWatcher(const FileWatcher&) = delete;
  FileWatcher& operator=(const FileWatcher&) = delete;

  void watch(const std::vector<std::string>& paths);  // In place of the earlier ones.
  std::set<std::string> takeChanged();

 private:
  struct Stamp {
    std::int64_t size = -1;  // Negative if there is no such file.
    std::array<std::int64_t, 3> identity{};

    bool operator==(const Stamp&) const = default;
  };
  struct Watched {
    Stamp reported;
    Stamp seen;
    int steadyLooks = 0;
  };

  static Stamp stampOf(const std::string& path);
  void watchFolders();
  bool look();  // True while a file is still changing.
  void run();

  std::function<void()> wake_;
  int events_;
  int stop_;
  std::mutex mutex_;
  std::map<std::string, Watched> files_;
  std::set<int> folderWatches_;
  std::set<std::string> changed_;
  std::thread thread_;
};

}  // namespace fragstep
