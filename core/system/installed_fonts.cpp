#include "core/system/installed_fonts.h"

#include <system_error>

#include "core/system/conventions.h"
#include "core/system/native_path.h"

namespace fragstep {

std::map<std::string, std::string> installedFonts() {
  namespace fs = std::filesystem;
  std::map<std::string, std::string> fonts;
  for (const std::string& folder : fontFolders()) {
    std::error_code error;
    for (fs::recursive_directory_iterator entry(toNative(folder), fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
      std::error_code dangling;
      if (entry->is_regular_file(dangling))
        fonts.emplace(fromNative(entry->path().filename()), fromNative(entry->path()));
    }
  }
  return fonts;
}

}  // namespace fragstep
