#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/ir/module.h"
#include "interpreter/engine/pixels/frame.h"
#include "interpreter/scene/meshes/camera.h"
#include "interpreter/scene/meshes/mesh.h"

// The uniforms through which programs tell a shader of the camera.
namespace fragstep {

struct CameraValue {
  enum class Kind : std::uint8_t {
    None,
    Model,
    View,
    Projection,
    ModelView,
    ViewProjection,
    ModelViewProjection,
    Eye,
    Near,
    Far,
  };

  Kind kind = Kind::None;
  bool inverted = false;  // A normal matrix is both inverted and transposed.
  bool transposed = false;

  explicit operator bool() const { return kind != Kind::None; }
  bool operator==(const CameraValue&) const = default;
};

// What a uniform holds, judged by its last name (`view` for `ubo.view`) and its type; None if the camera has no say.
CameraValue cameraValueOf(std::string_view name, const ir::Type& type);

struct CameraView {
  Camera camera;
  MeshBounds bounds;
  Size size;
  bool identity = false;                            // Mesh::inClipSpace: every matrix is the identity.
  ir::ClipSpace clipSpace = ir::ClipSpace::OpenGl;  // The vertex shader's.
  // Matrices that the user gave. Products, inverses and the camera's position follow them.
  std::optional<space::Matrix> model;
  std::optional<space::Matrix> view;
  std::optional<space::Matrix> projection;
};

// One number for each slot of `type`, matrices by column. `value` must come from cameraValueOf with that type.
std::vector<double> cameraNumbers(CameraValue value, const ir::Type& type, const CameraView& view);

}  // namespace fragstep
