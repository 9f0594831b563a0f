#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <string_view>
#include <system_error>

#include "core/system/folders.h"
#include "core/system/native_path.h"
#include "core/system/paths.h"

namespace fragstep {

// An empty folder that is removed with all that a test put in it.
class ScratchFolder {
 public:
  ScratchFolder() {
    const std::string temporary = canonicalPath(fromNative(std::filesystem::temp_directory_path()));
    do {
      root_ = appendPath(temporary, "fragstep-test-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(toNative(root_)));
  }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(toNative(root_), ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::string root() const { return root_; }
  std::string path(std::string_view name) const { return appendPath(root(), name); }

  // Makes any folders on the way, and gives the path.
  std::string write(std::string_view name, std::string_view bytes) const {
    makeFolders(folderOf(path(name)));
    std::ofstream(toNative(path(name)), std::ios::binary) << bytes;
    return path(name);
  }
  std::string read(std::string_view name) const {
    std::ifstream file(toNative(path(name)), std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }
  auto fileCount() const { return std::distance(std::filesystem::directory_iterator(toNative(root_)), {}); }

 private:
  std::string root_;
};

}  // namespace fragstep
