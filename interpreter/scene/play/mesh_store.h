#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/system/folders.h"
#include "interpreter/scene/meshes/attributes.h"

namespace fragstep {

// Reads each mesh once, and lays out its attributes once for each program that draws it.
class MeshStore {
 public:
  // What `previous` holds is reused while the files stay the same.
  explicit MeshStore(const MeshStore* previous) : previous_(previous) {}
  void forgetPrevious() { previous_ = nullptr; }

  std::shared_ptr<const Mesh> load(const std::string& nameOrPath);  // Throws InputError.
  // One instance of the mesh. As points, each vertex is drawn once; as lines, so is each edge of a mesh of triangles.
  Geometry geometry(const std::shared_ptr<const Mesh>& mesh, const std::shared_ptr<const bytecode::Program>& program,
                    const std::vector<AttributeMatch>& matches, std::optional<Topology> topology);

 private:
  struct Loaded {
    std::shared_ptr<const Mesh> mesh;
    std::vector<FileStamp> stamps;  // Of Mesh::files.
  };
  struct Layout {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const bytecode::Program> program;
    std::vector<AttributeFeed> feeds;
    std::optional<Topology> topology;

    bool operator==(const Layout&) const = default;
  };

  const Geometry* find(const Layout& layout) const;

  const MeshStore* previous_;
  std::map<std::string, Loaded> meshes_;
  std::vector<std::pair<Layout, Geometry>> geometries_;
};

}  // namespace fragstep
