#include "ui/toolkit/opengl/headless_context.h"

#include <windows.h>

#include "ui/toolkit/opengl/opengl.h"

namespace fragstep {
namespace {

// The driver has the newer functions, and Windows' own library those of OpenGL 1.1.
GlFunction findFunction(const char* name) {
  PROC newer = ::wglGetProcAddress(name);
  return reinterpret_cast<GlFunction>(newer != nullptr ? newer
                                                       : ::GetProcAddress(::GetModuleHandleW(L"opengl32.dll"), name));
}

}  // namespace

// WGL makes a context only for a window, so there is one that is never shown.
HeadlessContext::HeadlessContext() {
  HWND window = ::CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
  HDC device = ::GetDC(window);
  const PIXELFORMATDESCRIPTOR format{
      .nSize = sizeof format, .nVersion = 1, .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL, .cColorBits = 24};
  ::SetPixelFormat(device, ::ChoosePixelFormat(device, &format), &format);
  display_ = device;
  context_ = ::wglCreateContext(device);
  if (context_ != nullptr) return;
  ::DestroyWindow(window);
  throw GlUnavailable("found no OpenGL driver");
}

HeadlessContext::~HeadlessContext() {
  ::wglDeleteContext(static_cast<HGLRC>(context_));
  ::DestroyWindow(::WindowFromDC(static_cast<HDC>(display_)));
}

HeadlessContext::Use::Use(const HeadlessContext& context) : display_(context.display_) {
  if (::wglMakeCurrent(static_cast<HDC>(display_), static_cast<HGLRC>(context.context_)) == 0)
    throw GlUnavailable("cannot use the OpenGL context on this thread");
  if (loadOpenGlOnce(findFunction) && glGenSamplers != nullptr) return;
  ::wglMakeCurrent(nullptr, nullptr);
  throw GlUnavailable("the driver has no OpenGL 3.3");
}

HeadlessContext::Use::~Use() { ::wglMakeCurrent(nullptr, nullptr); }

}  // namespace fragstep
