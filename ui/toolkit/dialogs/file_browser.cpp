#include "ui/toolkit/dialogs/file_browser.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "core/source/utf8.h"
#include "core/support/error.h"

namespace fragstep {
namespace {

std::vector<FileBrowser::Entry> listFolder(const std::filesystem::path& folder, std::error_code& error) {
  std::vector<FileBrowser::Entry> entries;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    std::error_code dangling;
    entries.push_back({entry->path().filename(), entry->is_directory(dangling)});
  }
  return entries;
}

bool listedBefore(const FileBrowser::Entry& left, const FileBrowser::Entry& right) {
  if (left.folder != right.folder) return left.folder;
  const auto fold = [](unsigned char c) { return std::tolower(c); };
  return std::ranges::lexicographical_compare(left.name, right.name, {}, fold, fold);
}

}  // namespace

std::string FileBrowser::start(const std::filesystem::path& suggestion) {
  std::error_code error;
  folder_ = std::filesystem::current_path(error);
  if (error) folder_ = "/";
  entries_.clear();
  const std::filesystem::path whole = resolve(suggestion.string());
  for (std::filesystem::path folder = whole;; folder = folder.parent_path()) {
    try {
      enter(folder);
      break;
    } catch (const InputError&) {
      if (!folder.has_relative_path()) break;
    }
  }
  return std::filesystem::is_directory(whole, error) ? "" : whole.filename();
}

std::filesystem::path FileBrowser::resolve(std::string_view typed) const {
  const char* home = std::getenv("HOME");
  if (home != nullptr && (typed == "~" || typed.starts_with("~/"))) return fmt::format("{}{}", home, typed.substr(1));
  return (folder_ / typed).lexically_normal();
}

void FileBrowser::enter(const std::filesystem::path& folder) {
  std::error_code error;
  std::vector<Entry> entries = listFolder(folder, error);
  if (error) throw InputError("", fmt::format("Cannot list {}: {}.", folder.string(), error.message()));
  std::erase_if(entries, [](const Entry& entry) { return entry.name.starts_with('.'); });
  std::ranges::sort(entries, listedBefore);
  folder_ = folder.has_filename() ? folder : folder.parent_path();
  if (folder_.has_relative_path()) entries.insert(entries.begin(), {"..", true});
  entries_ = std::move(entries);
}

std::optional<std::filesystem::path> FileBrowser::choose(std::string_view typed, bool mustExist) {
  if (typed.empty()) throw InputError("", "Type a name, or pick a file from the list.");
  std::filesystem::path path = resolve(typed);
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) {
    enter(path);
    return std::nullopt;
  }
  if (!std::filesystem::is_directory(path.parent_path(), error)) {
    throw InputError("", fmt::format("There is no folder {}.", path.parent_path().string()));
  }
  if (mustExist && !std::filesystem::exists(path, error)) {
    throw InputError("", fmt::format("There is no file {}.", path.string()));
  }
  return path;
}

std::string FileBrowser::complete(const std::string& typed) const {
  const std::size_t nameStart = typed.rfind('/') + 1;
  const std::string_view stem = std::string_view(typed).substr(nameStart);
  std::error_code error;
  std::optional<std::string> shared;
  for (Entry& entry : listFolder(resolve(typed.substr(0, nameStart)), error)) {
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
