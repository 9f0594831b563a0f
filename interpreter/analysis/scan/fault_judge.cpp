#include "interpreter/analysis/scan/fault_judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "interpreter/analysis/common/value_names.h"
#include "interpreter/analysis/scan/finding.h"
#include "interpreter/scene/hosts/host.h"

namespace fragstep {
namespace {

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

Span FaultJudge::spanOf(std::uint32_t pc) const {
  const std::vector<bytecode::Instruction>& code = program_.code;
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

std::string FaultJudge::problemOf(std::uint32_t pc, FaultKind kind, std::string_view problem) const {
  const bytecode::Instruction& instruction = program_.code[pc];
  if (kind == FaultKind::Assertion) {
    const std::string& text = program_.reports[instruction.index()].text;
    return fmt::format("{}: {}", problem, text.empty() ? excerptOf(sources_, instruction.span) : text);
  }
  const ir::Variable* variable = variableAt(pc);
  if (variable == nullptr || variable->hidden) return std::string(problem);
  if (kind == FaultKind::MissingReturn)
    return fmt::format("'{}' ends without returning a value", shownNameOf(*variable));
  if (kind != FaultKind::Uninitialized) return std::string(problem);
  const bool isOut = variable->storage == ir::Storage::Parameter && variable->direction == ir::Direction::Out;
  if (isOut && outline_.functionAt(pc) != variable->function) {
    return fmt::format("'{}' returns without setting all of its out parameter '{}'",
                       program_.module->functions[variable->function].name, variable->name);
  }
  if (variable->storage == ir::Storage::Output && outline_.functionAt(pc) == ir::kNone) {
    return fmt::format("the shader ends without setting all of its output '{}'", variable->name);
  }
  return fmt::format("{}'{}' is read before it is set", isOut ? "the out parameter " : "", variable->name);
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
    if (signature.intrinsic == Intrinsic::SmoothStep) return errorsIn({});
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
  if (fault.kind == FaultKind::Uninitialized) return {severityOfUnset(fault.pc), fault.lanes};
  // WebGL defines this too, as reading zeros.
  if (fault.kind == FaultKind::OutOfRange && instruction.op == bytecode::Op::Texture) {
    return {onWebGl_ ? Severity::Note : Severity::Warning, fault.lanes};
  }
  const bool isGraded = fault.kind == FaultKind::Domain || fault.kind == FaultKind::DivisionByZero;
  if (isGraded && instruction.op == bytecode::Op::Apply)
    return judgeOperation(fault, program_.signatures[instruction.index()]);
  return {info(fault.kind).severity, fault.lanes};
}

}  // namespace fragstep
