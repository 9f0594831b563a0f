#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "interpreter/analysis/common/subject.h"
#include "interpreter/debugger/pixel_trace.h"
#include "interpreter/debugger/session/session.h"
#include "interpreter/scene/load.h"
#include "interpreter/trace/recorder.h"

namespace fragstep::testing {

inline Player playerOfScene(Scene scene) {
  std::shared_ptr<const CompiledScene> compiled = compileScene(scene);
  if (!compiled->ok()) throw std::runtime_error(compiled->messages().front());
  return {std::move(scene), std::move(compiled)};
}

// The text is called "a.frag" unless it is named otherwise.
inline Scene analysedScene(std::string text, Size size = {4, 4}, const std::string& name = "a.frag") {
  Scene scene = sceneFromText(std::move(text), name);
  scene.inputs.size = size;
  return scene;
}

inline AnalysedRun analysed(Scene scene) {
  const Player player = playerOfScene(std::move(scene));
  return {player, player.chosen(), {}};
}

// `body` is that of main and starts on line 3; `x` and `y` are the pixel's whole coordinates.
inline Scene sceneOfMain(const std::string& body, const std::string& globals = "", Size size = {4, 4}) {
  return analysedScene(
      "#version 450\nout vec4 color; " + globals +
          " void main() { color = vec4(0); float x = floor(gl_FragCoord.x), y = floor(gl_FragCoord.y);\n" + body +
          "\n}\n",
      size);
}

// A debugger's session, at the place's step.
inline std::unique_ptr<DebugSession> sessionAt(const AnalysedRun& subject, const StepPlace& place) {
  const CompiledPass& pass = subject.pass();
  auto session = std::make_unique<DebugSession>(
      recordPixel(lowerForTracing(pass.program, pass.lowering.mediump16), subject.bindings, {}, subject.size,
                  place.invocation.pixel),
      std::make_shared<const TracedRun>(TracedRun{pass.program, subject.bindings, pass.lowering.mediump16}));
  session->cursor().seekStep(place.step);
  return session;
}

// Buffer A makes a NaN in its pixel 1,2 in frame 1 and keeps it; the Image reads that texel from its pixel 0,2.
inline Scene sceneWithNanInBuffer(int frame) {
  Scene scene = analysedScene(R"(void mainImage(out vec4 c, vec2 p) {
    c = texelFetch(iChannel0, ivec2(p.x + 1., p.y) % 4, 0);
  })");
  const TextureInputs reads{{"iChannel0", {.kind = TextureInput::Kind::Pass, .name = "Buffer A"}}};
  scene.code.passes[0].textures = reads;
  scene.code.passes.insert(scene.code.passes.begin(),
                           {"Buffer A",
                            PassKind::Buffer,
                            {.name = "Buffer A", .text = R"(void mainImage(out vec4 c, vec2 p) {
    c = texelFetch(iChannel0, ivec2(p), 0) + 1.;
    if (iFrame == 1 && p == vec2(1.5, 2.5))
      c.g = sqrt(-c.r);
  })"},
                            reads});
  scene.view.frame = frame;
  return scene;
}

}  // namespace fragstep::testing
