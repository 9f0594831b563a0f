#include "interpreter/scene/meshes/formats/gltf.h"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <ranges>
#include <utility>
#include <vector>

#include "interpreter/scene/meshes/formats/gltf_file.h"
#include "interpreter/scene/meshes/mesh_limits.h"
#include "interpreter/scene/meshes/space.h"
#include "interpreter/scene/meshes/surface.h"

namespace fragstep {
namespace {

space::Matrix transformOf(const tinygltf::Node& node) {
  space::Matrix matrix = space::kIdentity;
  if (node.matrix.size() == matrix.size()) {
    std::ranges::copy(node.matrix, matrix.begin());
    return matrix;
  }
  const std::vector<double> turn = node.rotation.size() == 4 ? node.rotation : std::vector<double>{0, 0, 0, 1};
  const space::Vector axis{turn[0], turn[1], turn[2]};
  const double squared =
      dot(axis, axis) + turn[3] * turn[3];  // Exporters round, so the quaternion is not quite a unit.
  for (std::size_t column = 0; column < 3; ++column) {
    space::Vector basis = space::column(space::kIdentity, column);
    if (squared > 0) basis += cross(axis, cross(axis, basis) + basis * turn[3]) * (2 / squared);
    if (node.scale.size() == 3) basis = basis * node.scale[column];
    std::ranges::copy(std::array{basis.x, basis.y, basis.z}, matrix.begin() + static_cast<std::ptrdiff_t>(4 * column));
    if (node.translation.size() == 3) matrix[12 + column] = node.translation[column];
  }
  return matrix;
}

bool mirrors(const space::Matrix& matrix) {
  return dot(space::column(matrix, 0), cross(space::column(matrix, 1), space::column(matrix, 2))) < 0;
}

int cornersOfMode(int mode) { return mode == TINYGLTF_MODE_POINTS ? 1 : mode <= TINYGLTF_MODE_LINE_STRIP ? 2 : 3; }

// Turns a strip, loop or fan into separate primitives. Each ends in the vertex that OpenGL takes `flat` values from.
std::vector<std::uint32_t> separatePrimitives(std::vector<std::uint32_t> run, int mode) {
  if (mode == TINYGLTF_MODE_POINTS || mode == TINYGLTF_MODE_LINE || mode == TINYGLTF_MODE_TRIANGLES) {
    run.resize(run.size() - run.size() % static_cast<std::size_t>(cornersOfMode(mode)));
    return run;
  }
  if (mode == TINYGLTF_MODE_LINE_LOOP && run.size() > 1) run.push_back(run.front());
  std::vector<std::uint32_t> list;
  for (auto last = static_cast<std::size_t>(cornersOfMode(mode) - 1); last < run.size(); ++last) {
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
      list.insert(list.end(), {run[0], run[last - 1], run[last]});
    } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
      list.insert(list.end(), {run[last - 2 + last % 2], run[last - 1 - last % 2], run[last]});
    } else {
      list.insert(list.end(), {run[last - 1], run[last]});
    }
  }
  return list;
}

class GltfReader {
 public:
  GltfReader(std::string_view bytes, const std::string& path) : file_(bytes, path), model_(file_.model()) {}

  Mesh read() {
    placeMeshes();
    // A draw has one kind of primitive, and lines or points beside triangles are mostly an editor's helpers.
    mesh_.corners = 0;
    forEachPart([&](const tinygltf::Primitive& part, const Placement&) {
      mesh_.corners = std::max(mesh_.corners, cornersOfMode(part.mode));
    });
    checkSize();
    forEachPart([&](const tinygltf::Primitive& part, const Placement& placement) { addPart(part, placement); });
    if (mesh_.indices.empty()) file_.fail("the file's scene has nothing to draw");
    padAttributes();
    makeNormals(mesh_, places_, MadeNormals::Flat, file_.path());
    if (std::ranges::count(model_.extensionsUsed, "EXT_mesh_gpu_instancing") > 0)
      note("a node's instances (EXT_mesh_gpu_instancing) are drawn as one");
    mesh_.files = file_.bufferFiles();
    return std::move(mesh_);
  }

 private:
  struct Placement {
    const tinygltf::Mesh* mesh = nullptr;
    space::Matrix matrix = space::kIdentity;
  };

  // The vertices that were added last. The parts of a mesh often share them, and differ only in indices.
  struct VertexRun {
    const tinygltf::Primitive* part = nullptr;
    const Placement* placement = nullptr;
    std::size_t first = 0;

