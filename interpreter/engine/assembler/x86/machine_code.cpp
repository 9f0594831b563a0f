#include "interpreter/engine/assembler/machine_code.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>

#include "interpreter/engine/assembler/straight_run.h"
#include "interpreter/engine/assembler/x86/vector_code.h"
#include "interpreter/engine/machine/simd_target.h"

namespace fragstep::assembler {
namespace {

using Xbyak::util::byte;
using Xbyak::util::dword;
using Xbyak::util::ptr;

constexpr std::size_t kFirstCodeBytes = std::size_t{64} << 10;
// Beyond this, code would only miss the instruction cache, and the later ops keep their own kernels.
constexpr std::size_t kMostCodeBytes = std::size_t{8} << 20;

#ifdef XBYAK64_WIN
constexpr std::uint32_t kFirstKeptRegister = 6;  // A callee must keep xmm6 to xmm15.
#else
constexpr std::uint32_t kFirstKeptRegister = 16;
#endif

// The code is first writable and then executable, but never both.
class AssembledProgram {
 public:
  AssembledProgram(const LoweredProgram& program, std::span<const BoundOp> ops, Xbyak::Operand::Kind width)
      : ops_(ops.begin(), ops.end()), width_(width), scratch_(program.memoryBytes) {
    std::vector<std::pair<std::uint32_t, std::size_t>> entries;
    code_.nop(32);  // Clang's UBSan reads the bytes before any function that is called through a pointer.
    for (std::uint32_t first = 0; first < ops_.size() && code_.getSize() < kMostCodeBytes;) {
      const StraightRun run = straightRunAt(program, first, scratch_);
      if (run.end > first + 1) {
        entries.emplace_back(first, code_.getSize());
        write(run, first);
      }
      first = std::max(run.end, first + 1);
    }
    code_.readyRE();
    for (const auto& [first, offset] : entries)
      ops_[first].run = reinterpret_cast<KernelFunction>(code_.getCode<std::uint8_t*>() + offset);
  }

  const BoundOp* ops() const { return ops_.data(); }

 private:
  void write(const StraightRun& run, std::uint32_t first) {
    Xbyak::Label pool;
    std::vector<ir::Word> constants;
    VectorCode lanes(code_, width_, scratch_, pool, constants);
    const RegisterFile file = VectorCode::registersOf(width_);
    const std::vector<Instruction> ofScalars =
        chooseRegisters(run.scalarSteps, 1, VectorCode::registersOf(Xbyak::Operand::XMM));
    const std::vector<Instruction> ofLanes = chooseRegisters(run.laneSteps, kVectorsOfTurn, file);

    forEachKeptRegister([&](const Xbyak::Xmm& kept, const Xbyak::Address& place) { code_.vmovaps(place, kept); });
    VectorCode(code_, Xbyak::Operand::XMM, scratch_, pool, constants).write(ofScalars);
    if (run.hasAlarm) code_.mov(byte[general_.memory + scratch_.alarm], 0);
    writeLoop(lanes, ofLanes);
    if (run.hasAlarm) {
      Xbyak::Label quiet;
      code_.cmp(byte[general_.memory + scratch_.alarm], 0);
      code_.jz(quiet, Xbyak::CodeGenerator::T_NEAR);
      writeLoop(lanes, chooseRegisters(run.undoingSteps, kVectorsOfTurn, file));
      leaveFor(first);
      code_.mov(general_.groupsLeft, std::bit_cast<std::uint64_t>(ops_[first].run));
      code_.jmp(general_.groupsLeft);
      code_.L(quiet);
    }
    for (const auto& [to, from] : run.scalarMoves) {
      code_.mov(general_.spare.cvt32(), dword[general_.memory + from]);
      code_.mov(dword[general_.memory + to], general_.spare.cvt32());
    }
    leaveFor(run.end);
    code_.jmp(ptr[general_.op + offsetof(BoundOp, run)]);

    padTo(sizeof(ir::Word));
    code_.L(pool);
    for (const ir::Word word : constants) code_.dd(word);
    padTo(32);
  }

  // A last turn with one vector left works on that vector twice, which does no harm: the two go step by step together.
  void writeLoop(VectorCode& lanes, const std::vector<Instruction>& instructions) {
    if (instructions.empty()) return;
    const Xbyak::Reg64 left = general_.groupsLeft;
    code_.mov(left, ptr[general_.state + offsetof(LaneState, groups)]);
    if (width_ == Xbyak::Operand::ZMM) {
      code_.rorx(general_.spare, left, 4);
      code_.or_(left, general_.spare);
      code_.mov(general_.spare, 0x0101010101010101);  // The first group of each pair.
      code_.and_(left, general_.spare);
    }
    Xbyak::Label turn;
    code_.L(turn);
    for (std::size_t vector = 0; vector < kVectorsOfTurn; ++vector) {
      code_.tzcnt(general_.offsets[vector], left);
      if (vector > 0) code_.cmovc(general_.offsets[vector], general_.offsets[0]);
      code_.blsr(left, left);
    }
    lanes.write(instructions);
    code_.test(left, left);
    code_.jnz(turn);
  }

  void leaveFor(std::uint32_t index) {
    code_.vzeroupper();
    forEachKeptRegister([&](const Xbyak::Xmm& kept, const Xbyak::Address& place) { code_.vmovaps(kept, place); });
    code_.mov(general_.op, std::bit_cast<std::uint64_t>(&ops_[index]));
  }

  template <class Visit>
  void forEachKeptRegister(const Visit& visit) const {
    for (std::uint32_t number = kFirstKeptRegister; number < 16; ++number)
      visit(Xbyak::Xmm(static_cast<int>(number)), ptr[general_.memory + (scratch_.savedRegisters + number * 16UL)]);
  }

  void padTo(std::size_t multiple) {
    while (code_.getSize() % multiple != 0) code_.int3();
  }

  std::vector<BoundOp> ops_;
  Xbyak::Operand::Kind width_;
  Scratch scratch_;
  GeneralRegisters general_;
  Xbyak::CodeGenerator code_{kFirstCodeBytes, Xbyak::AutoGrow};
};

}  // namespace

std::shared_ptr<const BoundOp> assemble(const LoweredProgram& program, std::span<const BoundOp> ops) {
  const int bits = widestX86Vector();
  if (bits < 256) return nullptr;
  try {
    const auto code =
        std::make_shared<AssembledProgram>(program, ops, bits > 256 ? Xbyak::Operand::ZMM : Xbyak::Operand::YMM);
    return {code, code->ops()};
  } catch (const Xbyak::Error& error) {
    if (error != Xbyak::ERR_CANT_PROTECT && error != Xbyak::ERR_CANT_ALLOC) throw;
    return nullptr;
  }
}

}  // namespace fragstep::assembler
