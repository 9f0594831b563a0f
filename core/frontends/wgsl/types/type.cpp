#include "core/frontends/wgsl/types/type.h"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace fragstep::wgsl {
namespace {

// The structs that frexp and modf give begin with these names, which no shader may use.
constexpr std::string_view kFrexpName = "__frexp_result";
constexpr std::string_view kModfName = "__modf_result";

// Each is made once, because the IR tells structs apart by where they were made.
Type resultOfSplitting(const Type& argument, bool isFrexp) {
  static const std::vector<ir::Type> kResults = [] {
    std::vector<ir::Type> results;
    for (int variant = 0; variant < 16; ++variant) {
      const int rows = variant % 4 + 1;
      const Type fraction = numericType((variant & 4) != 0 ? Component::F16 : Component::F32, rows);
      const bool hasExponent = variant >= 8;
      const std::string name = fmt::format("{}{}_{}", hasExponent ? kFrexpName : kModfName,
                                           rows > 1 ? fmt::format("_vec{}", rows) : "", spell(fraction.component()));
      const ir::Field second = hasExponent ? ir::Field{"exp", numericType(Component::I32, rows).stored}
                                           : ir::Field{"whole", fraction.stored};
      results.push_back(ir::Type::structure(name, {{"fract", fraction.stored}, second}, ir::Notation::Wgsl));
    }
    return results;
  }();
  const int variant = argument.rows() - 1 + (argument.stored.isHalf() ? 4 : 0) + (isFrexp ? 8 : 0);
  return {kResults.at(static_cast<std::size_t>(variant)), argument.abstract};
}

bool isSameStored(const ir::Type& one, const ir::Type& other) {
  if (one.kind() != other.kind()) return false;
  // A buffer's variable has a struct of its own, in which the runtime-sized array has a length.
  if (one.isStruct()) return one == other || one.name() == other.name();
  if (!one.isArray()) {
    return one == other && one.isHalf() == other.isHalf() &&
           one.spelling().multisampled == other.spelling().multisampled;
  }
  const bool sameLength =
      isRuntimeSized(one) ? isRuntimeSized(other) : !isRuntimeSized(other) && one.length() == other.length();
  return sameLength && isSameStored(one.element(), other.element());
}

void collectComponents(const Type& type, std::vector<Component>& components) {
  if (type.isArray()) {
    const Type element = type.element();
    for (std::uint32_t i = 0; i < type.stored.length(); ++i) collectComponents(element, components);
  } else if (type.isStruct()) {
    for (std::size_t i = 0; i < type.stored.fields().size(); ++i) collectComponents(type.field(i), components);
  } else {
    components.insert(components.end(), type.stored.slots(), type.component());
  }
}

std::string abstractName(const Type& type) {
  if (type.isArray()) return fmt::format("array<{}, {}>", abstractName(type.element()), type.stored.length());
  if (type.isMatrix()) return fmt::format("mat{}x{}<{}>", type.columns(), type.rows(), spell(type.component()));
  if (type.isVector()) return fmt::format("vec{}<{}>", type.rows(), spell(type.component()));
  return type.isScalar() ? std::string(spell(type.component())) : type.stored.name();
}

}  // namespace

bool converts(Component from, Component to) {
  if (from == Component::AbstractInt) return to != Component::Bool;
  return from == to || (from == Component::AbstractFloat && isFloat(to));
}

std::string_view spell(Component component) {
  constexpr std::array<std::string_view, 7> kNames{"abstract-int", "i32", "u32", "abstract-float",
                                                   "f32",          "f16", "bool"};
  return kNames.at(static_cast<std::size_t>(component));
}

std::string_view spell(Space space) {
  constexpr std::array<std::string_view, 6> kNames{"function", "private", "workgroup",
                                                   "uniform",  "storage", "immediate"};
  return kNames.at(static_cast<std::size_t>(space));
}

std::string_view spell(Access access) {
  return access == Access::Read ? "read" : access == Access::Write ? "write" : "read_write";
}

Component Type::component() const {
  if (stored.isArray()) return element().component();
  if (stored.isStruct()) return field(0).component();
  switch (stored.shape().scalar) {
    case ir::Scalar::Float:
      return abstract ? Component::AbstractFloat : stored.isHalf() ? Component::F16 : Component::F32;
    case ir::Scalar::Int: return abstract ? Component::AbstractInt : Component::I32;
    case ir::Scalar::Uint: return Component::U32;
    case ir::Scalar::Bool: break;
  }
  return Component::Bool;
}

Type Type::pointee() const {
  Type type = *this;
  type.pointer.reset();
  return type;
}

Type Type::concrete() const {
  Type type = *this;
  type.abstract = false;
  return type;
}

Type Type::withComponent(Component other) const {
  if (stored.isArray())
    return {ir::Type::array(element().withComponent(other).stored, stored.length()), isAbstract(other)};
  if (stored.isStruct()) return resultOfSplitting(field(0).withComponent(other), stored.name().starts_with(kFrexpName));
  return numericType(other, rows(), columns());
}

std::string Type::name() const {
  if (pointer) {
    const std::string access = pointer->space == Space::Storage ? fmt::format(", {}", spell(pointer->access)) : "";
    return fmt::format("ptr<{}, {}{}>", spell(pointer->space), pointee().name(), access);
  }
  if (abstract) return abstractName(*this);
  if (textureUse == TextureUse::External) return "texture_external";
  std::string text = stored.name(ir::Notation::Wgsl);
  if (textureUse == TextureUse::Storage) text = text.substr(0, text.find('<')).insert(text.find('_'), "_storage");
  return text;
}

bool Type::operator==(const Type& other) const {
  return abstract == other.abstract && overrideSized == other.overrideSized && textureUse == other.textureUse &&
         pointer == other.pointer && isSameStored(stored, other.stored);
}

Type numericType(Component component, int rows, int columns) {
  const ir::Scalar scalar = isFloat(component)             ? ir::Scalar::Float
                            : component == Component::U32  ? ir::Scalar::Uint
                            : component == Component::Bool ? ir::Scalar::Bool
                                                           : ir::Scalar::Int;
  const ir::Spelling spelling{
      .width = component == Component::F16 ? ir::Spelling::Width::Sixteen : ir::Spelling::Width::Plain,
      .notation = ir::Notation::Wgsl};
  return {ir::Type::scalar(scalar).spelled(spelling).resized(columns, rows), isAbstract(component)};
}

Type frexpResult(const Type& argument) { return resultOfSplitting(argument, true); }
Type modfResult(const Type& argument) { return resultOfSplitting(argument, false); }

bool isRuntimeSized(const ir::Type& type) {
  const ir::Type& last = type.isStruct() ? type.fields().back().type : type;
  return last.isArray() && (last.length() == 0 || last.spelling().runtimeSized);
}

std::vector<Component> componentsOf(const Type& type) {
  std::vector<Component> components;
  collectComponents(type, components);
  return components;
}

bool converts(const Type& from, const Type& to) {
  if (from == to) return true;
  if (!from.abstract || to.pointer || from.stored.kind() != to.stored.kind()) return false;
  return converts(from.component(), to.component()) && from.withComponent(to.component()) == to;
}

std::optional<Type> commonType(const Type& one, const Type& other) {
  if (converts(one, other)) return other;
  return converts(other, one) ? std::optional(one) : std::nullopt;
}

}  // namespace fragstep::wgsl
