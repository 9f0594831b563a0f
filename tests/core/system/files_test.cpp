#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "core/system/write_file.h"
#include "tests/support/catch.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {
namespace {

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
  CHECK(folder.fileCount() == 1);

  AtomicFile file(path);
  for (const std::string& piece : {std::string("<"), large, std::string(">")}) file.write(piece);
  CHECK(folder.read("out") == "old");
  file.commit();
  CHECK(folder.read("out") == "<" + large + ">");
}

TEST_CASE("a failed write says why", "[files]") {
  const ScratchFolder folder;
  CHECK_THAT(refusalOf([&] { writeFile(folder.path("no/file"), "x"); }), ContainsSubstring("No such file"));
  CHECK_THAT(refusalOf([&] { writeFile(folder.root(), "x"); }), ContainsSubstring("Is a directory"));
}

TEST_CASE("a file's name may be any bytes", "[files]") {
  const ScratchFolder folder;
  const std::string name = GENERATE(kOnWindows ? "波.frag" : "caf\xE9.frag", "caf\xC3\xA9.frag");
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
}

}  // namespace
}  // namespace fragstep
