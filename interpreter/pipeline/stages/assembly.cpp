#include "interpreter/pipeline/stages/assembly.h"

#include <fmt/format.h>

#include <limits>
#include <numeric>
#include <span>

#include "core/support/error.h"
#include "interpreter/pipeline/draw_limits.h"
#include "interpreter/pipeline/draw_questions.h"

namespace fragstep {
namespace {

void checkExtent(const Geometry& geometry) {
  const std::uint64_t end = std::uint64_t{geometry.first} + geometry.count;
  if (geometry.indices && end > geometry.indices->size()) {
    throw InputError("", fmt::format("the draw needs {} indices, but has {}", end, geometry.indices->size()));
  }
  if (end > std::numeric_limits<std::uint32_t>::max()) throw InputError("", "the draw's vertices run past 2^32");
  if (std::uint64_t{geometry.count} * geometry.instances > limits::kDrawElements) {
    throw InputError("", fmt::format("{} instances of {} vertices are over the limit of {} in one draw",
                                     geometry.instances, geometry.count, limits::kDrawElements));
  }
}

void checkVertexRange(std::uint64_t vertices) {
  if (vertices <= limits::kDrawVertices) return;
  throw InputError("",
                   fmt::format("the draw spans {} vertices, over the limit of {}", vertices, limits::kDrawVertices));
}

std::uint32_t primitivesIn(Topology topology, std::uint32_t elements) {
  if (elements < raster::cornersOf(topology)) return 0;
  switch (topology) {
    case Topology::Lines: return elements / 2;
    case Topology::LineStrip: return elements - 1;
    case Topology::Triangles: return elements / 3;
    case Topology::TriangleStrip:
    case Topology::TriangleFan: return elements - 2;
    case Topology::Points:
    case Topology::LineLoop: break;
  }
  return elements;
}

}  // namespace

raster::Assembly::Assembly(const Geometry& geometry)
    : topology_(geometry.topology), firstProvokes_(geometry.firstProvokes) {
  checkExtent(geometry);
  if (geometry.indices) indices_ = geometry.indices->data();
  const std::uint32_t end = geometry.first + geometry.count;
  std::uint32_t start = geometry.first;
  if (geometry.indices && geometry.restartIndex) {
    for (std::uint32_t element = start; element < end; ++element) {
      if (indices_[element] != *geometry.restartIndex) continue;
      addRun(start, element - start);
      start = element + 1;
    }
  }
  addRun(start, end - start);
}

void raster::Assembly::addRun(std::uint32_t firstElement, std::uint32_t elements) {
  const std::uint32_t count = primitivesIn(topology_, elements);
  if (count > 0) runs_.push_back({firstElement, elements, primitives_, primitives_ + count});
  primitives_ += count;
}

std::vector<std::uint32_t> verticesOf(const Geometry& geometry) {
  checkExtent(geometry);
  std::vector<std::uint32_t> vertices;
  if (!geometry.indices) {
    checkVertexRange(geometry.count);
    vertices.resize(geometry.count);
    std::iota(vertices.begin(), vertices.end(), geometry.first);
    return vertices;
  }
  const auto indices = std::span(*geometry.indices).subspan(geometry.first, geometry.count);
  const std::int64_t restart = geometry.restartIndex ? std::int64_t{*geometry.restartIndex} : -1;
  std::uint32_t lowest = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t highest = 0;
  for (const std::uint32_t index : indices) {
    if (index == restart) continue;
    lowest = std::min(lowest, index);
    highest = std::max(highest, index);
  }
  if (lowest > highest) return vertices;
  checkVertexRange(std::uint64_t{highest} - lowest + 1);
  std::vector<std::uint8_t> named(highest - lowest + 1);
  for (const std::uint32_t index : indices) {
    if (index != restart) named[index - lowest] = 1;
  }
  vertices.reserve(std::min(named.size(), indices.size()));
  for (std::uint32_t offset = 0; offset < named.size(); ++offset) {
    if (named[offset] != 0) vertices.push_back(lowest + offset);
  }
  return vertices;
}

std::uint32_t primitivesOf(const Geometry& geometry) { return raster::Assembly(geometry).primitives(); }

std::vector<std::uint32_t> verticesOf(const Geometry& geometry, std::uint32_t primitive) {
  const raster::Assembly assembly(geometry);
  std::vector<std::uint32_t> vertices;
  if (primitive >= assembly.primitives()) return vertices;
  assembly.forEach(primitive, primitive + 1, [&](std::uint32_t, const raster::Corners& corners) {
    vertices.assign(corners.begin(), corners.begin() + raster::cornersOf(geometry.topology));
  });
  return vertices;
}

}  // namespace fragstep
