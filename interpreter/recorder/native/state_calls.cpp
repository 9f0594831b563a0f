#include <algorithm>

#include "interpreter/recorder/native/gl_tracker.h"

// Contexts, and the state of the fixed stages.
namespace fragstep::native {
namespace {

constexpr GlCode kFrontFace = 0x404;
constexpr GlCode kBackFace = 0x405;

void addContextCalls(CallHandlers& calls) {
  const auto creates = [&](std::string_view names, std::size_t shared) {
    calls.on(names, [shared](GlTracker& gl, const TracedCall& call) {
      gl.createContext(call.result.bits, call[shared].bits, call.name.starts_with("egl") && gl.bindsEs);
    });
  };
  creates("wglCreateContext wglCreateContextAttribs", 1);
  creates("glXCreateContext glXCreateContextAttribs eglCreateContext", 2);
  creates("glXCreateNewContext", 3);
  calls.on("eglBindAPI", [](GlTracker& gl, const TracedCall& call) { gl.bindsEs = call.code(0) == 0x30A0; });
  calls.on("glXMakeCurrent glXMakeContextCurrent eglMakeCurrent wglMakeCurrent CGLSetCurrentContext",
           [](GlTracker& gl, const TracedCall& call) { gl.makeCurrent(call[call.arguments.size() - 1].bits); });
}

// The call's arguments, from `first` on, go to these places of each face that it names.
void addStencilCall(CallHandlers& calls, const std::string& name, const std::vector<std::size_t>& places) {
  calls.on(name + " " + name + "Separate", [places](GlTracker& gl, const TracedCall& call) {
    const std::size_t first = call.arguments.size() > places.size() ? 1 : 0;
    for (std::size_t face = 0; face < 2; ++face) {
      if (first == 1 && call.code(0) == (face == 0 ? kBackFace : kFrontFace)) continue;
      for (std::size_t at = 0; at < places.size(); ++at)
        gl.context().state["stencil"][face][places[at]] = call.integer(first + at);
    }
  });
}

// The argument that each of the blend state's six places gets, or -1.
void addBlendCall(CallHandlers& calls, std::string_view name, std::array<int, 6> arguments) {
  calls.on(name, [arguments](GlTracker& gl, const TracedCall& call) {
    for (std::size_t place = 0; place < arguments.size(); ++place) {
      if (arguments[place] >= 0)
        gl.context().state["blend"][place] = call.code(static_cast<std::size_t>(arguments[place]));
    }
  });
}

}  // namespace

void addStateCalls(CallHandlers& calls) {
  using Call = const TracedCall&;
  addContextCalls(calls);
  calls.on("glEnable", [](GlTracker& gl, Call call) { gl.context().enabled.insert(call.code(0)); });
  calls.on("glDisable", [](GlTracker& gl, Call call) { gl.context().enabled.erase(call.code(0)); });
  const auto sets = [&](std::string_view names, const char* key, Json (*valueOf)(Call)) {
    calls.on(names, [key, valueOf](GlTracker& gl, Call call) { gl.context().state[key] = valueOf(call); });
  };
  const auto code = [](Call call) { return Json(call.code(0)); };
  const auto real = [](Call call) { return Json(call.real(0)); };
  const auto reals = [](Call call) { return Json(call.numbers(0)); };
  const auto rect = [](Call call) { return Json{call.integer(0), call.integer(1), call.integer(2), call.integer(3)}; };
  sets("glCullFace", "cull", code);
  sets("glFrontFace", "front", code);
  sets("glDepthFunc", "depth_test", code);
  sets("glLineWidth", "line_width", real);
  sets("glPointSize", "point_size", real);
  sets("glDepthRange glDepthRangef", "depth_range", reals);
  sets("glProvokingVertex", "first_provokes", [](Call call) { return Json(call.code(0) == 0x8E4D); });
  calls.on("glPolygonOffset glPolygonOffsetClamp", [](GlTracker& gl, Call call) {
    gl.context().state["polygon_offset"] = {call.real(0), call.real(1)};
    gl.context().state["polygon_offset_clamp"] = call.real(2);
  });
  calls.on("glClipControl", [](GlTracker& gl, Call call) {
    gl.context().state["clip_from_top"] = call.code(0) == 0x8CA2;
    gl.context().state["clip_from_zero"] = call.code(1) == 0x935F;
  });
  sets("glBlendColor", "blend_color", reals);
  sets("glScissor", "scissor", rect);
  sets("glDepthMask", "depth_write", [](Call call) { return Json(call.code(0) != 0); });
  sets("glColorMask", "color_mask",
       [](Call call) { return Json{call.code(0) != 0, call.code(1) != 0, call.code(2) != 0, call.code(3) != 0}; });
  calls.on("glViewport", [rect](GlTracker& gl, Call call) { gl.context().state["viewport"] = rect(call); });
  addStencilCall(calls, "glStencilFunc", {0, 1, 2});
  addStencilCall(calls, "glStencilMask", {3});
  addStencilCall(calls, "glStencilOp", {4, 5, 6});
  addBlendCall(calls, "glBlendEquation", {0, -1, -1, 0, -1, -1});
  addBlendCall(calls, "glBlendEquationSeparate", {0, -1, -1, 1, -1, -1});
  addBlendCall(calls, "glBlendFunc", {-1, 0, 1, -1, 0, 1});
  addBlendCall(calls, "glBlendFuncSeparate", {-1, 0, 1, -1, 2, 3});

  calls.on("glClearColor", [](GlTracker& gl, Call call) { gl.context().clearColour = call.numbers(0); });
  calls.on("glClearDepth glClearDepthf", [](GlTracker& gl, Call call) { gl.context().clearDepth = call.real(0); });
  calls.on("glClearStencil", [](GlTracker& gl, Call call) { gl.context().clearStencil = call.integer(0); });
  calls.on("glPrimitiveRestartIndex", [](GlTracker& gl, Call call) { gl.context().restartIndex = call.code(0); });
  calls.on("glPixelStorei", [](GlTracker& gl, Call call) {
    gl.context().pixelStore[call.code(0)] = std::clamp(call.integer(1), 0, 1 << 16);
  });
  calls.on("glPolygonMode", [](GlTracker& gl, Call call) { gl.context().fillsPolygons = call.code(1) == 0x1B02; });
}

}  // namespace fragstep::native
