#include "ui/toolkit/dialogs/file_browser.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <system_error>
#include <utility>

#include "core/source/utf8.h"
#include "core/support/error.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "ui/documents/command_words.h"

namespace fragstep {
namespace {

std::vector<FileBrowser::Entry> entriesOf(const std::string& folder, std::error_code& error) {
  std::vector<FileBrowser::Entry> entries;
  for (const std::string& name : listFolder(folder, error))
    entries.push_back({name, isFolder(appendPath(folder, name))});
  return entries;
}

bool listedBefore(const FileBrowser::Entry& left, const FileBrowser::Entry& right) {
  if (left.folder != right.folder) return left.folder;
  const auto fold = [](unsigned char c) { return std::tolower(c); };
  return std::ranges::lexicographical_compare(left.name, right.name, {}, fold, fold);
}

}  // namespace

std::string FileBrowser::start(const std::string& suggestion) {
  folder_ = workingFolder();
  if (folder_.empty()) folder_ = "/";
  entries_.clear();
  const std::string whole = resolve(suggestion);
  for (std::string folder = whole;; folder = folderOf(folder)) {
    try {
      enter(folder);
      break;
    } catch (const InputError&) {
      if (withoutRoot(folder).empty()) break;
    }
  }
  return isFolder(whole) ? "" : fileNameOf(whole);
}

std::string FileBrowser::resolve(std::string_view typed) const {
  const std::string atHome = withHomeFolder(typed);
  return atHome != typed ? atHome : normalPath(appendPath(folder_, typed));
}

void FileBrowser::enter(const std::string& folder) {
  std::error_code error;
  std::vector<Entry> entries = entriesOf(folder, error);
  if (error) throw InputError("", fmt::format("Cannot list {}: {}.", folder, error.message()));
  std::erase_if(entries, [](const Entry& entry) { return entry.name.starts_with('.'); });
  std::ranges::sort(entries, listedBefore);
  folder_ = fileNameOf(folder).empty() ? folderOf(folder) : folder;
  if (!withoutRoot(folder_).empty()) entries.insert(entries.begin(), {"..", true});
  entries_ = std::move(entries);
}

std::optional<std::string> FileBrowser::choose(std::string_view typed, bool mustExist) {
  if (typed.empty()) throw InputError("", "Type a name, or pick a file from the list.");
  std::string path = resolve(typed);
  if (isFolder(path)) {
    enter(path);
    return std::nullopt;
  }
  if (!isFolder(folderOf(path))) {
    throw InputError("", fmt::format("There is no folder {}.", folderOf(path)));
  }
  if (mustExist && !pathExists(path)) {
    throw InputError("", fmt::format("There is no file {}.", path));
  }
  return path;
}

std::string FileBrowser::complete(const std::string& typed) const {
  const std::size_t nameStart = typed.size() - fileNameOf(typed).size();
  const std::string_view stem = std::string_view(typed).substr(nameStart);
  std::error_code error;
  std::optional<std::string> shared;
  for (Entry& entry : entriesOf(resolve(typed.substr(0, nameStart)), error)) {
    if (!entry.name.starts_with(stem)) continue;
    if (entry.folder) entry.name += '/';
    if (!shared) shared = entry.name;
    std::size_t length = std::ranges::mismatch(*shared, entry.name).in1 - shared->begin();
    while (length > stem.size() && continuesCharacter((*shared)[length])) --length;
    shared->resize(length);
  }
  return shared ? typed.substr(0, nameStart) + *shared : typed;
}

}  // namespace fragstep
