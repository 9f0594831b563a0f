#include "core/frontends/glsl/builtins/fixed_function.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "core/frontends/glsl/context/context.h"

namespace fragstep::check {
namespace {

using Numbers = std::vector<float>;
constexpr std::uint32_t kStateElements = 8;  // Lights, clip planes and texture units alike.

struct StateMember {
  std::string name;
  Numbers value;
  Numbers ofFirstLight;  // Where light 0 differs from the other lights.
};

void appendNumbers(std::vector<ir::Word>& words, const Numbers& numbers) {
  for (const float number : numbers) words.push_back(std::bit_cast<ir::Word>(number));
}

ir::Type typeOfNumbers(const Numbers& numbers) {
  return ir::Type::vector(ir::Scalar::Float, static_cast<int>(numbers.size()));
}

class StateTable {
 public:
  std::vector<StateUniform> make() && {
    addMatrices();
    addLighting();
    addStruct("gl_DepthRangeParameters", {"gl_DepthRange"}, false, {{"near", {0}}, {"far", {1}}, {"diff", {1}}});
    addStruct("gl_FogParameters", {"gl_Fog"}, false,
              {{"color", {0, 0, 0, 0}}, {"density", {1}}, {"start", {0}}, {"end", {1}}, {"scale", {1}}});
    addStruct("gl_PointParameters", {"gl_Point"}, false,
              {{"size", {1}},
               {"sizeMin", {0}},
               {"sizeMax", {1}},
               {"fadeThresholdSize", {1}},
               {"distanceConstantAttenuation", {1}},
               {"distanceLinearAttenuation", {0}},
               {"distanceQuadraticAttenuation", {0}}});
    add("gl_NormalScale", typeOfNumbers({1}), false, {1});
    const ir::Type plane = ir::Type::vector(ir::Scalar::Float, 4);
    add("gl_ClipPlane", plane, true, {0, 0, 0, 0});
    add("gl_TextureEnvColor", plane, true, {0, 0, 0, 0});
    for (const std::string space : {"gl_EyePlane", "gl_ObjectPlane"}) {
      add(space + "S", plane, true, {1, 0, 0, 0});
      add(space + "T", plane, true, {0, 1, 0, 0});
      add(space + "R", plane, true, {0, 0, 0, 0});
      add(space + "Q", plane, true, {0, 0, 0, 0});
    }
    return std::move(uniforms_);
  }

 private:
  void addMatrices() {
    add("gl_NormalMatrix", ir::Type::matrix(3, 3), false, {1, 0, 0, 0, 1, 0, 0, 0, 1});
    for (const std::string_view kind : {"ModelView", "Projection", "ModelViewProjection", "Texture"}) {
      for (const std::string_view form : {"", "Inverse", "Transpose", "InverseTranspose"}) {
        add(fmt::format("gl_{}Matrix{}", kind, form), ir::Type::matrix(4, 4), kind == "Texture",
            {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
      }
    }
  }

  void addLighting() {
    const Numbers black{0, 0, 0, 1};
    const Numbers white{1, 1, 1, 1};
    const Numbers dim{0.2f, 0.2f, 0.2f, 1};
    const Numbers pale{0.8f, 0.8f, 0.8f, 1};
    addStruct("gl_MaterialParameters", {"gl_FrontMaterial", "gl_BackMaterial"}, false,
              {{"emission", black}, {"ambient", dim}, {"diffuse", pale}, {"specular", black}, {"shininess", {0}}});
    addStruct("gl_LightSourceParameters", {"gl_LightSource"}, true,
              {{"ambient", black},
               {"diffuse", black, white},
               {"specular", black, white},
               {"position", {0, 0, 1, 0}},
               {"halfVector", {0, 0, 1, 1}},
               {"spotDirection", {0, 0, -1}},
               {"spotExponent", {0}},
               {"spotCutoff", {180}},
               {"spotCosCutoff", {-1}},
               {"constantAttenuation", {1}},
               {"linearAttenuation", {0}},
               {"quadraticAttenuation", {0}}});
    addStruct("gl_LightModelParameters", {"gl_LightModel"}, false, {{"ambient", dim}});
    addStruct("gl_LightModelProducts", {"gl_FrontLightModelProduct", "gl_BackLightModelProduct"}, false,
              {{"sceneColor", {0.04f, 0.04f, 0.04f, 1}}});
    addStruct("gl_LightProducts", {"gl_FrontLightProduct", "gl_BackLightProduct"}, true,
              {{"ambient", black}, {"diffuse", black, pale}, {"specular", black}});
  }

  void addStruct(std::string typeName, const std::vector<std::string>& names, bool isArray,
                 const std::vector<StateMember>& members) {
    std::vector<ir::Field> fields;
    Numbers value;
    std::vector<ir::Word> first;
    for (const StateMember& member : members) {
      fields.push_back({member.name, typeOfNumbers(member.value)});
      value.insert(value.end(), member.value.begin(), member.value.end());
      appendNumbers(first, member.ofFirstLight.empty() ? member.value : member.ofFirstLight);
    }
    const ir::Type type = ir::Type::structure(std::move(typeName), std::move(fields));
    for (const std::string& name : names) {
      add(name, type, isArray, value);
      std::ranges::copy(first, uniforms_.back().words.begin());
    }
  }

  void add(std::string name, const ir::Type& element, bool isArray, const Numbers& value) {
    StateUniform uniform{std::move(name), isArray ? ir::Type::array(element, kStateElements) : element};
    while (uniform.words.size() < uniform.type.slots()) appendNumbers(uniform.words, value);
    uniforms_.push_back(std::move(uniform));
  }

  std::vector<StateUniform> uniforms_;
};

}  // namespace

std::span<const StateUniform> stateUniforms() {
  static const std::vector<StateUniform> kUniforms = StateTable().make();
  return kUniforms;
}

std::optional<ir::Type> findStateStruct(std::string_view name) {
  if (!name.starts_with("gl_")) return std::nullopt;
  for (const StateUniform& uniform : stateUniforms()) {
    if (ir::Type type = innermostElement(uniform.type); type.name() == name) return type;
  }
  return std::nullopt;
}

}  // namespace fragstep::check
