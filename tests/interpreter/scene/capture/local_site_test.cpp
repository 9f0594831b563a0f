#include "interpreter/recorder/web/local_site.h"

#include "core/support/base64.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {

TEST_CASE("a local page gets the files of its folder, and no others", "[capture]") {
  const ScratchFolder folder;
  for (const char* name : {"site/index.html", "site/a b.js", "site/.env", "site/node_modules/.pnpm/x.js", "secret"})
    folder.write(name, name);
  const LocalSite site(folder.path("site"));
  const auto body = [&](const std::string& path) { return site.answer(site.origin() + path).body; };
  CHECK(site.answer(site.urlOfPage()).type == "text/html");
  CHECK(body("/?query") == "site/index.html");
  CHECK(body("/a%20b.js#part") == "site/a b.js");
  CHECK(body("/node_modules/.pnpm/x.js") == "site/node_modules/.pnpm/x.js");
  for (const char* path : {"/.env", "/../secret", "/%2e%2e%2fsecret", "/node_modules/../../secret", "/missing.js"})
    CHECK(body(path).empty());
  CHECK(site.answer("http://localhost/index.html").status == 404);
}

// The examples of RFC 4648.
TEST_CASE("base64 goes both ways", "[capture]") {
  const auto [bytes, text] = GENERATE(
      std::pair<std::string, std::string>("", ""), std::pair<std::string, std::string>("f", "Zg=="),
      std::pair<std::string, std::string>("fo", "Zm8="), std::pair<std::string, std::string>("foobar", "Zm9vYmFy"));
  CHECK(toBase64(bytes) == text);
  CHECK(fromBase64(text) == bytes);
  CHECK_FALSE(fromBase64("Zm 8="));
}

}  // namespace fragstep
