#pragma once

// OpenGL 3.3 core through either generation of glad.
#ifdef FRAGSTEP_GLAD_LIBRARY
#include <glad/glad.h>
#else
#include <glad/gl.h>
#endif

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

inline void setCapability(GLenum capability, bool on) { (on ? glEnable : glDisable)(capability); }

}  // namespace fragstep
