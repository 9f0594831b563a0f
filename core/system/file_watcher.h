#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace fragstep {

// Notices files being written, replaced, deleted or made. The watcher sleeps until the system reports an event in
// their folders, and also checks once a second, since network and shared file systems report nothing.
class FileWatcher {
 public:
  explicit FileWatcher(std::function<void()> wake);  // Called on another thread when there are changes to take.
  ~FileWatcher();
  FileWatcher(const FileWatcher&) = delete;
  FileWatcher& operator=(const FileWatcher&) = delete;

  void watch(const std::vector<std::string>& paths);  // Replaces the earlier list.
  std::set<std::string> takeChanged();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fragstep
