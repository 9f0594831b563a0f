#include "ui/documents/folding.h"

#include <string>
#include <vector>

#include "tests/support/catch.h"
#include "tests/ui/documents/workspace_fixture.h"
#include "ui/documents/code_navigator.h"

namespace fragstep {
namespace {

// Lines count from 0.
const char* const kFoldedShader = R"(#version 330
#ifdef FOG
uniform float density;
#endif

float onlyForIdle() {
  return 1.0;
}
float idle() { return onlyForIdle(); }
float inner() {
  return 2.0;
}
float outer() { return inner(); } float sharesItsLine() {
  return 3.0;
}
out vec4 colour;
void main() {
#ifdef FOG
  colour = vec4(density);
  colour.a = idle();
#else
  colour = vec4(outer());
#endif
}
)";

struct FoldingFixture {
  FoldingFixture() {
    window.open(folder.write("a.frag", kFoldedShader));
    reindex();
  }
  Document& document() { return window.workspace.document(0); }
  void reindex() {
    window.settle();
    navigator.wait();
    update();
  }
  void update() { folding.update(navigator.latest()->unusedCodeOf(document().name()), document()); }
  std::vector<int> linesInSight() {
    std::vector<int> lines;
    for (int row = 0; row < folding.rowOf(document().buffer().lineCount()); ++row) lines.push_back(folding.lineOf(row));
    return lines;
  }

  ScratchFolder folder;
  WorkspaceFixture window{folder};
  CodeNavigator navigator{window.workspace, window.debugger, nullptr};
  Folding folding;
};

TEST_CASE_METHOD(FoldingFixture, "inactive branches and unreached functions fold, and nothing that can run",
                 "[folding]") {
  CHECK(linesInSight() == std::vector{0, 1, 9, 10, 11, 12, 13, 15, 16, 17, 18, 20, 21, 22, 23, 24});
  REQUIRE(folding.foldAt(8) != nullptr);
  CHECK(folding.foldAt(8)->summary() == "8 lines: inactive #if; unused onlyForIdle, idle");
  CHECK(folding.foldAt(12) == nullptr);
  CHECK(folding.rowOf(8) == 1);
  CHECK(folding.rowOf(21) == 12);
  folding.update(nullptr, document());
  CHECK(folding.rowOf(21) == 21);
}

TEST_CASE_METHOD(FoldingFixture, "the caret opens a fold, and folds follow their lines through edits", "[folding]") {
  document().editor().placeCaret({19, 0});
  update();
  CHECK(folding.foldAt(18) == nullptr);
  window.insert(0, {0, 12}, "\n// one\n// two");
  update();
  for (const bool reindexed : {false, true}) {
    CAPTURE(reindexed);
    if (reindexed) reindex();
    REQUIRE(folding.foldAt(3) != nullptr);
    CHECK(folding.foldAt(3)->first == 3);
    CHECK(folding.foldAt(3)->last == 10);
    CHECK(folding.foldAt(20) == nullptr);
  }
}

TEST_CASE_METHOD(FoldingFixture, "a function unfolds once it is called, and an error leaves folds as they are",
                 "[folding]") {
  window.insert(0, {21, 0}, "oops");
  reindex();
  CHECK(folding.foldAt(6) != nullptr);
  document().editor().undo();
  window.insert(0, {21, 0}, "idle();");
  reindex();
  CHECK(folding.foldAt(6) == nullptr);
  CHECK(folding.foldAt(2) != nullptr);
}

}  // namespace
}  // namespace fragstep
