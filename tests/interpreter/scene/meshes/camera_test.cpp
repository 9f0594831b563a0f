#include <algorithm>
#include <cmath>
#include <string>

#include "interpreter/scene/meshes/camera_values.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

space::Matrix matrixNamed(std::string_view name, const CameraView& view) {
  const ir::Type type = ir::Type::matrix(4, 4);
  const CameraValue value = cameraValueOf(name, type);
  REQUIRE(value);
  space::Matrix matrix{};
  std::ranges::copy(cameraNumbers(value, type, view), matrix.begin());
  return matrix;
}

space::Vector projected(const CameraView& view, space::Vector place) {
  const space::Matrix clip = space::product(matrixNamed("mvp", view), {place.x, place.y, place.z, 1});
  return space::column(clip, 0) * (1 / clip[3]);
}

bool nearlyEqual(const space::Matrix& first, const space::Matrix& second) {
  return std::ranges::equal(first, second, [](double a, double b) { return std::abs(a - b) < 1e-9; });
}

}  // namespace

TEST_CASE("Matrices are known by the names that programs give them", "[meshes]") {
  using enum CameraValue::Kind;
  const auto all = [](CameraValue expected, std::initializer_list<std::string_view> names,
                      const ir::Type& type = ir::Type::matrix(4, 4)) {
    for (const std::string_view name : names) {
      CAPTURE(name);
      CHECK(cameraValueOf(name, type) == expected);
    }
  };
  all({Model}, {"model", "modelMatrix", "matModel", "uModelMatrix", "u_modelMatrix", "u_world"});
  all({View}, {"view", "viewMatrix", "matView", "uViewMatrix", "V"});
  all({Projection}, {"projection", "proj", "matProjection", "uPMatrix", "gl_ProjectionMatrix"});
  all({ModelView}, {"modelViewMatrix", "modelview", "uMVMatrix", "gl_ModelViewMatrix"});
  all({ModelViewProjection},
      {"mvp", "MVP", "uMVPMatrix", "u_modelViewProjectionMatrix", "gl_ModelViewProjectionMatrix"});
  all({View, true}, {"invView", "u_inverseViewMatrix", "viewInverse"});
  all({ModelView, true, true},
      {"normalMatrix", "uNormalMatrix", "gl_NormalMatrix", "gl_ModelViewMatrixInverseTranspose"});
  all({Model, true, true}, {"matNormal", "u_worldInverseTranspose"});
  all({}, {"lightSpaceMatrix", "colorMatrix", "matrix", "uvTransform"});
  all({}, {"projection", "transform"}, ir::Type::matrix(3, 3));
  all({Eye}, {"viewPos", "cameraPosition", "u_camera", "camPos"}, ir::Type::vector(ir::Scalar::Float, 3));
  all({}, {"view", "model", "lightPos"}, ir::Type::vector(ir::Scalar::Float, 3));
}

TEST_CASE("The camera frames a mesh of any place and size, in a picture of any shape", "[meshes]") {
  for (const Size size : {Size{640, 360}, Size{100, 400}}) {
    const CameraView view{.bounds = {{500, -20, 3}, 0.01}, .size = size};
    const space::Vector centre = space::vectorOf(view.bounds.centre);
    CHECK(std::hypot(projected(view, centre).x, projected(view, centre).y) < 1e-9);
    for (const space::Vector axis : axesOf(view.camera)) {
      for (const double side : {-0.01, 0.01}) {
        const space::Vector edge = projected(view, centre + axis * side);
        CHECK(std::max({std::abs(edge.x), std::abs(edge.y), std::abs(edge.z)}) < 1);
      }
    }
  }
}

TEST_CASE("The projection suits the vertex shader's clip space", "[meshes]") {
  CameraView view{.camera = {.yaw = 90, .pitch = 0, .distance = 5, .fieldOfView = 90}, .size = {8, 8}};
  const ir::Type vec3 = ir::Type::vector(ir::Scalar::Float, 3);
  CHECK(cameraNumbers(cameraValueOf("viewPos", vec3), vec3, view) == std::vector<double>{5, 0, 0});
  // A point on the near plane, at the top right corner of the picture.
  const space::Vector corner{4.9, 0.1, -0.1};
  CHECK(length(projected(view, corner) - space::Vector{1, 1, -1}) < 1e-9);
  view.clipSpace = ir::ClipSpace::Vulkan;
  CHECK(length(projected(view, corner) - space::Vector{1, -1, 0}) < 1e-9);
  view.identity = true;
  CHECK(matrixNamed("mvp", view) == space::kIdentity);
}

TEST_CASE("Products and inverses follow a matrix that the user gave", "[meshes]") {
  CameraView view{.size = {4, 3}};
  view.model = {0, 2, 0, 0, -3, 0, 1, 0, 0, 1, 4, 0, 5, 6, 7, 1};
  CHECK(nearlyEqual(matrixNamed("mvp", view), space::product(matrixNamed("viewProj", view), *view.model)));
  CHECK(nearlyEqual(space::product(matrixNamed("mvp", view), matrixNamed("invMvp", view)), space::kIdentity));
}

}  // namespace fragstep::testing
