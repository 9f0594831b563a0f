#include "core/source/line_diff.h"

#include <string>
#include <vector>

#include "tests/support/catch.h"

namespace fragstep {
namespace {

TEST_CASE("a line diff gives the fewest changes", "[diff]") {
  CHECK(diffLines(splitIntoLines("a\nb"), splitIntoLines("a\nb")).empty());
  CHECK(diffLines(splitIntoLines("a\nb\nc\nd\ne"), splitIntoLines("x\na\nc\ny\nz\ne")) ==
        std::vector<LineChange>{{0, 0, 0, 1}, {1, 2, 2, 2}, {3, 4, 3, 5}});
}

TEST_CASE("texts with nothing in common differ in one change", "[diff]") {
  const std::vector<std::string_view> before(5000, "a");
  const std::vector<std::string_view> after(4000, "b");
  CHECK(diffLines(before, after) == std::vector<LineChange>{{0, 5000, 0, 4000}});
}

TEST_CASE("line pairs tell moved lines from rewritten, new and deleted ones", "[diff]") {
  const LinePairs pairs("a\nb\nc\nd", "new\na\nB\nc");
  CHECK(pairs.oldLine(0) == LinePairs::kAbsent);
  CHECK(pairs.newLine(0) == 1);
  CHECK(pairs.unchanged(1));
  CHECK(pairs.oldLine(2) == 1);
  CHECK_FALSE(pairs.unchanged(2));
  CHECK(pairs.newLine(3) == LinePairs::kAbsent);
}

TEST_CASE("a rewritten line is paired with the one most like it", "[diff]") {
  const LinePairs pairs("{\nx = 1;\ny = 2;\n}", "{\nif (a)\n  x = 1;\nz++;\ny = 25;\n}");
  CHECK(pairs.newLine(1) == 2);
  CHECK(pairs.newLine(2) == 4);
}

TEST_CASE("edits merge only if they are apart or the same", "[diff]") {
  CHECK(mergeTexts("a\nb\nc\n", "A\nb\nc\n", "a\nb\nC\nd\n") == "A\nb\nC\nd\n");
  CHECK(mergeTexts("a\nb\nc", "A\nb\nc", "A\nb") == "A\nb");
  CHECK_FALSE(mergeTexts("a\nb\nc", "a\nB\nc", "a\nX\nc"));
  CHECK_FALSE(mergeTexts("a\nb", "a\nx\nb", "a\ny\nb"));
}

}  // namespace
}  // namespace fragstep
