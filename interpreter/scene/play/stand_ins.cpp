#include "interpreter/scene/play/stand_ins.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <span>
#include <string>

#include "interpreter/scene/meshes/name_words.h"
#include "interpreter/scene/meshes/space.h"

namespace fragstep {
namespace {

// Each list of words has a space before and after every word.
struct ScalarStandIn {
  std::string_view words;
  double value = 0;
};

// The first row that has a word of the name wins.
constexpr auto kScalarStandIns = std::to_array<ScalarStandIn>({
    {" shininess shiny glossiness gloss exponent ", 32},
    {" outer ", 0.85},  // The cosines of a spot light's cone.
    {" cutoff cut inner ", 0.95},
    {" constant ", 1},
    {" linear ", 0.045},
    {" quadratic ", 0.0075},
    {" roughness rough smoothness ", 0.4},
    {" metallic metalness metal ", 0.1},
    {" gamma ", 2.2},
    {" ior refraction ", 1.5},
    {" near ", 0.1},
    {" far ", 100},
    {" height ", 0.05},
    {" ambient ka ", 0.15},
    {" specular spec ks reflectance reflectivity ", 0.5},
    {" radius range ", 25},
    {" diffuse kd ao occlusion alpha opacity exposure intensity brightness strength power scale attenuation gain ", 1},
});

// What is added or taken away is best left at zero.
constexpr std::string_view kWordsLeftAtZero = " emissive emission offset bias fog threshold test min ";
constexpr std::string_view kLightWords = " light lights sun lamp spot spotlight ";
constexpr std::string_view kColourWords =
    " color colors colour colours col tint albedo diffuse kd ambient ka specular spec ks intensity radiance ";

// From the object towards the first light and the next ones. The first is beside the default camera.
constexpr auto kLightDirections =
    std::to_array<space::Vector>({{-0.25, 0.65, 0.72}, {0.9, 0.3, 0.3}, {-0.7, 0.2, -0.68}, {0.2, -0.8, 0.56}});
constexpr double kLightDistance = 3;  // In radii of the bounds.

class UniformWords {
 public:
  explicit UniformWords(std::string_view name)
      : all_(wordsOfName(name)), last_(wordsOfName(name.substr(name.rfind('.') + 1))) {
    if (const std::size_t open = name.find('['); open != std::string_view::npos) {
      std::from_chars(name.data() + open + 1, name.data() + name.size(), element_);
    }
  }

  bool has(std::string_view list) const { return anyIn(all_, list); }
  bool endsWith(std::string_view list) const { return anyIn(last_, list); }  // In the name of the last field.
  std::size_t element() const { return element_; }

 private:
  static bool anyIn(std::span<const std::string> words, std::string_view list) {
    return std::ranges::any_of(
        words, [&](const std::string& word) { return list.find(" " + word + " ") != std::string_view::npos; });
  }

