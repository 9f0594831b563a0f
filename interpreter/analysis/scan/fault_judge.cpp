#include "interpreter/analysis/scan/fault_judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/frontends/front_ends.h"
#include "core/intrinsics/wording.h"
#include "interpreter/analysis/common/value_names.h"
#include "interpreter/analysis/scan/checked_outputs.h"
#include "interpreter/analysis/scan/finding.h"
#include "interpreter/scene/hosts/host.h"

namespace fragstep {
namespace {

constexpr float kLeastNormalHalf = 0x1p-14F;

// The lanes in which `test` holds for the same component of the first two operands.
template <class Test>
LaneMask lanesWithPair(const Fault& fault, const Signature& signature, Test test) {
  const std::size_t firstSlots = signature.operands[0].slots();
  const std::size_t secondSlots = signature.operands[1].slots();
  LaneMask lanes;
  for (std::size_t i = 0; i < std::max(firstSlots, secondSlots); ++i) {
    const LaneValues first = fault.operands[i % firstSlots];
    const LaneValues second = fault.operands[firstSlots + i % secondSlots];
    fault.lanes.forEach([&](int lane) {
      if (test(std::bit_cast<float>(first[lane]), std::bit_cast<float>(second[lane]))) lanes.add(lane);
    });
  }
  return lanes;
}

LaneMask lanesWithNegative(const Fault& fault) {
  LaneMask lanes;
  for (const LaneValues values : fault.operands) {
    fault.lanes.forEach([&](int lane) {
      if (std::bit_cast<float>(values[lane]) < 0) lanes.add(lane);
    });
  }
  return lanes;
}

}  // namespace

FaultJudge::FaultJudge(const CompiledStage& pass, const bytecode::Program& program)
    : program_(program),
      sources_(pass.module->sources),
      outline_(program_, false),
      onWebGl_(pass.host != nullptr && pass.host->hasWebGlGuarantees) {}

const ir::Variable* FaultJudge::variableAt(std::uint32_t pc) const {
  const bytecode::Instruction& instruction = program_.code[pc];
  if (info(instruction.op).operand != bytecode::OperandKind::Address) return nullptr;
  return &program_.variables[program_.addresses[instruction.index()].variable];
}

// Where `pc` collects a fragment's depth or a colour other than the picture's: the first statement that writes that.
Span FaultJudge::firstWriteOfOutput(std::uint32_t pc) const {
  const ir::Variable* variable = variableAt(pc);
  if (variable == nullptr || program_.stage != ir::Stage::Fragment || program_.pictureOutput == ir::kNone) return {};
  if (pc <= program_.outputs[program_.pictureOutput].lastPc || pc > program_.outputs.back().lastPc) return {};
  for (const bytecode::Instruction& instruction : program_.code) {
    if (feeds(program_, instruction, program_.code[pc]) && isShown(sources_, instruction.span)) return instruction.span;
  }
  return {};
}

Span FaultJudge::spanOf(std::uint32_t pc) const {
  const std::vector<bytecode::Instruction>& code = program_.code;
  if (const Span write = firstWriteOfOutput(pc); write.valid()) return write;
  if (isShown(sources_, code[pc].span)) return code[pc].span;
  if (const ir::Variable* variable = variableAt(pc); variable != nullptr && isShown(sources_, variable->span)) {
    return variable->span;
  }
  const ir::FunctionId function = outline_.functionAt(pc);
  if (function != ir::kNone && !program_.module->functions[function].hidden) {
    for (std::uint32_t earlier = pc; earlier > program_.functionStarts[function]; --earlier) {
      if (code[earlier].op == bytecode::Op::TraceLine) return code[earlier].span;
    }
  }
  const auto call = std::ranges::find_if(code, [&](const bytecode::Instruction& instruction) {
    return instruction.op == bytecode::Op::Call && instruction.index() == function;
  });
  if (call != code.end()) return spanOf(static_cast<std::uint32_t>(call - code.begin()));
  const auto enter = std::ranges::find(code, bytecode::Op::TraceEnter, &bytecode::Instruction::op);
  if (enter == code.end()) return {};
  const Span entry = program_.module->functions[enter->index()].span;
  return {entry.file, entry.begin, entry.begin};
}

std::string FaultJudge::worded(std::string_view advice) const {
  return reworded(advice, traitsOf(program_.module->language).notation);
}

std::string FaultJudge::problemOf(std::uint32_t pc, FaultKind kind, std::string_view problem) const {
  const bytecode::Instruction& instruction = program_.code[pc];
  if (kind == FaultKind::Assertion) {
    const std::string& text = program_.reports[instruction.index()].text;
    return fmt::format("{}: {}", problem, text.empty() ? excerptOf(sources_, instruction.span) : text);
  }
  const ir::Variable* variable = variableAt(pc);
  if (variable == nullptr || variable->hidden) return worded(problem);
  if (kind == FaultKind::MissingReturn)
    return fmt::format("'{}' ends without returning a value", shownNameOf(*variable));
  if (kind != FaultKind::Uninitialized && kind != FaultKind::UnwrittenOutput) return worded(problem);
  const bool isOut = variable->storage == ir::Storage::Parameter && variable->direction == ir::Direction::Out;
  if (isOut && outline_.functionAt(pc) != variable->function) {
    return fmt::format("'{}' returns without setting all of its out parameter '{}'",
                       program_.module->functions[variable->function].name, variable->name);
  }
  const bool isReturned = kind == FaultKind::UnwrittenOutput && variable->type.isStruct();
  if (isReturned || (variable->storage == ir::Storage::Output && outline_.functionAt(pc) == ir::kNone)) {
    return fmt::format("the shader ends without setting all of its output '{}'", variable->name);
  }
  return fmt::format("{}'{}' is read before it is set", isOut ? "the out parameter " : "", variable->name);
}

std::string FaultJudge::valuesOf(std::uint32_t pc, FaultKind kind, std::span<const ir::Word> words) const {
  const auto number = [&](std::size_t index) { return std::bit_cast<float>(words[index]); };
  switch (kind) {
    case FaultKind::NotPremultiplied: return formatFloats(std::array{number(0), number(1), number(2), number(3)});
    case FaultKind::DerivativeSeam:
      return fmt::format("a jump of {:.3g} chooses level {}, beside level {}", number(0), number(1), number(2));
    case FaultKind::PrecisionLoss:
      return fmt::format("{}, where floats lie {:.3g} apart", describeOperation(program_, pc, words),
                         number(words.size() - 1));
    default: return describeOperation(program_, pc, words);
  }
}

std::optional<FaultJudge::Cause> FaultJudge::causeOf(std::uint32_t pc, FaultKind kind) const {
  using enum FaultKind;
  if (kind == Uninitialized && variableAt(pc) != nullptr)
    return Cause{.kind = kind, .variable = program_.addresses[program_.code[pc].index()].variable};
  constexpr std::array kOnceALine{PrecisionLoss, DerivativeSeam, ExactVarying, MediumpUnderflow, MediumpIntOverflow};
  if (std::ranges::count(kOnceALine, kind) == 0) return std::nullopt;
  const Span span = spanOf(pc);
  return Cause{.kind = kind, .file = span.file, .line = placeOf(sources_, span).line};
}

// A guard such as 1e-6 and a vector to normalize must not be zero. Other values fade to zero, and no harm is done.
FaultJudge::Verdict FaultJudge::judgeUnderflow(const Fault& fault) const {
  const bytecode::Instruction& instruction = program_.code[fault.pc];
  const Signature* signature =
      instruction.op == bytecode::Op::Apply ? &program_.signatures[instruction.index()] : nullptr;
  using enum Intrinsic;
  if (signature != nullptr && signature->intrinsic == Normalize) return {Severity::Warning, fault.lanes};
  const auto isTinyConstant = [](LaneValues values) {
    const float value = std::bit_cast<float>(values[0]);
    return values.uniform && std::isnormal(value) && std::abs(value) < kLeastNormalHalf;
  };
  if (std::ranges::none_of(fault.operands, isTinyConstant)) return {Severity::Note, fault.lanes};
  constexpr std::array kGuarding{Add, Subtract, Max, Clamp};
  if (signature == nullptr || std::ranges::count(kGuarding, signature->intrinsic) == 0)
    return {Severity::Warning, fault.lanes};
  // A guard only matters where the other operand is zero too, or gives way to it.
  const bool adds = signature->intrinsic == Add || signature->intrinsic == Subtract;
  const LaneMask guarded = lanesWithPair(fault, *signature, [&](float x, float y) {
    return (adds ? std::max(std::abs(x), std::abs(y)) : std::max(x, y)) < kLeastNormalHalf;
  });
  return guarded.any() ? Verdict{Severity::Warning, guarded} : Verdict{Severity::Note, fault.lanes};
}

// WebGL starts every variable at zero, and Shadertoys are written to rely on it. An out parameter is not covered:
// some drivers hand it the caller's value.
Severity FaultJudge::severityOfUnset(std::uint32_t pc) const {
  const ir::Variable* variable = variableAt(pc);
  const bool isOut = variable != nullptr && variable->direction == ir::Direction::Out;
  // Few shaders that write gl_TexCoord fill its every element, or read more than they filled.
  if (variable != nullptr && variable->storage == ir::Storage::Output && variable->name == "gl_TexCoord")
    return Severity::Note;
  return onWebGl_ && !isOut ? Severity::Note : Severity::Warning;
}

// An error gives NaN or garbage on any GPU; a warning gives an infinity, or what most GPUs agree on.
FaultJudge::Verdict FaultJudge::judgeOperation(const Fault& fault, const Signature& signature) const {
  const auto errorsIn = [&](LaneMask lanes) {
    return lanes.any() ? Verdict{Severity::Error, lanes} : Verdict{Severity::Warning, fault.lanes};
  };
  const bool onFloats = signature.operands[0].shape().scalar == ir::Scalar::Float;
  if (fault.kind == FaultKind::DivisionByZero) {
    const bool isDefined =
        signature.intrinsic == Intrinsic::DivideOrKeep || signature.intrinsic == Intrinsic::RemainderOrZero;
    if (isDefined || signature.intrinsic == Intrinsic::SmoothStep) return errorsIn({});
    if (signature.intrinsic != Intrinsic::Divide || !onFloats) return errorsIn(fault.lanes);
    return errorsIn(lanesWithPair(fault, signature, [](float x, float y) { return x == 0 && y == 0; }));
  }
  switch (signature.intrinsic) {
    case Intrinsic::Atan2:
    case Intrinsic::SmallPow:
    case Intrinsic::Clamp: return errorsIn({});
    case Intrinsic::Log:
    case Intrinsic::Log2:
    case Intrinsic::InverseSqrt: return errorsIn(lanesWithNegative(fault));
    case Intrinsic::Pow: return errorsIn(lanesWithPair(fault, signature, [](float x, float) { return x < 0; }));
    default: return errorsIn(fault.lanes);
  }
}

FaultJudge::Verdict FaultJudge::judge(const Fault& fault) const {
  const bytecode::Instruction& instruction = program_.code[fault.pc];
  if (fault.isMild) return {Severity::Note, fault.lanes};
  if (fault.kind == FaultKind::MediumpUnderflow) return judgeUnderflow(fault);
  if (fault.kind == FaultKind::Uninitialized) return {severityOfUnset(fault.pc), fault.lanes};
  // WebGL defines this too, as reading zeros.
  if (fault.kind == FaultKind::OutOfRange && instruction.op == bytecode::Op::Texture) {
    return {onWebGl_ ? Severity::Note : Severity::Warning, fault.lanes};
  }
  // WebGPU keeps an index inside its array.
  if (fault.kind == FaultKind::OutOfRange && program_.module->clampsIndicesAsUnsigned)
    return {Severity::Warning, fault.lanes};
  const bool isGraded = fault.kind == FaultKind::Domain || fault.kind == FaultKind::DivisionByZero;
  if (isGraded && instruction.op == bytecode::Op::Apply)
    return judgeOperation(fault, program_.signatures[instruction.index()]);
  return {info(fault.kind).severity, fault.lanes};
}

}  // namespace fragstep
