#include "core/system/file_lock.h"

#include <utility>

#include "core/system/on_web/page.h"

namespace fragstep {

// Each tab has its own copy of the files, so the lock is the browser's, by name.
bool FileLock::tryToTake(const std::string& path) {
  release();
  descriptor_ = waitFor(page().call<emscripten::val>("takeLock", path)).as<int>();
  return descriptor_ >= 0;
}

void FileLock::release() {
  if (descriptor_ >= 0) waitFor(page().call<emscripten::val>("releaseLock", std::exchange(descriptor_, -1)));
}

}  // namespace fragstep
