#pragma once

#include <string>

namespace fragstep {

// An exclusive lock on a file, which the system drops if the process dies.
class FileLock {
 public:
  FileLock() = default;
  ~FileLock() { release(); }
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  // Makes the file if need be. False if that fails or the lock is held; true on a file system that has no locks.
  bool tryToTake(const std::string& path);
  void release();

 private:
  int descriptor_ = -1;
};

}  // namespace fragstep
