#include "ui/documents/link.h"

#include <random>

#include "core/system/read_file.h"
#include "tests/support/catch.h"
#include "tests/ui/documents/workspace_fixture.h"

namespace fragstep {
namespace {

std::string frozenLink() { return readFile(FRAGSTEP_SOURCE_DIR "/tests/formats/link-v1.txt", 4096, "a link"); }

void followInto(WorkspaceFixture& window, const ScratchFolder& folder, const std::string& text) {
  followLink(unpackLink(text), folder.path("links"), window.workspace, window.debugger);
  window.settle();
  REQUIRE(window.debugger.session() != nullptr);
}

}  // namespace

TEST_CASE("The frozen link opens at its pixel and step, with its include and its uniform", "[link]") {
  const ScratchFolder folder;
  WorkspaceFixture window(folder);
  followInto(window, folder, "https://example.org/fragstep/" + frozenLink());
  CHECK(window.debugger.pixel() == Pixel{5, 1});
  CHECK(window.debugger.session()->cursor().step() == 3);
  CHECK(window.valueOf("y == 2.0 * 5.5 * 3.0") == "true");
}

TEST_CASE("A link carries unsaved edits and the step, and names none of the sender's folders", "[link]") {
  const ScratchFolder senders;
  senders.write("private/lib/gain.glsl", "const float gain = 2.0;\n");
  WorkspaceFixture sender(senders);
  sender.open(senders.write("private/shaders/a.frag",
                            "#include \"../lib/gain.glsl\"\nvoid main() {\n  float x = gl_FragCoord.x * gain;\n"
                            "  x += 1.0;\n  gl_FragColor = vec4(x);\n}\n"));
  sender.insert(1, {0, 19}, "1");
  sender.debugger.selectPixel({3, 2});
  sender.settle();
  const std::size_t step = GENERATE(1, 100);
  sender.debugger.session()->cursor().seekStep(step);
  const Link link = linkTo(sender.workspace, sender.debugger);
  CHECK(link.files.size() == 3);
  CHECK(link.files.at("lib/gain.glsl") == "const float gain = 12.0;\n");
  CHECK_THAT(link.files.at(link.scene), !ContainsSubstring("private"));

  const ScratchFolder receivers;
  WorkspaceFixture receiver(receivers);
  followInto(receiver, receivers, packLink(link));
  CHECK(receiver.debugger.pixel() == Pixel{3, 2});
  CHECK(receiver.debugger.session()->cursor().position() == sender.debugger.session()->cursor().position());
  if (step == 1) CHECK(receiver.valueOf("x == 3.5 * 12.0") == "true");
}

TEST_CASE("A link to a vertex, or to a fragment of an earlier draw, arrives there", "[link]") {
  const ScratchFolder folder;
  WorkspaceFixture sender(folder);
  sender.open("sample:shadows");
  sender.debugger.selectPixel({320, 180});
  sender.settle();
  if (GENERATE(false, true)) sender.debugger.select(Invocation::ofVertex(1, 2));
  sender.settle();
  sender.debugger.session()->cursor().seekStep(2);
  WorkspaceFixture receiver(folder);
  followInto(receiver, folder, packLink(linkTo(sender.workspace, sender.debugger)));
  CHECK(receiver.debugger.invocation() == sender.debugger.invocation());
  CHECK(receiver.debugger.session()->cursor().step() == 2);
}

TEST_CASE("Following a link twice leaves the first copy as the user saved it", "[link]") {
  const ScratchFolder folder;
  WorkspaceFixture window(folder);
  followInto(window, folder, frozenLink());
  folder.write("links/1/lib/twice.glsl", "// mine");
  followInto(window, folder, frozenLink());
  CHECK(folder.read("links/1/lib/twice.glsl") == "// mine");
  CHECK(window.valueOf("y == 33.0") == "true");
}

TEST_CASE("A link survives mail's wrapping, and other damage is named", "[link]") {
  const std::string whole(frozenLink(), 0, frozenLink().size() - 1);
  CHECK(unpackLink("<" + std::string(whole).insert(70, "\r\n ") + ">.") == unpackLink(whole));
  CHECK_THROWS_WITH(unpackLink(whole.substr(0, 100)), ContainsSubstring("cut short"));
  CHECK_THROWS_WITH(unpackLink("#fragstep=1."), ContainsSubstring("cut short"));
  CHECK_THROWS_WITH(unpackLink(std::string(whole).insert(50, "*")), ContainsSubstring("damaged"));
  CHECK_THROWS_WITH(unpackLink("#fragstep=2.AAAA"), ContainsSubstring("newer version"));
  CHECK_THROWS_WITH(unpackLink("#top"), ContainsSubstring("not one of fragstep's links"));
  CHECK_THROWS_WITH(unpackLink("#fragstep=1." + std::string(Link::kMostCharacters + 1, 'A')),
                    ContainsSubstring("too much for a link"));
}

TEST_CASE("What a link cannot hold is refused when it is made", "[link]") {
  std::string noise(Link::kMostCharacters, '\0');
  std::mt19937 random(1);
  for (char& byte : noise) byte = static_cast<char>(random());
  CHECK_THROWS_WITH(packLink({"a", {{"a", noise}}}), ContainsSubstring("too much for a link"));
  const std::string name = GENERATE("../a", "/a", "a/../../b", "C:/a", "a\\b", "");
  CHECK_THROWS_WITH(packLink({name, {{name, ""}}}), ContainsSubstring("of this name"));
}

}  // namespace fragstep
