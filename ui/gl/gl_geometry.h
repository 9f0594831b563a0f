#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "interpreter/pipeline/geometry.h"
#include "ui/gl/driver_interface.h"
#include "ui/gl/gl_object.h"

namespace fragstep {

// The driver's copy of one draw's vertices and indices. A stream is uploaded again only when it is a new one.
class GlGeometry {
 public:
  // Binds a vertex array that feeds `columns`.
  void bind(const Geometry& geometry, std::span<const AttributeColumn> columns);
  static void draw(const Geometry& geometry);

 private:
  using Words = std::shared_ptr<const std::vector<std::uint32_t>>;
  using Buffers = std::map<Words, GlBufferName>;

  void bindBuffer(GLenum target, const Words& words, Buffers& earlier);
  void feed(GLuint location, const AttributeColumn& column, const Attribute& attribute, Buffers& earlier);

  GlVertexArrayName array_ = GlVertexArrayName::madeBy(glGenVertexArrays);
  Buffers buffers_;
};

}  // namespace fragstep
