#include "interpreter/scene/meshes/camera.h"

#include <algorithm>
#include <cmath>

namespace fragstep {

std::array<space::Vector, 3> axesOf(const Camera& camera) {
  const space::Turn yaw = space::turnOf(camera.yaw);
  const space::Turn pitch = space::turnOf(camera.pitch);
  const space::Vector right{yaw.cosine, 0, -yaw.sine};
  const space::Vector back{yaw.sine * pitch.cosine, pitch.sine, yaw.cosine * pitch.cosine};
  return {right, cross(back, right), back};
}

Camera orbited(Camera camera, double yawDegrees, double pitchDegrees) {
  camera.yaw = std::remainder(camera.yaw + yawDegrees, 360);
  camera.pitch = std::clamp(camera.pitch + pitchDegrees, -90.0, 90.0);
  return camera;
}

Camera zoomed(Camera camera, double distanceFactor) {
  camera.distance = std::clamp(camera.distance * distanceFactor, 0.01, 1000.0);
  return camera;
}

Camera panned(Camera camera, double right, double up) {
  const space::Turn half = space::turnOf(camera.fieldOfView / 2);
  const double side = 2 * camera.distance * half.sine / half.cosine;
  const std::array<space::Vector, 3> axes = axesOf(camera);
  const space::Vector target = space::vectorOf(camera.target) + (axes[0] * right + axes[1] * up) * side;
  camera.target = {target.x, target.y, target.z};
  return camera;
}

}  // namespace fragstep
