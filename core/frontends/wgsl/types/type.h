#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/types/type.h"

namespace fragstep::wgsl {

// What a scalar, vector or matrix is made of. An abstract number converts most readily to the earliest that it can.
enum class Component : std::uint8_t { AbstractInt, I32, U32, AbstractFloat, F32, F16, Bool };

constexpr bool isAbstract(Component one) { return one == Component::AbstractInt || one == Component::AbstractFloat; }
constexpr bool isInteger(Component one) { return one <= Component::U32; }
constexpr bool isFloat(Component one) { return one >= Component::AbstractFloat && one <= Component::F16; }
bool converts(Component from, Component to);  // Without being asked to.
std::string_view spell(Component component);

enum class Space : std::uint8_t { Function, Private, Workgroup, Uniform, Storage, Immediate };
enum class Access : std::uint8_t { Read, Write, ReadWrite };
std::string_view spell(Space space);
std::string_view spell(Access access);

// What a pointer or a reference leads into.
struct Memory {
  Space space = Space::Function;
  Access access = Access::ReadWrite;

  bool operator==(const Memory&) const = default;
};

// An IR type with what only WGSL knows of it. None of these additions can stand inside an array or a struct, except
// that an abstract type is abstract throughout.
struct Type {
  enum class TextureUse : std::uint8_t { Sampled, Storage, External };

  ir::Type stored = ir::Type::error();  // For a pointer, what it points to. Abstract numbers are f32 and i32 here.
  bool abstract = false;
  bool overrideSized = false;  // An array, of length 0 in `stored`.
  TextureUse textureUse = TextureUse::Sampled;
  std::optional<Memory> pointer;

  bool isError() const { return stored.isError(); }
  bool isVoid() const { return stored.isVoid(); }
  bool isNumeric() const { return !pointer && stored.isNumeric(); }
  bool isScalar() const { return !pointer && stored.isScalar(); }
  bool isVector() const { return !pointer && stored.isVector(); }
  bool isMatrix() const { return !pointer && stored.isMatrix(); }
  bool isArray() const { return !pointer && stored.isArray(); }
  bool isStruct() const { return !pointer && stored.isStruct(); }
  bool isHandle() const { return !pointer && stored.isOpaque(); }
  bool isTexture() const { return isHandle() && stored.opaque().role == ir::Opaque::Role::Texture; }
  bool isIntegerScalar() const { return isScalar() && isInteger(component()); }

  int rows() const { return stored.shape().rows; }
  int columns() const { return stored.shape().columns; }
  Component component() const;  // Of a numeric type, or of an array of them, or of what frexp and modf give.
  Type element() const { return {stored.element(), abstract}; }
  Type field(std::size_t number) const { return {stored.fields()[number].type, abstract}; }
  Type pointee() const;
  Type concrete() const;
  Type withComponent(Component other) const;

  std::string name() const;
  bool operator==(const Type& other) const;
};

Type numericType(Component component, int rows = 1, int columns = 1);
inline Type boolType() { return numericType(Component::Bool); }
Type frexpResult(const Type& argument);
Type modfResult(const Type& argument);

bool isRuntimeSized(const ir::Type& type);              // An array, or a struct that ends in one.
std::vector<Component> componentsOf(const Type& type);  // For each slot.

bool converts(const Type& from, const Type& to);
std::optional<Type> commonType(const Type& one, const Type& other);

}  // namespace fragstep::wgsl
