#include "interpreter/scene/meshes/mesh.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/source/encoding.h"
#include "core/support/error.h"
#include "core/support/spelling.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/meshes/formats/gltf.h"
#include "interpreter/scene/meshes/formats/gltf_file.h"
#include "interpreter/scene/meshes/formats/obj.h"
#include "interpreter/scene/meshes/mesh_limits.h"
#include "interpreter/scene/meshes/shapes.h"
#include "interpreter/scene/meshes/surface.h"

namespace fragstep {
namespace {

void refuseOtherMeshFormat(std::string_view bytes, const std::string& path) {
  constexpr std::array<std::string_view, 9> kExtensions{".fbx", ".stl", ".ply",  ".dae", ".blend",
                                                        ".3ds", ".usd", ".usdc", ".usdz"};
  const std::string extension = extensionOf(path);
  if (std::ranges::count(kExtensions, extension) > 0) {
    throw InputError(path, fmt::format("{} meshes are not read; export it as OBJ, glTF or GLB", extension));
  }
  if (bytes.empty()) throw InputError(path, "the file is empty");
  if (bytes.starts_with("version https://git-lfs")) {
    throw InputError(path, "this is a Git LFS pointer in place of the mesh; run 'git lfs pull'");
  }
}

}  // namespace

bool hasMeshExtension(std::string_view path) {
  const std::string extension = extensionOf(path);
  return extension == ".obj" || extension == ".gltf" || extension == ".glb";
}

Mesh parseMesh(std::string bytes, const std::string& path) {
  refuseOtherMeshFormat(bytes, path);
  Mesh mesh;
  if (looksLikeGltf(bytes)) {
    mesh = readGltf(bytes, path);
  } else if (const std::string extension = extensionOf(path); extension == ".gltf" || extension == ".glb") {
    throw InputError(path, "this is neither glTF nor GLB: it starts with neither '{' nor 'glTF'");
  } else {
    // The bytes are let go before the mesh is built, to keep the peak of memory low.
    std::string text = decodeText(std::exchange(bytes, std::string())).text;
    mesh = readObj(std::move(text), path);
  }
  mesh.bounds = boundsOf(mesh);
  return mesh;
}

std::shared_ptr<const Mesh> loadMesh(const std::string& nameOrPath) {
  if (isBuiltInMesh(nameOrPath)) {
    Mesh mesh = builtInMesh(nameOrPath);
    mesh.bounds = boundsOf(mesh);
    return std::make_shared<const Mesh>(std::move(mesh));
  }
  if (extensionOf(nameOrPath).empty() && folderOf(nameOrPath).empty() && canonicalPath(nameOrPath).empty()) {
    throw InputError("", fmt::format("the mesh '{}' is neither a file nor one of {}{}", nameOrPath,
                                     fmt::join(builtInMeshNames(), ", "), suggestName(nameOrPath, builtInMeshNames())));
  }
  Mesh mesh = parseMesh(readFile(nameOrPath, limits::kMeshFileBytes, "a mesh"), nameOrPath);
  mesh.files.insert(mesh.files.begin(), nameOrPath);
  return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace fragstep
