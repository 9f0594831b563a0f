#include <algorithm>
#include <cstdint>
#include <utility>

#include "interpreter/recorder/native/frame_choice.h"
#include "tests/interpreter/scene/capture/made_capture.h"
#include "tests/interpreter/scene/capture/made_trace.h"
#include "tests/support/catch.h"
#include "tests/support/refusal.h"

namespace fragstep {
namespace {

using made::ApiTrace;

made::Capture captureOfTrace(const ApiTrace& trace, const native::FrameChoice& choice = {}) {
  const std::string file = ApiTrace::fileOf(trace.events());
  std::size_t place = 0;
  native::TraceReader reader(
      [&](std::size_t count) { return file.substr(std::min(std::exchange(place, place + count), file.size()), count); },
      "x");
  native::CaptureParts parts = native::partsOf(native::chooseFrame(reader, choice, "x"));
  made::Capture capture;
  capture.index = std::move(parts.index);
  capture.blobs = std::move(parts.blobs);
  return capture;
}

ApiTrace traceOfSmallWindow() {
  ApiTrace trace;
  trace.call("glViewport", {0, 0, 2, 1});
  return trace;
}

}  // namespace

TEST_CASE("a trace gives its first settled frame, or the one that is named, or its last", "[capture]") {
  ApiTrace trace = traceOfSmallWindow();
  trace.program(1, "uniform float shades[2]; void main() { colour = vec4(shades[1]); }");
  trace.call("glGetUniformLocation", {1, "shades"}, 4);
  for (const double shade : {0.2, 0.4, 0.6, 0.8}) {
    trace.call("glUniform1fARB", {5, shade});
    trace.cover();
    trace.call("glXSwapBuffers");
  }
  CHECK(captureOfTrace(trace).scene().inputs.size == Size{2, 1});
  CHECK(captureOfTrace(trace).at({1, 0})[0] == Approx(0.4));
  CHECK(captureOfTrace(trace, {3}).at({1, 0})[0] == Approx(0.6));
  CHECK(captureOfTrace(trace, {.takesTheLast = true}).at({1, 0})[0] == Approx(0.8));
  CHECK_THAT(refusalOf([&] { captureOfTrace(trace, {5}); }), ContainsSubstring("only 4 draw"));
}

TEST_CASE("a trace in which nothing draws is refused with its last call", "[capture]") {
  ApiTrace trace = traceOfSmallWindow();
  trace.call("glXSwapBuffers");
  CHECK_THAT(refusalOf([&] { captureOfTrace(trace); }),
             ContainsSubstring("no frame draws") && ContainsSubstring("last call, number 1;"));
}

TEST_CASE("a frame of a trace brings the earlier draws that it reads, and no others", "[capture]") {
  ApiTrace trace = traceOfSmallWindow();
  trace.call("glActiveTexture", {0x84C2});
  trace.call("glBindTexture", {0x0DE1, 7});
  trace.call("glTexStorage2D", {0x0DE1, 1, 0x8058, 2, 1});
  trace.call("glTexParameteriv", {0x0DE1, 0x8E46, ApiTrace::list({0x1904, 0x1903, 1, 0})});  // Green, red, one, zero.
  trace.call("glBindFramebuffer", {0x8D40, 1});
  trace.call("glFramebufferTexture2D", {0x8D40, 0x8CE0, 0x0DE1, 7, 0});
  trace.program(1, "void main() { colour = vec4(0.2, 0.4, 0, 0); }");
  trace.cover();
  trace.call("glTexSubImage2D", {0x0DE1, 0, 1, 0, 1, 1, 0x80E1, 0x1401, ApiTrace::blob<std::uint8_t>({0, 255, 0, 0})});
  trace.call("glBindFramebuffer", {0x8D40, 0});
  trace.program(
      2,
      "layout(binding = 2) uniform sampler2D map; void main() { colour = texelFetch(map, ivec2(gl_FragCoord), 0); }");
  for (int frame = 0; frame < 3; ++frame) {
    trace.cover();
    trace.call("eglSwapBuffers");
  }
  const made::Capture capture = captureOfTrace(trace);
  CHECK(capture.scene().code.passes.size() == 3);
  CHECK(capture.at({0, 0}) == Colour{0.4F, 0.2F, 1, 0});
  CHECK(capture.at({1, 0}) == Colour{1, 0, 1, 0});
}

TEST_CASE("a trace's mapped buffers, blocks and padded rows are followed", "[capture]") {
  ApiTrace trace = traceOfSmallWindow();
  trace.program(1,
                "uniform B { float a, b; }; uniform sampler2D map; void main() { colour = vec4(a, b, texelFetch(map, "
                "ivec2(0, 1), 0).rg); }");
  trace.call("glGetUniformBlockIndex", {1, "B"}, 0);
  trace.call("glUniformBlockBinding", {1, 0, 3});
  trace.call("glBindBufferRange", {0x8A11, 3, 9, 4, 8});
  trace.call("glBufferData", {0x8A11, 12, ApiTrace::blob<float>({0, 0.2F, 0}), 0});
  trace.call("glMapBufferRange", {0x8A11, 8, 4, 0}, 5000);
  trace.call("memcpy", {5000, ApiTrace::blob<float>({1}), 4});
  trace.call("glTexParameteri", {0x0DE1, 0x2801, 0x2600});
  trace.call("glTexImage2D",
             {0x0DE1, 0, 0x1907, 1, 2, 0, 0x1907, 0x1401, ApiTrace::blob<std::uint8_t>({1, 2, 3, 4, 51, 102, 0})});
  trace.cover();
  CHECK(captureOfTrace(trace).at({0, 0}) == Colour{0.2F, 1, 0.2F, 0.4F});
}

TEST_CASE("a trace's clip control and depth clamp are replayed", "[capture]") {
  ApiTrace trace = traceOfSmallWindow();
  trace.program(1, "void main() { colour = vec4(gl_FragCoord.z); }");
  trace.call("glDepthRange", {0.2, 1.0});
  trace.call("glClipControl", {0x8CA1, 0x935F});
  trace.call("glEnable", {0x864F});
  trace.cover();
  const made::Capture capture = captureOfTrace(trace);
  CHECK(capture.at({0, 0})[0] == 0.2F);
  CHECK(capture.scene().notes.empty());
  CHECK(drawInputsOf(capture.scene(), 0).state.depth.clamps);
}

TEST_CASE("a call that is not replayed is named with its draw", "[capture]") {
  ApiTrace trace = traceOfSmallWindow();
  trace.program(1, "void main() { colour = vec4(1); }");
  trace.call("glDispatchCompute", {1, 1, 1});
  trace.call("glDrawArrays", {7, 0, 4});
  trace.cover();
  std::string notes;
  for (const Problem& note : captureOfTrace(trace).scene().notes) notes += note.message + "\n";
  CHECK_THAT(notes, ContainsSubstring("at draw 0: the call glDispatchCompute"));
  CHECK_THAT(notes, ContainsSubstring("at draw 0: a draw of quads"));
}

}  // namespace fragstep
