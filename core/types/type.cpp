#include "core/types/type.h"

#include <algorithm>
#include <array>
#include <limits>
#include <string_view>
#include <utility>

namespace fragstep::ir {

struct Type::Compound {
  Type element;
  std::uint32_t length = 0;
  std::string name;
  std::vector<Field> fields;
  std::vector<std::uint32_t> offsets;
};

namespace {

constexpr std::array<std::string_view, 4> kScalarPrefixes{"", "i", "u", "b"};

std::uint32_t saturated(std::uint64_t slots) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(slots, std::numeric_limits<std::uint32_t>::max()));
}

std::string shapeName(Shape shape) {
  constexpr std::array<std::string_view, 4> kNames{"float", "int", "uint", "bool"};
  const auto scalar = static_cast<std::size_t>(shape.scalar);
  if (shape.slots() == 1) return std::string(kNames[scalar]);
  const std::string rows = std::to_string(shape.rows);
  if (shape.columns == 1) return std::string(kScalarPrefixes[scalar]) + "vec" + rows;
  return shape.columns == shape.rows ? "mat" + rows : "mat" + std::to_string(shape.columns) + "x" + rows;
}

std::string opaqueName(Opaque opaque) {
  using enum Opaque::Role;
  if (opaque.role == ChildShader) return "shader";
  if (opaque.role == ChildColourFilter) return "colorFilter";
  if (opaque.role == ChildBlender) return "blender";
  if (opaque.role == Sampler) return opaque.shadow ? "samplerShadow" : "sampler";
  constexpr std::array<std::string_view, 4> kDimensions{"1D", "2D", "3D", "Cube"};
  std::string name(kScalarPrefixes[static_cast<std::size_t>(opaque.result)]);
  name += opaque.role == Texture ? "texture" : "sampler";
  name += kDimensions[static_cast<std::size_t>(opaque.dimension)];
  if (opaque.arrayed) name += "Array";
  if (opaque.shadow) name += "Shadow";
  return name;
}

void collectLeaves(const Type& type, const std::string& path, std::uint32_t offset, std::vector<Leaf>& leaves) {
  if (type.isArray()) {
    const Type element = type.element();
    for (std::uint32_t i = 0; i < type.length(); ++i) {
      collectLeaves(element, path + "[" + std::to_string(i) + "]", offset + i * element.slots(), leaves);
    }
  } else if (type.isStruct()) {
    for (std::size_t i = 0; i < type.fields().size(); ++i) {
      const Field& field = type.fields()[i];
      collectLeaves(field.type, path + "." + field.name, offset + type.fieldOffset(i), leaves);
    }
  } else if (type.slots() > 0) {
    leaves.push_back({path, type, offset});
  }
}

void collectScalars(const Type& type, std::vector<Scalar>& scalars) {
  if (type.isArray()) {
    for (std::uint32_t i = 0; i < type.length(); ++i) collectScalars(type.element(), scalars);
  } else if (type.isStruct()) {
    for (const Field& field : type.fields()) collectScalars(field.type, scalars);
  } else {
    scalars.insert(scalars.end(), type.slots(), type.isOpaque() ? Scalar::Int : type.shape().scalar);
  }
}

void collectSlotsInSourceOrder(const Type& type, std::vector<std::uint32_t>& slots) {
  if (type.isStruct()) {
    for (const Field& field : type.fields()) {
      if (!field.transposed) {
        collectSlotsInSourceOrder(field.type, slots);
        continue;
      }
      const auto first = static_cast<std::uint32_t>(slots.size());
      const std::uint32_t rows = field.type.element().slots();
      for (std::uint32_t row = 0; row < rows; ++row) {
        for (std::uint32_t column = 0; column < field.type.length(); ++column)
          slots.push_back(first + column * rows + row);
      }
    }
  } else if (type.isArray()) {
    for (std::uint32_t index = 0; index < type.length(); ++index) collectSlotsInSourceOrder(type.element(), slots);
  } else {
    for (std::uint32_t slot = 0; slot < type.slots(); ++slot) slots.push_back(static_cast<std::uint32_t>(slots.size()));
  }
}

}  // namespace

Type Type::error() {
  Type type;
  type.kind_ = Kind::Error;
  return type;
}

Type Type::vector(Scalar scalar, int size) { return Type(Shape{scalar, 1, static_cast<std::uint8_t>(size)}); }

Type Type::matrix(int columns, int rows) {
  return Type(Shape{Scalar::Float, static_cast<std::uint8_t>(columns), static_cast<std::uint8_t>(rows)});
}

Type Type::array(Type element, std::uint32_t length) {
  Type type;
  type.kind_ = Kind::Array;
  type.holdsOpaque_ = element.holdsOpaque_;
  type.slots_ = saturated(std::uint64_t{element.slots()} * length);
  type.compound_ = std::make_shared<Compound>(Compound{.element = std::move(element), .length = length});
  return type;
}

Type Type::structure(std::string name, std::vector<Field> fields) {
  Type type;
  type.kind_ = Kind::Struct;
  Compound compound{.name = std::move(name), .fields = std::move(fields)};
  for (const Field& field : compound.fields) {
    compound.offsets.push_back(type.slots_);
    type.holdsOpaque_ = type.holdsOpaque_ || field.type.holdsOpaque_;
    type.slots_ = saturated(std::uint64_t{type.slots_} + field.type.slots());
  }
  type.compound_ = std::make_shared<Compound>(std::move(compound));
  return type;
}

Type Type::element() const {
  if (isArray()) return compound_->element;
  return vector(shape_.scalar, isMatrix() ? shape_.rows : 1);
}

std::uint32_t Type::length() const {
  if (isArray()) return compound_->length;
  return isMatrix() ? shape_.columns : shape_.rows;
}

const std::vector<Field>& Type::fields() const { return compound_->fields; }

std::uint32_t Type::fieldOffset(std::size_t field) const { return compound_->offsets.at(field); }

std::string Type::name() const {
  switch (kind_) {
    case Kind::Void: return "void";
    case Kind::Error: return "<error>";
    case Kind::Numeric: return shapeName(shape_);
    case Kind::Opaque: return opaqueName(opaque_);
    case Kind::Struct: return compound_->name;
    case Kind::Array: break;
  }
  std::string sizes;
  Type inner = *this;
  for (; inner.isArray(); inner = inner.element()) {
    sizes += inner.length() == 0 ? "[]" : "[" + std::to_string(inner.length()) + "]";
  }
  return inner.name() + sizes;
}

bool Type::operator==(const Type& other) const {
  if (kind_ != other.kind_) return false;
  if (isArray()) return length() == other.length() && compound_->element == other.compound_->element;
  return shape_ == other.shape_ && opaque_ == other.opaque_ && compound_ == other.compound_;
}

std::vector<Leaf> leavesOf(const Type& type) {
  std::vector<Leaf> leaves;
  collectLeaves(type, "", 0, leaves);
  return leaves;
}

std::vector<Scalar> scalarsOf(const Type& type) {
  std::vector<Scalar> scalars;
  collectScalars(type, scalars);
  return scalars;
}

std::vector<std::uint32_t> slotsInSourceOrder(const Type& type) {
  std::vector<std::uint32_t> slots;
  collectSlotsInSourceOrder(type, slots);
  return slots;
}

}  // namespace fragstep::ir
