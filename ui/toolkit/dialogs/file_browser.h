#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fragstep {

// The logic of a file dialog, without drawing: listing folders, and resolving and completing typed names.
class FileBrowser {
 public:
  struct Entry {
    std::string name;
    bool folder = false;
  };

  // Starts in the nearest folder that exists; gives the file name to offer.
  std::string start(const std::string& suggestion);
  const std::string& folder() const { return folder_; }
  const std::vector<Entry>& entries() const { return entries_; }  // ".." first, then folders. Omits hidden files.

  // `typed` is relative to the folder, absolute, or starts with "~/". Naming a folder enters it and gives nothing.
  // Throws InputError for a file that cannot be opened or made there.
  std::optional<std::string> choose(std::string_view typed, bool mustExist);

  // `typed`, extended by the text that all matching names have in common.
  std::string complete(const std::string& typed) const;

 private:
  std::string resolve(std::string_view typed) const;
  void enter(const std::string& folder);

  std::string folder_;
  std::vector<Entry> entries_;
};

}  // namespace fragstep
