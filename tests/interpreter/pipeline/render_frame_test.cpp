#include <string>

#include "interpreter/pipeline/render_frame.h"
#include "tests/support/catch.h"
#include "tests/support/run_shader.h"

namespace fragstep::testing {
namespace {

int lineOfEndlessLoop(const std::string& text, bool inlining) {
  const auto program = programOf(withPreamble(text));
  Frame frame({32, 16});
  try {
    renderFrame(Executable(program, {.optimisations = {.inlining = inlining}}), {}, {.threads = 2, .maxSteps = 200'000},
                frame);
  } catch (const OutOfSteps& error) {
    return program->module->sources.locate(error.span()).line;
  }
  return 0;
}

}  // namespace

TEST_CASE("the loop that never ends is blamed, not one round it or inside it", "[machine]") {
  const bool inlining = GENERATE(false, true);
  CHECK(lineOfEndlessLoop(R"(float f() { float s = 0.0; for (int i = 0; i < 100; ++i) s += 1.0; return s; }
    void main() {
      for (int k = 0; k < 3; ++k)
        while (gl_FragCoord.x > 20.0)
          color += f();
    })",
                          inlining) == 5);
  CHECK(lineOfEndlessLoop("void main() {\n for (;;) {} }", inlining) == 3);
  CHECK(lineOfEndlessLoop("void main() { for (int i = 0; i < 100; ++i) color += 1.0; }", inlining) == 0);
}

TEST_CASE("a call tree that doubles sixty times runs out of steps", "[machine]") {
  std::string text = "void f0() { color += 1.0; }\n";
  for (int i = 1; i <= 60; ++i) {
    const std::string callee = "f" + std::to_string(i - 1) + "();";
    text += "void f" + std::to_string(i) + "() {" + callee;
    text += callee + "}\n";
  }
  CHECK(lineOfEndlessLoop(text + "void main() { f60(); }", true) > 0);
}

TEST_CASE("of several tiles that never end, the first is reported on any number of threads", "[machine]") {
  const auto program = programOf(withPreamble(R"(void main() {
    while (gl_FragCoord.x < 16.0) color += 1.0;
    while (true) { for (int i = 0; i < 1; ++i) color += sin(color) * cos(color); }
  })"));
  for (const int threads : {1, 4}) {
    Frame frame({64, 8});
    try {
      renderFrame(Executable(program), {}, {.threads = threads, .maxSteps = 500'000}, frame);
      FAIL("the frame ended");
    } catch (const OutOfSteps& error) {
      CHECK(program->module->sources.locate(error.span()).line == 3);
    }
  }
}

TEST_CASE("a stop token ends a render", "[machine]") {
  std::stop_source stop;
  Frame frame({16, 64});
  int rows = 0;
  FrameHooks hooks;
  hooks.rows.done = [&](int begin, int end) {
    rows += end - begin;
    stop.request_stop();
  };
  const Executable executable(programOf(withPreamble("void main() {}")));
  CHECK_THROWS_AS(renderFrame(executable, {}, {.threads = 1, .stop = stop.get_token()}, frame, hooks), Cancelled);
  CHECK(rows == kTileHeight);
}

TEST_CASE("rows spread from the row of interest, and follow it when it moves", "[machine]") {
  Frame frame({20, 6 * kTileHeight});
  std::vector<int> order;
  const FrameHooks hooks{.rows = {.done = [&](int begin, int) { order.push_back(begin / kTileHeight); },
                                  .rowOfInterest = [&] { return order.size() < 2 ? 5 * kTileHeight + 1 : 0; }}};
  renderFrame(Executable(programOf(withPreamble("void main() {}"))), {}, {.threads = 1}, frame, hooks);
  CHECK(order == std::vector{5, 4, 0, 1, 2, 3});
}

TEST_CASE("workers that take runs of tiles cover every pixel of a large frame", "[machine]") {
  Frame frame({523, 301});
  const Executable executable(programOf(withPreamble("void main() { color = vec4(floor(gl_FragCoord.xy), 0, 1); }")));
  renderFrame(executable, {}, {.threads = 2}, frame);
  int wrong = 0;
  for (int y = 0; y < frame.size.height; ++y) {
    for (int x = 0; x < frame.size.width; ++x) {
      wrong += frame.at({x, y}) == Colour{static_cast<float>(x), static_cast<float>(y), 0, 1} ? 0 : 1;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("a preview fills the frame from true pixels of each block's first quad", "[machine]") {
  Frame frame({70, 35});
  const Executable executable(programOf(withPreamble("void main() { color = vec4(floor(gl_FragCoord.xy), 0, 1); }")));
  renderFrame(executable, {}, {}, frame, {.quadSpacing = 4});
  CHECK(frame.at({11, 3}) == Colour{8, 0, 0, 1});
  CHECK(frame.at({12, 4}) == Colour{9, 1, 0, 1});
  CHECK(frame.at({69, 34}) == Colour{65, 32, 0, 1});
}

}  // namespace fragstep::testing
