#include "interpreter/scene/compile/varying_meanings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "interpreter/scene/meshes/name_words.h"

namespace fragstep {
namespace {

constexpr auto kVertexIngredients = std::to_array<VertexIngredient>({
    {"aPosition", "in vec3 aPosition;"},
    {"aNormal", "in vec3 aNormal;"},
    {"aTexCoord", "in vec2 aTexCoord;"},
    {"aTangent", "in vec4 aTangent;"},
    {"aColor", "in vec4 aColor;"},
    {"modelMatrix", "uniform mat4 modelMatrix;"},
    {"viewMatrix", "uniform mat4 viewMatrix;"},
    {"projectionMatrix", "uniform mat4 projectionMatrix;"},
    {"lightInWorld", "uniform vec3 lightInWorld = vec3(2.0, 3.0, 4.0);"},
    {"placeInWorld", "  vec3 placeInWorld = (modelMatrix * vec4(aPosition, 1.0)).xyz;"},
    {"placeInView", "  vec3 placeInView = (viewMatrix * vec4(placeInWorld, 1.0)).xyz;"},
    {"eyeInWorld", "  vec3 eyeInWorld = inverse(viewMatrix)[3].xyz;"},
    {"normalInWorld", "  vec3 normalInWorld = normalize(transpose(inverse(mat3(modelMatrix))) * aNormal);"},
    {"tangentInWorld", "  vec3 tangentInWorld = normalize(mat3(modelMatrix) * aTangent.xyz);"},
    {"bitangentInWorld", "  vec3 bitangentInWorld = cross(normalInWorld, tangentInWorld) * aTangent.w;"},
    {"surfaceAxes", "  mat3 surfaceAxes = mat3(tangentInWorld, bitangentInWorld, normalInWorld);"},
});

class VaryingName {
 public:
  explicit VaryingName(std::string_view name) : whole_(name), words_(wordsOfName(name)) {
    for (const std::string& word : words_) joined_ += word;
  }

  // A short word must stand alone, or "pos" would be found in "exposure".
  bool has(std::initializer_list<std::string_view> parts) const {
    return std::ranges::any_of(parts, [&](std::string_view part) {
      return part.size() > 3 ? joined_.find(part) != std::string::npos : std::ranges::count(words_, part) > 0;
    });
  }
  bool is(std::initializer_list<std::string_view> names) const { return std::ranges::count(names, whole_) > 0; }

  bool meansPlace() const { return has({"pos", "position", "worldpos", "fragpos", "vertex", "vert"}); }
  bool meansDirection() const { return has({"dir", "direction", "vec", "vector", "ray", "to"}); }
  bool meansCamera() const { return has({"eye", "view", "cam", "camera"}); }
  bool inObjectSpace() const { return has({"local", "object", "model", "os"}); }
  // three.js and p5.js give these three in view space.
  bool inViewSpace() const {
    return has({"eye", "view", "camera", "ec", "mv"}) || is({"vNormal", "vTangent", "vBitangent"});
  }

