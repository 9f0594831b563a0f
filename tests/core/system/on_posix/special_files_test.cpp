#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>

#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "core/system/write_file.h"
#include "tests/support/catch.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {
namespace {

namespace fs = std::filesystem;

TEST_CASE("a device is read only if it is allowed", "[files]") {
  CHECK_THAT(refusalOf([] { readFile("/dev/null", 10, "a test"); }), ContainsSubstring("a pipe or a device"));
  allowPipe("/dev/zero");
  CHECK_THAT(refusalOf([] { readFile("/dev/zero", 1 << 20, "a test"); }), ContainsSubstring("limit of 1 MiB"));
}

TEST_CASE("an allowed pipe reads like a file, as often as is asked", "[files]") {
  std::array<int, 2> ends{};
  REQUIRE(::pipe(ends.data()) == 0);
  REQUIRE(::write(ends[1], "abcdef", 6) == 6);
  ::close(ends[1]);
  const std::string path = "/dev/fd/" + std::to_string(ends[0]);
  CHECK_THAT(refusalOf([&] { readFileStart(path, 2); }), ContainsSubstring("a pipe or a device"));
  allowPipe(path);
  CHECK(readFileStart(path, 2) == "ab");
  CHECK(readFile(path, 10, "a test") == "abcdef");
  CHECK(readFile(path, 10, "a test") == "abcdef");
  ::close(ends[0]);
}

TEST_CASE("a write keeps permissions and follows links", "[files]") {
  const ScratchFolder folder;
  const std::string target = folder.write("target", "old");
  const fs::perms mode = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(target, mode);
  fs::create_symlink("target", folder.path("link"));
  writeFile(folder.path("link"), "new");
  CHECK(fs::is_symlink(folder.path("link")));
  CHECK(folder.read("target") == "new");
  CHECK(fs::status(target).permissions() == mode);

  fs::create_symlink("later", folder.path("dangling"));
  writeFile(folder.path("dangling"), "made");
  CHECK(folder.read("later") == "made");
  CHECK(folder.fileCount() == 4);
}

TEST_CASE("a write that runs out of room leaves the old file whole", "[files]") {
  const ScratchFolder folder;
  const std::string path = folder.write("out", "old");
  rlimit before{};
  REQUIRE(::getrlimit(RLIMIT_FSIZE, &before) == 0);
  const rlimit small{100, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &small);
  const std::string refusal = refusalOf([&] { writeFile(path, std::string(1000, 'x')); });
  ::setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);

  CHECK_THAT(refusal, ContainsSubstring("out: error: cannot write the file: File too large"));
  CHECK(folder.read("out") == "old");
  CHECK(folder.fileCount() == 1);
}

TEST_CASE("a full disk and a locked file are named as the cause", "[files]") {
  const ScratchFolder folder;
  if (isPipeOrDevice("/dev/full")) {
    CHECK_THAT(refusalOf([] { writeFile("/dev/full", "x"); }), ContainsSubstring("No space left"));
  }
  if (::geteuid() != 0) {
    fs::permissions(folder.write("locked", "old"), fs::perms::owner_read);
    CHECK_THAT(refusalOf([&] { writeFile(folder.path("locked"), "x"); }), ContainsSubstring("Permission denied"));
    CHECK(folder.read("locked") == "old");
  }
}

TEST_CASE("through a link, two dots lead to the parent of the link's target", "[files]") {
  const ScratchFolder folder;
  const std::string file = folder.write("lib/a.glsl", "");
  folder.write("scenes/s.json", "");
  fs::create_directory(folder.path("deep"));
  fs::create_symlink("../scenes", folder.path("deep/link"));
  CHECK(isSameFile(joinPath(folder.path("deep/link"), "../lib/a.glsl"), file));
}

}  // namespace
}  // namespace fragstep
