#include "interpreter/engine/assembler/x86/vector_code.h"

#include <algorithm>
#include <cstddef>
#include <stdexcept>

#include "interpreter/engine/kernels/kernel.h"

namespace fragstep::assembler {
namespace {

using Xbyak::util::byte;
using Xbyak::util::dword;
using Xbyak::util::ptr;
using Xbyak::util::ptr_b;

constexpr std::uint32_t kSpareRegister = 15;  // Without mask registers, a comparison needs one for a moment.

Xbyak::Opmask maskOf(std::uint32_t vector) { return Xbyak::Opmask(1 + static_cast<int>(vector)); }

}  // namespace

VectorCode::VectorCode(Xbyak::CodeGenerator& code, Xbyak::Operand::Kind width, const Scratch& scratch,
                       Xbyak::Label& pool, std::vector<ir::Word>& constants)
    : code_(code), width_(width), scratch_(scratch), pool_(pool), constants_(constants) {}

RegisterFile VectorCode::registersOf(Xbyak::Operand::Kind width) {
  return width == Xbyak::Operand::ZMM ? RegisterFile{32, true} : RegisterFile{kSpareRegister, false};
}

void VectorCode::write(const std::vector<Instruction>& instructions) {
  masked_ = {};
  for (const Instruction& instruction : instructions) {
    write(instruction);
    std::ranges::replace(masked_, instruction.result, Location{});
    const Code code = instruction.code;
    if (code == Code::Running || code == Code::Compare || code == Code::GreaterInt || code == Code::EqualInt)
      masked_[instruction.vector] = instruction.result;
  }
}

void VectorCode::write(const Instruction& instruction) {
  const auto [first, second, third] = instruction.operands;
  const Xbyak::Xmm result = registerAt(instruction.result.isRegister() ? instruction.result.number : 0);
  const Xbyak::Xmm a = registerAt(first.isRegister() ? first.number : 0);
  const auto immediate = static_cast<std::uint8_t>(instruction.number);
  switch (instruction.code) {
    case Code::Load: {
      const Xbyak::Address from = addressOf(first, instruction.vector, ptr);
      return first.isOneWord() ? code_.vbroadcastss(result, from) : code_.vmovaps(result, from);
    }
    case Code::Store: return code_.vmovaps(addressOf(instruction.result, instruction.vector, ptr), a);
    case Code::LoadIndexed: return code_.vmovaps(result, indexedSlot(instruction));
    case Code::StoreIndexed: return code_.vmovaps(indexedSlot(instruction), a);
    case Code::StoreScalar: return code_.vmovss(ptr[general_.memory + instruction.number], a);
    case Code::Fetch:
      code_.vmovd(general_.spare.cvt32(), a);
      return code_.vbroadcastss(result, ptr[general_.memory + general_.spare]);
    case Code::Running: return writeRunningLanes(result, instruction.vector);
    case Code::Alarm: return writeAlarm(a);
    case Code::Sqrt: return code_.vsqrtps(result, a);
    case Code::Round: return isWide() ? code_.vrndscaleps(result, a, immediate) : code_.vroundps(result, a, immediate);
    case Code::Truncate: return code_.vcvttps2dq(result, a);
    case Code::IntToFloat: return code_.vcvtdq2ps(result, a);
    default: break;
  }
  if (second.isRegister()) return writeWithSecond(instruction, registerAt(second.number));
  writeWithSecond(instruction, addressOf(second, instruction.vector, second.isOneWord() ? ptr_b : ptr));
}

void VectorCode::writeWithSecond(const Instruction& instruction, const Xbyak::Operand& b) {
  const Xbyak::Xmm result = registerAt(instruction.result.number);
  const Xbyak::Xmm a = registerAt(instruction.operands[0].number);
  switch (instruction.code) {
    case Code::Add: return code_.vaddps(result, a, b);
    case Code::Subtract: return code_.vsubps(result, a, b);
    case Code::Multiply: return code_.vmulps(result, a, b);
    case Code::Divide: return code_.vdivps(result, a, b);
    case Code::LesserOrSecond: return code_.vminps(result, a, b);
    case Code::GreaterOrSecond: return code_.vmaxps(result, a, b);
    case Code::AddInt: return code_.vpaddd(result, a, b);
    case Code::SubtractInt: return code_.vpsubd(result, a, b);
    case Code::MultiplyInt: return code_.vpmulld(result, a, b);
    case Code::MinInt: return code_.vpminsd(result, a, b);
    case Code::MaxInt: return code_.vpmaxsd(result, a, b);
    case Code::MinUint: return code_.vpminud(result, a, b);
    case Code::MaxUint: return code_.vpmaxud(result, a, b);
    case Code::And: return code_.vandps(result, a, b);
    case Code::Or: return code_.vorps(result, a, b);
    case Code::Xor: return code_.vxorps(result, a, b);
    case Code::ShiftLeft: return code_.vpsllvd(result, a, b);
    case Code::ShiftRightInt: return code_.vpsravd(result, a, b);
    case Code::ShiftRightUint: return code_.vpsrlvd(result, a, b);
    default: break;
  }
  if (isWide()) return writeMasked(instruction, b);
  switch (instruction.code) {
    case Code::Compare: return code_.vcmpps(result, a, b, static_cast<std::uint8_t>(instruction.number));
    case Code::GreaterInt: return code_.vpcmpgtd(result, a, b);
    case Code::EqualInt: return code_.vpcmpeqd(result, a, b);
    case Code::Select: return code_.vblendvps(result, a, b, registerAt(instruction.operands[2].number));
    case Code::NumberOrSecond:
      code_.vcmpunordps(registerAt(kSpareRegister), a, a);
      return code_.vblendvps(result, a, b, registerAt(kSpareRegister));
    default: throw std::logic_error("a step has no instruction");
  }
}

// AVX-512 compares into a mask register, and selects by one.
void VectorCode::writeMasked(const Instruction& instruction, const Xbyak::Operand& b) {
  const Xbyak::Xmm result = registerAt(instruction.result.number);
  const Xbyak::Xmm a = registerAt(instruction.operands[0].number);
  const Xbyak::Opmask mask = maskOf(instruction.vector);
  const Xbyak::Opmask spare = maskOf(kVectorsOfTurn);
  switch (instruction.code) {
    case Code::Compare: code_.vcmpps(mask, a, b, static_cast<std::uint8_t>(instruction.number)); break;
    case Code::GreaterInt: code_.vpcmpgtd(mask, a, b); break;
    case Code::EqualInt: code_.vpcmpeqd(mask, a, b); break;
    case Code::Select:
      if (const Location condition = instruction.operands[2]; masked_[instruction.vector] != condition) {
        code_.vpmovd2m(mask, registerAt(condition.number));
        masked_[instruction.vector] = condition;
      }
      return code_.vblendmps(result | mask, a, b);
    case Code::NumberOrSecond: code_.vcmpunordps(spare, a, a); return code_.vblendmps(result | spare, a, b);
    default: throw std::logic_error("a step has no instruction");
  }
  code_.vpmovm2d(result, mask);
}

void VectorCode::writeRunningLanes(const Xbyak::Xmm& result, std::uint32_t vector) {
  const Xbyak::Reg64 group = general_.spare;
  code_.mov(group, general_.offsets[vector]);
  code_.shr(group, 2);
  const Xbyak::RegExp bits = general_.state + group + offsetof(LaneState, running);
  if (isWide()) {
    code_.kmovw(maskOf(vector), ptr[bits]);
    return code_.vpmovm2d(result, maskOf(vector));
  }
  constexpr std::array<ir::Word, kGroupLanes> kBitOfLane{1, 2, 4, 8, 16, 32, 64, 128};
  auto found = std::ranges::search(constants_, kBitOfLane).begin();
  if (found == constants_.end()) found = constants_.insert(found, kBitOfLane.begin(), kBitOfLane.end());
  const Xbyak::Address bitOfLane = ptr[Xbyak::util::rip + pool_ + static_cast<int>(found - constants_.begin()) * 4];
  code_.vpbroadcastb(result, ptr[bits]);
  code_.vpand(result, result, bitOfLane);
  code_.vpcmpeqd(result, result, bitOfLane);
}

void VectorCode::writeAlarm(const Xbyak::Xmm& value) {
  if (isWide()) {
    code_.vptestmd(maskOf(kVectorsOfTurn), value, value);
    code_.kortestw(maskOf(kVectorsOfTurn), maskOf(kVectorsOfTurn));
  } else {
    code_.vptest(value, value);
  }
  Xbyak::Label quiet;
  code_.jz(quiet);
  code_.mov(byte[general_.memory + scratch_.alarm], 1);
  code_.L(quiet);
}

Xbyak::Address VectorCode::addressOf(Location location, std::uint32_t vector, const Xbyak::AddressFrame& frame) {
  switch (location.kind) {
    case Location::Kind::Slot: return frame[general_.memory + general_.offsets[vector] * 8 + location.number];
    case Location::Kind::Spill:
      return frame[general_.memory + (scratch_.spills + std::size_t{location.number} * kWidestVectorBytes)];
    case Location::Kind::Scalar: return frame[general_.memory + location.number];
    default: break;
  }
  auto found = std::ranges::find(constants_, location.number);
  if (found == constants_.end()) found = constants_.insert(found, location.number);
  return frame[Xbyak::util::rip + pool_ + static_cast<int>(found - constants_.begin()) * 4];
}

Xbyak::Address VectorCode::indexedSlot(const Instruction& instruction) {
  code_.mov(general_.spare.cvt32(), dword[general_.memory + instruction.number]);
  code_.add(general_.spare, general_.memory);
  return ptr[general_.spare + general_.offsets[instruction.vector] * 8];
}

}  // namespace fragstep::assembler
