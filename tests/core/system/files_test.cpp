#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <iterator>

#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "core/system/write_file.h"
#include "tests/support/catch.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {
namespace {

namespace fs = std::filesystem;

auto filesIn(const ScratchFolder& folder) { return std::distance(fs::directory_iterator(folder.root()), {}); }

TEST_CASE("a read gives every byte, up to its limit", "[files]") {
  const ScratchFolder folder;
  const std::string bytes = std::string("a\0\r\n", 4) + std::string(10'000, 'x');
  const std::string path = folder.write("a.bin", bytes);
  CHECK(readFile(path, bytes.size(), "a test") == bytes);
  CHECK(readFileStart(path, 3) == bytes.substr(0, 3));
  CHECK(readFile(folder.write("empty", ""), 10, "a test").empty());
  CHECK_THAT(refusalOf([&] { readFile(path, bytes.size() - 1, "a test"); }), ContainsSubstring("MiB for a test"));
}

TEST_CASE("a failed read says why", "[files]") {
  const ScratchFolder folder;
  CHECK_THAT(refusalOf([&] { readFile(folder.path("none"), 10, "a test"); }),
             ContainsSubstring("none: error: cannot read the file: No such file"));
  CHECK_THAT(refusalOf([&] { readFile(folder.root(), 1 << 20, "a test"); }), ContainsSubstring("it is a folder"));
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
  CHECK(filesIn(folder) == 4);
}

TEST_CASE("the old file stays until a streamed write is committed", "[files]") {
  const ScratchFolder folder;
  const std::string path = folder.write("out", "old");
  const std::string large(1 << 20, 'x');
  {
    AtomicFile abandoned(path);
    abandoned.write(large);
  }
  CHECK(folder.read("out") == "old");
  CHECK(filesIn(folder) == 1);

  AtomicFile file(path);
  for (const std::string& piece : {std::string("<"), large, std::string(">")}) file.write(piece);
  CHECK(folder.read("out") == "old");
  file.commit();
  CHECK(folder.read("out") == "<" + large + ">");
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
  CHECK(filesIn(folder) == 1);
}

TEST_CASE("a failed write says why", "[files]") {
  const ScratchFolder folder;
  CHECK_THAT(refusalOf([&] { writeFile(folder.path("no/file"), "x"); }), ContainsSubstring("No such file"));
  CHECK_THAT(refusalOf([&] { writeFile(folder.root(), "x"); }), ContainsSubstring("Is a directory"));
  if (isPipeOrDevice("/dev/full")) {
    CHECK_THAT(refusalOf([] { writeFile("/dev/full", "x"); }), ContainsSubstring("No space left"));
  }
  if (::geteuid() != 0) {
    fs::permissions(folder.write("locked", "old"), fs::perms::owner_read);
    CHECK_THAT(refusalOf([&] { writeFile(folder.path("locked"), "x"); }), ContainsSubstring("Permission denied"));
    CHECK(folder.read("locked") == "old");
  }
}

TEST_CASE("a file's name may be any bytes", "[files]") {
  const ScratchFolder folder;
  const std::string name = GENERATE("caf\xE9.frag", "caf\xC3\xA9.frag");
  const std::string path = appendPath(folder.root(), name);
  writeFile(path, "text");
  CHECK(folder.read(name) == "text");
  CHECK(readFile(joinPath(folder.root(), "./" + name), 10, "a test") == "text");
  CHECK(relativePath(folder.root(), path) == name);
  CHECK(stemOf(path) + extensionOf(path) == name);
  std::error_code error;
  CHECK(listFolder(folder.root(), error) == std::vector{name});
}

TEST_CASE("paths are joined and made relative", "[files]") {
  const ScratchFolder folder;
  const std::string file = folder.write("lib/a.glsl", "");
  folder.write("scenes/s.json", "");
  CHECK(joinPath(folder.path("scenes"), "../lib/a.glsl") == file);
  CHECK(joinPath(folder.root(), "lib\\a.glsl") == file);
  CHECK(joinPath("elsewhere", file) == file);
  CHECK(relativePath(folder.path("scenes"), file) == "../lib/a.glsl");

  // Through a link, ".." leads to the parent of the link's target.
  fs::create_directory(folder.path("deep"));
  fs::create_symlink("../scenes", folder.path("deep/link"));
  CHECK(isSameFile(joinPath(folder.path("deep/link"), "../lib/a.glsl"), file));
}

}  // namespace
}  // namespace fragstep
