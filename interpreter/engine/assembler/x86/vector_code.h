#pragma once

#include <xbyak/xbyak.h>

#include <array>
#include <vector>

#include "interpreter/engine/assembler/registers.h"
#include "interpreter/engine/assembler/scratch.h"

namespace fragstep::assembler {

// The general registers of a run's kernel. A callee may change all of them on every system, so none is saved.
struct GeneralRegisters {
#ifdef XBYAK64_WIN
  Xbyak::Reg64 op = Xbyak::util::rcx;
  Xbyak::Reg64 memory = Xbyak::util::rdx;
  Xbyak::Reg64 state = Xbyak::util::r9;
#else
  Xbyak::Reg64 op = Xbyak::util::rdi;
  Xbyak::Reg64 memory = Xbyak::util::rsi;
  Xbyak::Reg64 state = Xbyak::util::rcx;
#endif
  Xbyak::Reg64 spare = op;  // The op's address is a constant, and is put back at the end.
  Xbyak::Reg64 groupsLeft = Xbyak::util::rax;
  // The offset of each vector of the turn in its slot, in units of 8 bytes; see Groups.
  std::array<Xbyak::Reg64, kVectorsOfTurn> offsets{Xbyak::util::r10, Xbyak::util::r11};
};

// Writes instructions for vectors of one width: XMM for scalars, YMM for AVX2, or ZMM for AVX-512.
class VectorCode {
 public:
  // The words that the instructions need are added to `constants`, which must be placed at `pool`.
  VectorCode(Xbyak::CodeGenerator& code, Xbyak::Operand::Kind width, const Scratch& scratch, Xbyak::Label& pool,
             std::vector<ir::Word>& constants);

  static RegisterFile registersOf(Xbyak::Operand::Kind width);
  void write(const std::vector<Instruction>& instructions);

 private:
  void write(const Instruction& instruction);
  void writeWithSecond(const Instruction& instruction, const Xbyak::Operand& b);
  void writeMasked(const Instruction& instruction, const Xbyak::Operand& b);
  void writeRunningLanes(const Xbyak::Xmm& result, std::uint32_t vector);
  void writeAlarm(const Xbyak::Xmm& value);

  bool isWide() const { return width_ == Xbyak::Operand::ZMM; }
  Xbyak::Xmm registerAt(std::uint32_t number) const { return {width_, static_cast<int>(number)}; }
  Xbyak::Address addressOf(Location location, std::uint32_t vector, const Xbyak::AddressFrame& frame);
  Xbyak::Address indexedSlot(const Instruction& instruction);

  Xbyak::CodeGenerator& code_;
  Xbyak::Operand::Kind width_;
  const Scratch& scratch_;
  Xbyak::Label& pool_;
  std::vector<ir::Word>& constants_;
  GeneralRegisters general_;
  // With AVX-512, by vector: the register whose lanes its mask register also holds.
  std::array<Location, kVectorsOfTurn> masked_{};
};

}  // namespace fragstep::assembler
