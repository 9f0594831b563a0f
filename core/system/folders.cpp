#include "core/system/folders.h"

#include "core/system/native_path.h"

namespace fragstep {
bool pathExists(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(toNative(path), ignored);
}

bool isFolder(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(toNative(path), ignored);
}

std::vector<std::string> listFolder(const std::string& folder, std::error_code& error) {
  std::vector<std::string> names;
  for (std::filesystem::directory_iterator entry(toNative(folder), error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(fromNative(entry->path().filename()));
  }
  return names;
}

void makeFolders(const std::string& folder) {
  std::error_code ignored;
  std::filesystem::create_directories(toNative(folder), ignored);
}

void makePrivateFolder(const std::string& folder) {
  std::error_code ignored;
  if (std::filesystem::create_directories(toNative(folder), ignored)) {
    std::filesystem::permissions(toNative(folder), std::filesystem::perms::owner_all, ignored);
  }
}

void tryToRename(const std::string& from, const std::string& to) {
  std::error_code ignored;
  std::filesystem::rename(toNative(from), toNative(to), ignored);
}

void tryToRemove(const std::string& path) {
  std::error_code ignored;
  std::filesystem::remove(toNative(path), ignored);
}

std::string workingFolder() {
  std::error_code ignored;
  return fromNative(std::filesystem::current_path(ignored));
}

std::error_code changeWorkingFolder(const std::string& folder) {
  std::error_code error;
  std::filesystem::current_path(toNative(folder), error);
  return error;
}

}  // namespace fragstep
