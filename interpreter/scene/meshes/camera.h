#pragma once

#include <array>

#include "interpreter/scene/meshes/space.h"

namespace fragstep {

// Looks at a mesh from a point on a ball around it, with y up. Lengths are in radii of the mesh's bounds, so the
// default frames any mesh.
struct Camera {
  double yaw = 30;                 // In degrees about y; 0 looks from +z and 90 from +x.
  double pitch = 25;               // In degrees above the horizon.
  double distance = 3;             // From the target.
  double fieldOfView = 45;         // In degrees, across the picture's shorter side.
  std::array<double, 3> target{};  // From the centre of the bounds.

  bool operator==(const Camera&) const = default;
};

std::array<space::Vector, 3> axesOf(const Camera& camera);  // Right, up, and from the target to the camera.

// Each keeps the camera usable: never upside down, and neither at its target nor out of sight of it.
Camera orbited(Camera camera, double yawDegrees, double pitchDegrees);
Camera zoomed(Camera camera, double distanceFactor);
// Moves the target across the picture, by fractions of the picture's shorter side.
Camera panned(Camera camera, double right, double up);

}  // namespace fragstep
