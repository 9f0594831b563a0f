#include "ui/gl/gl_geometry.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <utility>

namespace fragstep {
namespace {

// OpenGL takes an offset into a buffer as a pointer.
const void* offsetOf(std::size_t words) {
  return reinterpret_cast<const void*>(words * sizeof(ir::Word));  // NOLINT(performance-no-int-to-ptr)
}

void setConstant(GLuint location, ir::Scalar scalar, const std::array<ir::Word, 4>& words) {
  glDisableVertexAttribArray(location);
  if (scalar == ir::Scalar::Float) {
    glVertexAttrib4fv(location, std::bit_cast<std::array<GLfloat, 4>>(words).data());
  } else if (scalar == ir::Scalar::Int) {
    glVertexAttribI4iv(location, std::bit_cast<std::array<GLint, 4>>(words).data());
  } else {
    glVertexAttribI4uiv(location, words.data());
  }
}

}  // namespace

void GlGeometry::bindBuffer(GLenum target, const Words& words, Buffers& earlier) {
  buffers_.insert(earlier.extract(words));
  const auto [entry, isNew] = buffers_.try_emplace(words);
  if (isNew) entry->second = GlBufferName::madeBy(glGenBuffers);
  glBindBuffer(target, entry->second.name());
  if (isNew) glBufferData(target, std::ssize(*words) * GLsizeiptr{sizeof(ir::Word)}, words->data(), GL_STATIC_DRAW);
}

void GlGeometry::feed(GLuint location, const AttributeColumn& column, const Attribute& attribute, Buffers& earlier) {
  const std::uint32_t skipped = column.firstSlot - attribute.firstSlot;
  if (!attribute.words || attribute.components <= skipped) {
    return setConstant(location, column.shape.scalar, skipped == 0 ? attribute.constant : std::array<ir::Word, 4>{});
  }
  bindBuffer(GL_ARRAY_BUFFER, attribute.words, earlier);
  const auto size = static_cast<GLint>(std::min<std::uint32_t>(attribute.components - skipped, column.shape.rows));
  const auto stride =
      static_cast<GLsizei>((attribute.stride == 0 ? attribute.components : attribute.stride) * sizeof(ir::Word));
  const void* offset = offsetOf(attribute.offset + skipped);
  if (column.shape.scalar == ir::Scalar::Float) {
    glVertexAttribPointer(location, size, GL_FLOAT, GL_FALSE, stride, offset);
  } else {
    glVertexAttribIPointer(location, size, column.shape.scalar == ir::Scalar::Int ? GL_INT : GL_UNSIGNED_INT, stride,
                           offset);
  }
  glVertexAttribDivisor(location, attribute.divisor);
  glEnableVertexAttribArray(location);
}

void GlGeometry::bind(const Geometry& geometry, std::span<const AttributeColumn> columns) {
  glBindVertexArray(array_.name());
  Buffers earlier = std::exchange(buffers_, {});
  for (GLuint location = 0; location < columns.size(); ++location) {
    const AttributeColumn& column = columns[location];
    const auto attribute = std::ranges::find_if(geometry.attributes, [&](const Attribute& candidate) {
      return column.firstSlot >= candidate.firstSlot && column.firstSlot < candidate.firstSlot + candidate.slots;
    });
    if (attribute == geometry.attributes.end()) {
      setConstant(location, column.shape.scalar, {});
    } else {
      feed(location, column, *attribute, earlier);
    }
  }
  if (geometry.indices) bindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry.indices, earlier);
}

void GlGeometry::draw(const Geometry& geometry) {
  constexpr std::array<GLenum, 7> kModes{GL_POINTS,    GL_LINES,          GL_LINE_STRIP,  GL_LINE_LOOP,
                                         GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN};
  const GLenum mode = kModes[static_cast<std::size_t>(geometry.topology)];
  const auto count = static_cast<GLsizei>(geometry.count);
  const auto instances = static_cast<GLsizei>(geometry.instances);
  if (!geometry.indices) return glDrawArraysInstanced(mode, static_cast<GLint>(geometry.first), count, instances);
  setCapability(GL_PRIMITIVE_RESTART, geometry.restartIndex.has_value());
  glPrimitiveRestartIndex(geometry.restartIndex.value_or(0));
  glDrawElementsInstanced(mode, count, GL_UNSIGNED_INT, offsetOf(geometry.first), instances);
}

}  // namespace fragstep
