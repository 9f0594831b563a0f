#pragma once

#include <cstdint>
#include <string>
#include <system_error>
#include <vector>

namespace fragstep {

bool pathExists(const std::string& path);
bool isFolder(const std::string& path);

// The names of the files and folders in `folder`, in no order.
std::vector<std::string> listFolder(const std::string& folder, std::error_code& error);

// Both are -1 if there is no such file. `modified` has no stated unit, and serves only for comparing.
struct FileStamp {
  std::int64_t size = -1;
  std::int64_t modified = -1;

  bool operator==(const FileStamp&) const = default;
};
FileStamp fileStampOf(const std::string& path);

// The next four functions ignore failure. Writing a file there afterwards reports the cause.
void makeFolders(const std::string& folder);
void makePrivateFolder(const std::string& folder);  // A new folder can be entered only by this user.
void tryToRename(const std::string& from, const std::string& to);
void tryToRemove(const std::string& path);

// Each is empty if there is no such folder. The last two are fragstep's own, and may not exist yet.
std::string workingFolder();
std::string homeFolder();
std::string settingsFolder();
std::string stateFolder();

std::error_code changeWorkingFolder(const std::string& folder);

}  // namespace fragstep
