#include "ui/documents/recovery.h"

#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {
namespace {

TEST_CASE("a version 1 recovery file opens", "[documents]") {
  const std::string path = "/home/me/café.json";
  CHECK(readUnsavedWork(FRAGSTEP_SOURCE_DIR "/tests/formats/recovery-v1.json") ==
        UnsavedWork{{path}, {{"Image", {path, "/renderpass/0/code"}, "a\n", "b\n"}}});
}

TEST_CASE("unsaved work is left over only once its window has gone", "[documents]") {
  const ScratchFolder folder;
  const UnsavedWork work{{"Pasted", "π"}, {{"100%41\xFF", {"/\xE9"}, "a", "b"}}};
  RecoveryFile file(folder.root());
  file.write(work);
  CHECK(RecoveryFile::leftoversIn(folder.root()).empty());
  file.release();
  const auto leftovers = RecoveryFile::leftoversIn(folder.root());
  REQUIRE(leftovers.size() == 1);
  CHECK(leftovers[0].work == work);
  REQUIRE(file.adopt(leftovers[0].path));
  file.remove();
  CHECK(std::filesystem::is_empty(folder.root()));
}

TEST_CASE("damaged and newer recovery files are refused and left alone", "[documents]") {
  const ScratchFolder folder;
  folder.write("cut.json", R"({"format": "fragstep-rec)");
  const std::string newer = folder.write("newer.json", R"({"format": "fragstep-recovery", "version": 3})");
  CHECK_THROWS_WITH(readUnsavedWork(newer), ContainsSubstring("newer version"));
  CHECK(RecoveryFile::leftoversIn(folder.root()).empty());
  CHECK(std::filesystem::exists(newer));
}

}  // namespace
}  // namespace fragstep
