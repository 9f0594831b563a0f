#include "core/types/type.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/types/type_names.h"

namespace fragstep::ir {

struct Type::Compound {
  Type element;
  std::uint32_t length = 0;
  std::string name;
  std::vector<Field> fields;
  std::vector<std::uint32_t> offsets;
};

namespace {

std::uint32_t saturated(std::uint64_t slots) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(slots, std::numeric_limits<std::uint32_t>::max()));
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

Type Type::matrix(Scalar scalar, int columns, int rows) {
  return Type(Shape{scalar, static_cast<std::uint8_t>(columns), static_cast<std::uint8_t>(rows)})
      .spelled({.form = Spelling::Form::Matrix});
}

Type Type::array(Type element, std::uint32_t length) {
  Type type;
  type.kind_ = Kind::Array;
  type.spelling_.notation = element.notation();
  type.holdsOpaque_ = element.holdsOpaque_;
  type.slots_ = saturated(std::uint64_t{element.slots()} * length);
  type.compound_ = std::make_shared<Compound>(Compound{.element = std::move(element), .length = length});
  return type;
}

Type Type::structure(std::string name, std::vector<Field> fields, Notation notation) {
  Type type;
  type.spelling_.notation = notation;
  type.kind_ = Kind::Struct;
  Compound compound{.name = std::move(name), .fields = std::move(fields)};
  for (Field& field : compound.fields) {
    field.type.spelling_.notation = notation;
    compound.offsets.push_back(type.slots_);
    type.holdsOpaque_ = type.holdsOpaque_ || field.type.holdsOpaque_;
    type.slots_ = saturated(std::uint64_t{type.slots_} + field.type.slots());
  }
  type.compound_ = std::make_shared<Compound>(std::move(compound));
  return type;
}

Type Type::element() const {
  return isArray() ? compound_->element.in(notation()) : resized(1, isMatrix() ? shape_.rows : 1);
}

Type Type::spelled(Spelling spelling) const {
  Type type = *this;
  type.spelling_ = spelling;
  return type;
}

Type Type::in(Notation notation) const {
  Type type = *this;
  type.spelling_.notation = notation;
  return type;
}

Type Type::resized(int columns, int rows) const {
  return Type(Shape{shape_.scalar, static_cast<std::uint8_t>(columns), static_cast<std::uint8_t>(rows)})
      .spelled({.width = spelling_.width, .notation = notation()});
}

std::uint32_t Type::length() const {
  if (isArray()) return compound_->length;
  return isMatrix() ? shape_.columns : shape_.rows;
}

const std::vector<Field>& Type::fields() const { return compound_->fields; }

std::uint32_t Type::fieldOffset(std::size_t field) const { return compound_->offsets.at(field); }

std::string Type::name(Notation notation) const {
  if (isError()) return "<error>";
  if (isVoid()) return "void";
  return isStruct() ? compound_->name : spellBuiltInType(*this, notation);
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
