#include "ui/toolkit/opengl/headless_context.h"

#include "ui/toolkit/opengl/opengl.h"

// After glad, which brings its own copy of Khronos's types.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>

#include <array>
#include <string_view>

namespace fragstep {
namespace {

[[noreturn]] void failInEgl(std::string_view what) {
  throw GlUnavailable(fmt::format("{} (EGL error {:#x})", what, eglGetError()));
}

bool initialises(EGLDisplay display) {
  return display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr) == EGL_TRUE;
}

// An EGL display is shared by the whole process, and so is never terminated.
EGLDisplay headlessDisplay() {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  if (initialises(display)) return display;

  // Drivers other than Mesa offer their devices instead.
  const auto queryDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  std::array<EGLDeviceEXT, 8> devices{};
  EGLint count = 0;
  if (queryDevices != nullptr) queryDevices(static_cast<EGLint>(devices.size()), devices.data(), &count);
  for (EGLint index = 0; index < count; ++index) {
    display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[index], nullptr);
    if (initialises(display)) return display;
  }
  failInEgl("found no OpenGL driver that runs without a display; on Debian, install libegl-mesa0");
}

}  // namespace

HeadlessContext::HeadlessContext() : display_(headlessDisplay()) {
  const std::array<EGLint, 7> attributes{
      EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
  eglBindAPI(EGL_OPENGL_API);
  context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
  if (context_ == EGL_NO_CONTEXT) failInEgl("the driver has no OpenGL 3.3");
}

HeadlessContext::~HeadlessContext() { eglDestroyContext(display_, context_); }

HeadlessContext::Use::Use(const HeadlessContext& context) : display_(context.display_) {
  eglBindAPI(EGL_OPENGL_API);
  if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context.context_) != EGL_TRUE) {
    failInEgl("cannot use the OpenGL context on this thread");
  }
  if (!loadOpenGlOnce(eglGetProcAddress)) {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    throw GlUnavailable("the driver lacks functions of OpenGL 3.3");
  }
}

HeadlessContext::Use::~Use() { eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT); }

}  // namespace fragstep
