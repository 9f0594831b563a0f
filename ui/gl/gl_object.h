#pragma once

#include <utility>

#include "ui/toolkit/opengl/opengl.h"

namespace fragstep {

// Owns one OpenGL object of the current context.
template <void (*kDelete)(GLuint)>
class GlObject {
 public:
  GlObject() = default;
  explicit GlObject(GLuint name) : name_(name) {}
  GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~GlObject() {
    if (name_ != 0) kDelete(name_);
  }

  // `generate` is glGenTextures or the like.
  template <class Generate>
  static GlObject madeBy(Generate generate) {
    GLuint name = 0;
    generate(1, &name);
    return GlObject(name);
  }

  GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

inline void deleteGlTexture(GLuint name) { glDeleteTextures(1, &name); }
inline void deleteGlSampler(GLuint name) { glDeleteSamplers(1, &name); }
inline void deleteGlBuffer(GLuint name) { glDeleteBuffers(1, &name); }
inline void deleteGlVertexArray(GLuint name) { glDeleteVertexArrays(1, &name); }
inline void deleteGlFramebuffer(GLuint name) { glDeleteFramebuffers(1, &name); }
inline void deleteGlShader(GLuint name) { glDeleteShader(name); }
inline void deleteGlProgram(GLuint name) { glDeleteProgram(name); }

using GlTextureName = GlObject<deleteGlTexture>;
using GlSamplerName = GlObject<deleteGlSampler>;
using GlBufferName = GlObject<deleteGlBuffer>;
using GlVertexArrayName = GlObject<deleteGlVertexArray>;
using GlFramebufferName = GlObject<deleteGlFramebuffer>;
using GlShaderName = GlObject<deleteGlShader>;
using GlProgramName = GlObject<deleteGlProgram>;

}  // namespace fragstep
