#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/frontends/spirv/translate/context.h"
#include "core/support/limits.h"

namespace fragstep::spirv {
namespace {

// An array that the application would size gets this many elements, or as many as fit the scalars.
constexpr std::uint32_t kRuntimeArrayElements = 256;
constexpr std::uint32_t kRuntimeArrayScalars = 16'384;
constexpr std::uint32_t kRuntimeArrayImages = 16;

int smallCount(const Instruction& definition) {
  if (definition.at(1) < 2 || definition.at(1) > 4) definition.fail("only 2 to 4 components or columns are supported");
  return static_cast<int>(definition.at(1));
}

// slangc stores a column-major matrix in a buffer as a struct that holds an array of the columns.
bool isColumnMajorStorage(std::string_view name, const std::vector<ir::Field>& fields) {
  return name.starts_with("_MatrixStorage_") && name.find("_ColMajor") != std::string_view::npos &&
         fields.size() == 1 && fields[0].type.isArray() && fields[0].type.element().isNumeric();
}

}  // namespace

ir::Type Context::type(Id id, const Instruction& user) {
  if (const auto known = types_.find(id); known != types_.end()) return known->second.type;
  const Instruction& definition = layout.definition(id, user);
  if (definition.type != 0 || definition.op == Op::OpLabel) user.fail(fmt::format("%{} is not a type", id));
  const Descent descent(*this, definition);
  const KnownType made = makeType(definition);
  if (made.depth > limits::kNesting)
    definition.fail(fmt::format("the type nests past the limit of {}", limits::kNesting));
  if (made.type.slots() > limits::kTypeSlots)
    definition.fail(fmt::format("the type holds more than the limit of {} scalars", limits::kTypeSlots));
  types_[id] = made;
  return made.type;
}

ir::Type Context::valueType(Id id, const Instruction& user) {
  ir::Type found = type(id, user);
  if (found.isVoid()) user.fail("a value has the type void");
  return found;
}

Context::KnownType Context::makeType(const Instruction& definition) {
  const auto inner = [&](std::size_t index) { return valueType(definition.at(index), definition); };
  const auto depthOf = [&](std::size_t index) { return types_.at(definition.at(index)).depth; };
  switch (definition.op) {
    case Op::OpTypeVoid: return {};
    case Op::OpTypeBool: return {ir::Type::scalar(ir::Scalar::Bool)};
    case Op::OpTypeInt:
    case Op::OpTypeFloat:
      if (definition.at(0) != 32)
        definition.fail(fmt::format("numbers of {} bits are not supported", definition.at(0)));
      if (definition.op == Op::OpTypeFloat) return {ir::Type::scalar(ir::Scalar::Float)};
      return {ir::Type::scalar(definition.at(1) != 0 ? ir::Scalar::Int : ir::Scalar::Uint)};
    case Op::OpTypeVector:
      if (!inner(0).isScalar()) definition.fail("a vector's components must be scalars");
      return {ir::Type::vector(inner(0).shape().scalar, smallCount(definition))};
    case Op::OpTypeMatrix:
      if (!inner(0).isVector() || inner(0).shape().scalar != ir::Scalar::Float)
        definition.fail("a matrix's columns must be vectors of floats");
      return {ir::Type::matrix(smallCount(definition), inner(0).shape().rows)};
    case Op::OpTypeImage: return {imageType(definition)};
    case Op::OpTypeSampler: return {ir::Type(ir::Opaque{.role = ir::Opaque::Role::Sampler})};
    case Op::OpTypeSampledImage: {
      ir::Opaque image = inner(0).opaque();
      image.role = ir::Opaque::Role::Combined;
      return {ir::Type(image)};
    }
    case Op::OpTypeArray:
    case Op::OpTypeRuntimeArray: {
      const ir::Type element = inner(0);
      return {ir::Type::array(element, arrayLength(definition, element)), depthOf(0) + 1};
    }
    case Op::OpTypeStruct: {
      std::vector<ir::Field> fields;
      int depth = 0;
      for (Word member = 0; member < definition.operands.size(); ++member) {
        const std::string name = layout.memberName(definition.result, member);
        fields.push_back({name.empty() ? fmt::format("_m{}", member) : name, inner(member)});
        depth = std::max(depth, depthOf(member));
      }
      // Every value needs a slot.
      if (fields.empty()) fields.push_back({"_", ir::Type::scalar(ir::Scalar::Int)});
      const std::string name = layout.name(definition.result);
      fields[0].transposed = isColumnMajorStorage(name, fields);
      module.structs.push_back(
          ir::Type::structure(name.empty() ? fmt::format("_{}", definition.result) : name, std::move(fields)));
      return {module.structs.back(), depth + 1};
    }
    case Op::OpTypePointer: definition.fail("a pointer as a value is not supported");
    default: definition.fail("the type is not supported");
  }
}

ir::Type Context::imageType(const Instruction& definition) {
  const ir::Type texel = type(definition.at(0), definition);
  ir::Opaque image{.role = ir::Opaque::Role::Texture,
                   .result = texel.isScalar() ? texel.shape().scalar : ir::Scalar::Float,
                   .arrayed = definition.at(3) != 0,
                   .shadow = definition.at(2) == 1};
  switch (static_cast<spv::Dim>(definition.at(1))) {
    case spv::Dim::Dim1D:
    case spv::Dim::Buffer: image.dimension = ir::Dimension::One; break;
    case spv::Dim::Dim2D:
    case spv::Dim::SubpassData: image.dimension = ir::Dimension::Two; break;
    case spv::Dim::Dim3D: image.dimension = ir::Dimension::Three; break;
    case spv::Dim::Cube: image.dimension = ir::Dimension::Cube; break;
    default: definition.fail("images of this dimension are not supported");
  }
  if (image.result == ir::Scalar::Bool || (image.arrayed && image.dimension == ir::Dimension::Three))
    definition.fail("there is no such image");
  return ir::Type(image);
}

std::uint32_t Context::arrayLength(const Instruction& definition, const ir::Type& element) {
  if (definition.op == Op::OpTypeRuntimeArray) {
    const std::uint32_t length = element.isOpaque()
                                     ? kRuntimeArrayImages
                                     : std::clamp(kRuntimeArrayScalars / element.slots(), 1U, kRuntimeArrayElements);
    diagnostics.note({}, fmt::format("an array of '{}' that the application would size has {} elements here",
                                     spell(element), length));
    return length;
  }
  const ir::Expr length = constant(definition.at(1), definition);
  if (length.kind != ir::Expr::Kind::Constant || !length.type.isScalar() || length.words[0] == 0) {
    definition.fail("an array's length must be a constant above zero");
  }
  return length.words[0];
}

bool Context::isPointerType(Id id) const {
  const Instruction* definition = layout.find(id);
  return definition != nullptr && definition->op == Op::OpTypePointer;
}

ir::Type Context::pointee(Id pointerType, const Instruction& user) {
  if (!isPointerType(pointerType)) user.fail("the type is not a pointer");
  return valueType(layout.find(pointerType)->at(1), user);
}

bool Context::isSubpassImage(Id value) const {
  const Instruction* image = layout.find(value);
  const Instruction* definition = image == nullptr ? nullptr : layout.find(image->type);
  return definition != nullptr && definition->op == Op::OpTypeImage &&
         definition->at(1) == static_cast<Word>(spv::Dim::SubpassData);
}

std::string Context::spell(const ir::Type& type) const {
  if (!debug.isHlslLike()) return type.name();
  if (type.isArray()) return fmt::format("{}[{}]", spell(type.element()), type.length());
  // HLSL's rows are SPIR-V's columns.
  if (type.isMatrix()) return fmt::format("float{}x{}", type.shape().columns, type.shape().rows);
  return type.isVector() ? fmt::format("{}{}", type.element().name(), type.slots()) : type.name();
}

}  // namespace fragstep::spirv
