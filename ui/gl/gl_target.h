#pragma once

#include <cstddef>
#include <vector>

#include "interpreter/scene/target_plan.h"
#include "ui/gl/gl_object.h"

namespace fragstep {

// One of a scene's targets. Everything here works on the bound framebuffer, and changes its attachments.
class GlTarget {
 public:
  explicit GlTarget(TargetInfo info);  // Starts blank. Throws GlUnavailable.

  const TargetInfo& info() const { return info_; }
  bool fits(const TargetInfo& info) const;

  void restart();  // Forgets all draws.
  void blank();    // What the next draw finds.
  // Until endDraw, a second texture takes the draws, and the first keeps what is sampled.
  void setAside(bool withContents);
  void attach(std::size_t location, int face) const;  // `location` means nothing for a depth target.
  void attachDiscardMarks(int face);                  // At location 1, where a fragment that is kept writes 1.
  void endDraw();

  void bindForSampling(bool withMipmaps);
  Frame read(int face) const;  // A depth reads as (depth, depth, depth, 1).

 private:
  GlTextureName makeBlankTexture() const;
  void blank(const GlTextureName& texture) const;
  void attachTexture(GLenum framebuffer, const GlTextureName& texture, std::size_t location, int face) const;
  void attachAlone(const GlTextureName& texture, int face) const;
  void readColours(Frame& frame) const;

  TargetInfo info_;
  GLenum target_;
  GlTextureName latest_;
  GlTextureName next_;
  GlTextureName kept_;
  bool aside_ = false;
  bool mipmapsAreFresh_ = false;
};

void detachTargets();
void chooseDrawBuffers(const TargetLayout& layout);  // Throws GlUnavailable if the driver cannot draw on those targets.

}  // namespace fragstep