  std::vector<std::string> all_;
  std::vector<std::string> last_;
  std::size_t element_ = 0;
};

std::vector<double> scalarStandIn(const UniformWords& name, ir::Scalar scalar) {
  if (scalar == ir::Scalar::Float) {
    for (const ScalarStandIn& row : kScalarStandIns) {
      if (name.endsWith(row.words)) return {row.value};
    }
    return {};
  }
  const bool switchesLight = name.has(kLightWords) && name.endsWith(" count num nr number enabled enable active on ");
  return switchesLight && name.element() == 0 ? std::vector<double>{1} : std::vector<double>{};
}

std::optional<space::Vector> lightStandIn(const UniformWords& name, const MeshBounds& bounds) {
  const space::Vector towards = unit(kLightDirections[name.element() % kLightDirections.size()]);
  if (name.endsWith(" position positions pos location ")) {
    return space::vectorOf(bounds.centre) + towards * (kLightDistance * bounds.radius);
  }
  // By custom, a light's `direction` is the way that it shines, and a lone `lightDir` points at the light.
  if (name.endsWith(" direction dir ") && !name.endsWith(" light sun ")) return towards * -1;
  if (name.endsWith(" direction directions dir vector vec ")) return towards;
  // Lights come in arrays of any length, and all of them together should not wash the object out.
  const double share = name.element() == 0 ? 1 : 0.3 / static_cast<double>(name.element());
  if (name.endsWith(" ambient ")) return space::Vector{0.15, 0.15, 0.15} * share;
  if (name.endsWith(" attenuation ")) return space::Vector{1, 0.045, 0.0075};
  if (name.endsWith(kColourWords)) return space::Vector{1, 1, 1} * share;
  return name.endsWith(kLightWords) ? std::optional(towards) : std::nullopt;
}

std::optional<space::Vector> surfaceStandIn(const UniformWords& name) {
  if (name.endsWith(" specular spec ks ")) return space::Vector{0.5, 0.5, 0.5};
  if (name.endsWith(" ambient ") && !name.has(" material mat ")) return space::Vector{0.15, 0.15, 0.15};
  if (name.endsWith(" tint factor scale ")) return space::Vector{1, 1, 1};
  return name.endsWith(kColourWords) ? std::optional(space::Vector{0.9, 0.5, 0.3}) : std::nullopt;
}

Colour greyOf(float level) { return {level, level, level, 1}; }

}  // namespace

std::vector<double> standInNumbers(std::string_view name, const ir::Type& type, const MeshBounds& bounds) {
  const UniformWords words(name);
  if (type.isMatrix()) {
    std::vector<double> identity(type.slots());
    for (std::size_t at = 0; at < identity.size(); at += type.shape().rows + 1U) identity[at] = 1;
    return identity;
  }
  if (words.endsWith(kWordsLeftAtZero)) return {};
  if (type.isScalar()) return scalarStandIn(words, type.shape().scalar);
  if (type.shape().scalar != ir::Scalar::Float) return {};
  if (type.slots() == 2)
    return words.endsWith(" scale repeat tiling ") ? std::vector<double>{1, 1} : std::vector<double>{};
  const std::optional<space::Vector> value =
      words.has(kLightWords) ? lightStandIn(words, bounds) : surfaceStandIn(words);
  if (!value) return {};
  std::vector<double> numbers{value->x, value->y, value->z, words.endsWith(" direction dir ") ? 0.0 : 1.0};
  numbers.resize(type.slots());
  return numbers;
}

std::optional<StandInPicture> standInPicture(std::string_view name, ir::Opaque sampler) {
  const bool takesPicture = sampler.role == ir::Opaque::Role::Combined || sampler.role == ir::Opaque::Role::Texture ||
                            sampler.role == ir::Opaque::Role::ChildShader;
  if (!takesPicture || sampler.result != ir::Scalar::Float) return std::nullopt;
  const UniformWords words(name);
  const auto plain = [](std::string_view description, Colour colour) {
    return StandInPicture{description, {colour, colour}};
  };
  if (sampler.shadow || words.endsWith(" shadow shadowmap depth ")) return plain("far depths", greyOf(1));
  if (words.endsWith(" normal normals normalmap bump ")) return plain("flat normals", {0.5F, 0.5F, 1, 1});
  if (words.endsWith(" emissive emission height displacement ")) return plain("black", greyOf(0));
  if (words.endsWith(" ao occlusion ssao alpha opacity mask ")) return plain("white", greyOf(1));
  if (words.endsWith(" brdf lut ")) return plain("a plain reflectance", {0.9F, 0.05F, 0, 1});
  if (words.endsWith(" roughness rough ")) return StandInPicture{"grey chequers", {greyOf(0.3F), greyOf(0.6F)}};
  if (words.endsWith(" metallic metalness metal ")) return plain("dark grey", greyOf(0.1F));
  if (words.endsWith(" specular spec gloss ")) return StandInPicture{"grey chequers", {greyOf(0.7F), greyOf(0.3F)}};
  return StandInPicture{"chequers", {{{0.9F, 0.85F, 0.75F, 1}, {0.65F, 0.35F, 0.7F, 1}}}};
}

}  // namespace fragstep
