#pragma once

// OpenGL 3.3 core through either generation of glad.
#ifdef FRAGSTEP_GLAD_LIBRARY
#include <glad/glad.h>
#else
#include <glad/gl.h>
#endif

#include <mutex>

namespace fragstep {

using GlFunction = void (*)();
using GlLookup = GlFunction (*)(const char* name);  // Such as glfwGetProcAddress or eglGetProcAddress.

// Needs a current context.
inline bool loadOpenGl(GlLookup lookup) {
#ifdef FRAGSTEP_GLAD_LIBRARY
  return gladLoadGLLoader(reinterpret_cast<GLADloadproc>(reinterpret_cast<GlFunction>(lookup))) != 0;
#else
  return gladLoadGL(lookup) != 0;
#endif
}

// glad's function pointers are global, and the window may be calling through them.
inline bool loadOpenGlOnce(GlLookup lookup) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  return glGenSamplers != nullptr || loadOpenGl(lookup);
}

inline void setCapability(GLenum capability, bool on) { (on ? glEnable : glDisable)(capability); }

}  // namespace fragstep
