#include "interpreter/scene/play/mesh_store.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace fragstep {
namespace {

std::vector<FileStamp> stampsOf(const Mesh& mesh) {
  std::vector<FileStamp> stamps(mesh.files.size());
  std::ranges::transform(mesh.files, stamps.begin(), fileStampOf);
  return stamps;
}

std::vector<std::uint32_t> edgesOfTriangles(const std::vector<std::uint32_t>& corners) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  edges.reserve(corners.size());
  for (std::size_t at = 0; at < corners.size(); ++at) {
    edges.emplace_back(std::minmax(corners[at], corners[at % 3 == 2 ? at - 2 : at + 1]));
  }
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  std::vector<std::uint32_t> ends;
  for (const auto& [from, to] : edges) ends.insert(ends.end(), {from, to});
  return ends;
}

void changeTopology(Geometry& geometry, const Mesh& mesh, Topology topology) {
  if (topology == Topology::Points && geometry.topology != Topology::Points) {
    geometry.indices = nullptr;
    geometry.count = static_cast<std::uint32_t>(mesh.positions.size());
  } else if (topology == Topology::Lines && geometry.topology == Topology::Triangles) {
    geometry.indices = std::make_shared<const std::vector<std::uint32_t>>(edgesOfTriangles(mesh.indices));
    geometry.count = static_cast<std::uint32_t>(geometry.indices->size());
  }
  geometry.topology = topology;
}

}  // namespace

std::shared_ptr<const Mesh> MeshStore::load(const std::string& nameOrPath) {
  if (const auto known = meshes_.find(nameOrPath); known != meshes_.end()) return known->second.mesh;
  if (previous_ != nullptr && previous_->meshes_.contains(nameOrPath)) {
    const Loaded& earlier = previous_->meshes_.at(nameOrPath);
    if (stampsOf(*earlier.mesh) == earlier.stamps) return (meshes_[nameOrPath] = earlier).mesh;
  }
  const std::shared_ptr<const Mesh> mesh = loadMesh(nameOrPath);
  meshes_[nameOrPath] = {mesh, stampsOf(*mesh)};
  return mesh;
}

const Geometry* MeshStore::find(const Layout& layout) const {
  const auto found = std::ranges::find(geometries_, layout, &std::pair<Layout, Geometry>::first);
  return found == geometries_.end() ? nullptr : &found->second;
}

Geometry MeshStore::geometry(const std::shared_ptr<const Mesh>& mesh,
                             const std::shared_ptr<const bytecode::Program>& program,
                             const std::vector<AttributeMatch>& matches, std::optional<Topology> topology) {
  Layout layout{.mesh = mesh, .program = program, .topology = topology};
  for (const AttributeMatch& match : matches) layout.feeds.push_back(match.feed);
  if (const Geometry* known = find(layout)) return *known;
  const Geometry* earlier = previous_ != nullptr ? previous_->find(layout) : nullptr;
  Geometry geometry = earlier != nullptr ? *earlier : geometryOf(mesh, *program, matches);
  if (earlier == nullptr && topology) changeTopology(geometry, *mesh, *topology);
  geometries_.emplace_back(std::move(layout), geometry);
  return geometry;
}

}  // namespace fragstep
