#pragma once

#include <string>
#include <string_view>

namespace fragstep {

// A local page with its folder, under an address that exists only inside the browser that fragstep started: the
// browser hands each request over the DevTools pipe, so no port is opened. Modules do not load from file://.
class LocalSite {
 public:
  struct Answer {
    int status = 404;
    std::string_view type = "text/plain";
    std::string body{};
  };

  explicit LocalSite(const std::string& page);  // A file, or a folder with an index.html. Throws InputError.

  const std::string& origin() const { return origin_; }
  std::string urlOfPage() const;
  Answer answer(std::string_view url) const;  // Never with a file outside the folder, or with a hidden one.

 private:
  std::string origin_;
  std::string folder_;
  std::string page_;
};

}  // namespace fragstep
