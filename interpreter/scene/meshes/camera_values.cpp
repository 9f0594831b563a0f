#include "interpreter/scene/meshes/camera_values.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <utility>

#include "interpreter/scene/meshes/name_words.h"

namespace fragstep {
namespace {

using CameraKind = CameraValue::Kind;

struct CameraName {
  CameraValue value;
  std::string_view spellings;  // In lower case, without filler words, and each between spaces.
};

constexpr std::array kCameraMatrices{
    CameraName{{CameraKind::Model}, " model m world obj2world objecttoworld localtoworld modeltoworld worldfromlocal "},
    CameraName{{CameraKind::Model, true}, " worldtoobject worldtolocal worldtomodel "},
    CameraName{{CameraKind::View}, " view v camera cameraview worldtoview worldtocamera viewfromworld "},
    CameraName{{CameraKind::View, true}, " cameraworld cameratoworld viewtoworld worldfromview "},
    CameraName{{CameraKind::Projection}, " projection proj p perspective cameraprojection viewtoclip clipfromview "},
    CameraName{{CameraKind::ModelView}, " modelview mv viewmodel worldview modeltoview objecttoview "},
    CameraName{{CameraKind::ViewProjection},
               " viewprojection viewproj vp pv projectionview projview worldtoclip clipfromworld "},
    CameraName{{CameraKind::ModelViewProjection},
               " modelviewprojection modelviewproj mvp pvm pmv wvp worldviewprojection worldviewproj projviewmodel "
               "projectionviewmodel projmodelview objecttoclip modeltoclip transform "},
    CameraName{{CameraKind::ModelView, true, true}, " normal n normalview viewnormal "},
    CameraName{{CameraKind::Model, true, true}, " normalmodel modelnormal normalworld worldnormal "},
};

constexpr std::array kCameraPlaces{
    CameraName{{CameraKind::Eye},
               " cameraposition camerapos camposition campos camera viewposition viewpos viewerposition viewerpos "
               "eyeposition eyepos eye worldspacecamerapos cameraworldposition cameraworldpos camerapositionworld "},
};

constexpr std::array kCameraDistances{
    CameraName{{CameraKind::Near}, " cameranear cameranearclip znear nearplane nearclip "},
    CameraName{{CameraKind::Far}, " camerafar camerafarclip zfar farplane farclip "},
};

constexpr std::array<std::string_view, 9> kUniformFillers{"u", "gl", "g", "in", "uniform", "mat", "mtx", "matrix", "4"};

CameraValue findCameraName(std::span<const CameraName> names, std::string_view spelling) {
  const std::string spaced = " " + std::string(spelling) + " ";
  for (const CameraName& name : names) {
    if (name.spellings.find(spaced) != std::string_view::npos) return name.value;
  }
  return {};
}

CameraValue cameraMatrixNamed(std::string_view name, std::string_view spelling) {
  // raylib's normal matrix leads to world space, and everyone else's to view space.
  if (name == "matNormal") return {CameraKind::Model, true, true};
  if (spelling.ends_with("matrix")) spelling.remove_suffix(std::string_view("matrix").size());
  return findCameraName(kCameraMatrices, spelling);
}

struct CameraTransform {
  space::Matrix forth = space::kIdentity;
  space::Matrix back = space::kIdentity;

