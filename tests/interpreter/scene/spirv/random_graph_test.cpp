#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "core/frontends/spirv/import.h"
#include "core/frontends/spirv/reader/binary.h"
#include "interpreter/pipeline/render_frame.h"
#include "tests/support/catch.h"
#include "tests/support/seeds.h"

// Each block mixes its number into a hash, which starts from the pixel and picks the next block. So every lane takes
// a path of its own, and its result names that path.
namespace fragstep {
namespace {

using spirv::Op;
using Words = std::vector<spirv::Word>;

constexpr spirv::Word kHashFactor = 1'664'525;
constexpr spirv::Word kFreeMoves = 40;  // After these, a lane takes only first edges, which lead forwards.

struct RandomBlock {
  Words successors;
  bool kills = false;
  int hint = -1;  // For an OpLoopMerge; true or not, it must not change the result.
};

// A graph is reducible if every edge that runs backwards leads to a dominator.
std::vector<RandomBlock> randomReducibleGraph(std::mt19937& random) {
  const auto below = [&](std::size_t bound) { return static_cast<spirv::Word>(random() % bound); };
  std::vector<RandomBlock> blocks(2 + below(22));
  const spirv::Word reach = 2 + below(blocks.size());
  std::vector<std::uint32_t> dominators(blocks.size(), ~0U);
  dominators[0] = 0;
  for (spirv::Word node = 0; node < blocks.size(); ++node) {
    RandomBlock& block = blocks[node];
    const bool reached = dominators[node] != ~0U;
    dominators[node] |= 1U << node;
    block.kills = below(5) == 0;
    if (below(3) == 0) block.hint = static_cast<int>(below(blocks.size()));
    if (!reached || node + 1 == blocks.size() || (node > 2 && below(12) == 0)) continue;
    for (spirv::Word edges = below(8) == 0 ? 4 : 1 + below(2); edges > 0; --edges) {
      block.successors.push_back(node + 1 + below(std::min<std::size_t>(reach, blocks.size() - node - 1)));
      dominators[block.successors.back()] &= dominators[node];
    }
    for (int attempt = 0; attempt < 2; ++attempt) {
      const spirv::Word header = below(node + 1);
      if (below(2) == 0 && (dominators[node] >> header & 1) != 0) block.successors.push_back(header);
    }
  }
  return blocks;
}

Colour walkDirectly(const std::vector<RandomBlock>& blocks, Pixel pixel) {
  auto hash = static_cast<spirv::Word>(pixel.x + 16 * pixel.y);
  for (spirv::Word node = 0, moves = 1;; ++moves) {
    hash = hash * kHashFactor + node + 1;
    const RandomBlock& block = blocks[node];
    if (block.successors.empty()) {
      return block.kills
                 ? Colour{}
                 : Colour{static_cast<float>(hash >> 16), static_cast<float>(hash % 256), static_cast<float>(moves), 1};
    }
    node = block.successors[moves < kFreeMoves ? (hash >> 16) % block.successors.size() : 0];
  }
}

class GraphModule {
 public:
  explicit GraphModule(const std::vector<RandomBlock>& blocks) : blocks_(blocks) {
    put(Op::OpCapability, {1});
    put(Op::OpEntryPoint, {4, Main, 'm', Output, Position});
    put(Op::OpDecorate, {Position, static_cast<spirv::Word>(spv::Decoration::BuiltIn),
                         static_cast<spirv::Word>(spv::BuiltIn::FragCoord)});
    put(Op::OpTypeVoid, {Void});
    put(Op::OpTypeFunction, {MainType, Void});
    put(Op::OpTypeBool, {Bool});
    put(Op::OpTypeInt, {Uint, 32, 0});
    put(Op::OpTypeFloat, {Float, 32});
    put(Op::OpTypeVector, {Vector, Float, 4});
    put(Op::OpTypePointer, {OutputType, 3, Vector});
    put(Op::OpTypePointer, {InputType, 1, Vector});
    put(Op::OpVariable, {OutputType, Output, 3});
    put(Op::OpVariable, {InputType, Position, 1});
    for (spirv::Word number = 0; number <= kFreeMoves; ++number) put(Op::OpConstant, {Uint, Numbers + number, number});
    put(Op::OpConstant, {Uint, Numbers + 256, 256});
    put(Op::OpConstant, {Uint, Factor, kHashFactor});
    put(Op::OpFunction, {Void, Main, 0, MainType});
    put(Op::OpLabel, {Start});
    const spirv::Id position = compute(Op::OpLoad, Vector, {Position});
    const auto axis = [&](spirv::Word index) {
      return compute(Op::OpConvertFToU, Uint, {compute(Op::OpCompositeExtract, Float, {position, index})});
    };
    put(Op::OpIAdd, {Uint, Seed, axis(0), compute(Op::OpIMul, Uint, {axis(1), Numbers + 16})});
    put(Op::OpBranch, {Labels});
    for (spirv::Word node = 0; node < blocks.size(); ++node) putBlock(node);
    put(Op::OpFunctionEnd, {});
    words_[3] = next_;
  }

