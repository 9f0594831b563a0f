// Files live in memory. assets/web/files.js stores them in the browser, and downloads each one that the user saves.
#include <fmt/format.h>

#include <cstdio>
#include <fstream>
#include <map>
#include <utility>

#include "core/system/conventions.h"
#include "core/system/file_watcher.h"
#include "core/system/folders.h"
#include "core/system/native_path.h"
#include "core/system/paths.h"
#include "core/system/write_file.h"

namespace fragstep {

std::string homeFolder() { return workingFolder(); }
std::string settingsFolder() { return "/settings"; }
std::string stateFolder() { return "/state"; }
std::vector<std::string> fontFolders() { return {}; }

FileStamp fileStampOf(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(toNative(path), error);
  if (error) return {};
  return {
      static_cast<std::int64_t>(size),
      static_cast<std::int64_t>(std::filesystem::last_write_time(toNative(path), error).time_since_epoch().count())};
}

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)) {}
AtomicFile::~AtomicFile() = default;
void AtomicFile::write(std::string_view bytes) { buffer_ += bytes; }

void AtomicFile::commit() {
  if (isStandardOutput(path_)) {
    std::fwrite(buffer_.data(), 1, buffer_.size(), stdout);
    std::fflush(stdout);
    return;
  }
  const std::string temporary = path_ + ".fragstep-saved";  // The page knows this ending.
  std::ofstream(toNative(temporary), std::ios::binary) << buffer_;
  std::error_code error;
  std::filesystem::rename(toNative(temporary), toNative(path_), error);
  if (!error) return;
  tryToRemove(temporary);
  throw InputError(path_, "cannot write the file: " + error.message());
}

bool isStandardOutput(const std::string& path) { return path == "-"; }

// A file changes only when the user drops a new one, and that brings a frame, so there is no one to wake.
struct FileWatcher::State {
  std::map<std::string, FileStamp> stamps;
};

FileWatcher::FileWatcher(std::function<void()> /*wake*/) : state_(std::make_unique<State>()) {}
FileWatcher::~FileWatcher() = default;

void FileWatcher::watch(const std::vector<std::string>& paths) {
  std::map<std::string, FileStamp> stamps;
  for (const std::string& path : paths)
    stamps[path] = state_->stamps.contains(path) ? state_->stamps[path] : fileStampOf(path);
  state_->stamps = std::move(stamps);
}

std::set<std::string> FileWatcher::takeChanged() {
  std::set<std::string> changed;
  for (auto& [path, stamp] : state_->stamps) {
    if (const FileStamp before = std::exchange(stamp, fileStampOf(path)); before != stamp) changed.insert(path);
  }
  return changed;
}

}  // namespace fragstep
