#include "interpreter/recorder/web/local_site.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>
#include <utility>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/support/uri.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"

namespace fragstep {
namespace {

// The browser takes no message much longer than this in base64.
constexpr std::size_t kLargestServedFile = 64 * limits::kMebibyte;

// The browser tells other types by their content.
constexpr auto kMediaTypes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {".html", "text/html"},
    {".htm", "text/html"},
    {".js", "text/javascript"},
    {".mjs", "text/javascript"},
    {".cjs", "text/javascript"},
    {".css", "text/css"},
    {".json", "application/json"},
    {".wasm", "application/wasm"},
    {".svg", "image/svg+xml"},
});

std::string_view mediaTypeOf(const std::string& path) {
  const auto found = std::ranges::find(kMediaTypes, extensionOf(path), &decltype(kMediaTypes)::value_type::first);
  return found == kMediaTypes.end() ? "application/octet-stream" : found->second;
}

std::string withIndexPage(const std::string& path) { return isFolder(path) ? appendPath(path, "index.html") : path; }

// Packages keep their files in folders such as node_modules/.pnpm, but .env and .git are not the page's.
bool isKeptFromThePage(const std::string& path) {
  const std::size_t hidden = std::min(path.find("/."), path.find('\\'));
  return path.find("/../") != std::string::npos ||
         path.find_first_of(std::string_view("\\:\0", 3)) != std::string::npos ||
         (hidden != std::string::npos && path.find("/node_modules/") > hidden);
}

}  // namespace

LocalSite::LocalSite(const std::string& page) {
  const std::string path = absolutePath(withIndexPage(page));
  if (!isRegularFile(path)) throw InputError(withIndexPage(page), "there is no such page; a URL starts with http://");
  folder_ = folderOf(path);
  page_ = fileNameOf(path);
  // No other page that the user visits in that browser can guess the name.
  std::random_device random;
  origin_ = fmt::format("http://fragstep-{:08x}{:08x}.localhost", random(), random());
}

std::string LocalSite::urlOfPage() const { return fmt::format("{}/{}", origin_, percentEncoded(page_)); }

LocalSite::Answer LocalSite::answer(std::string_view url) const {
  if (!url.starts_with(origin_ + "/")) return {};
  url.remove_prefix(origin_.size());
  const std::string named = percentDecoded(url.substr(0, url.find_first_of("?#")));
  if (named != "/" + page_ && isKeptFromThePage(named + "/")) return {403};
  const std::string path = withIndexPage(folder_ + named);
  if (!isRegularFile(path)) return {};
  try {
    return {200, mediaTypeOf(path), readFile(path, kLargestServedFile, "a local page's file")};
  } catch (const InputError& error) {
    return {500, "text/plain", error.describe()};
  }
}

}  // namespace fragstep
