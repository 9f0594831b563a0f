#include "ui/toolkit/opengl/headless_context.h"

namespace fragstep {

HeadlessContext::HeadlessContext() {
  throw GlUnavailable("a browser has no OpenGL to run the shader on; the desktop's fragstep has");
}

HeadlessContext::~HeadlessContext() = default;
HeadlessContext::Use::Use(const HeadlessContext& /*context*/) {}
HeadlessContext::Use::~Use() = default;

}  // namespace fragstep