  CameraTransform operator*(const CameraTransform& first) const {
    return {space::product(forth, first.forth), space::product(first.back, back)};
  }
};

struct CameraFrame {
  space::Vector eye;
  double nearPlane = -1;
  double farPlane = 1;
  CameraTransform model;  // The mesh stays where its file puts it.
  CameraTransform view;
  CameraTransform projection;
};

void setProjection(CameraFrame& frame, const CameraView& view) {
  const space::Turn half = space::turnOf(view.camera.fieldOfView / 2);
  const double focal = half.cosine / half.sine * std::min(view.size.width, view.size.height);
  const double x = focal / view.size.width;
  const double y = focal / view.size.height * (view.clipSpace == ir::ClipSpace::Vulkan ? -1 : 1);
  const double depth = frame.nearPlane - frame.farPlane;
  const bool fromZero = view.clipSpace != ir::ClipSpace::OpenGl;
  const double scale = (frame.farPlane + (fromZero ? 0 : frame.nearPlane)) / depth;
  const double shift = (fromZero ? 1 : 2) * frame.farPlane * frame.nearPlane / depth;
  frame.projection.forth = {x, 0, 0, 0, 0, y, 0, 0, 0, 0, scale, -1, 0, 0, shift, 0};
  frame.projection.back = {1 / x, 0, 0, 0, 0, 1 / y, 0, 0, 0, 0, 0, 1 / shift, 0, 0, -1, scale / shift};
}

CameraFrame cameraFrameOf(const CameraView& view) {
  const double radius = view.bounds.radius;
  if (view.identity) return {.eye = {0, 0, Camera().distance}};
  const auto [right, up, back] = axesOf(view.camera);
  const space::Vector offset = space::vectorOf(view.camera.target) + back * view.camera.distance;
  const space::Vector eye = space::vectorOf(view.bounds.centre) + offset * radius;
  // The planes leave room for a vertex shader that moves the mesh far outside its bounds.
  CameraFrame frame{eye, view.camera.distance * radius / 50, (length(offset) + 50) * radius};
  frame.view.forth = {right.x, up.x, back.x, 0, right.y,          up.y,          back.y,          0,
                      right.z, up.z, back.z, 0, -dot(right, eye), -dot(up, eye), -dot(back, eye), 1};
  frame.view.back = {right.x, right.y, right.z, 0, up.x,  up.y,  up.z,  0,
                     back.x,  back.y,  back.z,  0, eye.x, eye.y, eye.z, 1};
  setProjection(frame, view);
  return frame;
}

// By Gauss-Jordan elimination. A singular matrix gives zeros.
space::Matrix inverseOf(space::Matrix matrix) {
  space::Matrix inverse = space::kIdentity;
  for (std::size_t pivot = 0; pivot < 4; ++pivot) {
    std::size_t best = pivot;
    for (std::size_t column = pivot; column < 4; ++column) {
      if (std::abs(matrix[4 * column + pivot]) > std::abs(matrix[4 * best + pivot])) best = column;
    }
    const double divisor = matrix[4 * best + pivot];
    if (divisor == 0) return {};
    for (space::Matrix* each : {&matrix, &inverse}) {
      for (std::size_t row = 0; row < 4; ++row) {
        std::swap((*each)[4 * pivot + row], (*each)[4 * best + row]);
        (*each)[4 * pivot + row] /= divisor;
      }
    }
    for (std::size_t column = 0; column < 4; ++column) {
      const double factor = column == pivot ? 0 : matrix[4 * column + pivot];
      for (space::Matrix* each : {&matrix, &inverse}) {
        for (std::size_t row = 0; row < 4; ++row) (*each)[4 * column + row] -= factor * (*each)[4 * pivot + row];
      }
    }
  }
  return inverse;
}

void takeGivenMatrices(CameraFrame& frame, const CameraView& view) {
  if (view.model) frame.model = {*view.model, inverseOf(*view.model)};
  if (view.projection) frame.projection = {*view.projection, inverseOf(*view.projection)};
  if (!view.view) return;
  frame.view = {*view.view, inverseOf(*view.view)};
  frame.eye = space::column(frame.view.back, 3);
}

CameraTransform cameraTransformOf(CameraKind kind, const CameraFrame& frame) {
  switch (kind) {
    case CameraKind::View: return frame.view;
    case CameraKind::Projection: return frame.projection;
    case CameraKind::ModelView: return frame.view * frame.model;
    case CameraKind::ViewProjection: return frame.projection * frame.view;
    case CameraKind::ModelViewProjection: return frame.projection * frame.view * frame.model;
    default: return frame.model;
  }
}

}  // namespace

CameraValue cameraValueOf(std::string_view name, const ir::Type& type) {
  if (!type.isNumeric() || type.shape().scalar != ir::Scalar::Float) return {};
  std::string spelling;
  bool inverted = false;
  bool transposed = false;
  for (const std::string& word : wordsOfName(name)) {
    const bool inverts = word == "inverse" || word == "inv" || word == "it";
    const bool transposes = word == "transpose" || word == "transposed" || word == "it";
    inverted |= inverts;
    transposed |= transposes;
    if (!inverts && !transposes && std::ranges::count(kUniformFillers, word) == 0) spelling += word;
  }
  if (type.isMatrix()) {
    if (type.shape().rows < 3 || type.shape().columns < 3) return {};
    CameraValue value = cameraMatrixNamed(name, spelling);
    // Only a 4x4 matrix can project: a mat3 called `transform` or `projection` belongs to a flat drawing.
    const bool projects = value.kind == CameraKind::Projection || value.kind == CameraKind::ViewProjection ||
                          value.kind == CameraKind::ModelViewProjection;
    if (!value || (projects && type.slots() != 16)) return {};
    return {value.kind, value.inverted != inverted, value.transposed != transposed};
  }
  if (inverted || transposed || type.slots() == 2) return {};
  return type.isScalar() ? findCameraName(kCameraDistances, spelling) : findCameraName(kCameraPlaces, spelling);
}

std::vector<double> cameraNumbers(CameraValue value, const ir::Type& type, const CameraView& view) {
  CameraFrame frame = cameraFrameOf(view);
  takeGivenMatrices(frame, view);
  if (value.kind == CameraKind::Near) return {frame.nearPlane};
  if (value.kind == CameraKind::Far) return {frame.farPlane};
  std::vector<double> numbers;
  if (value.kind == CameraKind::Eye) {
    numbers = {frame.eye.x, frame.eye.y, frame.eye.z, 1};
    numbers.resize(type.slots());
    return numbers;
  }
  const CameraTransform transform = cameraTransformOf(value.kind, frame);
  const space::Matrix& matrix = value.inverted ? transform.back : transform.forth;
  for (std::size_t column = 0; column < type.shape().columns; ++column) {
    for (std::size_t row = 0; row < type.shape().rows; ++row) {
      // Adding zero turns -0 into 0, which reads better in the debugger.
      numbers.push_back(matrix[value.transposed ? 4 * row + column : 4 * column + row] + 0.0);
    }
  }
  return numbers;
}

}  // namespace fragstep
