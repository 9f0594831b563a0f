#include <algorithm>
#include <array>
#include <utility>

#include "core/frontends/spirv/translate/operations.h"

namespace fragstep::spirv {
namespace {

using AccessKind = ir::TextureOp::Kind;
using AccessLevel = ir::TextureOp::Level;

struct AccessForm {
  Op op;
  AccessKind kind;
  bool compares = false;
  bool projective = false;
};

// clang-format off
constexpr auto accessForms() {
  using enum Op;
  using enum AccessKind;
  return std::to_array<AccessForm>({
      {OpImageSampleImplicitLod, Sample}, {OpImageSampleExplicitLod, Sample},
      {OpImageSparseSampleImplicitLod, Sample}, {OpImageSparseSampleExplicitLod, Sample},
      {OpImageSampleDrefImplicitLod, Sample, true}, {OpImageSampleDrefExplicitLod, Sample, true},
      {OpImageSparseSampleDrefImplicitLod, Sample, true}, {OpImageSparseSampleDrefExplicitLod, Sample, true},
      {OpImageSampleProjImplicitLod, Sample, false, true}, {OpImageSampleProjExplicitLod, Sample, false, true},
      {OpImageSampleProjDrefImplicitLod, Sample, true, true}, {OpImageSampleProjDrefExplicitLod, Sample, true, true},
      {OpImageFetch, Fetch}, {OpImageRead, Fetch}, {OpImageSparseFetch, Fetch}, {OpImageSparseRead, Fetch},
      {OpImageGather, Gather}, {OpImageSparseGather, Gather},
      {OpImageDrefGather, Gather, true}, {OpImageSparseDrefGather, Gather, true},
      {OpImageQuerySize, Size}, {OpImageQuerySizeLod, Size}, {OpImageQueryLevels, Levels}, {OpImageQueryLod, QueryLod},
  });
}
// clang-format on
constexpr auto kAccessForms = accessForms();

class ImageAccess {
 public:
  ImageAccess(const Operation& operation, const AccessForm& form)
      : operation_(operation), form_(form), handle_(operation.operand(0)) {
    if (!handle_.type.isOpaque()) operation.instruction.fail("the first operand is not an image");
    access_ = {.kind = form.kind, .level = AccessLevel::None, .sampler = handle_.type.opaque()};
    access_.sampler.role = ir::Opaque::Role::Combined;
    access_.sampler.shadow = form.compares;
  }

  ir::Expr translate() {
    readOperands();
    // A sparse access also gives a code for residency, and every texel is resident.
    const bool sparse = operation_.type.isStruct() && operation_.type.fields().size() == 2;
    const ir::Type texel = sparse ? operation_.type.fields()[1].type : operation_.type;
    ir::Expr value = offsets_ ? gatherAtFourOffsets() : run(access_, offset_);
    value = operation_.reinterpret(operation_.components(std::move(value), 0, texel.slots()), texel.shape().scalar);
    if (!sparse) return value;
    return operation_.construct(operation_.type,
                                ir::operandsOf(zeroOf(operation_.type.fields()[0].type), std::move(value)));
  }

 private:
  ir::Expr next() { return operation_.operand(next_++); }

  ir::Expr nextNumbers(ir::Scalar scalar, std::uint32_t count) { return numbers(next(), scalar, count); }

  ir::Expr numbers(ir::Expr value, ir::Scalar scalar, std::uint32_t count) const {
    value = operation_.reinterpret(operation_.components(std::move(value), 0, count), scalar);
    return operation_.fit(std::move(value), ir::Type::vector(scalar, static_cast<int>(count)));
  }

  ir::Expr combine(Intrinsic intrinsic, ir::Expr first, ir::Expr second) const {
    const ir::Type type = first.type;
    return operation_.apply(intrinsic, type, ir::operandsOf(std::move(first), std::move(second)));
  }

  void readOperands() {
    const bool whole = form_.kind == AccessKind::Fetch || form_.kind == AccessKind::Size;
    if (whole) setLevel(AccessLevel::Explicit, ir::makeInt(0));
    if (form_.kind == AccessKind::Sample || form_.kind == AccessKind::QueryLod) access_.level = AccessLevel::Implicit;
    if (form_.op == Op::OpImageQuerySizeLod) setLevel(AccessLevel::Explicit, nextNumbers(ir::Scalar::Int, 1));
    if (access_.coordinateSlots() == 0) return;

    coordinate_ = nextNumbers(whole ? ir::Scalar::Int : ir::Scalar::Float, access_.coordinateSlots());
    if (form_.compares) reference_ = nextNumbers(ir::Scalar::Float, 1);
    if (form_.projective) {
      const ir::Expr divisor = operation_.components(operation_.operand(1), access_.axes(), 1);
      coordinate_ = combine(Intrinsic::Divide, std::move(*coordinate_), divisor);
      if (reference_) reference_ = combine(Intrinsic::Divide, std::move(*reference_), divisor);
    }
    if (form_.kind == AccessKind::Gather && !form_.compares) {
      const ir::Expr component = nextNumbers(ir::Scalar::Int, 1);
      if (component.kind != ir::Expr::Kind::Constant || component.words[0] > 3) {
        operation_.instruction.fail("the component to gather must be a constant from 0 to 3");
      }
      access_.component = static_cast<std::uint8_t>(component.words[0]);
    }
    if (next_ < operation_.instruction.operands.size()) readOptions(operation_.instruction.at(next_++));
  }