    bool serves(const tinygltf::Primitive& other, const Placement& where) const {
      return placement == &where && part->attributes == other.attributes;
    }
  };

  void note(const std::string& message) {
    const Problem problem{.severity = Severity::Note, .place = {file_.path()}, .message = message};
    if (std::ranges::count(mesh_.notes, problem) == 0) mesh_.notes.push_back(problem);
  }

  std::vector<int> rootNodes() const {
    if (!model_.scenes.empty()) return file_.at(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes;
    std::vector<int> roots(model_.nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    for (const tinygltf::Node& node : model_.nodes) {
      for (const int child : node.children) {
        file_.at(roots, child, "node");
        roots[static_cast<std::size_t>(child)] = -1;
      }
    }
    std::erase(roots, -1);
    return roots;
  }

  void placeMeshes() {
    if (model_.nodes.empty()) {
      for (const tinygltf::Mesh& mesh : model_.meshes) placements_.push_back({&mesh});
    }
    std::vector<bool> seen(model_.nodes.size());
    std::vector<std::pair<int, space::Matrix>> waiting;
    const auto queue = [&](const std::vector<int>& nodes, const space::Matrix& parent) {
      for (const int index : std::views::reverse(nodes)) {
        const tinygltf::Node& node = file_.at(model_.nodes, index, "node");
        if (seen[static_cast<std::size_t>(index)])
          file_.fail(fmt::format("node {} is inside itself, or has two parents", index));
        seen[static_cast<std::size_t>(index)] = true;
        waiting.emplace_back(index, space::product(parent, transformOf(node)));
      }
    };
    queue(rootNodes(), space::kIdentity);
    std::size_t parts = 0;
    while (!waiting.empty()) {
      const auto [index, matrix] = waiting.back();
      waiting.pop_back();
      const tinygltf::Node& node = model_.nodes[static_cast<std::size_t>(index)];
      queue(node.children, matrix);
      if (node.mesh < 0) continue;
      // glTF places a skinned mesh by its joints alone.
      placements_.push_back({&file_.at(model_.meshes, node.mesh, "mesh"), node.skin < 0 ? matrix : space::kIdentity});
      if (node.skin >= 0) note("skinning is not applied, so the mesh is in its bind pose");
      parts += placements_.back().mesh->primitives.size();
      if (parts > limits::kMeshParts)
        file_.fail(fmt::format("the scene has more than the limit of {} parts", limits::kMeshParts));
    }
  }

  template <class Visit>
  void forEachPart(const Visit& visit) const {
    for (const Placement& placement : placements_) {
      for (const tinygltf::Primitive& part : placement.mesh->primitives) {
        if (part.mode > TINYGLTF_MODE_TRIANGLE_FAN) file_.fail(fmt::format("{} is no mode of a primitive", part.mode));
        if (part.attributes.contains("POSITION")) visit(part, placement);
      }
    }
  }

  std::size_t vertexCount(const tinygltf::Primitive& part) const {
    return file_.countOf(part.attributes.at("POSITION"));
  }

  // Before anything is read: a few bytes of JSON can ask for any amount of memory.
  void checkSize() const {
    std::size_t vertices = 0;
    std::size_t primitives = 0;
    VertexRun run;
    forEachPart([&](const tinygltf::Primitive& part, const Placement& placement) {
      if (cornersOfMode(part.mode) != mesh_.corners) return;
      if (!run.serves(part, placement)) vertices += vertexCount(part);
      run = {&part, &placement};
      const std::size_t count = part.indices < 0 ? vertexCount(part) : file_.countOf(part.indices);
      primitives += count / (part.mode == TINYGLTF_MODE_TRIANGLES ? 3 : part.mode == TINYGLTF_MODE_LINE ? 2 : 1);
      checkMeshSize(vertices, primitives, file_.path());
    });
  }

  // A list stays short while parts lack its attribute; padAttributes fills it up.
  template <std::size_t kComponents>
  bool append(std::vector<std::array<float, kComponents>>& list, const tinygltf::Primitive& part, const char* name,
              std::size_t least, float filler) {
    const auto found = part.attributes.find(name);
    if (found == part.attributes.end()) return false;
    const std::size_t count = vertexCount(part);
    if (file_.countOf(found->second) != count) {
      file_.fail(fmt::format("a primitive has {} positions, but its {} has {} elements", count, name,
                             file_.countOf(found->second)));
    }
    const std::vector<float> numbers = file_.floats(found->second, least, kComponents);
    std::array<float, kComponents> absent{};
    absent.fill(filler);
    list.resize(run_.first + count, absent);
    for (std::size_t at = 0; at < numbers.size(); ++at)
      list[run_.first + at / kComponents][at % kComponents] = numbers[at];
    return true;
  }

  void padAttributes() {
    if (!mesh_.uvs.empty()) mesh_.uvs.resize(mesh_.positions.size());
    if (!mesh_.colours.empty()) mesh_.colours.resize(mesh_.positions.size(), {1, 1, 1, 1});
    if (!mesh_.tangents.empty()) mesh_.tangents.resize(mesh_.positions.size());
  }

  void addVertices(const tinygltf::Primitive& part, const Placement& placement) {
    run_ = {&part, &placement, mesh_.positions.size()};
    append(mesh_.positions, part, "POSITION", 3, 0);
    append(mesh_.uvs, part, "TEXCOORD_0", 2, 0);
    append(mesh_.colours, part, "COLOR_0", 3, 1);
    const bool hasNormals = append(mesh_.normals, part, "NORMAL", 3, 0);
    const bool hasTangents = hasNormals && append(mesh_.tangents, part, "TANGENT", 4, 0);
    for (std::size_t at = run_.first; at < mesh_.positions.size(); ++at) {
      places_.push_back(hasNormals ? kKeepsNormal : static_cast<std::uint32_t>(at));
    }
    if (placement.matrix == space::kIdentity) return;

    const space::Vector x = space::column(placement.matrix, 0);
    const space::Vector y = space::column(placement.matrix, 1);
    const space::Vector z = space::column(placement.matrix, 2);
    const auto turned = [&](space::Vector vector) { return x * vector.x + y * vector.y + z * vector.z; };
    const float handedness = mirrors(placement.matrix) ? -1 : 1;
    for (std::size_t at = run_.first; at < mesh_.positions.size(); ++at) {
      mesh_.positions[at] =
          (turned(space::vectorOf(mesh_.positions[at])) + space::column(placement.matrix, 3)).floats();
      if (!hasNormals) continue;
      // The cofactors are the inverse transpose times the determinant.
      const space::Vector normal = space::vectorOf(mesh_.normals[at]) * handedness;
      mesh_.normals[at] = unit(cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z).floats();
      if (!hasTangents) continue;
      const std::array<float, 3> tangent = unit(turned(space::vectorOf(mesh_.tangents[at]))).floats();
      mesh_.tangents[at] = {tangent[0], tangent[1], tangent[2], mesh_.tangents[at][3] * handedness};
    }
  }

  void addPart(const tinygltf::Primitive& part, const Placement& placement) {
    if (cornersOfMode(part.mode) != mesh_.corners) {
      note(fmt::format("its {} are left out, as a draw has one kind of primitive",
                       cornersOfMode(part.mode) == 1 ? "points" : "lines"));
      return;
    }
    if (!part.targets.empty()) note("morph targets are not applied");
    if (!run_.serves(part, placement)) addVertices(part, placement);
    const std::size_t count = vertexCount(part);
    std::vector<std::uint32_t> indices =
        part.indices < 0 ? std::vector<std::uint32_t>(count) : file_.indices(part.indices);
    if (part.indices < 0) std::iota(indices.begin(), indices.end(), 0U);
    indices = separatePrimitives(std::move(indices), part.mode);
    // A mirror turns triangles inside out, unless their winding is reversed too.
    const bool reversed = mesh_.corners == 3 && mirrors(placement.matrix);
    for (std::size_t at = 0; reversed && at < indices.size(); at += 3) std::swap(indices[at], indices[at + 1]);
    for (const std::uint32_t index : indices) {
      if (index >= count)
        file_.fail(fmt::format("accessor {} names vertex {}, but its primitive has {}", part.indices, index, count));
      mesh_.indices.push_back(static_cast<std::uint32_t>(run_.first + index));
    }
  }

  GltfFile file_;
  const tinygltf::Model& model_;
  std::vector<Placement> placements_;
  Mesh mesh_;
  std::vector<std::uint32_t> places_;  // For makeNormals.
  VertexRun run_;
};

}  // namespace

Mesh readGltf(std::string_view bytes, const std::string& path) { return GltfReader(bytes, path).read(); }

}  // namespace fragstep