 private:
  std::string_view whole_;
  std::vector<std::string> words_;
  std::string joined_;
};

// An expression, its number of floats, and the w that suits it as a vec4.
struct MeshValue {
  std::string expression;
  std::uint32_t size = 3;
  std::string_view w = "0.0";
};

MeshValue directionNamed(const VaryingName& name, const std::string& inWorld, const std::string& inObject) {
  if (name.inObjectSpace()) return {inObject};
  return {name.inViewSpace() ? "mat3(viewMatrix) * " + inWorld : inWorld};
}

// Toward or at the light or the camera. LearnOpenGL's normal mapping gives them in tangent space.
MeshValue lightOrEyeNamed(const VaryingName& name) {
  const std::string source = name.has({"light"}) ? "lightInWorld" : "eyeInWorld";
  const bool isPlace = name.meansPlace() && !name.meansDirection();
  const std::string inWorld = isPlace ? source : source + " - placeInWorld";
  return {name.has({"tangent", "ts"}) ? fmt::format("transpose(surfaceAxes) * ({})", inWorld) : inWorld, 3,
          isPlace ? "1.0" : "0.0"};
}

MeshValue placeNamed(const VaryingName& name, std::uint32_t size) {
  if (name.has({"clip", "screen", "proj", "lightspace", "shadow"})) return {"gl_Position", 4};
  if (name.has({"tangent", "ts"})) return {"transpose(surfaceAxes) * placeInWorld", 3, "1.0"};
  if (name.inViewSpace()) return {"placeInView", 3, "1.0"};
  const bool inObject = name.inObjectSpace() || name.is({"vPosition", "vPos"}) || size == 2;
  return {inObject ? "aPosition" : "placeInWorld", 3, "1.0"};
}

// The expression is empty if the name says nothing.
MeshValue vectorNamed(const VaryingName& name, std::uint32_t size) {
  const bool isCoordinate = name.has({"uv", "uvs", "st", "tc", "tex", "texcoord", "texturecoord", "coord", "uvw"});
  if (name.is({"gl_SecondaryColor"})) return {"vec4(0.0)", 4};
  if (name.has({"color", "colour", "col", "tint", "rgb", "rgba"})) return {"aColor", 4};
  if (name.is({"vViewPosition"})) return {"-placeInView"};  // As three.js has it.
  if (name.has({"lightspace", "shadow"})) return placeNamed(name, size);
  if (name.has({"normal", "norm", "nrm", "n"})) return directionNamed(name, "normalInWorld", "aNormal");
  const bool isEyeItself = name.has({"eyepos", "campos", "camerapos", "tangentviewpos"});
  if (name.has({"light"}) || isEyeItself || (name.meansCamera() && name.meansDirection())) return lightOrEyeNamed(name);
  if (name.meansPlace() && !isCoordinate) return placeNamed(name, size);
  if (name.has({"bitangent", "b"}))
    return directionNamed(name, "bitangentInWorld", "cross(aNormal, aTangent.xyz) * aTangent.w");
  if (name.has({"tangent", "t"})) {
    MeshValue tangent = directionNamed(name, "tangentInWorld", "aTangent.xyz");
    tangent.w = "aTangent.w";
    return tangent;
  }
  if (name.has({"reflect"})) return {"reflect(placeInWorld - eyeInWorld, normalInWorld)"};
  // Three coordinates look into a cube map, as for a sky box.
  if (size == 3 && (isCoordinate || name.meansDirection())) return {"aPosition"};
  if (isCoordinate || size == 2) return {"aTexCoord", 2, "1.0"};
  if (name.has({"world"})) return {"placeInWorld", 3, "1.0"};
  return {};
}

std::string resized(const MeshValue& value, std::uint32_t size) {
  if (size == value.size) return value.expression;
  if (size < value.size) return fmt::format("vec{}({})", size, value.expression);
  if (size == 3) return fmt::format("vec3({}, 0.0)", value.expression);
  return fmt::format("vec4({}, {}{})", value.expression, value.size == 2 ? "0.0, " : "", value.w);
}

VaryingMeaning scalarNamed(const VaryingName& name) {
  if (name.has({"alpha", "opacity", "weight", "scale", "occlusion", "ao"})) return {"1.0"};
  if (name.has({"depth", "fog", "z"})) return {"-placeInView.z"};
  if (name.has({"dist", "distance"}) && !name.has({"clip", "cull"})) return {"length(placeInView)"};
  if (name.has({"height", "elevation"})) return {"placeInWorld.y"};
  if (name.has({"intensity", "diffuse", "light"}))
    return {"max(dot(normalInWorld, normalize(lightInWorld - placeInWorld)), 0.0)"};
  return {"0.0", true};
}

}  // namespace

std::span<const VertexIngredient> vertexIngredients() { return kVertexIngredients; }

VaryingMeaning meaningOfVarying(std::string_view name, const ir::Type& type) {
  const VaryingName words(name);
  if (type.shape().scalar != ir::Scalar::Float) {
    const bool isInstance = words.has({"instance"});
    const bool isIndex = isInstance || words.has({"vertex"});
    return {fmt::format("{}({})", type.name(), isInstance ? "gl_InstanceID" : isIndex ? "gl_VertexID" : "0"), !isIndex};
  }
  if (type.isMatrix()) {
    if (!words.has({"tbn", "tangent"})) return {type.name() + "(1.0)", true};
    const std::string axes = words.has({"totangent"}) ? "transpose(surfaceAxes)" : "surfaceAxes";
    return {type == ir::Type::matrix(3, 3) ? axes : fmt::format("{}({})", type.name(), axes)};
  }
  if (type.isScalar()) return scalarNamed(words);
  if (words.has({"binormal"})) return meaningOfVarying("bitangent", type);
  const MeshValue value = vectorNamed(words, type.slots());
  if (value.expression.empty()) return {resized({"aPosition", 3, "1.0"}, type.slots()), true};
  return {resized(value, type.slots())};
}

}  // namespace fragstep
