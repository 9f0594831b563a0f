#include "core/source/diagnostics.h"

#include <array>
#include <string>

#include "core/support/limits.h"
#include "core/support/spelling.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

std::string errorAtWord(const std::string& text, const std::string& word) {
  SourceSet sources;
  const FileId file = sources.add({.name = "a.frag", .text = text});
  const auto begin = static_cast<std::uint32_t>(text.find(word));
  return formatDiagnostic({Severity::Error, {file, begin, begin + static_cast<std::uint32_t>(word.size())}, "no"},
                          sources);
}

}  // namespace

TEST_CASE("a caret stands under its span", "[diagnostics]") {
  CHECK(errorAtWord("one\nx = bad;\n", "bad") == "a.frag:2:5: error: no\nx = bad;\n    ^~~\n");
  CHECK(errorAtWord("\tx =\tbad", "bad") == "a.frag:1:6: error: no\n\tx =\tbad\n\t   \t^~~\n");
  CHECK(errorAtWord("/*é*/bad", "bad") == "a.frag:1:6: error: no\n/*é*/bad\n     ^~~\n");
  CHECK(errorAtWord("/*光*/bad", "bad") == "a.frag:1:6: error: no\n/*光*/bad\n      ^~~\n");
  CHECK(errorAtWord("f(a,\nb)", "a,\nb") == "a.frag:1:3: error: no\nf(a,\n  ^~\n");
  CHECK(errorAtWord("\x1B[2Jbad", "bad") == "a.frag:1:5: error: no\n?[2Jbad\n    ^~~\n");
  CHECK(formatDiagnostic({Severity::Warning, {}, "whole"}, {}) == "warning: whole\n");
}

TEST_CASE("a long line is clipped around the caret", "[diagnostics]") {
  const std::string shown = "..." + std::string(80, '+') + "bad" + std::string(77, '-') + "...";
  CHECK(errorAtWord(std::string(9000, '+') + "bad" + std::string(9000, '-'), "bad") ==
        "a.frag:1:9001: error: no\n" + shown + "\n" + std::string(83, ' ') + "^~~\n");
}

TEST_CASE("lines have spans, and renumbering moves only what messages say", "[diagnostics]") {
  SourceSet sources;
  const FileId file = sources.add({.name = "a", .text = "one\ntwo\nthree\nfour"});
  CHECK(sources.lineCount(file) == 4);
  CHECK(sources.text(sources.lineSpan(file, 2)) == "two");
  CHECK(sources.text(sources.lineSpan(file, 4)) == "four");
  CHECK_FALSE(sources.lineSpan(file, 5).valid());
  sources.renumber(file, 2, 20, "b");
  sources.renumber(file, 4, 7, "");
  CHECK(sources.describe(sources.lineSpan(file, 1)) == "a:1:1");
  CHECK(sources.describe(sources.lineSpan(file, 3)) == "b:21:1");
  CHECK(sources.describe(sources.lineSpan(file, 4)) == "b:7:1");
  CHECK(sources.locate(sources.lineSpan(file, 4)).line == 4);
}

TEST_CASE("errors stop at their limit, which is named", "[diagnostics]") {
  Diagnostics diagnostics;
  for (int i = 0; i < 2 * limits::kErrors; ++i) diagnostics.error({}, "wrong");
  CHECK(diagnostics.full());
  CHECK(diagnostics.all().size() == limits::kErrors + 1);
  CHECK_THAT(diagnostics.all().back().message, ContainsSubstring("limit of 50 errors"));
}

TEST_CASE("a misspelt name finds its nearest", "[diagnostics]") {
  constexpr auto kNames = std::to_array<std::string_view>({"length", "normalize", "iTime", "uv", "x"});
  CHECK(closestName("lenght", kNames) == "length");
  CHECK(closestName("normalise", kNames) == "normalize");
  CHECK(closestName("itime", kNames) == "iTime");
  CHECK(closestName("Uv", kNames) == "uv");
  CHECK(closestName("y", kNames).empty());
  CHECK(closestName("colour", kNames).empty());
}

}  // namespace fragstep
