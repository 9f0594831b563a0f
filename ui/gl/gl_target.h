#pragma once

#include "interpreter/engine/pixels/frame.h"
#include "ui/gl/gl_object.h"

namespace fragstep {

// A pass's output, double-buffered so that the pass can read its last frame while drawing the next.
// Everything here works on the bound framebuffer.
class GlTarget {
 public:
  GlTarget(Size size, bool cube, bool recordsDiscards);  // Starts at zero. Throws GlUnavailable.

  Size size() const { return size_; }
  int faces() const;

  void clear();
  void beginDrawing(int face);
  void finishDrawing();  // Swaps the two buffers.

  void bindForSampling(bool withMipmaps);
  Frame read(int face) const;

 private:
  void attach(const GlTextureName& colours, int face) const;

  Size size_;
  GLenum target_;
  GlTextureName latest_;
  GlTextureName next_;
  GlTextureName kept_;  // 1 where the last draw was not discarded.
  bool mipmapsAreFresh_ = false;
};

}  // namespace fragstep