  void setLevel(AccessLevel level, ir::Expr value) {
    access_.level = level;
    level_ = ir::operandsOf(std::move(value));
  }

  void readOptions(Word mask) {
    using enum spv::ImageOperandsMask;
    const auto has = [&](spv::ImageOperandsMask option) { return (mask & static_cast<Word>(option)) != 0; };
    const bool samples = form_.kind == AccessKind::Sample;
    const bool misplaced = (!samples && (has(Bias) || has(Grad) || has(MinLod))) ||
                           (has(Lod) && !samples && form_.kind != AccessKind::Fetch) ||
                           (has(ConstOffsets) && form_.kind != AccessKind::Gather);
    if (misplaced || has(Offsets) || (has(MinLod) && (has(Grad) || has(Lod)))) {
      operation_.instruction.fail("these image operands are not supported here");
    }
    if (has(Bias)) setLevel(AccessLevel::Bias, nextNumbers(ir::Scalar::Float, 1));
    if (has(Lod)) setLevel(AccessLevel::Explicit, nextNumbers(samples ? ir::Scalar::Float : ir::Scalar::Int, 1));
    if (has(Grad)) {
      setLevel(AccessLevel::Gradient, nextNumbers(ir::Scalar::Float, access_.axes()));
      level_.push_back(nextNumbers(ir::Scalar::Float, access_.axes()));
    }
    if (has(ConstOffset) || has(Offset)) offset_ = nextNumbers(ir::Scalar::Int, access_.axes());
    if (has(ConstOffsets)) offsets_ = next();
    if (has(Sample)) next();  // All samples of a texel are alike.
    if (has(MinLod)) clampLevel(nextNumbers(ir::Scalar::Float, 1));
  }

  void clampLevel(ir::Expr lowest) {
    const ir::TextureOp query{.kind = AccessKind::QueryLod, .sampler = access_.sampler};
    ir::Expr levels = ir::makeExpr(
        ir::Expr::Kind::Texture, ir::Type::vector(ir::Scalar::Float, 2),
        ir::operandsOf(handle_, operation_.components(*coordinate_, 0, query.coordinateSlots())), operation_.span);
    levels.texture = query;
    ir::Expr level = operation_.part(std::move(levels), 1);
    if (access_.level == AccessLevel::Bias) level = combine(Intrinsic::Add, std::move(level), level_[0]);
    setLevel(AccessLevel::Explicit, combine(Intrinsic::Max, std::move(level), std::move(lowest)));
  }

  ir::Expr run(ir::TextureOp access, const std::optional<ir::Expr>& offset) const {
    access.offset = offset.has_value();
    ir::Scalar scalar = access.sampler.result;
    if (access.kind == AccessKind::Size || access.kind == AccessKind::Levels) scalar = ir::Scalar::Int;
    if (access.kind == AccessKind::QueryLod || form_.compares) scalar = ir::Scalar::Float;
    ir::Expr expr =
        ir::makeExpr(ir::Expr::Kind::Texture, ir::Type::vector(scalar, static_cast<int>(access.resultSlots())),
                     ir::operandsOf(handle_), operation_.span);
    expr.texture = access;
    if (coordinate_) expr.operands.push_back(*coordinate_);
    if (reference_) expr.operands.push_back(*reference_);
    expr.operands.insert(expr.operands.end(), level_.begin(), level_.end());
    if (offset) expr.operands.push_back(*offset);
    return expr;
  }

  // Each offset picks the texel that a plain gather would give last.
  ir::Expr gatherAtFourOffsets() const {
    std::vector<ir::Expr> texels;
    for (Word index = 0; index < 4; ++index) {
      texels.push_back(operation_.part(
          run(access_, numbers(operation_.part(*offsets_, index), ir::Scalar::Int, access_.axes())), 3));
    }
    const ir::Type type = ir::Type::vector(texels[0].type.shape().scalar, 4);
    return operation_.construct(type, std::move(texels));
  }

  const Operation& operation_;
  const AccessForm& form_;
  ir::Expr handle_;
  ir::TextureOp access_;
  std::size_t next_ = 1;
  std::optional<ir::Expr> coordinate_;
  std::optional<ir::Expr> reference_;
  std::optional<ir::Expr> offset_;
  std::optional<ir::Expr> offsets_;
  std::vector<ir::Expr> level_;
};

}  // namespace

std::optional<ir::Expr> translateImageAccess(const Operation& operation) {
  const auto form = std::ranges::find(kAccessForms, operation.instruction.op, &AccessForm::op);
  if (form != kAccessForms.end()) return ImageAccess(operation, *form).translate();
  switch (operation.instruction.op) {
    // A binding says how to filter and wrap, so an image is its handle with or without a sampler.
    case Op::OpSampledImage:
    case Op::OpImage: return operation.operand(0);
    case Op::OpImageQuerySamples: return operation.reinterpret(ir::makeInt(1), operation.type.shape().scalar);
    case Op::OpImageSparseTexelsResident: return ir::makeBool(true, operation.span);
    default: return std::nullopt;
  }
}

}  // namespace fragstep::spirv
