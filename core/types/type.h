#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace fragstep::ir {

// The bits of one scalar. Every value is a flat run of words, called slots: matrices by column, then
// array elements and struct fields in order, without padding.
using Word = std::uint32_t;
inline constexpr Word kTrue = ~Word{0};

enum class Scalar : std::uint8_t { Float, Int, Uint, Bool };
enum class Dimension : std::uint8_t { One, Two, Three, Cube };

// A scalar (1 by 1), a vector (1 column) or a matrix.
struct Shape {
  Scalar scalar = Scalar::Float;
  std::uint8_t columns = 1;
  std::uint8_t rows = 1;

  std::uint32_t slots() const { return std::uint32_t{columns} * rows; }
  bool operator==(const Shape&) const = default;
};

// The type of a handle. A handle's single slot holds an index into the run's texture bindings, which also say how to
// filter and wrap; a separate Sampler therefore carries nothing.
struct Opaque {
  enum class Role : std::uint8_t { Combined, Texture, Sampler, ChildShader, ChildColourFilter, ChildBlender };
  Role role = Role::Combined;
  Dimension dimension = Dimension::Two;
  Scalar result = Scalar::Float;
  bool arrayed = false;
  bool shadow = false;

  bool operator==(const Opaque&) const = default;
};

// The language in which a type is named, and in which its values and the operations on it are written.
enum class Notation : std::uint8_t { Glsl, Hlsl, Wgsl };

// How the source wrote a type, beyond what its slots hold. `==` on types ignores all of this.
struct Spelling {
  // HLSL's float1 is a Vector, and its float1x1 and float1x3 are Matrices, though their shapes do not show it.
  enum class Form : std::uint8_t { Plain, Vector, Matrix };
  enum class Width : std::uint8_t {
    Plain,
    Half,  // From here to Min10 these are HLSL's names, and the values have 32 bits.
    Double,
    Min16,
    Min12,
    Min10,
    Sixteen,  // WGSL's f16. An intrinsic with such a result rounds it to 16 bits.
  };

  Form form = Form::Plain;
  Width width = Width::Plain;
  std::uint8_t channels = 0;  // Of a texture: 2 in Texture2D<float2>, and 0 where the source does not say.
  bool multisampled = false;
  bool runtimeSized = false;  // Of an array in a buffer, whose length follows from the values that it is given.
  Notation notation = Notation::Glsl;

  bool operator==(const Spelling&) const = default;
};

struct Field;

// Cheap to copy. Structs are equal only if they come from the same call of `structure`.
class Type {
 public:
  enum class Kind : std::uint8_t { Void, Error, Numeric, Opaque, Array, Struct };

  Type() = default;
  explicit Type(Shape shape) : kind_(Kind::Numeric), shape_(shape), slots_(shape.slots()) {}
  explicit Type(Opaque opaque) : kind_(Kind::Opaque), opaque_(opaque), holdsOpaque_(true), slots_(1) {}
  static Type error();
  static Type scalar(Scalar scalar) { return vector(scalar, 1); }
  static Type vector(Scalar scalar, int size);
  static Type matrix(int columns, int rows);
  // HLSL's matrices are held by row: its float2x3 has two `columns` here, so that `m[i]` is a row.
  static Type matrix(Scalar scalar, int columns, int rows);
  static Type array(Type element, std::uint32_t length);  // Length 0 is unsized, during checking only.
  static Type structure(std::string name, std::vector<Field> fields, Notation notation = Notation::Glsl);

  Kind kind() const { return kind_; }
  bool isVoid() const { return kind_ == Kind::Void; }
  bool isError() const { return kind_ == Kind::Error; }
  bool isNumeric() const { return kind_ == Kind::Numeric; }
  bool isOpaque() const { return kind_ == Kind::Opaque; }
  bool isArray() const { return kind_ == Kind::Array; }
  bool isStruct() const { return kind_ == Kind::Struct; }
  bool isScalar() const { return isNumeric() && slots_ == 1; }
  bool isVector() const { return isNumeric() && shape_.columns == 1 && shape_.rows > 1; }
  bool isMatrix() const { return isNumeric() && shape_.columns > 1; }
  bool holdsOpaque() const { return holdsOpaque_; }  // True for a handle, and for a type that contains a handle.

  std::uint32_t slots() const { return slots_; }  // Saturates, so that a limit can be checked.
  Shape shape() const { return shape_; }
  Opaque opaque() const { return opaque_; }
  Type element() const;          // What indexing an array, a matrix or a vector gives.
  std::uint32_t length() const;  // The number of elements, columns or components.
  const std::vector<Field>& fields() const;
  std::uint32_t fieldOffset(std::size_t field) const;

  Spelling spelling() const { return spelling_; }
  Type spelled(Spelling spelling) const;
  Notation notation() const { return spelling_.notation; }
  Type in(Notation notation) const;           // Fields keep the notation that `structure` gave them.
  Type resized(int columns, int rows) const;  // The same kind of number in another shape.
  bool isHalf() const { return spelling_.width == Spelling::Width::Sixteen; }

  std::string name() const { return name(notation()); }
  std::string name(Notation notation) const;
  bool operator==(const Type& other) const;

 private:
  struct Compound;
  Kind kind_ = Kind::Void;
  Shape shape_;
  Opaque opaque_;
  Spelling spelling_;
  bool holdsOpaque_ = false;
  std::uint32_t slots_ = 0;
  std::shared_ptr<const Compound> compound_;
};

struct Field {
  std::string name;
  Type type;
  bool relaxed = false;     // mediump, lowp or half.
  bool transposed = false;  // An array of a matrix's columns, where the source writes the matrix by rows.
};

// A scalar, vector, matrix or handle inside a larger value.
struct Leaf {
  std::string path;  // Such as "[1].gain"; empty where the value is itself a leaf.
  Type type;
  std::uint32_t offset = 0;
};
std::vector<Leaf> leavesOf(const Type& type);
std::vector<Scalar> scalarsOf(const Type& type);  // A scalar type for each slot; a handle counts as Int.
// The slots in the order in which the source's constructors list them, which differs inside transposed fields.
std::vector<std::uint32_t> slotsInSourceOrder(const Type& type);

}  // namespace fragstep::ir
