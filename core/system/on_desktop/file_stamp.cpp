#include "core/system/folders.h"
#include "core/system/on_desktop/event_loop.h"

namespace fragstep {

// On Windows, the standard library's times are whole seconds.
FileStamp fileStampOf(const std::string& path) {
  uv_stat_t status{};
  if (statFile(path, status) != 0 || (status.st_mode & S_IFMT) != S_IFREG) return {};
  const std::uint64_t seconds = status.st_mtim.tv_sec;
  return {static_cast<std::int64_t>(status.st_size),
          static_cast<std::int64_t>(seconds * 1'000'000'000 + status.st_mtim.tv_nsec)};
}

}  // namespace fragstep
