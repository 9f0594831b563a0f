#include "ui/documents/document.h"

#include <sys/stat.h>

#include <filesystem>
#include <string>
#include <utility>

#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {
namespace {

Document documentAt(const TextHome& home) { return Document({"name", home, readStoredText(home).text}); }

TEST_CASE("saving keeps the encoding, the byte order mark and each line's end", "[documents]") {
  using namespace std::string_literals;
  const auto [before, after] = GENERATE(table<std::string, std::string>({
      {"a\nb", "é\na\nb"},
      {"\xEF\xBB\xBFx\r\ny\r\n", "\xEF\xBB\xBFé\r\nx\r\ny\r\n"},
      {"x\ry", "é\rx\ry"},
      {"x\ny\r\nz\r\n\r", "é\r\nx\ny\r\nz\r\n\r"},
      {"//\x80\n", "\xE9\n//\x80\n"},
      {"\xFF\xFEx\0\r\0\n\0"s, "\xFF\xFE\xE9\0\r\0\n\0x\0\r\0\n\0"s},
      {"\xFE\xFF\0x\0\n"s, "\xFE\xFF\0\xE9\0\n\0x\0\n"s},
  }));
  const ScratchFolder folder;
  Document document = documentAt({folder.write("a.frag", before)});
  document.editor().paste("é\n");
  CHECK(document.modified());
  REQUIRE(document.save());
  CHECK(folder.read("a.frag") == after);
  CHECK_FALSE(document.modified());
}

TEST_CASE("text that the file's encoding lacks is not saved until UTF-8 is chosen", "[documents]") {
  const ScratchFolder folder;
  Document document = documentAt({folder.write("a.frag", "//\xE9\r\n")});
  document.editor().move(CaretMove::TextEnd);
  document.editor().type(U'π');
  CHECK_FALSE(document.save());
  CHECK_THAT(document.saveFailure()->message, ContainsSubstring("line 2"));
  CHECK(document.saveFailure()->utf8WouldDo);
  CHECK(folder.read("a.frag") == "//\xE9\r\n");
  REQUIRE(document.saveAsUtf8());
  CHECK(folder.read("a.frag") == "//é\r\nπ");
}

TEST_CASE("a pass is saved into its JSON file, whose other bytes stay", "[documents]") {
  const ScratchFolder folder;
  const std::string head = "{ \"n\": 1.50, \"p\": [{\"code\":\"a\\r\\nb\"},\r\n {\"name\":\"code\", \"code\" : ";
  Document document = documentAt({folder.write("s.json", head + R"("a\r\nb"}]})"), "/p/1/code"});
  CHECK(document.text() == "a\nb");
  document.editor().paste("\"é\"\n");
  REQUIRE(document.save());
  CHECK(folder.read("s.json") == head + R"("\"\u00e9\"\r\na\r\nb"}]})");

  folder.write("s.json", "{\"p\": [");
  document.editor().type('x');
  CHECK_FALSE(document.save());
  CHECK(folder.read("s.json") == "{\"p\": [");
}

TEST_CASE("a change on disk is taken unless there are edits, and then the user chooses", "[documents]") {
  const ScratchFolder folder;
  Document document = documentAt({folder.write("a.frag", "old")});
  folder.write("a.frag", "a\nb\nc");
  document.checkDisk();
  CHECK(document.text() == "a\nb\nc");
  CHECK_FALSE(document.modified());

  document.editor().placeCaret({});
  document.editor().type('x');
  folder.write("a.frag", "a\nb\nC");
  CHECK_FALSE(document.save());
  REQUIRE(document.hasConflict());
  CHECK(folder.read("a.frag") == "a\nb\nC");

  SECTION("their own") {
    document.keepMine();
    REQUIRE(document.save());
    CHECK(folder.read("a.frag") == "xa\nb\nc");
  }
  SECTION("the disk's, which can be undone") {
    document.revert();
    CHECK(document.text() == "a\nb\nC");
    document.editor().undo();
    CHECK(document.text() == "xa\nb\nc");
  }
  SECTION("both") {
    document.merge();
    REQUIRE(document.save());
    CHECK(folder.read("a.frag") == "xa\nb\nC");
  }
  CHECK_FALSE(document.hasConflict());
}

TEST_CASE("a file that has become a pipe is neither read nor written", "[documents]") {
  const ScratchFolder folder;
  Document document = documentAt({folder.write("a.frag", "a")});
  std::filesystem::remove(folder.path("a.frag"));
  REQUIRE(::mkfifo(folder.path("a.frag").c_str(), 0600) == 0);
  document.checkDisk();
  CHECK_THAT(document.diskProblem(), ContainsSubstring("a pipe or a device"));
  CHECK_FALSE(document.save());
  CHECK(document.text() == "a");
}

TEST_CASE("a pass is saved in place despite repeated keys and quotes in comments", "[documents]") {
  const ScratchFolder folder;
  const auto json = [](const std::string& code) {
    return R"({"code": /* "x" */ ")" + code + R"(" , "code": "later"})";
  };
  writeStoredText({folder.write("s.json", json(R"(\"old\\)")), "/code"}, "new", {});
  CHECK(folder.read("s.json") == json("new"));
}

TEST_CASE("a deleted file's text stays, and saving puts it back", "[documents]") {
  const ScratchFolder folder;
  Document document = documentAt({folder.write("a.frag", "a\r\n")});
  std::filesystem::remove(folder.path("a.frag"));
  document.checkDisk();
  CHECK_THAT(document.diskProblem(), ContainsSubstring("no longer"));
  REQUIRE(document.save());
  CHECK(folder.read("a.frag") == "a\r\n");
}

}  // namespace
}  // namespace fragstep