  std::string bytes() const {
    return {reinterpret_cast<const char*>(words_.data()), words_.size() * sizeof(spirv::Word)};
  }

 private:
  // clang-format off
  enum Ids : std::uint16_t {
    Main = 1, Void, MainType, Bool, Uint, Float, Vector, OutputType, InputType, Output, Position, Factor, Start, Seed,
    Labels = 100, Hashes = 200, Moves = 300, Numbers = 400, Others = 700,
  };
  // clang-format on

  void put(Op op, const Words& operands) {
    words_.push_back(static_cast<spirv::Word>(operands.size() + 1) << 16 | static_cast<spirv::Word>(op));
    words_.insert(words_.end(), operands.begin(), operands.end());
  }

  spirv::Id compute(Op op, spirv::Id type, Words operands) {
    operands.insert(operands.begin(), {type, next_});
    put(op, operands);
    return next_++;
  }

  spirv::Id phi(spirv::Word node, spirv::Id initial, spirv::Id carried) {
    Words inputs = node == 0 ? Words{initial, Start} : Words{};
    for (spirv::Word from = 0; from < blocks_.size(); ++from) {
      if (std::ranges::count(blocks_[from].successors, node) > 0)
        inputs.insert(inputs.end(), {carried + from, Labels + from});
    }
    return compute(Op::OpPhi, Uint, inputs);
  }

  void putBlock(spirv::Word node) {
    const RandomBlock& block = blocks_[node];
    put(Op::OpLabel, {Labels + node});
    const spirv::Id hash = phi(node, Seed, Hashes);
    put(Op::OpIAdd, {Uint, Moves + node, phi(node, Numbers, Moves), Numbers + 1});
    put(Op::OpIAdd, {Uint, Hashes + node, compute(Op::OpIMul, Uint, {hash, Factor}), Numbers + node + 1});
    const spirv::Id high = compute(Op::OpShiftRightLogical, Uint, {Hashes + node, Numbers + 16});
    const auto count = static_cast<spirv::Word>(block.successors.size());
    if (count == 0) {
      const auto real = [&](spirv::Id number) { return compute(Op::OpConvertUToF, Float, {number}); };
      const Words channels{real(high), real(compute(Op::OpUMod, Uint, {Hashes + node, Numbers + 256})),
                           real(Moves + node), real(Numbers + 1)};
      put(Op::OpStore, {Output, compute(Op::OpCompositeConstruct, Vector, channels)});
      return put(block.kills ? Op::OpKill : Op::OpReturn, {});
    }
    const spirv::Id choice = compute(Op::OpSelect, Uint,
                                     {compute(Op::OpULessThan, Bool, {Moves + node, Numbers + kFreeMoves}),
                                      compute(Op::OpUMod, Uint, {high, Numbers + count}), Numbers});
    const spirv::Id second = compute(Op::OpINotEqual, Bool, {choice, Numbers});
    if (block.hint >= 0) put(Op::OpLoopMerge, {Labels + static_cast<spirv::Word>(block.hint), Labels, 0});
    if (count == 1) return put(Op::OpBranch, {Labels + block.successors[0]});
    if (count == 2 && node % 2 == 0)
      return put(Op::OpBranchConditional, {second, Labels + block.successors[1], Labels + block.successors[0]});
    Words operands{choice, Labels + block.successors.back()};
    for (spirv::Word index = 0; index + 1 < count; ++index)
      operands.insert(operands.end(), {index, Labels + block.successors[index]});
    put(Op::OpSwitch, operands);
  }

  const std::vector<RandomBlock>& blocks_;
  Words words_{spv::MagicNumber, 0x10000, 0, 0, 0};
  spirv::Id next_ = Others;
};

}  // namespace

TEST_CASE("random reducible graphs give what a direct walk gives, on divergent lanes", "[spirv][graphs]") {
  constexpr unsigned kGraphs = testing::seedsOf(2000);
  constexpr Size kSize{16, 4};
  for (unsigned seed = 1; seed <= kGraphs; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const std::vector<RandomBlock> blocks = randomReducibleGraph(random);
    CompileResult result = spirv::importBinary(GraphModule(blocks).bytes(), {.name = "graph"});
    if (!result.ok()) FAIL(result.diagnostics.all().front().message);
    Frame frame(kSize);
    renderFrame(Executable(bytecode::generate(std::make_shared<const ir::Module>(std::move(result.module))), {}), {},
                {.threads = 1}, frame);
    std::vector<Colour> walked;
    for (int index = 0; index < kSize.width * kSize.height; ++index)
      walked.push_back(walkDirectly(blocks, {index % kSize.width, index / kSize.width}));
    REQUIRE(frame.colours == walked);
  }
}

}  // namespace fragstep
