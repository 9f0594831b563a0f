#include "core/system/file_lock.h"

#include <io.h>
#include <windows.h>

#include <cstdint>
#include <utility>

#include "core/system/native_path.h"

namespace fragstep {

// While the file is open, no one else can open it, but it can be deleted.
bool FileLock::tryToTake(const std::string& path) {
  release();
  HANDLE file = ::CreateFileW(toNative(path).c_str(), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_DELETE, nullptr,
                              OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file != INVALID_HANDLE_VALUE) descriptor_ = ::_open_osfhandle(reinterpret_cast<std::intptr_t>(file), 0);
  return descriptor_ >= 0;
}

void FileLock::release() {
  if (descriptor_ >= 0) ::_close(std::exchange(descriptor_, -1));
}

}  // namespace fragstep
