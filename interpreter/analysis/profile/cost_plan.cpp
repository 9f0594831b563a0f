#include "interpreter/analysis/profile/cost_plan.h"

#include <algorithm>
#include <utility>

#include "interpreter/analysis/common/subject.h"

namespace fragstep {
namespace {

constexpr int kSampleCost = 16;
constexpr int kFetchCost = 4;

class RegionSplitter {
 public:
  RegionSplitter(const bytecode::Program& program, CostPlan& plan)
      : program_(program),
        sources_(program.module->sources),
        plan_(plan),
        discards_(std::ranges::count(program.code, Op::Discard, &bytecode::Instruction::op) > 0) {
    startRegion();
  }

  void add(std::uint32_t pc) {
    const bytecode::Instruction& instruction = program_.code[pc];
    switch (instruction.op) {
      case Op::If: return beginIf(pc);
      case Op::Else: startRegion(); break;
      case Op::EndIf:
      case Op::EndBlock: close(); break;
      case Op::EndLoop: return close();
      case Op::Loop: open(true); return startRegion();
      case Op::Block: open(true); break;
      case Op::Break:
      case Op::Return:
      case Op::Discard:
        offer(pc);
        escape(instruction.op == Op::Break ? instruction.index() + 1 : ir::kNone);
        return startRegion();
      case Op::Call:
        if (discards_) {
          escape(ir::kNone);
          startRegion();
        }
        return;
      case Op::Epilogue: inFunctions_ = true; [[fallthrough]];
      case Op::EndFunction: return startRegion();
      default: charge(instruction); break;
    }
    offer(pc);
  }

 private:
  using Op = bytecode::Op;

  struct Construct {
    std::uint32_t before = 0;  // The region before this construct.
    bool isMask = false;
    std::size_t staysOpen = ir::kNone;  // The fewest constructs that a jump from inside leaves open.
    std::size_t branchAfter = ir::kNone;
  };

  void startRegion() {
    region_ = static_cast<std::uint32_t>(plan_.regions.size());
    plan_.regions.emplace_back();
  }

  void open(bool isMask) {
    if (isMask) masks_.push_back(open_.size());
    open_.push_back({region_, isMask});
  }

  void close() {
    const Construct construct = open_.back();
    open_.pop_back();
    region_ = construct.before;
    if (construct.isMask) masks_.pop_back();
    if (!open_.empty()) open_.back().staysOpen = std::min(open_.back().staysOpen, construct.staysOpen);
    // Some lanes jump past the construct's end.
    if (construct.staysOpen <= open_.size()) startRegion();
    if (construct.branchAfter != ir::kNone) markTaken(plan_.branches[construct.branchAfter]);
  }

  void escape(std::uint32_t masks) {
    if (open_.empty()) return;
    const std::size_t staysOpen = masks > masks_.size() ? 0 : masks_[masks_.size() - masks] + 1;
    open_.back().staysOpen = std::min(open_.back().staysOpen, staysOpen);
  }

  void beginIf(std::uint32_t pc) {
    const bytecode::Instruction& instruction = program_.code[pc];
    charge(instruction);
    offer(pc);
    open(false);
    const std::uint32_t tested = region_;
    startRegion();
    // A loop's test has an empty true arm, so all that follows the test's `break` counts as that arm.
    const auto next = [&](std::uint32_t ahead) { return program_.code[pc + ahead].op; };
    const bool isLoopTest =
        next(1) == Op::Else && (next(2) == Op::Break || (next(2) == Op::TraceScope && next(3) == Op::Break));
    const bool hasArm = next(1) != Op::Else && next(1) != Op::EndIf;
    if (!inFunctions_ || instruction.plumbing || !isShown(sources_, instruction.span) || !(isLoopTest || hasArm))
      return;
    plan_.regions[tested].decidesBranch = true;
    if (isLoopTest) open_.back().branchAfter = plan_.branches.size();
    plan_.branches.push_back({instruction.span, lineOf(instruction.span), tested});
    if (hasArm) markTaken(plan_.branches.back());
  }

  void markTaken(CostPlan::Branch& branch) {
    branch.taken = region_;
    plan_.regions[region_].decidesBranch = true;
  }

  void offer(std::uint32_t pc) {
    std::uint32_t& counted = plan_.regions[region_].counted;
    if (counted == ir::kNone) counted = pc;
  }

  void charge(const bytecode::Instruction& instruction) {
    if (!inFunctions_ || !isShown(sources_, instruction.span)) return;
    CostPlan::Region& region = plan_.regions[region_];
    if (instruction.op == Op::TraceLine) {
      statement_ = instruction.span;
      ++region.lines[lineOf(instruction.span)].hits;
    } else if (const auto cost = static_cast<std::uint64_t>(costOf(program_, instruction)); cost > 0) {
      region.cost += cost;
      region.lines[lineOf(instruction.span)].cost += cost;
    }
  }

  // A statement of several lines counts on its first line.
  std::uint32_t lineOf(Span span) {
    const Location location = sources_.locate(statement_.contains(span) ? statement_ : span);
    const auto [entry, isNew] = lineIndexes_.try_emplace({location.file, location.line}, plan_.lines.size());
    if (isNew) plan_.lines.push_back(location);
    return entry->second;
  }

  const bytecode::Program& program_;
  const SourceSet& sources_;
  CostPlan& plan_;
  bool discards_;
  bool inFunctions_ = false;  // The initialisers before the functions are mostly constants, which cost a GPU nothing.
  std::uint32_t region_ = 0;
  std::vector<Construct> open_;
  std::vector<std::size_t> masks_;  // The positions in `open_` of loops and blocks.
  Span statement_;
  std::map<std::pair<FileId, int>, std::uint32_t> lineIndexes_;
};

}  // namespace

int costOf(const bytecode::Program& program, const bytecode::Instruction& instruction) {
  using enum bytecode::Op;
  if (instruction.op == Apply) return costOf(program.signatures[instruction.index()]);
  if (instruction.op != Texture) return instruction.op == If || instruction.op == Subscript ? 1 : 0;
  const ir::TextureOp::Kind kind = program.textureOps[instruction.index()].kind;
  if (kind == ir::TextureOp::Kind::Size || kind == ir::TextureOp::Kind::Levels) return 1;
  return kind == ir::TextureOp::Kind::Fetch ? kFetchCost : kSampleCost;
}

CostPlan::CostPlan(const bytecode::Program& program) : regionCountedAt(program.code.size(), ir::kNone) {
  RegionSplitter splitter(program, *this);
  for (std::uint32_t pc = 0; pc < program.code.size(); ++pc) splitter.add(pc);
  for (std::uint32_t index = 0; index < regions.size(); ++index) {
    const Region& region = regions[index];
    if (region.counted != ir::kNone && (region.decidesBranch || !region.lines.empty()))
      regionCountedAt[region.counted] = index;
  }
}

}  // namespace fragstep
